// Which records an open save keeps in memory: those that a rewind must find without waiting.
import { core } from "./amount.js";
import { type Key, kinds, type Records } from "./records.js";
import type { Store } from "./store.js";

const checkpointsAtHand = 8;

const adoptions = new WeakMap<Uint8Array, number>();

/** The event that holds the rules of a snapshot, or 0 if that is damaged. */
function adoptionOf(snapshot: Uint8Array): number {
  const seq =
    adoptions.get(snapshot) ??
    core.scope(() => core.exports.waymark_js_adopted_at(core.pass(snapshot), snapshot.length));
  adoptions.set(snapshot, seq);
  return seq;
}

/** All that the states from event `first` to `last` are made of, as far as the snapshots at hand tell. */
function sourcesOf(records: Records, first: number, last = first): Key[] {
  const keys = records.leadingTo(first, last);
  const snapshots = keys.flatMap((key) =>
    key[0] === kinds.snapshot || key[0] === kinds.closing ? (records.peek(key) ?? []) : [],
  );
  return [...keys, ...snapshots.flatMap((snapshot) => records.chunkWith(adoptionOf(snapshot)))];
}

/** @internal */
export class WorkingSet {
  /** A player who has gone back to a moment may well do so again. */
  #visited = Infinity;

  constructor(
    private readonly store: Store,
    private readonly checkpoints: () => Record<string, number>,
  ) {}

  #latestCheckpoints(): number[] {
    return Object.values(this.checkpoints())
      .sort((a, b) => b - a)
      .slice(0, checkpointsAtHand);
  }

  #wanted(records: Records): Key[] {
    const moments = [this.#visited, ...this.#latestCheckpoints()];
    const recent = sourcesOf(records, records.last(kinds.snapshot) - 1, Infinity);
    return [...recent, ...moments.flatMap((seq) => sourcesOf(records, seq))];
  }

  async #fetch(moments: number[]): Promise<void> {
    const { records } = this.store;
    // The first round brings the snapshots, and the second their rules.
    for (let round = 0; records && round < 2; ++round)
      await this.store.fetch(moments.flatMap((seq) => sourcesOf(records, seq)));
  }

  /** From now on, the store drops the rest. */
  async start(): Promise<void> {
    const { store } = this;
    const fetched = store.keepsAll ? store.fetch(store.records?.unfetched) : this.#fetch(this.#latestCheckpoints());
    // If this fails, `rewind` tries again.
    await fetched.catch(() => undefined);
    store.keepOnly((records) => this.#wanted(records));
  }

  visit(seq: number): Promise<void> {
    this.#visited = seq;
    return this.#fetch([seq]);
  }
}
