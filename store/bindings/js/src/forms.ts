// The forms in which a game gives numbers, and gets reports.
import type { Id } from "./rules.js";

/**
 * A number counts by its shortest spelling, so 0.1 is one tenth. An `Amount` has a mantissa and an exponent, and so has
 * the `Decimal` of break_infinity.js and of break_eternity.js.
 */
export type AmountLike = number | bigint | string | { readonly mantissa: number; readonly exponent: number };
/** Exact, such as "1234.5" or "1.5e400". `amount` reads it. */
export type AmountText = string;
export type Count = number | bigint;
/** An amount for each currency. */
export type Prices<R = unknown> =
  string extends Id<R, "currency">
    ? Readonly<Record<string, AmountLike>>
    : { readonly [Currency in Id<R, "currency">]?: AmountLike };
export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

export interface Generator {
  owned: number;
  purchased_count: number;
  unlocked: boolean;
  available: boolean;
}

/** What `waymark state --json` prints. */
export interface State {
  seq: number;
  time: number;
  digest: string;
  game: { id: string; version: string };
  currencies: Record<string, { balance: AmountText; earned: AmountText; spent: AmountText }>;
  generators: Record<string, Generator>;
  flags: string[];
  knowledge: string[];
  goals: string[];
  /** As JSON, so a `Set` is `{ "$set": [...] }`. `value` gives one as it was stored. */
  values: Record<string, Json>;
  stats?: Record<string, AmountText>;
  rates?: Record<"currencies" | "stats", Record<string, AmountText>>;
  checkpoints?: Record<string, number>;
  chapters: { id: string; name: string; completed: boolean }[];
  chapters_completed: number;
  place: string | null;
  visited: string[];
  carried: Record<string, number>;
  installed: string[];
  lying: Record<string, Record<string, number>>;
  used: string[];
  working: string[];
  /** Content that the rules no longer name. */
  dormant?: Json;
}

/** What one call may spend on searching. When it runs out, the answer is "unknown", never a guess. */
export interface SearchOptions {
  states?: number;
  bytes?: number;
  /** Stops the search, which then fails as `cancelled`. */
  signal?: AbortSignal;
}

export interface GhostOptions extends SearchOptions {
  /** Also get every item that one winning run can. */
  allItems?: boolean;
  /** Also complete this goal. */
  goal?: string;
  /** Also complete some side goals, which this picks. */
  seed?: number;
  /** Milliseconds that a step takes. The default is a second. */
  stepTime?: number;
}

export interface EventFilter {
  from?: number;
  to?: number;
  types?: readonly string[];
  /** Each is "gold" or "currency:gold", and is followed through its renames. */
  ids?: readonly string[];
  /** Part of the reason. */
  why?: string;
  /** At most so many, from the first. */
  limit?: number;
}

export interface PastEvent {
  seq: number;
  time: number;
  /** As `waymark log` shows it: "earned", "spent", "bought" and so on. */
  type: string;
  id: string;
  /** The generator that a "spent" paid for, the goal behind an unlock, or the place of a "took" or "dropped". */
  related: string;
  /** The value of a "value_set". */
  json: string;
  why: string;
  amount: AmountText;
}
