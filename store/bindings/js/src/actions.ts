import type { AmountLike } from "./amount.js";

export type Count = number | bigint;
/** An amount for each currency. */
export type Prices = Readonly<Record<string, AmountLike>>;

/** An action line. `t` is its game time in milliseconds, and `why` is free text for the debugger. */
export type Action = { t?: number; why?: string } & (
  | { do: "earn" | "accrue" | "spend" | "drain" | "refund"; currency: string; amount: AmountLike }
  | { do: "buy"; generator: string; count?: Count; cost?: Prices }
  | { do: "sell"; generator: string; count?: Count; refund?: Prices }
  | { do: "generator"; generator: string; owned?: Count; unlocked?: boolean; available?: boolean }
  | { do: "flag"; flag: string; value?: boolean }
  | { do: "learn"; knowledge: string }
  | { do: "set"; key: string; value: unknown; path?: string }
  | { do: "note" | "track"; stat: string; amount?: AmountLike }
  | { do: "tick" }
  | { do: "reset"; reset: string }
  | { do: "group"; actions: readonly Action[] }
  | { do: "checkpoint" | "rewind"; name: string }
  | { do: "rewind"; seq: number }
  | { do: "go"; place: string; via?: string; force?: boolean }
  | { do: "take" | "drop"; item: string; count?: Count; force?: boolean }
  | { do: "install" | "uninstall"; item: string; force?: boolean }
  | { do: "begin" | "cancel"; recipe: string; force?: boolean }
  | { do: "use"; recipe: string; count?: Count; force?: boolean }
);
