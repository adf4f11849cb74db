import { type Amount, core } from "./amount.js";
import { invalid, messageOf } from "./errors.js";
import type { Generator } from "./forms.js";
import { type Currency, generatorOf, ifValid } from "./game-state.js";
import type { Pointer, Structs } from "./generated/calls.js";
import type { ErrorCode, Hear, Origin, Topic } from "./generated/types.js";
import type { Members } from "./module.js";
import { node } from "./node.js";
import type { Id } from "./rules.js";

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

function eventOf(topic: Topic, notice: Members<Structs<Amount>["notice"]>): unknown {
  const change = { id: notice("id"), origin: notice("origin") };
  switch (topic) {
    case "currency":
      return { ...change, ...notice("currency"), before: notice("balance_before") };
    case "generator":
      return { ...change, ...generatorOf(notice("generator")) };
    case "stat":
      return { ...change, value: ifValid(notice("stat")), before: ifValid(notice("stat_before")) };
    case "value":
      return { ...change, exists: notice("on") !== 0 };
    case "progress":
      return { ...change, fraction: notice("fraction") };
    case "place":
      return change;
    case "item":
      return { ...change, carried: notice("carried"), installed: notice("on") !== 0 };
    case "warning":
      return { id: change.id, message: notice("message") };
    default:
      return { ...change, on: notice("on") !== 0 };
  }
}

interface Connection {
  listener: (event: never) => void;
  /** It hears the core's notices from this one on. */
  from: number;
}

/** Reads a save's buffer of changes to its listeners, in order, also when a listener acts. @internal */
export class Listeners {
  /** "change" is for `subscribe`. */
  readonly #byTopic = new Map<Topic | "change", Set<Connection>>();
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
      now.push(eventOf(topic as Topic, core.members("notice", core.exports.waymark_poll(this.save))));
    const connection = { listener, from: this.#taken + (isCores ? core.calls.waiting(this.save) : 0) };
    const connections = this.#byTopic.get(topic) ?? new Set();
    this.#byTopic.set(topic, connections.add(connection));
    for (const event of now) this.#call(topic, listener, event);
    return () => {
      if (!connections.delete(connection) || connections.size > 0) return;
      this.#byTopic.delete(topic);
      if (isCores && this.isOpen()) core.calls.stop_listening(this.save, topic);
    };
  }

  hears(topic: Topic): boolean {
    return this.#byTopic.has(topic);
  }

  announce<T extends Topic>(topic: T, event: SaveEvents[T]): void {
    this.#own.push([topic, event]);
    this.deliver(topic === "health");
  }

  /** Call after each action. */
  deliver(hasChanged: boolean): void {
    if (this.#byTopic.size === 0) return void (this.#own.length = 0);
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
      const notice = core.members("notice", at);
      this.#tell(notice("topic"), eventOf(notice("topic"), notice), this.#taken++);
      return true;
    }
    const own = this.#own.shift();
    if (own) this.#tell(...own, Infinity);
    return own !== undefined;
  }

  #tell(topic: Topic | "change", event: unknown, number: number): void {
    const connections = this.#byTopic.get(topic);
    for (const connection of [...(connections ?? [])])
      if (connection.from <= number && connections?.has(connection)) this.#call(topic, connection.listener, event);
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
