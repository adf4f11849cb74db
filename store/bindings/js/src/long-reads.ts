// Reads a long history in a worker, so that the page neither stalls nor holds it. That worker has the page's own module,
// and never waits for a search. Where it cannot run, the page fetches the history and does the work.
import packed from "waymark:core";
import { core } from "./amount.js";
import { judging, received } from "./core.js";
import { WaymarkError } from "./errors.js";
import { kinds } from "./records.js";
import { type ResultOf, runSlotJob, type SlotJob, type ValuesOf } from "./slot-jobs.js";
import type { Store } from "./store.js";
import { JobQueue } from "./threads.js";
import type { Question } from "./worker.js";

const reader = new JobQueue("the reader", () => packed, 1000);

/** Runs one of `slotJobs` on all that the core has written to the store so far. @internal */
export async function readWhole<Job extends SlotJob>(
  store: Store,
  job: Job,
  values: ValuesOf<Job>,
  onPage = (path: string) => runSlotJob(core, path, job, values),
): Promise<ResultOf<Job>> {
  if (store.isLong) {
    try {
      return (await reader.run("slot", [await store.image(), job, values])) as ResultOf<Job>;
    } catch (error) {
      if (!(error instanceof WaymarkError) || !["io", "internal"].includes(error.code)) throw error;
    }
  }
  return store.withAll(() => store.mount(onPage));
}

const isSame = (one: Question, other: Question): boolean =>
  one.every((part, at) => part.length === other[at]?.length && indexedDB.cmp(part, other[at]) === 0);

/** A migration has its history judged three times at most. */
const mostQuestions = 3;

/** Has the worker judge a history under new goals, for calls that are made again once it has. See native/judging.cpp. */
class Judge {
  readonly #answers: [Question, Uint8Array][] = [];
  #question: Question | undefined;
  #hasFailed = false;

  constructor(private readonly store: Store) {}

  during<T>(work: () => T): T {
    const { records, isLong } = this.store;
    if (!records || !isLong || this.#hasFailed) return work();
    const [{ writes }, outer] = [records, judging.host];
    judging.host = {
      // What a repair has just written is in no image.
      packedEnd: () => (records.writes === writes ? records.last(kinds.chunk) : 0),
      answer: () => {
        const question = received.splice(0) as unknown as Question;
        const known = this.#answers.find(([asked]) => isSame(asked, question));
        this.#question = known ? undefined : question;
        return known?.[1] ?? records.miss([]);
      },
    };
    try {
      return work();
    } finally {
      judging.host = outer;
    }
  }

  /** Gives false if nothing was asked. */
  async answer(): Promise<boolean> {
    const question = this.#question;
    this.#question = undefined;
    if (!question) return false;
    try {
      const answer = await reader.run("judge", [await this.store.image(), question]);
      this.#hasFailed = this.#answers.push([question, answer]) > mostQuestions;
    } catch (error) {
      if (!(error instanceof WaymarkError)) throw error;
      // The page then meets the same damage, and knows what to do about it.
      this.#hasFailed = true;
    }
    return true;
  }
}

/**
 * Makes a call that may migrate the save, again and again until it has met no record that is still to be fetched.
 * `discard` gets each result that is of no use. @internal
 */
export async function migrating<T>(store: Store, call: (path: string) => T, discard?: (result: T) => void): Promise<T> {
  const judge = new Judge(store);
  for (let fetches = 0; ;) {
    try {
      const result = judge.during(() => store.mount(call));
      if (!store.records?.missed) return result;
      discard?.(result);
    } catch (error) {
      if (!store.records?.missed) throw error;
    }
    const missed = store.records.takeMissed();
    await store.revert();
    // The first record to be missed is the one with the rules. After that, the history is being read or mended.
    if (!(await judge.answer())) await store.fetch(fetches++ === 0 ? missed : undefined);
  }
}
