import type { Code, CommonApi, Pointer } from "./common-api.js";

/** What the worker's module exports: searches, and reading history. The build exports each function that is named here. */
export interface PlannerApi extends CommonApi {
  waymark_js_state_unpack(snapshot: Pointer, size: number, rules: Pointer, rulesSize: number, state: Pointer): Code;
  waymark_state_free(state: Pointer): void;

  waymark_guide_new(states: bigint, bytes: bigint, guide: Pointer): Code;
  waymark_guide_free(guide: Pointer): void;
  waymark_rules_compile(guide: Pointer, rules: Pointer, compiled: Pointer): Code;
  waymark_rules_text(rules: Pointer, text: Pointer): Code;
  waymark_rules_check(guide: Pointer, rules: Pointer, report: Pointer): Code;
  waymark_hint(guide: Pointer, state: Pointer, hint: Pointer): Code;
  waymark_last_winnable(guide: Pointer, path: Pointer, seq: Pointer): Code;
  waymark_ghost_from_state(guide: Pointer, state: Pointer, options: Pointer, ghost: Pointer): Code;
  waymark_ghost_plan(ghost: Pointer, plan: Pointer): Code;
  waymark_ghost_advance(ghost: Pointer, passed: bigint, frame: Pointer): Code;
  waymark_ghost_free(ghost: Pointer): void;

  waymark_history_open(path: Pointer, history: Pointer): Code;
  waymark_history_free(history: Pointer): void;
  waymark_history_state_at(history: Pointer, seq: bigint, state: Pointer): Code;
  waymark_history_events(history: Pointer, filter: Pointer, visit: Pointer, user: number): Code;
  waymark_history_why(history: Pointer, id: Pointer, report: Pointer): Code;
  waymark_history_diff(history: Pointer, from: bigint, to: bigint, report: Pointer): Code;
  waymark_history_bisect(history: Pointer, condition: Pointer, stopped: number, after: bigint, seq: Pointer): Code;
}
