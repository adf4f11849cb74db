// Written by `tools/dev declare` from the tables. Do not edit.
import type { Count, Json } from "../forms.js";
import type { Action, Problem, RulesReport, Chapter, Limit, Requirement, GoalProgress, SkillStep, Lesson, Hint,
  GhostMove, GhostPlan, GhostStep, StateDifference, Disagreement, GhostFrame, RulesWarning, SoftlockCause,
  DerivedChapter, CheckReport, Way, WaysReport, WorldMap, Gap, GainedGoal, MissedRequirement, LostGoal, MigrationReport,
  GameVersion, NamedChapter, SaveSummary, TrimReport, SlotInfo, DeletedSlot, VerifyReport, Fork, RepairReport,
  SaveComparison, ImportReport, Explanation, ReplayPage, ErrorCode, Kind, Verb, Measure, Topic, StepReport, Origin,
  Hear, Store, Keep, Style, Notation, ValueEncoding, DataType, Fact, OpenFlags, GhostFlags } from "./types.js";

/** An address in a module's memory. */
export type Pointer = number;

export const constants = {
  ErrorCode: { invalid_input: 1, unknown_id: 2, insufficient: 3, locked: 4, not_allowed: 5, not_found: 6,
    already_exists: 7, in_use: 8, damaged: 9, io: 10, queue_full: 11, newer_format: 12, other_game: 13, newer_game: 14,
    rename_conflict: 15, migrator_failed: 16, diverged: 17, too_large: 18, cancelled: 19, closed: 20, displaced: 21,
    ok: 0, out_of_memory: -1, internal: -2 },
  Kind: { currency: 0, generator: 1, flag: 2, knowledge: 3, goal: 4, reset: 5, item: 6, place: 7, recipe: 8, value: 9,
    stat: 10 },
  Verb: { go: 0, take: 1, drop: 2, install: 3, uninstall: 4, begin: 5, cancel: 6, use: 7, earn: 8, accrue: 9, spend: 10,
    drain: 11, refund: 12, buy: 13, sell: 14, generator: 15, flag: 16, learn: 17, set: 18, note: 19, track: 20,
    tick: 21, reset: 22, group: 23, checkpoint: 24, rewind: 25, give: 26, lose: 27, store: 28, rate: 29, stat_rate: 30,
    balance: 31 },
  Measure: { balance: 0, earned: 1, spent: 2, owned: 3, value: 4, flag: 5, knows: 6, goal: 7, has: 8, installed: 9,
    at: 10, visited: 11, any: 12, all: 13, purchased: 14, stat: 15, resets: 16, time: 17, flags: 18, lying: 19, of: 20,
    sum: 21, not: 22, action: 23 },
  Topic: { currency: 0, generator: 1, flag: 2, knowledge: 3, goal: 4, chapter: 5, warning: 6, health: 7, overflow: 8,
    stat: 9, value: 10, place: 11, item: 12, progress: 13 },
  StepReport: { none: 0, done: 1, refused: 2 },
  Origin: { play: 0, opening: 1, earlier: 2 },
  Hear: { from_now: 0, since_opening: 1, everything: 2 },
  Store: { standard: 0, folder: 1, file: 2 },
  Keep: { undecided: 0, save: 1, file: 2, restore: 3 },
  Style: { exact: 0, short_down: 1, short_up: 2 },
  Notation: { standard: 0, suffixes: 1, letters: 2, scientific: 3, engineering: 4 },
  ValueEncoding: { none: 0, bytes: 1, json: 2, godot: 3 },
  DataType: { null: 0, boolean: 1, number: 2, string: 3, array: 4, object: 5 },
  Fact: { flag_set: 0, known: 1, completed: 2, visited: 3, carried: 4, installed: 5, used: 6, working: 7 },
  OpenFlags: { existing: 1, allow_downgrade: 2, check_winnable: 4, hear_everything: 8, repair: 16, one_file: 32,
    listen_later: 64, every_change: 128, old_values_as_written: 256, as_profile: 512 },
  GhostFlags: { all_items: 1, side_goals: 2 },
} as const;

export const layouts = {
  amount: { size: 16, members: {
    coefficient: [0, "int64"],
    exponent: [8, "int64"],
  } },
  price: { size: 24, members: {
    currency: [0, "text"],
    amount: [8, "amount"],
  } },
  currency: { size: 48, members: {
    balance: [0, "amount"],
    earned: [16, "amount"],
    spent: [32, "amount"],
  } },
  generator: { size: 24, members: {
    owned: [0, "int64"],
    purchased_count: [8, "int64"],
    unlocked: [16, "number"],
    available: [20, "number"],
  } },
  notice: { size: 160, members: {
    topic: [0, "Topic"],
    origin: [4, "Origin"],
    id: [8, "text"],
    message: [12, "text"],
    on: [16, "number"],
    code: [20, "number"],
    currency: [24, "currency"],
    balance_before: [72, "amount"],
    generator: [88, "generator"],
    stat: [112, "amount"],
    stat_before: [128, "amount"],
    carried: [144, "int64"],
    fraction: [152, "double"],
  } },
  event: { size: 56, members: {
    seq: [0, "uint64"],
    time: [8, "int64"],
    type: [16, "text"],
    id: [20, "text"],
    related: [24, "text"],
    json: [28, "text"],
    why: [32, "text"],
    amount: [40, "amount"],
  } },
  event_filter: { size: 40, members: {
    size: [0, "number"],
    flags: [4, "number"],
    from: [8, "uint64"],
    to: [16, "uint64"],
    types: [24, "texts"],
    ids: [28, "texts"],
    why: [32, "text"],
  } },
  migrator_context: { size: 16, members: {
    state: [0, "number"],
    previous_version: [4, "text"],
    is_new_save: [8, "number"],
    gaps: [12, "number"],
  } },
  migrator: { size: 12, members: {
    name: [0, "text"],
    run: [4, "number"],
    user: [8, "number"],
  } },
  open_options: { size: 56, members: {
    size: [0, "number"],
    flags: [4, "number"],
    old_save: [8, "text"],
    old_save_map: [12, "text"],
    migrators: [16, "*migrator"],
    migrator_count: [20, "number"],
    old_save_text: [24, "text"],
    old_save_map_text: [28, "text"],
    income_sync_ms: [32, "int64"],
    profile: [40, "text"],
    history_limit: [48, "int64"],
  } },
  ghost_options: { size: 32, members: {
    size: [0, "number"],
    flags: [4, "number"],
    seed: [8, "uint64"],
    step_time: [16, "int64"],
    goal: [24, "text"],
  } },
} as const;

export interface Structs<Amount> {
  amount: {
    coefficient: number;
    exponent: number;
  };
  price: {
    currency: string;
    amount: Amount;
  };
  currency: {
    balance: Amount;
    earned: Amount;
    spent: Amount;
  };
  generator: {
    owned: number;
    purchased_count: number;
    unlocked: number;
    available: number;
  };
  notice: {
    topic: Topic;
    origin: Origin;
    id: string;
    message: string;
    on: number;
    code: number;
    currency: Structs<Amount>["currency"];
    balance_before: Amount;
    generator: Structs<Amount>["generator"];
    stat: Amount;
    stat_before: Amount;
    carried: number;
    fraction: number;
  };
  event: {
    seq: number;
    time: number;
    type: string;
    id: string;
    related: string;
    json: string;
    why: string;
    amount: Amount;
  };
  event_filter: {
    size: number;
    flags: number;
    from: number;
    to: number;
    types: never;
    ids: never;
    why: string;
  };
  migrator_context: {
    state: number;
    previous_version: string;
    is_new_save: number;
    gaps: number;
  };
  migrator: {
    name: string;
    run: number;
    user: number;
  };
  open_options: {
    size: number;
    flags: number;
    old_save: string;
    old_save_map: string;
    migrators: Pointer;
    migrator_count: number;
    old_save_text: string;
    old_save_map_text: string;
    income_sync_ms: number;
    profile: string;
    history_limit: number;
  };
  ghost_options: {
    size: number;
    flags: number;
    seed: number;
    step_time: number;
    goal: string;
  };
}

export interface Given {
  amount: {
    coefficient?: Count | undefined;
    exponent?: Count | undefined;
  };
  price: {
    currency?: string | Uint8Array | undefined;
    amount?: unknown;
  };
  currency: {
    balance?: unknown;
    earned?: unknown;
    spent?: unknown;
  };
  generator: {
    owned?: Count | undefined;
    purchased_count?: Count | undefined;
    unlocked?: number;
    available?: number;
  };
  notice: {
    topic?: Topic;
    origin?: Origin;
    id?: string | Uint8Array | undefined;
    message?: string | Uint8Array | undefined;
    on?: number;
    code?: number;
    currency?: Given["currency"] | readonly Given["currency"][];
    balance_before?: unknown;
    generator?: Given["generator"] | readonly Given["generator"][];
    stat?: unknown;
    stat_before?: unknown;
    carried?: Count | undefined;
    fraction?: number;
  };
  event: {
    seq?: Count | undefined;
    time?: Count | undefined;
    type?: string | Uint8Array | undefined;
    id?: string | Uint8Array | undefined;
    related?: string | Uint8Array | undefined;
    json?: string | Uint8Array | undefined;
    why?: string | Uint8Array | undefined;
    amount?: unknown;
  };
  event_filter: {
    size?: number;
    flags?: number;
    from?: Count | undefined;
    to?: Count | undefined;
    types?: readonly string[] | undefined;
    ids?: readonly string[] | undefined;
    why?: string | Uint8Array | undefined;
  };
  migrator_context: {
    state?: number;
    previous_version?: string | Uint8Array | undefined;
    is_new_save?: number;
    gaps?: number;
  };
  migrator: {
    name?: string | Uint8Array | undefined;
    run?: number;
    user?: number;
  };
  open_options: {
    size?: number;
    flags?: number;
    old_save?: string | Uint8Array | undefined;
    old_save_map?: string | Uint8Array | undefined;
    migrators?: Given["migrator"] | readonly Given["migrator"][];
    migrator_count?: number;
    old_save_text?: string | Uint8Array | undefined;
    old_save_map_text?: string | Uint8Array | undefined;
    income_sync_ms?: Count | undefined;
    profile?: string | Uint8Array | undefined;
    history_limit?: Count | undefined;
  };
  ghost_options: {
    size?: number;
    flags?: number;
    seed?: Count | undefined;
    step_time?: Count | undefined;
    goal?: string | Uint8Array | undefined;
  };
}

export interface Exports {
  waymark_version: () => number;
  waymark_code_name: (_code: number) => number;
  waymark_error_message: () => number;
  waymark_error_missing: () => number;
  waymark_error_unmet: () => number;
  waymark_amount_parse: (_text: number, _result: number) => number;
  waymark_amount_from_double: (_result: number, _value: number) => void;
  waymark_amount_from_float: (_result: number, _value: number) => void;
  waymark_amount_to_double: (_amount: number) => number;
  waymark_amount_text: (_amount: number, _style: number, _buffer: number, _size: number) => number;
  waymark_amount_display: (_amount: number, _notation: number, _round_up: number, _buffer: number, _size: number) => number;
  waymark_amount_add: (_result: number, _left: number, _right: number) => void;
  waymark_amount_subtract: (_result: number, _left: number, _right: number) => void;
  waymark_amount_multiply: (_result: number, _left: number, _right: number) => void;
  waymark_amount_divide: (_result: number, _left: number, _right: number) => void;
  waymark_amount_pow: (_result: number, _amount: number, _power: bigint) => void;
  waymark_amount_pow_amount: (_result: number, _amount: number, _power: number) => void;
  waymark_amount_sqrt: (_result: number, _amount: number) => void;
  waymark_amount_log10: (_result: number, _amount: number) => void;
  waymark_amount_floor: (_result: number, _amount: number) => void;
  waymark_amount_ceil: (_result: number, _amount: number) => void;
  waymark_amount_compare: (_left: number, _right: number) => number;
  waymark_geometric_cost: (_result: number, _first: number, _ratio: number, _owned: bigint, _count: bigint) => void;
  waymark_max_affordable: (_balance: number, _first: number, _ratio: number, _owned: bigint) => bigint;
  waymark_data_type: (_data: number) => number;
  waymark_data_get: (_data: number, _key: number) => number;
  waymark_data_count: (_data: number) => number;
  waymark_data_at: (_data: number, _index: number) => number;
  waymark_data_key: (_data: number) => number;
  waymark_data_text: (_data: number) => number;
  waymark_data_size: (_data: number) => number;
  waymark_data_integer: (_data: number) => bigint;
  waymark_data_amount: (_result: number, _data: number) => void;
  waymark_data_json: (_data: number, _buffer: number, _size: number) => number;
  waymark_data_free: (_root: number) => void;
  waymark_rules_load: (_file: number, _result: number) => number;
  waymark_rules_parse: (_bytes: number, _size: number, _name: number, _result: number) => number;
  waymark_rules_describe: (_rules: number, _result: number) => number;
  waymark_rules_text: (_rules: number, _result: number) => number;
  waymark_rules_free: (_rules: number) => void;
  waymark_migrator_events: (_context: number, _visit: number, _user: number) => number;
  waymark_migrator_add: (_context: number, _action: number) => number;
  waymark_migrator_fail: (_context: number, _message: number) => void;
  waymark_open: (_folder: number, _rules: number, _options: number, _result: number) => number;
  waymark_migration: (_save: number, _result: number) => number;
  waymark_repair_report: (_save: number, _result: number) => number;
  waymark_preview_migration: (_folder: number, _rules: number, _options: number, _result: number) => number;
  waymark_health: (_save: number, _result: number) => number;
  waymark_rescue_file: (_save: number, _result: number) => number;
  waymark_save_export: (_save: number, _file: number, _overwrite: number, _result: number) => number;
  waymark_save_import: (_save: number, _file: number, _keep: number, _result: number) => number;
  waymark_start_over: (_save: number, _result: number) => number;
  waymark_flush: (_save: number) => number;
  waymark_close: (_save: number) => number;
  waymark_save_free: (_save: number) => void;
  waymark_time: (_save: number) => bigint;
  waymark_set_time: (_save: number, _now: bigint) => number;
  waymark_time_away: (_save: number, _wall_clock: bigint, _longest: bigint, _result: number) => number;
  waymark_earn: (_save: number, _currency: number, _amount: number, _why: number) => number;
  waymark_accrue: (_save: number, _currency: number, _amount: number, _why: number) => number;
  waymark_spend: (_save: number, _currency: number, _amount: number, _why: number) => number;
  waymark_drain: (_save: number, _currency: number, _amount: number, _why: number) => number;
  waymark_refund: (_save: number, _currency: number, _amount: number, _why: number) => number;
  waymark_learn: (_save: number, _knowledge: number) => number;
  waymark_note: (_save: number, _stat: number, _amount: number, _why: number) => number;
  waymark_track: (_save: number, _stat: number, _amount: number, _why: number) => number;
  waymark_tick: (_save: number) => number;
  waymark_reset: (_save: number, _reset: number) => number;
  waymark_checkpoint: (_save: number, _name: number) => number;
  waymark_set_rate: (_save: number, _currency: number, _per_second: number, _why: number) => number;
  waymark_set_stat_rate: (_save: number, _stat: number, _per_second: number, _why: number) => number;
  waymark_set_balance: (_save: number, _currency: number, _amount: number, _why: number) => number;
  waymark_buy: (_save: number, _generator: number, _count: bigint, _cost: number, _prices: number) => number;
  waymark_sell: (_save: number, _generator: number, _count: bigint, _refund: number, _prices: number) => number;
  waymark_set_generator: (_save: number, _generator: number, _owned: bigint, _unlocked: number, _available: number) => number;
  waymark_set_flag: (_save: number, _flag: number, _on: number) => number;
  waymark_set_number: (_save: number, _key: number, _number: number) => number;
  waymark_set_text: (_save: number, _key: number, _text: number) => number;
  waymark_set_json: (_save: number, _key: number, _json: number) => number;
  waymark_set_part: (_save: number, _key: number, _path: number, _json: number) => number;
  waymark_store_bytes: (_save: number, _key: number, _bytes: number, _size: number, _encoding: number) => number;
  waymark_move: (_save: number, _verb: number, _id: number, _count: bigint) => number;
  waymark_perform: (_save: number, _action: number) => number;
  waymark_group: (_save: number, _actions: number, _count: number, _why: number) => number;
  waymark_redeem: (_save: number, _receipt: number, _actions: number, _count: number, _why: number) => number;
  waymark_take_shared: (_save: number, _folder: number) => number;
  waymark_rewind: (_save: number, _checkpoint: number) => number;
  waymark_rewind_to: (_save: number, _seq: bigint) => number;
  waymark_handle_of: (_save: number, _kind: number, _id: number, _result: number) => number;
  waymark_act: (_save: number, _verb: number, _subject: number, _number: number, _why: number) => number;
  waymark_frame: (_save: number, _verbs: number, _subjects: number, _numbers: number, _count: number, _elapsed: bigint, _why: number) => number;
  waymark_frame_of_doubles: (_save: number, _verbs: number, _subjects: number, _numbers: number, _count: number, _elapsed: bigint, _why: number) => number;
  waymark_read: (_result: number, _save: number, _measure: number, _subject: number) => void;
  waymark_poll: (_save: number) => number;
  waymark_waiting: (_save: number) => number;
  waymark_listen: (_save: number, _topic: number, _hear: number) => number;
  waymark_stop_listening: (_save: number, _topic: number) => void;
  waymark_save_state: (_save: number) => number;
  waymark_state_copy: (_state: number, _result: number) => number;
  waymark_state_free: (_copy: number) => void;
  waymark_state_seq: (_state: number) => bigint;
  waymark_state_time: (_state: number) => bigint;
  waymark_state_currency: (_result: number, _state: number, _id: number) => void;
  waymark_state_generator: (_result: number, _state: number, _id: number) => void;
  waymark_state_fact: (_state: number, _fact: number, _id: number) => bigint;
  waymark_state_stat: (_result: number, _state: number, _id: number) => void;
  waymark_state_rate: (_result: number, _state: number, _kind: number, _id: number) => void;
  waymark_state_cap: (_result: number, _state: number, _currency: number) => void;
  waymark_state_time_until: (_state: number, _currency: number, _amount: number) => bigint;
  waymark_state_time_until_next_goal: (_state: number) => bigint;
  waymark_state_number: (_result: number, _state: number, _key: number) => void;
  waymark_state_value: (_state: number, _key: number, _result: number) => number;
  waymark_state_value_json: (_state: number, _key: number, _result: number) => number;
  waymark_state_encoding: (_state: number, _key: number) => number;
  waymark_state_bytes: (_state: number, _key: number, _buffer: number, _size: number) => number;
  waymark_state_data: (_state: number, _section: number, _id: number, _result: number) => number;
  waymark_state_redeemed: (_state: number, _receipt: number) => bigint;
  waymark_state_checkpoints: (_state: number, _result: number) => number;
  waymark_state_progress: (_state: number, _goal: number, _result: number) => number;
  waymark_state_progress_stamp: (_state: number, _goal: number, _result: number) => number;
  waymark_state_progress_of: (_state: number, _kind: number, _id: number, _result: number) => number;
  waymark_state_unlocked_by: (_state: number, _kind: number, _id: number, _result: number) => number;
  waymark_state_chapters: (_state: number, _result: number) => number;
  waymark_state_names: (_state: number, _kind: number, _result: number) => number;
  waymark_state_place: (_state: number, _result: number) => number;
  waymark_state_lying: (_state: number, _place: number, _result: number) => number;
  waymark_state_describe: (_state: number, _result: number) => number;
  waymark_state_describe_json: (_state: number, _result: number) => number;
  waymark_state_digest: (_state: number, _result: number) => number;
  waymark_summarize: (_folder: number, _result: number) => number;
  waymark_verify: (_folder: number, _result: number) => number;
  waymark_repair: (_folder: number, _shorten: number, _result: number) => number;
  waymark_export: (_folder: number, _file: number, _overwrite: number, _result: number) => number;
  waymark_compare: (_file: number, _folder: number, _result: number) => number;
  waymark_import: (_file: number, _folder: number, _rules: number, _keep: number, _store: number, _result: number) => number;
  waymark_slots_folder: (_game_id: number, _result: number) => number;
  waymark_slots_list: (_folder: number, _result: number) => number;
  waymark_slot_path: (_folder: number, _name: number, _result: number) => number;
  waymark_profile_path: (_folder: number, _result: number) => number;
  waymark_slot_create: (_folder: number, _name: number, _rules: number, _store: number) => number;
  waymark_slot_copy: (_folder: number, _from: number, _to: number) => number;
  waymark_slot_rename: (_folder: number, _from: number, _to: number) => number;
  waymark_slot_remove: (_folder: number, _name: number) => number;
  waymark_slot_remove_forever: (_folder: number, _name: number) => number;
  waymark_slots_deleted: (_folder: number, _result: number) => number;
  waymark_slot_restore: (_folder: number, _id: number, _new_name: number) => number;
  waymark_slots_empty_bin: (_folder: number) => number;
  waymark_slot_set_picture: (_folder: number, _name: number, _bytes: number, _size: number) => number;
  waymark_export_small: (_folder: number, _file: number, _limit: bigint, _text: number, _overwrite: number, _result: number) => number;
  waymark_export_bytes: (_folder: number, _limit: bigint, _result: number) => number;
  waymark_export_code: (_folder: number, _result: number) => number;
  waymark_compare_bytes: (_bytes: number, _size: number, _folder: number, _result: number) => number;
  waymark_import_bytes: (_bytes: number, _size: number, _folder: number, _rules: number, _keep: number, _store: number, _result: number) => number;
  waymark_trim: (_folder: number, _limit: bigint, _result: number) => number;
  waymark_save_export_small: (_save: number, _file: number, _limit: bigint, _text: number, _overwrite: number, _result: number) => number;
  waymark_save_export_bytes: (_save: number, _limit: bigint, _result: number) => number;
  waymark_save_export_code: (_save: number, _result: number) => number;
  waymark_save_import_bytes: (_save: number, _bytes: number, _size: number, _keep: number, _result: number) => number;
  waymark_save_trim: (_save: number, _limit: bigint, _result: number) => number;
  waymark_history_open: (_folder: number, _result: number) => number;
  waymark_history_free: (_history: number) => void;
  waymark_history_last_seq: (_history: number) => bigint;
  waymark_history_seq_at: (_history: number, _time: bigint, _result: number) => number;
  waymark_history_state_at: (_history: number, _seq: bigint, _result: number) => number;
  waymark_history_events: (_history: number, _filter: number, _visit: number, _user: number) => number;
  waymark_history_why: (_history: number, _id: number, _result: number) => number;
  waymark_history_diff: (_history: number, _from: bigint, _to: bigint, _result: number) => number;
  waymark_history_bisect: (_history: number, _condition: number, _stopped: number, _after: bigint, _result: number) => number;
  waymark_history_fork: (_history: number, _seq: bigint, _folder: number, _store: number) => number;
  waymark_history_replay: (_history: number, _from: bigint, _to: bigint, _result: number) => number;
  waymark_ghost_plan: (_ghost: number, _result: number) => number;
  waymark_ghost_advance: (_ghost: number, _passed: bigint, _result: number) => number;
  waymark_ghost_track: (_ghost: number, _state: number, _said: number, _why: number, _result: number) => number;
  waymark_ghost_text: (_ghost: number, _result: number) => number;
  waymark_ghost_parse: (_text: number, _result: number) => number;
  waymark_hint_follow: (_hint: number, _step: number, _item: number, _result: number) => number;
  waymark_ghost_free: (_ghost: number) => void;
  waymark_guide_new: (_states: bigint, _bytes: bigint, _result: number) => number;
  waymark_guide_cancel: (_guide: number, _cancelled: number) => void;
  waymark_guide_free: (_guide: number) => void;
  waymark_rules_compile: (_guide: number, _rules: number, _result: number) => number;
  waymark_rules_check: (_guide: number, _rules: number, _result: number) => number;
  waymark_rules_ways: (_guide: number, _rules: number, _all_items: number, _result: number) => number;
  waymark_rules_map: (_guide: number, _rules: number, _goal: number, _full: number, _result: number) => number;
  waymark_hint: (_guide: number, _state: number, _result: number) => number;
  waymark_last_winnable: (_guide: number, _folder: number, _result: number) => number;
  waymark_rewind_to_winnable: (_guide: number, _save: number, _result: number) => number;
  waymark_ghost_from_state: (_guide: number, _state: number, _options: number, _result: number) => number;
  waymark_ghost_from_rules: (_guide: number, _rules: number, _options: number, _result: number) => number;
  waymark_ghost_replan: (_guide: number, _ghost: number, _state: number) => number;
}

export interface Calls<Amount> {
  version: () => string;
  code_name: (_code: number) => string;
  error_message: () => string;
  error_missing: () => number;
  error_unmet: () => number;
  amount_parse: (_text: string | Uint8Array | undefined) => Amount;
  amount_from_double: (_value: number) => Amount;
  amount_from_float: (_value: number) => Amount;
  amount_to_double: (_amount: unknown) => number;
  amount_text: (_amount: unknown, _style: Style, _buffer: number, _size: number) => number;
  amount_display: (_amount: unknown, _notation: Notation, _round_up: boolean | undefined, _buffer: number, _size: number) => number;
  amount_add: (_left: unknown, _right: unknown) => Amount;
  amount_subtract: (_left: unknown, _right: unknown) => Amount;
  amount_multiply: (_left: unknown, _right: unknown) => Amount;
  amount_divide: (_left: unknown, _right: unknown) => Amount;
  amount_pow: (_amount: unknown, _power: Count | undefined) => Amount;
  amount_pow_amount: (_amount: unknown, _power: unknown) => Amount;
  amount_sqrt: (_amount: unknown) => Amount;
  amount_log10: (_amount: unknown) => Amount;
  amount_floor: (_amount: unknown) => Amount;
  amount_ceil: (_amount: unknown) => Amount;
  amount_compare: (_left: unknown, _right: unknown) => number;
  geometric_cost: (_first: unknown, _ratio: unknown, _owned: Count | undefined, _count: Count | undefined) => Amount;
  max_affordable: (_balance: unknown, _first: unknown, _ratio: unknown, _owned: Count | undefined) => number;
  data_type: (_data: number) => DataType;
  data_get: (_data: number, _key: string | Uint8Array | undefined) => number;
  data_count: (_data: number) => number;
  data_at: (_data: number, _index: number) => number;
  data_key: (_data: number) => string;
  data_text: (_data: number) => string;
  data_size: (_data: number) => number;
  data_integer: (_data: number) => number;
  data_amount: (_data: number) => Amount;
  data_json: (_data: number, _buffer: number, _size: number) => number;
  data_free: (_root: number) => void;
  rules_load: (_file: string | Uint8Array | undefined) => number;
  rules_parse: (_bytes: Uint8Array, _size: number, _name: string | Uint8Array | undefined) => number;
  rules_describe: (_rules: number) => RulesReport;
  rules_text: (_rules: number) => string;
  rules_free: (_rules: number) => void;
  migrator_events: (_context: number, _visit: number, _user: number) => void;
  migrator_add: (_context: number, _action: string | Uint8Array | undefined) => void;
  migrator_fail: (_context: number, _message: string | Uint8Array | undefined) => void;
  open: (_folder: string | Uint8Array | undefined, _rules: number, _options: Given["open_options"] | readonly Given["open_options"][]) => number;
  migration: (_save: number) => MigrationReport;
  repair_report: (_save: number) => RepairReport;
  preview_migration: (_folder: string | Uint8Array | undefined, _rules: number, _options: Given["open_options"] | readonly Given["open_options"][]) => MigrationReport;
  health: (_save: number) => number;
  rescue_file: (_save: number) => string;
  save_export: (_save: number, _file: string | Uint8Array | undefined, _overwrite: boolean | undefined) => SaveSummary;
  save_import: (_save: number, _file: string | Uint8Array | undefined, _keep: Keep) => ImportReport;
  start_over: (_save: number) => ImportReport;
  flush: (_save: number) => void;
  close: (_save: number) => void;
  save_free: (_save: number) => void;
  time: (_save: number) => number;
  set_time: (_save: number, _now: Count | undefined) => void;
  time_away: (_save: number, _wall_clock: Count | undefined, _longest: Count | undefined) => number;
  earn: (_save: number, _currency: string | Uint8Array | undefined, _amount: unknown, _why: string | Uint8Array | undefined) => void;
  accrue: (_save: number, _currency: string | Uint8Array | undefined, _amount: unknown, _why: string | Uint8Array | undefined) => void;
  spend: (_save: number, _currency: string | Uint8Array | undefined, _amount: unknown, _why: string | Uint8Array | undefined) => void;
  drain: (_save: number, _currency: string | Uint8Array | undefined, _amount: unknown, _why: string | Uint8Array | undefined) => void;
  refund: (_save: number, _currency: string | Uint8Array | undefined, _amount: unknown, _why: string | Uint8Array | undefined) => void;
  learn: (_save: number, _knowledge: string | Uint8Array | undefined) => void;
  note: (_save: number, _stat: string | Uint8Array | undefined, _amount: unknown, _why: string | Uint8Array | undefined) => void;
  track: (_save: number, _stat: string | Uint8Array | undefined, _amount: unknown, _why: string | Uint8Array | undefined) => void;
  tick: (_save: number) => void;
  reset: (_save: number, _reset: string | Uint8Array | undefined) => void;
  checkpoint: (_save: number, _name: string | Uint8Array | undefined) => void;
  set_rate: (_save: number, _currency: string | Uint8Array | undefined, _per_second: unknown, _why: string | Uint8Array | undefined) => void;
  set_stat_rate: (_save: number, _stat: string | Uint8Array | undefined, _per_second: unknown, _why: string | Uint8Array | undefined) => void;
  set_balance: (_save: number, _currency: string | Uint8Array | undefined, _amount: unknown, _why: string | Uint8Array | undefined) => void;
  buy: (_save: number, _generator: string | Uint8Array | undefined, _count: Count | undefined, _cost: Given["price"] | readonly Given["price"][], _prices: number) => void;
  sell: (_save: number, _generator: string | Uint8Array | undefined, _count: Count | undefined, _refund: Given["price"] | readonly Given["price"][], _prices: number) => void;
  set_generator: (_save: number, _generator: string | Uint8Array | undefined, _owned: Count | undefined, _unlocked: number, _available: number) => void;
  set_flag: (_save: number, _flag: string | Uint8Array | undefined, _on: boolean | undefined) => void;
  set_number: (_save: number, _key: string | Uint8Array | undefined, _number: unknown) => void;
  set_text: (_save: number, _key: string | Uint8Array | undefined, _text: string | Uint8Array | undefined) => void;
  set_json: (_save: number, _key: string | Uint8Array | undefined, _json: string | Uint8Array | undefined) => void;
  set_part: (_save: number, _key: string | Uint8Array | undefined, _path: string | Uint8Array | undefined, _json: string | Uint8Array | undefined) => void;
  store_bytes: (_save: number, _key: string | Uint8Array | undefined, _bytes: Uint8Array, _size: number, _encoding: ValueEncoding) => void;
  move: (_save: number, _verb: Verb, _id: string | Uint8Array | undefined, _count: Count | undefined) => void;
  perform: (_save: number, _action: string | Uint8Array | undefined) => void;
  group: (_save: number, _actions: readonly string[] | undefined, _count: number, _why: string | Uint8Array | undefined) => void;
  redeem: (_save: number, _receipt: string | Uint8Array | undefined, _actions: readonly string[] | undefined, _count: number, _why: string | Uint8Array | undefined) => void;
  take_shared: (_save: number, _folder: string | Uint8Array | undefined) => void;
  rewind: (_save: number, _checkpoint: string | Uint8Array | undefined) => void;
  rewind_to: (_save: number, _seq: Count | undefined) => void;
  handle_of: (_save: number, _kind: Kind, _id: string | Uint8Array | undefined) => number;
  act: (_save: number, _verb: Verb, _subject: number, _number: unknown, _why: string | Uint8Array | undefined) => void;
  frame: (_save: number, _verbs: number, _subjects: number, _numbers: Given["amount"] | readonly Given["amount"][], _count: number, _elapsed: Count | undefined, _why: string | Uint8Array | undefined) => void;
  frame_of_doubles: (_save: number, _verbs: number, _subjects: number, _numbers: number, _count: number, _elapsed: Count | undefined, _why: string | Uint8Array | undefined) => void;
  read: (_save: number, _measure: Measure, _subject: number) => Amount;
  poll: (_save: number) => Pointer;
  waiting: (_save: number) => number;
  listen: (_save: number, _topic: Topic, _hear: Hear) => number;
  stop_listening: (_save: number, _topic: Topic) => void;
  save_state: (_save: number) => number;
  state_copy: (_state: number) => number;
  state_free: (_copy: number) => void;
  state_seq: (_state: number) => number;
  state_time: (_state: number) => number;
  state_currency: (_state: number, _id: string | Uint8Array | undefined) => Structs<Amount>["currency"];
  state_generator: (_state: number, _id: string | Uint8Array | undefined) => Structs<Amount>["generator"];
  state_fact: (_state: number, _fact: Fact, _id: string | Uint8Array | undefined) => number;
  state_stat: (_state: number, _id: string | Uint8Array | undefined) => Amount;
  state_rate: (_state: number, _kind: Kind, _id: string | Uint8Array | undefined) => Amount;
  state_cap: (_state: number, _currency: string | Uint8Array | undefined) => Amount;
  state_time_until: (_state: number, _currency: string | Uint8Array | undefined, _amount: unknown) => number;
  state_time_until_next_goal: (_state: number) => number;
  state_number: (_state: number, _key: string | Uint8Array | undefined) => Amount;
  state_value: (_state: number, _key: string | Uint8Array | undefined) => Json;
  state_value_json: (_state: number, _key: string | Uint8Array | undefined) => string;
  state_encoding: (_state: number, _key: string | Uint8Array | undefined) => ValueEncoding;
  state_bytes: (_state: number, _key: string | Uint8Array | undefined, _buffer: number, _size: number) => number;
  state_data: (_state: number, _section: string | Uint8Array | undefined, _id: string | Uint8Array | undefined) => Json;
  state_redeemed: (_state: number, _receipt: string | Uint8Array | undefined) => number;
  state_checkpoints: (_state: number) => Record<string, number>;
  state_progress: (_state: number, _goal: string | Uint8Array | undefined) => GoalProgress;
  state_progress_stamp: (_state: number, _goal: string | Uint8Array | undefined) => number;
  state_progress_of: (_state: number, _kind: Kind, _id: string | Uint8Array | undefined) => GoalProgress;
  state_unlocked_by: (_state: number, _kind: Kind, _id: string | Uint8Array | undefined) => Array<GoalProgress>;
  state_chapters: (_state: number) => Array<Chapter>;
  state_names: (_state: number, _kind: Kind) => Record<string, string>;
  state_place: (_state: number) => string;
  state_lying: (_state: number, _place: string | Uint8Array | undefined) => Record<string, number>;
  state_describe: (_state: number) => Json;
  state_describe_json: (_state: number) => string;
  state_digest: (_state: number) => string;
  summarize: (_folder: string | Uint8Array | undefined) => SaveSummary;
  verify: (_folder: string | Uint8Array | undefined) => VerifyReport;
  repair: (_folder: string | Uint8Array | undefined, _shorten: boolean | undefined) => RepairReport;
  export: (_folder: string | Uint8Array | undefined, _file: string | Uint8Array | undefined, _overwrite: boolean | undefined) => SaveSummary;
  compare: (_file: string | Uint8Array | undefined, _folder: string | Uint8Array | undefined) => SaveComparison;
  import: (_file: string | Uint8Array | undefined, _folder: string | Uint8Array | undefined, _rules: number, _keep: Keep, _store: Store) => ImportReport;
  slots_folder: (_game_id: string | Uint8Array | undefined) => string;
  slots_list: (_folder: string | Uint8Array | undefined) => Array<SlotInfo>;
  slot_path: (_folder: string | Uint8Array | undefined, _name: string | Uint8Array | undefined) => string;
  profile_path: (_folder: string | Uint8Array | undefined) => string;
  slot_create: (_folder: string | Uint8Array | undefined, _name: string | Uint8Array | undefined, _rules: number, _store: Store) => void;
  slot_copy: (_folder: string | Uint8Array | undefined, _from: string | Uint8Array | undefined, _to: string | Uint8Array | undefined) => void;
  slot_rename: (_folder: string | Uint8Array | undefined, _from: string | Uint8Array | undefined, _to: string | Uint8Array | undefined) => void;
  slot_remove: (_folder: string | Uint8Array | undefined, _name: string | Uint8Array | undefined) => void;
  slot_remove_forever: (_folder: string | Uint8Array | undefined, _name: string | Uint8Array | undefined) => void;
  slots_deleted: (_folder: string | Uint8Array | undefined) => Array<DeletedSlot>;
  slot_restore: (_folder: string | Uint8Array | undefined, _id: string | Uint8Array | undefined, _new_name: string | Uint8Array | undefined) => void;
  slots_empty_bin: (_folder: string | Uint8Array | undefined) => void;
  slot_set_picture: (_folder: string | Uint8Array | undefined, _name: string | Uint8Array | undefined, _bytes: Uint8Array, _size: number) => void;
  export_small: (_folder: string | Uint8Array | undefined, _file: string | Uint8Array | undefined, _limit: Count | undefined, _text: boolean | undefined, _overwrite: boolean | undefined) => SaveSummary;
  export_bytes: (_folder: string | Uint8Array | undefined, _limit: Count | undefined) => Uint8Array<ArrayBuffer>;
  export_code: (_folder: string | Uint8Array | undefined) => string;
  compare_bytes: (_bytes: Uint8Array, _size: number, _folder: string | Uint8Array | undefined) => SaveComparison;
  import_bytes: (_bytes: Uint8Array, _size: number, _folder: string | Uint8Array | undefined, _rules: number, _keep: Keep, _store: Store) => ImportReport;
  trim: (_folder: string | Uint8Array | undefined, _limit: Count | undefined) => TrimReport;
  save_export_small: (_save: number, _file: string | Uint8Array | undefined, _limit: Count | undefined, _text: boolean | undefined, _overwrite: boolean | undefined) => SaveSummary;
  save_export_bytes: (_save: number, _limit: Count | undefined) => Uint8Array<ArrayBuffer>;
  save_export_code: (_save: number) => string;
  save_import_bytes: (_save: number, _bytes: Uint8Array, _size: number, _keep: Keep) => ImportReport;
  save_trim: (_save: number, _limit: Count | undefined) => TrimReport;
  history_open: (_folder: string | Uint8Array | undefined) => number;
  history_free: (_history: number) => void;
  history_last_seq: (_history: number) => number;
  history_seq_at: (_history: number, _time: Count | undefined) => number;
  history_state_at: (_history: number, _seq: Count | undefined) => number;
  history_events: (_history: number, _filter: Given["event_filter"] | readonly Given["event_filter"][], _visit: number, _user: number) => void;
  history_why: (_history: number, _id: string | Uint8Array | undefined) => Explanation;
  history_diff: (_history: number, _from: Count | undefined, _to: Count | undefined) => Explanation;
  history_bisect: (_history: number, _condition: string | Uint8Array | undefined, _stopped: boolean | undefined, _after: Count | undefined) => number;
  history_fork: (_history: number, _seq: Count | undefined, _folder: string | Uint8Array | undefined, _store: Store) => void;
  history_replay: (_history: number, _from: Count | undefined, _to: Count | undefined) => ReplayPage;
  ghost_plan: (_ghost: number) => GhostPlan;
  ghost_advance: (_ghost: number, _passed: Count | undefined) => GhostFrame;
  ghost_track: (_ghost: number, _state: number, _said: StepReport, _why: string | Uint8Array | undefined) => GhostFrame;
  ghost_text: (_ghost: number) => string;
  ghost_parse: (_text: string | Uint8Array | undefined) => number;
  hint_follow: (_hint: string | Uint8Array | undefined, _step: string | Uint8Array | undefined, _item: string | Uint8Array | undefined) => Lesson;
  ghost_free: (_ghost: number) => void;
  guide_new: (_states: Count | undefined, _bytes: Count | undefined) => number;
  guide_cancel: (_guide: number, _cancelled: boolean | undefined) => void;
  guide_free: (_guide: number) => void;
  rules_compile: (_guide: number, _rules: number) => number;
  rules_check: (_guide: number, _rules: number) => CheckReport;
  rules_ways: (_guide: number, _rules: number, _all_items: boolean | undefined) => WaysReport;
  rules_map: (_guide: number, _rules: number, _goal: string | Uint8Array | undefined, _full: boolean | undefined) => WorldMap;
  hint: (_guide: number, _state: number) => Hint;
  last_winnable: (_guide: number, _folder: string | Uint8Array | undefined) => number;
  rewind_to_winnable: (_guide: number, _save: number) => number;
  ghost_from_state: (_guide: number, _state: number, _options: Given["ghost_options"] | readonly Given["ghost_options"][]) => number;
  ghost_from_rules: (_guide: number, _rules: number, _options: Given["ghost_options"] | readonly Given["ghost_options"][]) => number;
  ghost_replan: (_guide: number, _ghost: number, _state: number) => void;
}

/** Whether it returns a code, its result, and its parameters. */
export const signatures = {
  version: [false, "text", []],
  code_name: [false, "text", ["number"]],
  error_message: [false, "text", []],
  error_missing: [false, "number", []],
  error_unmet: [false, "number", []],
  amount_parse: [true, "amount", ["text"]],
  amount_from_double: [false, "amount", ["double"]],
  amount_from_float: [false, "amount", ["number"]],
  amount_to_double: [false, "double", ["amount"]],
  amount_text: [false, "number", ["amount", "Style", "number", "number"]],
  amount_display: [false, "number", ["amount", "Notation", "number", "number", "number"]],
  amount_add: [false, "amount", ["amount", "amount"]],
  amount_subtract: [false, "amount", ["amount", "amount"]],
  amount_multiply: [false, "amount", ["amount", "amount"]],
  amount_divide: [false, "amount", ["amount", "amount"]],
  amount_pow: [false, "amount", ["amount", "int64"]],
  amount_pow_amount: [false, "amount", ["amount", "amount"]],
  amount_sqrt: [false, "amount", ["amount"]],
  amount_log10: [false, "amount", ["amount"]],
  amount_floor: [false, "amount", ["amount"]],
  amount_ceil: [false, "amount", ["amount"]],
  amount_compare: [false, "number", ["amount", "amount"]],
  geometric_cost: [false, "amount", ["amount", "amount", "int64", "int64"]],
  max_affordable: [false, "int64", ["amount", "amount", "amount", "int64"]],
  data_type: [false, "DataType", ["number"]],
  data_get: [false, "number", ["number", "text"]],
  data_count: [false, "number", ["number"]],
  data_at: [false, "number", ["number", "number"]],
  data_key: [false, "text", ["number"]],
  data_text: [false, "text", ["number"]],
  data_size: [false, "number", ["number"]],
  data_integer: [false, "int64", ["number"]],
  data_amount: [false, "amount", ["number"]],
  data_json: [false, "number", ["number", "number", "number"]],
  data_free: [false, "void", ["number"]],
  rules_load: [true, "number", ["text"]],
  rules_parse: [true, "number", ["text", "number", "text"]],
  rules_describe: [true, "report", ["number"]],
  rules_text: [true, "report", ["number"]],
  rules_free: [false, "void", ["number"]],
  migrator_events: [true, "void", ["number", "number", "number"]],
  migrator_add: [true, "void", ["number", "text"]],
  migrator_fail: [false, "void", ["number", "text"]],
  open: [true, "number", ["text", "number", "*open_options"]],
  migration: [true, "report", ["number"]],
  repair_report: [true, "report", ["number"]],
  preview_migration: [true, "report", ["text", "number", "*open_options"]],
  health: [true, "uint64", ["number"]],
  rescue_file: [true, "report", ["number"]],
  save_export: [true, "report", ["number", "text", "number"]],
  save_import: [true, "report", ["number", "text", "Keep"]],
  start_over: [true, "report", ["number"]],
  flush: [true, "void", ["number"]],
  close: [true, "void", ["number"]],
  save_free: [false, "void", ["number"]],
  time: [false, "int64", ["number"]],
  set_time: [true, "void", ["number", "int64"]],
  time_away: [true, "int64", ["number", "int64", "int64"]],
  earn: [true, "void", ["number", "text", "amount", "text"]],
  accrue: [true, "void", ["number", "text", "amount", "text"]],
  spend: [true, "void", ["number", "text", "amount", "text"]],
  drain: [true, "void", ["number", "text", "amount", "text"]],
  refund: [true, "void", ["number", "text", "amount", "text"]],
  learn: [true, "void", ["number", "text"]],
  note: [true, "void", ["number", "text", "amount", "text"]],
  track: [true, "void", ["number", "text", "amount", "text"]],
  tick: [true, "void", ["number"]],
  reset: [true, "void", ["number", "text"]],
  checkpoint: [true, "void", ["number", "text"]],
  set_rate: [true, "void", ["number", "text", "amount", "text"]],
  set_stat_rate: [true, "void", ["number", "text", "amount", "text"]],
  set_balance: [true, "void", ["number", "text", "amount", "text"]],
  buy: [true, "void", ["number", "text", "int64", "*price", "number"]],
  sell: [true, "void", ["number", "text", "int64", "*price", "number"]],
  set_generator: [true, "void", ["number", "text", "int64", "number", "number"]],
  set_flag: [true, "void", ["number", "text", "number"]],
  set_number: [true, "void", ["number", "text", "amount"]],
  set_text: [true, "void", ["number", "text", "text"]],
  set_json: [true, "void", ["number", "text", "text"]],
  set_part: [true, "void", ["number", "text", "text", "text"]],
  store_bytes: [true, "void", ["number", "text", "text", "number", "ValueEncoding"]],
  move: [true, "void", ["number", "Verb", "text", "int64"]],
  perform: [true, "void", ["number", "text"]],
  group: [true, "void", ["number", "texts", "number", "text"]],
  redeem: [true, "void", ["number", "text", "texts", "number", "text"]],
  take_shared: [true, "void", ["number", "text"]],
  rewind: [true, "void", ["number", "text"]],
  rewind_to: [true, "void", ["number", "uint64"]],
  handle_of: [true, "number", ["number", "Kind", "text"]],
  act: [true, "void", ["number", "Verb", "number", "amount", "text"]],
  frame: [true, "void", ["number", "number", "number", "*amount", "number", "int64", "text"]],
  frame_of_doubles: [true, "void", ["number", "number", "number", "number", "number", "int64", "text"]],
  read: [false, "amount", ["number", "Measure", "number"]],
  poll: [false, "*notice", ["number"]],
  waiting: [false, "number", ["number"]],
  listen: [false, "number", ["number", "Topic", "Hear"]],
  stop_listening: [false, "void", ["number", "Topic"]],
  save_state: [false, "number", ["number"]],
  state_copy: [true, "number", ["number"]],
  state_free: [false, "void", ["number"]],
  state_seq: [false, "uint64", ["number"]],
  state_time: [false, "int64", ["number"]],
  state_currency: [false, "currency", ["number", "text"]],
  state_generator: [false, "generator", ["number", "text"]],
  state_fact: [false, "int64", ["number", "Fact", "text"]],
  state_stat: [false, "amount", ["number", "text"]],
  state_rate: [false, "amount", ["number", "Kind", "text"]],
  state_cap: [false, "amount", ["number", "text"]],
  state_time_until: [false, "int64", ["number", "text", "amount"]],
  state_time_until_next_goal: [false, "int64", ["number"]],
  state_number: [false, "amount", ["number", "text"]],
  state_value: [true, "report", ["number", "text"]],
  state_value_json: [true, "report", ["number", "text"]],
  state_encoding: [false, "ValueEncoding", ["number", "text"]],
  state_bytes: [false, "number", ["number", "text", "number", "number"]],
  state_data: [true, "report", ["number", "text", "text"]],
  state_redeemed: [false, "int64", ["number", "text"]],
  state_checkpoints: [true, "report", ["number"]],
  state_progress: [true, "report", ["number", "text"]],
  state_progress_stamp: [true, "uint64", ["number", "text"]],
  state_progress_of: [true, "report", ["number", "Kind", "text"]],
  state_unlocked_by: [true, "report", ["number", "Kind", "text"]],
  state_chapters: [true, "report", ["number"]],
  state_names: [true, "report", ["number", "Kind"]],
  state_place: [true, "report", ["number"]],
  state_lying: [true, "report", ["number", "text"]],
  state_describe: [true, "report", ["number"]],
  state_describe_json: [true, "report", ["number"]],
  state_digest: [true, "report", ["number"]],
  summarize: [true, "report", ["text"]],
  verify: [true, "report", ["text"]],
  repair: [true, "report", ["text", "number"]],
  export: [true, "report", ["text", "text", "number"]],
  compare: [true, "report", ["text", "text"]],
  import: [true, "report", ["text", "text", "number", "Keep", "Store"]],
  slots_folder: [true, "report", ["text"]],
  slots_list: [true, "report", ["text"]],
  slot_path: [true, "report", ["text", "text"]],
  profile_path: [true, "report", ["text"]],
  slot_create: [true, "void", ["text", "text", "number", "Store"]],
  slot_copy: [true, "void", ["text", "text", "text"]],
  slot_rename: [true, "void", ["text", "text", "text"]],
  slot_remove: [true, "void", ["text", "text"]],
  slot_remove_forever: [true, "void", ["text", "text"]],
  slots_deleted: [true, "report", ["text"]],
  slot_restore: [true, "void", ["text", "text", "text"]],
  slots_empty_bin: [true, "void", ["text"]],
  slot_set_picture: [true, "void", ["text", "text", "text", "number"]],
  export_small: [true, "report", ["text", "text", "int64", "number", "number"]],
  export_bytes: [true, "bytes", ["text", "int64"]],
  export_code: [true, "report", ["text"]],
  compare_bytes: [true, "report", ["text", "number", "text"]],
  import_bytes: [true, "report", ["text", "number", "text", "number", "Keep", "Store"]],
  trim: [true, "report", ["text", "int64"]],
  save_export_small: [true, "report", ["number", "text", "int64", "number", "number"]],
  save_export_bytes: [true, "bytes", ["number", "int64"]],
  save_export_code: [true, "report", ["number"]],
  save_import_bytes: [true, "report", ["number", "text", "number", "Keep"]],
  save_trim: [true, "report", ["number", "int64"]],
  history_open: [true, "number", ["text"]],
  history_free: [false, "void", ["number"]],
  history_last_seq: [false, "uint64", ["number"]],
  history_seq_at: [true, "uint64", ["number", "int64"]],
  history_state_at: [true, "number", ["number", "uint64"]],
  history_events: [true, "void", ["number", "*event_filter", "number", "number"]],
  history_why: [true, "report", ["number", "text"]],
  history_diff: [true, "report", ["number", "uint64", "uint64"]],
  history_bisect: [true, "uint64", ["number", "text", "number", "uint64"]],
  history_fork: [true, "void", ["number", "uint64", "text", "Store"]],
  history_replay: [true, "report", ["number", "uint64", "uint64"]],
  ghost_plan: [true, "report", ["number"]],
  ghost_advance: [true, "report", ["number", "int64"]],
  ghost_track: [true, "report", ["number", "number", "StepReport", "text"]],
  ghost_text: [true, "report", ["number"]],
  ghost_parse: [true, "number", ["text"]],
  hint_follow: [true, "report", ["text", "text", "text"]],
  ghost_free: [false, "void", ["number"]],
  guide_new: [true, "number", ["uint64", "uint64"]],
  guide_cancel: [false, "void", ["number", "number"]],
  guide_free: [false, "void", ["number"]],
  rules_compile: [true, "number", ["number", "number"]],
  rules_check: [true, "report", ["number", "number"]],
  rules_ways: [true, "report", ["number", "number", "number"]],
  rules_map: [true, "report", ["number", "number", "text", "number"]],
  hint: [true, "report", ["number", "number"]],
  last_winnable: [true, "uint64", ["number", "text"]],
  rewind_to_winnable: [true, "uint64", ["number", "number"]],
  ghost_from_state: [true, "number", ["number", "number", "*ghost_options"]],
  ghost_from_rules: [true, "number", ["number", "number", "*ghost_options"]],
  ghost_replan: [true, "void", ["number", "number", "number"]],
} as const;
