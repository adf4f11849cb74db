// The worker's script: the searches, the questions to a history, and the importer. It is sent all that it reads.
import packed from "wasm:planner";
import type { Code, Pointer } from "./common-api.js";
import { messageOf, WaymarkError } from "./errors.js";
import { fileFunctions } from "./files.js";
import type { GhostFrame, GhostMove, GhostOptions, Hint, SearchOptions } from "./journey.js";
import { MemoryFiles } from "./memory-files.js";
import { Module } from "./module.js";
import { node } from "./node.js";
import type { PlannerApi } from "./planner-api.js";
import type { Reply, Request } from "./planner.js";
import { Records } from "./records.js";
import type { CheckReport, Explanation, MigrationReport, PastEvent, State } from "./reports.js";
import type { EventFilter } from "./save.js";

type Budget = Omit<SearchOptions, "signal">;
/** From `waymark_js_state_pack`. */
type PackedState = readonly Uint8Array[];

const planner = new Module<PlannerApi>();
const files = new MemoryFiles();
const started = planner.start(packed, { ...fileFunctions(planner, files), ...Records.functions(planner) });

function whole(value: number | undefined, what: string): bigint {
  if (value === undefined || (Number.isSafeInteger(value) && value >= 0)) return BigInt(value ?? 0);
  throw new WaymarkError("invalid_input", `${what} must be a whole number, and not negative`);
}

/** Kept from job to job, since a guide remembers its plan. */
const guide = { budget: "", handle: 0 };

function guideFor({ states, bytes }: Budget): Pointer {
  const budget = [whole(states, "states"), whole(bytes, "bytes")] as const;
  if (String(budget) !== guide.budget) {
    const handle = planner.result((out) => planner.api.waymark_guide_new(...budget, out));
    planner.api.waymark_guide_free(guide.handle);
    Object.assign(guide, { budget: String(budget), handle });
  }
  return guide.handle;
}

function withState<T>(parts: PackedState, work: (state: Pointer) => T): T {
  const [snapshot = new Uint8Array(), rules = snapshot] = parts;
  const unpack = (out: Pointer): Code =>
    planner.api.waymark_js_state_unpack(
      planner.pass(snapshot),
      snapshot.length,
      planner.pass(rules),
      rules.length,
      out,
    );
  return planner.using(unpack, planner.api.waymark_state_free, work);
}

function withHistory<T>(exported: Uint8Array, work: (history: Pointer) => T): T {
  return files.lend("save", exported, (path) =>
    planner.using(
      (out) => planner.api.waymark_history_open(planner.pass(path), out),
      planner.api.waymark_history_free,
      work,
    ),
  );
}

function passList(texts: readonly string[] = []): Pointer {
  return planner.passWords([...texts.map((text) => planner.pass(text)), 0]);
}

const jobs = {
  /** A new save that starts from an old one, as an export. */
  importOld: (name: string, rules: Uint8Array, old: Uint8Array | string, map: Uint8Array) => {
    const records = new Records(name);
    const { api } = planner;
    const create = (path: string, parsed: Pointer) => (out: Pointer) =>
      files.lend("map", map, (mapPath) => {
        const options = planner.passWords([
          28,
          0,
          planner.pass("the old save"),
          planner.pass(mapPath),
          0,
          0,
          planner.pass(old),
        ]);
        return api.waymark_open(planner.pass(path), parsed, options, out);
      });
    const read = (save: Pointer) => ({
      report: planner.report((out) => api.waymark_migration(save, out)) as MigrationReport,
      exported: files.capture((file) => planner.check(api.waymark_save_export(save, planner.pass(file), 1, 0))),
    });
    try {
      return planner.withRules(rules, (parsed) =>
        records.mount(files, (path) => planner.using(create(path, parsed), api.waymark_save_free, read)),
      );
    } finally {
      records.release();
    }
  },

  compile: (rules: Uint8Array, budget: Budget) =>
    planner.withRules(rules, (parsed) =>
      planner.using(
        (out) => planner.api.waymark_rules_compile(guideFor(budget), parsed, out),
        planner.api.waymark_rules_free,
        (compiled) => planner.report((out) => planner.api.waymark_rules_text(compiled, out)) as string,
      ),
    ),

  check: (rules: Uint8Array, budget: Budget) =>
    planner.withRules(
      rules,
      (parsed) =>
        planner.report((out) => planner.api.waymark_rules_check(guideFor(budget), parsed, out)) as CheckReport,
    ),

  hint: (state: PackedState, budget: Budget) =>
    withState(state, (from) => planner.report((out) => planner.api.waymark_hint(guideFor(budget), from, out)) as Hint),

  lastWinnable: (exported: Uint8Array, budget: Budget) =>
    files.lend("save", exported, (path) =>
      planner.result((out) => planner.api.waymark_last_winnable(guideFor(budget), planner.pass(path), out)),
    ),

  ghost: (state: PackedState, options: Omit<GhostOptions, "signal">) =>
    withState(state, (from) => {
      const flags = (options.allItems ? 1 : 0) | (options.seed === undefined ? 0 : 2);
      const given = planner.passWords([32, flags, 0, 0, 0, 0, planner.pass(options.goal ?? ""), 0]);
      planner.setInteger(given + 8, whole(options.seed, "seed"));
      planner.setInteger(given + 16, whole(options.stepTime, "stepTime"));
      return planner.using(
        (out) => planner.api.waymark_ghost_from_state(guideFor(options), from, given, out),
        planner.api.waymark_ghost_free,
        (ghost) => ({
          ...(planner.report((out) => planner.api.waymark_ghost_plan(ghost, out)) as {
            moves: GhostMove[];
            warnings: string[];
          }),
          steps: (
            planner.report((out) =>
              planner.api.waymark_ghost_advance(ghost, BigInt(Number.MAX_SAFE_INTEGER), out),
            ) as GhostFrame
          ).due,
        }),
      );
    }),

  why: (exported: Uint8Array, id: string) =>
    withHistory(
      exported,
      (history) =>
        planner.report((out) => planner.api.waymark_history_why(history, planner.pass(id), out)) as Explanation,
    ),

  diff: (exported: Uint8Array, from: number, to: number) =>
    withHistory(
      exported,
      (history) =>
        planner.report((out) =>
          planner.api.waymark_history_diff(history, whole(from, "from"), whole(to, "to"), out),
        ) as Explanation,
    ),

  bisect: (exported: Uint8Array, condition: string, stopped: boolean, after: number) =>
    withHistory(exported, (history) =>
      planner.result((out) =>
        planner.api.waymark_history_bisect(
          history,
          planner.pass(condition),
          Number(stopped),
          whole(after, "after"),
          out,
        ),
      ),
    ),

  stateAt: (exported: Uint8Array, seq: number) =>
    withHistory(exported, (history) =>
      planner.using(
        (out) => planner.api.waymark_history_state_at(history, whole(seq, "seq"), out),
        planner.api.waymark_state_free,
        (state) => planner.report((out) => planner.api.waymark_state_describe(state, out)) as State,
      ),
    ),

  events: (exported: Uint8Array, filter: EventFilter) =>
    withHistory(exported, (history) => {
      const given = planner.passWords([
        40,
        0,
        0,
        0,
        0,
        0,
        passList(filter.types),
        passList(filter.ids),
        planner.pass(filter.why ?? ""),
        0,
      ]);
      planner.setInteger(given + 8, whole(filter.from, "from"));
      planner.setInteger(given + 16, whole(filter.to, "to"));
      const events: PastEvent[] = [];
      planner.visitEvents(
        (visitor) => planner.api.waymark_history_events(history, given, visitor, 0),
        (event) => events.push(event) < (filter.limit ?? Infinity),
      );
      return events;
    }),
};

export type Jobs = typeof jobs;

async function replyTo({ job, values }: Request): Promise<Reply> {
  try {
    await started;
    return { value: (jobs[job] as (...given: unknown[]) => unknown)(...values) };
  } catch (error) {
    return { code: error instanceof WaymarkError ? error.code : "internal", message: messageOf(error) };
  }
}

const port = (node && !("postMessage" in globalThis)
  ? node.getBuiltinModule("node:worker_threads").parentPort
  : globalThis) as unknown as MessagePort;
port.addEventListener(
  "message",
  ({ data }: MessageEvent<Request>) => void replyTo(data).then((reply) => port.postMessage(reply)),
);
