// The worker's script: the searches, and all that reads a whole history. It is sent its module, and all that it reads.
import { messageOf, WaymarkError } from "./errors.js";
import { fileFunctions, lentFolder } from "./files.js";
import type { EventFilter, GhostOptions, PastEvent, SearchOptions, State } from "./forms.js";
import { constants, type Pointer } from "./generated/calls.js";
import type { ErrorCode } from "./generated/types.js";
import { type Content, memoryFiles as files } from "./memory-files.js";
import { Module } from "./module.js";
import { Records } from "./records.js";
import { recordsIn, type SlotImage } from "./slot-image.js";
import { runSlotJob, type SlotJob } from "./slot-jobs.js";

type Budget = Omit<SearchOptions, "signal">;
type Bytes = Uint8Array;
/** Messages give the name, if there is one. */
type Rules = Bytes | { bytes: Bytes; name: string };
/** From `waymark_js_state_pack`. */
export type PackedState = readonly [snapshot: Bytes, rules: Bytes];
/** From native/judging.cpp. */
export type Question = readonly [...PackedState, inquiry: Bytes];

const planner = new Module();
const { calls } = planner;
const received: Bytes[] = [];

/** Kept from job to job, since a guide remembers its plan. */
const guide = { budget: "", handle: 0 };

function guideFor({ states, bytes }: Budget): Pointer {
  const budget = String([states, bytes]);
  if (budget !== guide.budget) {
    const handle = calls.guide_new(states, bytes);
    calls.guide_free(guide.handle);
    Object.assign(guide, { budget, handle });
  }
  return guide.handle;
}

// What these make lasts until the end of the job.

const rulesOf = (rules: Rules): Pointer =>
  rules instanceof Uint8Array ? planner.rules(rules) : planner.rules(rules.bytes, rules.name);

function stateOf([snapshot, rules]: PackedState): Pointer {
  const unpack = planner.exports.waymark_js_state_unpack;
  planner.check(unpack(planner.pass(snapshot), snapshot.length, planner.pass(rules), rules.length, planner.scratch));
  return planner.hold(planner.word(planner.scratch), calls.state_free);
}

function pathOf(exported: Content): string {
  const path = planner.hold(`${lentFolder}the save`, (lent) => files.remove(lent));
  files.put(path, exported);
  return path;
}

const historyOf = (exported: Content): Pointer =>
  planner.hold(calls.history_open(pathOf(exported)), calls.history_free);

function onSlot<T>(image: SlotImage, work: (path: string) => T): T {
  return planner.hold(recordsIn(image), (records) => records.release()).mount(files, work);
}

const jobs = {
  slot: (image: SlotImage, job: SlotJob, values: unknown[]): unknown =>
    onSlot(image, (path) => runSlotJob(planner, path, job, values as never)),
  judge: (image: SlotImage, [snapshot, rules, inquiry]: Question) =>
    onSlot(image, (path) => {
      const now = stateOf([snapshot, rules]);
      planner.check(planner.exports.waymark_js_judge(now, planner.pass(path), planner.pass(inquiry), inquiry.length));
      return received.pop() as Bytes;
    }),

  compile: (rules: Rules, budget: Budget) =>
    calls.rules_text(planner.hold(calls.rules_compile(guideFor(budget), rulesOf(rules)), calls.rules_free)),
  check: (rules: Rules, budget: Budget) => calls.rules_check(guideFor(budget), rulesOf(rules)),
  ways: (rules: Rules, options: Budget & { allItems?: boolean }) =>
    calls.rules_ways(guideFor(options), rulesOf(rules), options.allItems),
  map: (rules: Rules, options: Budget & { goal?: string; full?: boolean }) =>
    calls.rules_map(guideFor(options), rulesOf(rules), options.goal, options.full),
  hint: (state: PackedState, budget: Budget) => calls.hint(guideFor(budget), stateOf(state)),
  lastWinnable: (exported: Content, budget: Budget) => calls.last_winnable(guideFor(budget), pathOf(exported)),
  ghost: (from: PackedState | Exclude<Rules, Bytes>, options: Omit<GhostOptions, "signal">) => {
    const { allItems, seed, stepTime, goal } = options;
    const flags =
      (allItems ? constants.GhostFlags.all_items : 0) | (seed === undefined ? 0 : constants.GhostFlags.side_goals);
    const chosen = { flags, seed, step_time: stepTime, goal };
    const ghost =
      "bytes" in from
        ? calls.ghost_from_rules(guideFor(options), rulesOf(from), chosen)
        : calls.ghost_from_state(guideFor(options), stateOf(from), chosen);
    return calls.ghost_text(planner.hold(ghost, calls.ghost_free));
  },
  replan: (text: string, state: PackedState, budget: Budget) => {
    const ghost = planner.hold(calls.ghost_parse(text), calls.ghost_free);
    // A failure leaves the ghost stuck, and its next frame says why.
    planner.exports.waymark_ghost_replan(guideFor(budget), ghost, stateOf(state));
    return calls.ghost_text(ghost);
  },

  why: (exported: Content, id: string) => calls.history_why(historyOf(exported), id),
  diff: (exported: Content, from: number, to: number) => calls.history_diff(historyOf(exported), from, to),
  bisect: (exported: Content, condition: string, stopped: boolean, after: number) =>
    calls.history_bisect(historyOf(exported), condition, stopped, after),
  seqAt: (exported: Content, time: number) => calls.history_seq_at(historyOf(exported), Math.floor(time)),
  stateAt: (exported: Content, seq: number) =>
    calls.state_describe(
      planner.hold(calls.history_state_at(historyOf(exported), seq), calls.state_free),
    ) as unknown as State,
  events: (exported: Content, filter: EventFilter) => {
    const events: PastEvent[] = [];
    planner.visitEvents(
      (visitor) => calls.history_events(historyOf(exported), filter, visitor, 0),
      (event) => events.push(event) < (filter.limit ?? Infinity),
    );
    return events;
  },
  fork: (exported: Content, seq: number) =>
    files.capture((path) => calls.history_fork(historyOf(exported), seq, path, "file")),
  replayPage: (exported: Content, from?: number, to?: number) => calls.history_replay(historyOf(exported), from, to),
};

export type Jobs = typeof jobs;
export interface Request {
  job: keyof Jobs;
  values: unknown[];
}
export type Reply = { value: unknown } | { code: ErrorCode; message: string };

let started: Promise<void> | undefined;

async function replyTo({ job, values }: Request): Promise<Reply> {
  try {
    await started;
    return { value: planner.scope(() => (jobs[job] as (...given: unknown[]) => unknown)(...values)) };
  } catch (error) {
    return { code: error instanceof WaymarkError ? error.code : "internal", message: messageOf(error) };
  }
}

// A worker of Node's that runs a script from text has `require`.
const host = globalThis as unknown as MessagePort & { require: (id: string) => { parentPort: MessagePort } };
const port = "postMessage" in globalThis ? host : host.require("worker_threads").parentPort;
port.addEventListener("message", ({ data }: MessageEvent<Request | string>) => {
  if (typeof data !== "string") return void replyTo(data).then((reply) => port.postMessage(reply));
  const unused = (): number => 0;
  started = planner.start(data, {
    ...fileFunctions(planner, files),
    ...Records.functions(planner),
    migrate: unused,
    packed_end: unused,
    judgement: unused,
    receive: (at, size) => received.push(planner.bytes.slice(at, at + size)),
  });
});
