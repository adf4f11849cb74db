import type { ErrorCode, Requirement } from "./generated/types.js";

/** What everything but an action throws, or rejects with. Branch on its `code`. */
export class WaymarkError extends Error {
  override readonly name = "WaymarkError";
  /** What the core said of an action. @internal */
  declare refusal?: Refusal;

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: { cause?: unknown },
  ) {
    super(message, options);
  }
}

/** An action that changed nothing. */
export interface Refusal {
  readonly ok: false;
  readonly code: ErrorCode;
  readonly message: string;
  /** How much more of each currency or item it would have taken. */
  readonly missing: Readonly<Record<string, string>>;
  /** With `locked`: the requirements that do not hold, each with its `name` from the rules. */
  readonly unmet: readonly Requirement[];
}

export type Outcome = { readonly ok: true } | Refusal;

/** @internal */
export const done: Outcome = Object.freeze({ ok: true });

/** Throws again what is not Waymark's. @internal */
export function refusalOf(error: unknown): Refusal {
  if (!(error instanceof WaymarkError)) throw error;
  return { ok: false, code: error.code, message: error.message, missing: {}, unmet: [], ...error.refusal };
}

/** @internal */
export function invalid(message: string): never {
  throw new WaymarkError("invalid_input", message);
}

/** For a failure of storage that would otherwise go unseen. @internal */
export function logFailure(save: string, message: string): void {
  console.error(`Waymark cannot store ${JSON.stringify(save)}: ${message}`);
}

/** @internal */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
