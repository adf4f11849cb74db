import { Amount, core } from "./amount.js";
import { invalid, messageOf } from "./errors.js";
import type { Generator } from "./forms.js";
import { constants, layouts, type Pointer } from "./generated/calls.js";
import type { ErrorCode, Hear, Origin, Topic } from "./generated/types.js";
import { node } from "./node.js";
import type { Id } from "./rules.js";
import { type Currency, currencyAt, generatorAt, ifValid } from "./structs.js";

export interface Change<Name = string> {
  id: Name;
  /** "opening" is a migration, an import or a new game's first goals. "earlier" needs the option `hearEverything`. */
  origin: Origin;
}

export interface Toggle<Name = string> extends Change<Name> {
  /** Whether it is set, known or completed. */
  on: boolean;
}

export type Health = {
  /** The last event that is stored. */
  durable: number;
  /** Whether the browser has promised not to evict the save. A file always is. */
  persistent: boolean;
} & ({ ok: true } | { ok: false; code: ErrorCode; message: string });

interface KnownEvents<R> {
  currency: Change<Id<R, "currency">> & Currency & { before: Amount };
  generator: Change<Id<R, "generator">> & Generator;
  stat: Change<Id<R, "stat">> & { value: Amount | undefined; before: Amount | undefined };
  flag: Toggle<Id<R, "flag">>;
  knowledge: Toggle<Id<R, "knowledge">>;
  goal: Toggle<Id<R, "goal">>;
  chapter: Toggle<Id<R, "goal">>;
  value: Change & { exists: boolean };
  /** `id` is where the player now is. */
  place: Change<Id<R, "place">>;
  item: Change<Id<R, "item">> & { carried: number; installed: boolean };
  /** A number that an open goal reads has changed. */
  progress: Change<Id<R, "goal">> & { fraction: number };
  warning: { id: string; message: string };
  /** Writing has started to fail, or works again. */
  health: Health;
}
export type SaveEvents<R = unknown> = KnownEvents<R> & Record<Exclude<Topic, keyof KnownEvents<R>>, Toggle>;

const notice = layouts.notice.members;
/** By their numbers. */
const [topics, origins] = [Object.keys(constants.Topic) as Topic[], Object.keys(constants.Origin)];

function eventOf(topic: Topic, at: Pointer): unknown {
  const id = core.text(core.word(at + notice.id[0]));
  const origin = origins[core.word(at + notice.origin[0])];
  const on = core.word(at + notice.on[0]) !== 0;
  switch (topic) {
    case "currency": {
      const { balance, earned, spent } = currencyAt(at + notice.currency[0]);
      return { id, origin, balance, earned, spent, before: Amount.read(at + notice.balance_before[0]) };
    }
    case "generator":
      return { id, origin, ...generatorAt(at + notice.generator[0]) };
    case "stat": {
      const value = ifValid(Amount.read(at + notice.stat[0]));
      return { id, origin, value, before: ifValid(Amount.read(at + notice.stat_before[0])) };
    }
    case "value":
      return { id, origin, exists: on };
    case "progress":
      return { id, origin, fraction: core.doubles[(at + notice.fraction[0]) >> 3] };
    case "place":
      return { id, origin };
    case "item":
      return { id, origin, carried: core.integer(at + notice.carried[0]), installed: on };
    case "warning":
      return { id, message: core.text(core.word(at + notice.message[0])) };
    default:
      return { id, origin, on };
  }
}

interface Connection {
  listener: (event: never) => void;
  /** It hears the core's notices from this one on. It is NaN once disconnected. */
  from: number;
}

/** Reads a save's buffer of changes to its listeners, in order, also when a listener acts. @internal */
export class Listeners {
  /** "change" is for `subscribe`. A list is replaced and never changed, since a listener may connect or disconnect. */
  readonly #byTopic = new Map<Topic | "change", readonly Connection[]>();
  /** What JavaScript has to tell, after the core's notices. */
  readonly #own: [Topic | "change", unknown][] = [];
  #taken = 0;
  #isDelivering = false;

  constructor(
    private readonly save: Pointer,
    private readonly hear: Hear,
    private readonly isOpen: () => boolean,
  ) {}

  /** `now` is what the listener is told at once, besides what the opening changed. The result disconnects it. */
  connect(topic: Topic | "change", listener: (event: never) => void, now: unknown[]): () => void {
    if (typeof listener !== "function") invalid("a listener is a function");
    // Health is the writer's to tell, since the core does not see a transaction fail.
    const isCores = topic !== "change" && topic !== "health" && this.isOpen();
    for (let left = isCores ? core.calls.listen(this.save, topic, this.hear) : 0; left > 0; --left)
      now.push(eventOf(topic as Topic, core.exports.waymark_poll(this.save)));
    const connection = { listener, from: this.#taken + (isCores ? core.calls.waiting(this.save) : 0) };
    this.#byTopic.set(topic, [...(this.#byTopic.get(topic) ?? []), connection]);
    for (const event of now) this.#call(topic, listener, event);
    return () => {
      if (Number.isNaN(connection.from)) return;
      connection.from = NaN;
      const others = this.#byTopic.get(topic)?.filter((one) => one !== connection) ?? [];
      if (others.length > 0) return void this.#byTopic.set(topic, others);
      this.#byTopic.delete(topic);
      if (isCores && this.isOpen()) core.calls.stop_listening(this.save, topic);
    };
  }

  hears(topic: Topic): boolean {
    return this.#byTopic.has(topic);
  }

  announce<T extends Topic>(topic: T, event: SaveEvents[T]): void {
    if (this.#byTopic.size > 0) this.#own.push([topic, event]);
    this.deliver(topic === "health");
  }

  /** Call after each action. */
  deliver(hasChanged: boolean): void {
    if (this.#byTopic.size === 0) return;
    if (hasChanged && this.#byTopic.has("change")) this.#own.push(["change", undefined]);
    if (this.#isDelivering) return;
    this.#isDelivering = true;
    try {
      while (this.#tellNext());
    } finally {
      this.#isDelivering = false;
    }
  }

  #tellNext(): boolean {
    const at = this.isOpen() ? core.exports.waymark_poll(this.save) : 0;
    if (at !== 0) {
      const topic = topics[core.word(at + notice.topic[0])] as Topic;
      this.#tell(topic, eventOf(topic, at), this.#taken++);
      return true;
    }
    const own = this.#own.shift();
    if (own) this.#tell(own[0], own[1], Infinity);
    return own !== undefined;
  }

  #tell(topic: Topic | "change", event: unknown, number: number): void {
    for (const connection of this.#byTopic.get(topic) ?? [])
      if (connection.from <= number) this.#call(topic, connection.listener, event);
  }

  /** What a listener throws must not fail the action, nor keep the others from hearing of it. */
  #call(topic: Topic | "change", listener: (event: never) => void, event: unknown): void {
    try {
      listener(event as never);
    } catch (error) {
      const message = `a listener of ${JSON.stringify(topic)} threw: ${messageOf(error)}`;
      if (topic !== "warning" && this.hears("warning")) this.announce("warning", { id: "", message });
      else if ("reportError" in globalThis) reportError(error);
      else node?.emitWarning(message);
    }
  }
}
