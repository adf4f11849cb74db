// Written by `tools/dev declare` from the tables. Do not edit.
import type { AmountLike, AmountText, Count, Json, Prices } from "../forms.js";
import type { Id } from "../rules.js";

export interface Problem {
  code: ErrorCode;
  message: string;
}

/** Why something was refused or failed. */
export type ErrorCode = "invalid_input" | "unknown_id" | "insufficient" | "locked" | "not_allowed" | "not_found" |
  "already_exists" | "in_use" | "damaged" | "io" | "queue_full" | "newer_format" | "other_game" | "newer_game" |
  "rename_conflict" | "migrator_failed" | "diverged" | "too_large" | "cancelled" | "closed" | "displaced" |
  "out_of_memory" | "internal";

/** What an id names. */
export type Kind = "currency" | "generator" | "flag" | "knowledge" | "goal" | "reset" | "item" | "place" | "recipe" |
  "value" | "stat";

/** What an action does. */
export type Verb = "go" | "take" | "drop" | "install" | "uninstall" | "begin" | "cancel" | "use" | "earn" | "accrue" |
  "spend" | "drain" | "refund" | "buy" | "sell" | "generator" | "flag" | "learn" | "set" | "note" | "track" | "tick" |
  "reset" | "group" | "checkpoint" | "rewind" | "give" | "lose" | "store" | "rate" | "stat_rate" | "balance";

/** What a condition looks at. */
export type Measure = "balance" | "earned" | "spent" | "owned" | "value" | "flag" | "knows" | "goal" | "has" |
  "installed" | "at" | "visited" | "any" | "all" | "purchased" | "stat" | "resets" | "time" | "flags" | "lying" | "of" |
  "sum" | "not" | "action";

/** What a notice is about. After an overflow, read the state again. */
export type Topic = "currency" | "generator" | "flag" | "knowledge" | "goal" | "chapter" | "warning" | "health" |
  "overflow" | "stat" | "value" | "place" | "item" | "progress";

/** How an amount must compare to a bound. */
export type Compare = "at_least" | "above" | "at_most" | "below" | "exactly";

/** How the history in a file stands to that of a save. */
export type Relation = "same" | "file_ahead" | "file_behind" | "forked";

/** What importing a file came to. */
export type ImportOutcome = "created" | "caught_up" | "unchanged" | "kept_save" | "kept_file" | "restored" | "mended" |
  "joined";

/** Where a player stands. */
export type HintStatus = "starting" | "working" | "stuck" | "done" | "unknown";

/** What a hint points at, and so which sentence a translation needs. */
export type HintTopic = "none" | "skill" | "place" | "chapter" | "recipe" | "need";

/** What a game says of the step that a ghost gave it. */
export type StepReport = "none" | "done" | "refused";

/** Whether a ghost has a step to do, needs a new plan, has found none, or is done. */
export type GhostStatus = "playing" | "astray" | "stuck" | "finished";

/** How a game and its rules disagree on a move. */
export type DisagreementKind = "refused" | "not_made" | "differs";

/** Where news comes from. */
export type Origin = "play" | "opening" | "earlier";

/** What a new listener is told at once. */
export type Hear = "from_now" | "since_opening" | "everything";

/** How a new save is kept. */
export type Store = "standard" | "folder" | "file";

/** Which side wins when a file and the save have each gone their own way. */
export type Keep = "undecided" | "save" | "file" | "restore";

/** How an amount is written. */
export type Style = "exact" | "short_down" | "short_up";

/** How large amounts are shown to players. */
export type Notation = "standard" | "suffixes" | "letters" | "scientific" | "engineering";

/** How a value that is bytes is shown as JSON, to conditions and in the debugger. */
export type ValueEncoding = "none" | "bytes" | "json" | "godot";

/** What a part of a report is. */
export type DataType = "null" | "boolean" | "number" | "string" | "array" | "object";

/** Something about one id that is 0 or 1, or a number of copies. */
export type Fact = "flag_set" | "known" | "completed" | "visited" | "carried" | "installed" | "used" | "working";

/** The flags of waymark_open_options. */
export type OpenFlags = "existing" | "allow_downgrade" | "check_winnable" | "hear_everything" | "repair" | "one_file" |
  "listen_later" | "every_change" | "old_values_as_written" | "as_profile";

/** The flags of waymark_ghost_options. */
export type GhostFlags = "all_items" | "side_goals";

/** A game's rules, which can be used. */
export interface RulesReport {
  game_id: string;
  version: string;
  /** Whether they share anything between slots. */
  shares: boolean;
  /** Skipped entries and unknown keys. */
  warnings: Array<string>;
}

/** A goal that every winning run completes. */
export interface Chapter {
  id: string;
  name: string;
  completed: boolean;
}

/** One bound of a requirement. */
export interface Limit {
  comparison: Compare;
  /** Null if it is a quantity that has no value. */
  amount: AmountText | null;
  met: boolean;
  /** If it is a quantity, that in English. */
  quantity: string;
}

/** How far the player is toward one condition. */
export interface Requirement {
  measure: Measure;
  id: string;
  /** What the rules call the thing, or else its id. */
  name: string;
  /** The first bound that is not met, or else the first. */
  needed: AmountText;
  current: AmountText;
  met: boolean;
  /** From 0 to 1, for a progress bar. */
  fraction: number;
  /** The same on a log scale: 1e300 of 1e308 is 0.97. */
  log_fraction: number;
  /** How the current amount must compare to the one needed. */
  comparison: Compare;
  /** False for a stat or a value that has none. */
  has_value: boolean;
  /** In English, with every bound. */
  text: string;
  /** The reset that it counts from. */
  since?: string;
  /** Of "lying", the place. Of "action", its verb. */
  detail?: string;
  /** Every bound. */
  limits: Array<Limit>;
  /** Of "any", "all", "of", "sum" and "not". */
  parts?: Array<Requirement>;
}

/** How far the player is toward a goal, or toward what something requires. */
export interface GoalProgress {
  id: string;
  name: string;
  completed: boolean;
  /** The mean over the requirements, or 1 once completed. */
  fraction: number;
  log_fraction: number;
  /** The goal's data in the rules. */
  data: Json | null;
  /** What the rules tell players about a goal. */
  description: string;
  /** The game's own name for its picture. */
  icon: string;
  /** Whether the game should keep it from players until it is completed. */
  hidden: boolean;
  requirements: Array<Requirement>;
  /** In how many ms it is met at the present rates, unless time alone will not do. */
  time_until: number | null;
}

/** One of a skill's steps, as it applies to one move. */
export interface SkillStep {
  /** Null for plain text. A move without steps has one, named after its verb. */
  id: string | null;
  text: string;
  /** Where the move is made, or where travel leads. */
  place: string | null;
  /** Where travel starts. */
  from: string | null;
  item: string | null;
  /** Of the item. */
  count: number;
  recipe: string | null;
  /** In milliseconds. */
  duration: number | null;
  /** The player has been followed past it. */
  done: boolean;
}

/** How far a player has come through the steps of a hint. */
export interface Lesson {
  details: Array<SkillStep>;
  /** The first that is not done. */
  step: SkillStep | null;
}

/** What a player could do next. Ids and actions are null where they do not apply. */
export interface Hint {
  status: HintStatus;
  /** What the hint points at, and so which sentence a translation needs. */
  topic: HintTopic;
  chapter: string | null;
  /** In English. */
  text: string;
  place: string | null;
  /** A skill that the player does not know. */
  teach: string | null;
  /** Of that skill. */
  steps: Array<string>;
  /** The same steps as data. */
  details: Array<SkillStep>;
  /** The first of them that is not done. */
  step: SkillStep | null;
  /** The step that the hint speaks of, which may be some way ahead. */
  subject: ReportedAction | null;
  /** What to do right now. */
  next: ReportedAction | null;
  /** Three ever plainer hints in English: the objective, the obstacle and the action. */
  tiers: Array<string>;
  /** What stands in the way, as "kind:id". */
  needs: Array<string>;
  /** The next step that is more than a walk, or else the subject. */
  first: ReportedAction | null;
  /** Finishing the begun recipe would leave the game unwinnable. */
  fatal: boolean;
  /** When stuck: the last event from which the game could be won, if looked for. */
  last_winnable: number | null;
}

/** One move of a walkthrough. */
export interface GhostMove {
  action: ReportedAction;
  /** The goal that it works toward. */
  goal: string;
  /** In English. */
  purpose: string;
  skill: string;
  /** Of that skill. */
  steps: Array<string>;
  /** The same steps as data. There is at least one. */
  details: Array<SkillStep>;
}

/** A winning walkthrough. */
export interface GhostPlan {
  moves: Array<GhostMove>;
  /** Items that had to be left out. */
  warnings: Array<string>;
}

/** One of a move's steps, or the whole of a move that has none. */
export interface GhostStep {
  /** An index into the ghost's moves. */
  move: number;
  step: number;
  text: string;
  start: number;
  end: number;
  /** With the last step of a move: what to perform when it is due. */
  action: ReportedAction | null;
  /** The step as data. */
  detail: SkillStep;
}

/** Something that is not as the rules say. */
export interface StateDifference {
  /** Such as "place" or "carried:lamp". */
  what: string;
  expected: string;
  found: string;
}

/** A move on which a game and its rules disagree. */
export interface Disagreement {
  kind: DisagreementKind;
  /** How many moves the ghost had made before it. */
  move: number;
  action: ReportedAction;
  step: SkillStep;
  differences: Array<StateDifference>;
  /** In English. */
  text: string;
}

/** Where a ghost stands, after some game time or a report from the game. */
export interface GhostFrame {
  /** The steps that have ended since the last frame. */
  due: Array<GhostStep>;
  /** The step under way. Null unless the ghost is playing. */
  current: GhostStep | null;
  /** How far along that step is, from 0 to 1. */
  fraction: number;
  status: GhostStatus;
  /** When stuck: why, in English. */
  cause: string;
  /** The first so far. */
  disagreement: Disagreement | null;
}

/** A problem in the rules that stopped nothing. */
export interface RulesWarning {
  id: string;
  line: number;
  message: string;
}

/** A way in which a player can get stuck. */
export interface SoftlockCause {
  /** They play from a new game, and end with the fatal one. */
  actions: Array<ReportedAction>;
  fatal: ReportedAction;
  /** The needed things that are then out of reach, as "kind:id". */
  lost: Array<string>;
  /** The rules mark its route or recipe as fatal. */
  intended: boolean;
}

/** A chapter that was derived from the world. */
export interface DerivedChapter {
  id: string;
  /** In English. */
  name: string;
}

/** What is proved about a game's rules. */
export interface CheckReport {
  warnings: Array<RulesWarning>;
  /** Null if the budget ran out, or the rules have no win. */
  winnable: boolean | null;
  chapters: Array<string>;
  /** Those of them that nobody wrote. */
  derived: Array<DerivedChapter>;
  /** Items that no play ever has. */
  unobtainable: Array<string>;
  /** Places and goals that no play ever reaches, as "kind:id". */
  unreachable: Array<string>;
  /** If the game cannot be won: the smallest gifts that would each let it be. */
  missing: Array<Array<string>>;
  /** Things as "kind:id", of which each needs the next, and the last the first. */
  cycles: Array<Array<string>>;
  softlocks: Array<SoftlockCause>;
  /** What only the game can bring about, as "kind:id". */
  assumptions: Array<string>;
  /** The questions that the budget left open. */
  unknown: Array<string>;
  exhaustive: boolean;
}

/** One way to win: the recipes used and the items taken, in file order. */
export interface Way {
  recipes: Array<string>;
  items: Array<string>;
  /** False if the budget ran out before each part was proved necessary. */
  minimal: boolean;
}

/** The distinct ways to win. */
export interface WaysReport {
  ways: Array<Way>;
  /** Whether there is no other. */
  exhaustive: boolean;
}

/** A picture of what depends on what. */
export interface WorldMap {
  /** For Graphviz. */
  dot: string;
  mermaid: string;
  nodes: number;
  arrows: number;
  /** It leaves out what no goal needs, and later alternatives. */
  abridged: boolean;
  /** Goals that the budget could not settle. */
  warnings: Array<string>;
}

/** Old events that are gone from the middle of a history. */
export interface Gap {
  first: number;
  last: number;
}

/** A goal that the history earns under the new rules. */
export interface GainedGoal {
  id: string;
  name: string;
  chapter: boolean;
  /** The end of the action that earned it. */
  seq: number;
  time: number;
}

/** A requirement that does not hold, as it stands now. */
export interface MissedRequirement extends Requirement {
  /** What is needed, less what the player has. */
  missing: AmountText;
  /** The most that the player ever had. */
  best: AmountText;
}

/** A goal that the history does not earn under the new rules. */
export interface LostGoal {
  id: string;
  name: string;
  chapter: boolean;
  misses: Array<MissedRequirement>;
}

/** What opening did to a save, for a screen that says what changed. */
export interface MigrationReport {
  goals_gained: Array<string>;
  goals_lost: Array<string>;
  /** Each as "kind:id". */
  unlocked: Array<string>;
  /** How many were completed. */
  chapters_before: number;
  chapters_after: number;
  /** The completed chapters, in order. */
  chapter_ids_before: Array<string>;
  chapter_ids_after: Array<string>;
  gained: Array<GainedGoal>;
  lost: Array<LostGoal>;
  version_before: string;
  version_after: string;
  /** Whether anything was added to the save. */
  changed: boolean;
  /** Whether the save is new. */
  created: boolean;
  /** Whether the new save started from the game's old one. */
  imported: boolean;
  /** Whether the goals had to be judged against the history. */
  replayed: boolean;
  /** The save cannot be won under the new rules. Found only if asked for. */
  stranded: boolean;
  /** The fields of an imported save that its map does not read. */
  fields_left_out: Array<string>;
  migrators_run: Array<string>;
  warnings: Array<string>;
  /** In English, a line for each change. */
  description: Array<string>;
}

/** The game that last wrote a save. */
export interface GameVersion {
  id: string;
  version: string;
}

/** A chapter's id, and the name to show. */
export interface NamedChapter {
  id: string;
  name: string;
}

/** How far a save has come. */
export interface SaveSummary {
  game: GameVersion;
  /** The last event. */
  seq: number;
  /** The play time, in milliseconds. */
  time: number;
  /** The first that is not completed. */
  chapter: NamedChapter | null;
  chapters_completed: number;
  chapters_total: number;
  /** By the clock of the device that recorded the last event. */
  last_played: number;
  /** Equal for equal histories. */
  history_hash: string;
  /** What `game.summary` lists in the rules, by its keys. Amounts are text. */
  fields: Record<string, Json>;
  /** The event up to which the history has been trimmed, if it has. */
  trimmed?: number;
}

/** What trimming a save did. */
export interface TrimReport {
  /** The size of an export of the save. */
  bytes_before: number;
  bytes: number;
  summary: SaveSummary;
}

/** One save in a folder of them. */
export interface SlotInfo {
  name: string;
  /** Unless there is a problem. */
  summary?: SaveSummary;
  /** Why there is no summary. A repair may bring the save back. */
  problem?: Problem;
  /** The file that holds its picture, if it has one. */
  picture: string;
}

/** A slot in the bin. */
export interface DeletedSlot extends SlotInfo {
  /** Tells it from others of the same name, for restoring or removing it. */
  id: string;
  /** 0 if it was its file that was deleted, by another program. */
  deleted_at: number;
}

/** What reading all of a save found. */
export interface VerifyReport {
  /** Empty if the save is sound. */
  problems: Array<string>;
  summary: SaveSummary;
  digest: string;
}

/** Another device's history, found among a save's files. */
export interface Fork {
  /** Its last event. */
  seq: number;
  /** An export of it, unless too little of it is left. */
  file: string;
}

/** What a repair or an opening did. A file that it names can be restored by importing. */
export interface RepairReport {
  repaired: boolean;
  /** Whether it is certain that the save has all that was ever played in it. */
  complete: boolean;
  /** What was damaged or out of place. If nothing was, nothing has been changed. */
  problems: Array<string>;
  /** What is known to be gone from the end. */
  lost_events: number;
  lost_time: number;
  gaps: Array<Gap>;
  forks: Array<Fork>;
  /** The folder that holds the files as they were, if they were rewritten. */
  set_aside: string;
  /** Where the rescue files and conflicted copies now are. */
  gathered: Array<string>;
  /** The one among those whose play the save took. */
  taken: string;
  /** An older file that had been put in the save's place. */
  passed_over: string;
  /** The game whose file had been deleted or renamed, if opening started a new one. */
  binned: string;
  digest: string;
  /** The save as it is now. */
  summary: SaveSummary;
  /** All of this in English. */
  text: string;
}

/** How the history in a file stands to that of a save. */
export interface SaveComparison {
  relation: Relation;
  /** The last event that both have, or 0. */
  common_seq: number;
  common_time: number;
  file: SaveSummary;
  save: SaveSummary;
}

/** What importing a file did. */
export interface ImportReport {
  outcome: ImportOutcome;
  /** As it was before. */
  comparison: SaveComparison;
  /** Where a history is kept whose events the save now lacks, as after a fork. */
  loser: string;
  /** The save is first put in order as by opening, with the file as a third copy. */
  repair: RepairReport;
}

/** An answer of the debugger: what the command of the same name prints with --json. */
export interface Explanation {
  /** In English, a line at a time. */
  description: Array<string>;
  [key: string]: Json;
}

/** A web page that replays a save. */
export interface ReplayPage {
  /** One file, which works offline. */
  html: string;
  events: number;
  /** What the page leaves out or could not, a sentence each. */
  thinning: Array<string>;
}

/** An action line. `t` is its game time in milliseconds, and `why` is free text for the debugger. */
export type Action<R = unknown> = { t?: number; why?: string; receipt?: string } & (
  | { do: "go"; place: Id<R, "place">; via?: string; force?: boolean }
  | { do: "take"; item: Id<R, "item">; count?: Count; force?: boolean }
  | { do: "drop"; item: Id<R, "item">; count?: Count; force?: boolean }
  | { do: "install"; item: Id<R, "item">; force?: boolean }
  | { do: "uninstall"; item: Id<R, "item">; force?: boolean }
  | { do: "begin"; recipe: Id<R, "recipe">; force?: boolean }
  | { do: "cancel"; recipe: Id<R, "recipe">; force?: boolean }
  | { do: "use"; recipe: Id<R, "recipe">; count?: Count; force?: boolean }
  | { do: "earn"; currency: Id<R, "currency">; amount: AmountLike }
  | { do: "accrue"; currency: Id<R, "currency">; amount: AmountLike }
  | { do: "spend"; currency: Id<R, "currency">; amount: AmountLike }
  | { do: "drain"; currency: Id<R, "currency">; amount: AmountLike }
  | { do: "refund"; currency: Id<R, "currency">; amount: AmountLike }
  | { do: "buy"; generator: Id<R, "generator">; count?: Count; cost?: Prices<R> }
  | { do: "sell"; generator: Id<R, "generator">; count?: Count; refund?: Prices<R> }
  | { do: "generator"; generator: Id<R, "generator">; owned?: Count; unlocked?: boolean; available?: boolean }
  | { do: "flag"; flag: Id<R, "flag">; value?: boolean }
  | { do: "learn"; knowledge: Id<R, "knowledge"> }
  | { do: "set"; key: Id<R, "value">; path?: string; value: unknown }
  | { do: "note"; stat: Id<R, "stat">; amount?: AmountLike }
  | { do: "track"; stat: Id<R, "stat">; amount?: AmountLike }
  | { do: "tick" }
  | { do: "reset"; reset: Id<R, "reset"> }
  | { do: "group"; actions: readonly Action<R>[] }
  | { do: "checkpoint"; name: string }
  | { do: "rewind"; name?: string; seq?: Count }
  | { do: "give"; item: Id<R, "item">; count?: Count; force?: boolean }
  | { do: "lose"; item: Id<R, "item">; count?: Count; force?: boolean }
  | { do: "store"; key: Id<R, "value">; bytes: string; encoding?: string }
  | { do: "rate"; currency: Id<R, "currency">; per_second: AmountLike }
  | { do: "stat_rate"; stat: Id<R, "stat">; per_second: AmountLike }
  | { do: "balance"; currency: Id<R, "currency">; amount: AmountLike }
);

/** One that a report gives, which any save may be asked to perform. */
export type ReportedAction = Action & { readonly [reported]: true };
declare const reported: unique symbol;
