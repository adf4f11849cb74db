import { core } from "./amount.js";
import { received } from "./core.js";
import type { SearchOptions } from "./forms.js";
import type { GameState } from "./game-state.js";
import type { Pointer } from "./generated/calls.js";
import type { CheckReport, GhostFrame, GhostMove, Hint, StepReport, WaysReport, WorldMap } from "./generated/types.js";
import { documentBytes } from "./json.js";
import { inWorker } from "./planner.js";
import type { Source } from "./rules.js";
import type { PackedState } from "./worker.js";

/** @internal */
export function packState(state: GameState): PackedState {
  received.length = 0;
  core.check(core.exports.waymark_js_state_pack(state.pointer));
  return received.splice(0) as unknown as PackedState;
}

let forgotten: FinalizationRegistry<Pointer> | undefined;

/** A winning walkthrough, and a cursor over it that game time or the game's own reports drive. */
export class Ghost {
  moves: readonly GhostMove[] = [];
  warnings: readonly string[] = [];
  finished: boolean;
  private handle: Pointer = 0;
  /** The part of a millisecond that `advance` has yet to count. */
  private fraction = 0;

  /** @internal */
  constructor(text: string) {
    this.take(text);
    this.finished = this.moves.length === 0;
  }

  /** With this, Vue leaves it as it is. */
  get [Symbol.toStringTag](): string {
    return "Ghost";
  }

  /** Lets milliseconds of game time go by. It plays the same at any speed. */
  advance(milliseconds: number): GhostFrame {
    const passed = this.fraction + Math.min(milliseconds > 0 ? milliseconds : 0, Number.MAX_SAFE_INTEGER);
    this.fraction = passed % 1;
    return this.seen(core.calls.ghost_advance(this.handle, Math.floor(passed)));
  }

  /** Takes the game's report on the current step, and gives the next. If the game has left the plan, it plans again. */
  async follow(
    game: GameState,
    said: StepReport = "none",
    why?: string,
    { signal, ...budget }: SearchOptions = {},
  ): Promise<GhostFrame> {
    const frame = core.calls.ghost_track(this.handle, game.pointer, said, why);
    if (frame.status !== "astray") return this.seen(frame);
    this.take(await inWorker("replan", [core.calls.ghost_text(this.handle), packState(game), budget], signal));
    return this.seen({ ...core.calls.ghost_track(this.handle, game.pointer, "none", undefined), due: frame.due });
  }

  private seen(frame: GhostFrame): GhostFrame {
    this.finished = frame.status === "finished";
    return frame;
  }

  private take(text: string): void {
    const handle = core.calls.ghost_parse(text);
    (forgotten ??= new FinalizationRegistry(core.calls.ghost_free)).unregister(this);
    core.calls.ghost_free(this.handle);
    forgotten.register(this, (this.handle = handle), this);
    ({ moves: this.moves, warnings: this.warnings } = core.calls.ghost_plan(handle));
  }
}

/** The hint after the player has done one of its steps, by default the current one. It does not search. */
export function followHint(hint: Hint, step?: string, item?: string): Hint {
  return { ...hint, ...core.calls.hint_follow(JSON.stringify(hint), step, item) };
}

const bytesOf = (rules: Source): Uint8Array => documentBytes(rules, "the rules");

/** The rules as JSON text with their chapters derived, as `waymark compile` writes them. Ship that, and opening never searches. */
export async function compile(rules: Source, { signal, ...budget }: SearchOptions = {}): Promise<string> {
  return inWorker("compile", [bytesOf(rules), budget], signal);
}

/** Whether the game can be won, and where a player can get stuck. */
export async function check(rules: Source, { signal, ...budget }: SearchOptions = {}): Promise<CheckReport> {
  return inWorker("check", [bytesOf(rules), budget], signal);
}

/** The distinct ways to win; with `allItems`, while having every obtainable item at some time. */
export async function ways(
  rules: Source,
  { signal, ...options }: SearchOptions & { allItems?: boolean } = {},
): Promise<WaysReport> {
  return inWorker("ways", [bytesOf(rules), options], signal);
}

/** What depends on what. With a `goal`, only what that needs. Unless `full`, a large map is abridged. */
export async function map(
  rules: Source,
  { signal, ...options }: SearchOptions & { goal?: string; full?: boolean } = {},
): Promise<WorldMap> {
  return inWorker("map", [bytesOf(rules), options], signal);
}
