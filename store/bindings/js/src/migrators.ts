import { core } from "./amount.js";
import { migratorRuns } from "./core.js";
import { invalid, messageOf } from "./errors.js";
import type { PastEvent } from "./forms.js";
import { GameState } from "./game-state.js";
import type { Given, Pointer } from "./generated/calls.js";
import type { Action, Gap } from "./generated/types.js";
import { lineOf } from "./json.js";
import type { Store } from "./store.js";

/** It lasts until the migrator returns. */
export interface MigratorContext {
  /** Under the new rules, after the migrators before this one. */
  readonly state: GameState;
  /** The game version that the save had before this opening. */
  readonly previousVersion: string;
  /** True if the save is being created, or imported from an old one. */
  readonly isNewSave: boolean;
  /** What `forEachEvent` leaves out, since the save has lost it. Usually empty. */
  readonly gaps: Gap[];
  /** Visits everything that led to `state`, with today's ids, until `visit` returns false. */
  forEachEvent(visit: (event: PastEvent) => unknown): void;
}

/** A step of the game's own, such as a refund. It runs once per save. If it throws, or an action is refused, opening fails. */
export interface Migrator {
  /** The save remembers it by this. */
  readonly name: string;
  /** Returns the actions to perform. */
  run(context: MigratorContext): readonly Action[] | undefined;
}

let lastUser = 0;

function run(migrator: Migrator, context: Pointer, { records }: Store): void {
  const given = core.reader("migrator_context")(context);
  const state = new GameState(given.state);
  try {
    // The opening is tried again once all is fetched, so the game's own code runs only once.
    const unfetched = records?.unfetched ?? [];
    if (unfetched.length > 0 || records?.missed) records?.miss(unfetched);
    const actions: unknown =
      migrator.run({
        state,
        previousVersion: given.previous_version,
        isNewSave: given.is_new_save !== 0,
        gaps: core.report(given.gaps) as Gap[],
        forEachEvent: (visit) => {
          // It throws once the context is gone.
          if (state.pointer !== 0)
            core.visitEvents((visitor) => core.calls.migrator_events(context, visitor, 0), visit);
        },
      }) ?? [];
    if (!Array.isArray(actions)) invalid("a migrator returns an array of actions, and cannot be async");
    for (const action of actions as Action[]) core.calls.migrator_add(context, lineOf(action));
  } catch (error) {
    core.calls.migrator_fail(context, new TextEncoder().encode(messageOf(error)));
  } finally {
    state.detach();
  }
}

/** Lets the core call a game's migrators until `releaseMigrators`. A rewind may run them again. @internal */
export function enrolMigrators(migrators: readonly Migrator[] = [], store: Store): Given["migrator"][] {
  return migrators.map((migrator) => {
    migratorRuns.set(++lastUser, (context) => run(migrator, context, store));
    return { name: migrator.name, run: core.exports.waymark_js_migrator(), user: lastUser };
  });
}

/** @internal */
export function releaseMigrators(enrolled: readonly Given["migrator"][]): void {
  for (const { user = 0 } of enrolled) migratorRuns.delete(user);
}
