import type { Action } from "./actions.js";
import { documentBytes } from "./json.js";
import type { Source } from "./opening.js";
import { inWorker } from "./planner.js";
import type { CheckReport } from "./reports.js";

/** What one call may spend on searching. When it runs out, the answer is "unknown", never a guess. */
export interface SearchOptions {
  states?: number;
  bytes?: number;
  /** Stops the search, which then fails as `cancelled`. */
  signal?: AbortSignal;
}

export interface Hint {
  status: "starting" | "working" | "stuck" | "done" | "unknown";
  topic: "none" | "skill" | "place" | "chapter" | "recipe" | "need";
  /** In English. All that it says is in the other members too, for translation. */
  text: string;
  chapter: string | null;
  place: string | null;
  /** A skill that the player does not know, and its steps. */
  teach: string | null;
  steps: string[];
  /** The step that the hint speaks of, which may be some way ahead. */
  subject: Action | null;
  /** What to do right now. */
  next: Action | null;
  /** Three ever plainer hints in English: the objective, the obstacle, the action. */
  tiers: string[];
  /** What stands in the way, as "kind:id". */
  needs: string[];
  /** The next step that is more than a walk, or else the subject. */
  first: Action | null;
  /** Whether finishing the begun recipe would leave the game unwinnable. */
  fatal: boolean;
  /** When stuck, the last event from which the game could be won. */
  last_winnable: number | null;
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

export interface GhostMove {
  action: Action;
  /** The goal that it works toward, and that in English. */
  goal: string;
  purpose: string;
  skill: string;
  steps: string[];
}

/** One of a move's steps, or the whole of a move that has none. */
export interface GhostStep {
  /** Its positions in `moves` and in that move's `steps`. */
  move: number;
  step: number;
  text: string;
  start: number;
  end: number;
  /** With the last step of a move: what to perform when it is due. */
  action: Action | null;
}

export interface GhostFrame {
  /** The steps that have ended since the last call, in order. */
  due: GhostStep[];
  /** The step under way, and how far along that is from 0 to 1. */
  current: GhostStep | null;
  fraction: number;
}

/** A winning walkthrough, and a cursor over it that game time drives. It plays the same at any speed. */
export class Ghost {
  #next = 0;
  #now: number;

  /** @internal */
  constructor(
    readonly moves: readonly GhostMove[],
    readonly steps: readonly GhostStep[],
    readonly warnings: readonly string[],
  ) {
    this.#now = steps[0]?.start ?? 0;
  }

  get finished(): boolean {
    return this.#next === this.steps.length;
  }

  /** Lets milliseconds of game time go by. */
  advance(passed: number): GhostFrame {
    if (passed > 0) this.#now += passed;
    const due: GhostStep[] = [];
    let current = this.steps[this.#next];
    for (; current && current.end <= this.#now; current = this.steps[++this.#next]) due.push(current);
    return {
      due,
      current: current ?? null,
      fraction: current ? (this.#now - current.start) / (current.end - current.start) : 0,
    };
  }
}

/** The rules as JSON text with their chapters derived, as `waymark compile` writes them. Ship that, and opening never searches. */
export async function compile(rules: Source, { signal, ...budget }: SearchOptions = {}): Promise<string> {
  return inWorker("compile", [documentBytes(rules, "the rules"), budget], signal);
}

/** Whether the game can be won, and where a player can get stuck. */
export async function check(rules: Source, { signal, ...budget }: SearchOptions = {}): Promise<CheckReport> {
  return inWorker("check", [documentBytes(rules, "the rules"), budget], signal);
}
