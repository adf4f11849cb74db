import { core } from "./amount.js";
import { ready } from "./core.js";
import { WaymarkError } from "./errors.js";
import { gameFor, noteOpened, slotToChange } from "./games.js";
import type { Rules } from "./generated/schema.js";
import type { MigrationReport } from "./generated/types.js";
import { connect, NoStorage } from "./indexeddb.js";
import { documentBytes } from "./json.js";
import { whenFree } from "./locks.js";
import { migrating } from "./long-reads.js";
import { enrolMigrators, releaseMigrators } from "./migrators.js";
import { checkName, isFile, type Where } from "./places.js";
import type { Checked, Source } from "./rules.js";
import { noteRules, reading } from "./safekeeping.js";
import { Save } from "./save.js";
import { checkOptions, coreOptions, type OpenOptions, openSession } from "./session.js";
import { memoryStore, Store } from "./store.js";

/** Unusable rules name no game, and a save can do without them. */
function gameOf(rules: Uint8Array | undefined): string | undefined {
  try {
    return rules && core.scope(() => core.calls.rules_describe(core.rules(rules)).game_id);
  } catch (error) {
    if (error instanceof WaymarkError) return undefined;
    throw error;
  }
}

function withGame(id: string | undefined, options: Where): Where {
  const { game = id } = options;
  if (id === undefined || game === id) return { ...options, game };
  throw new WaymarkError("other_game", `the rules are for ${JSON.stringify(id)}, not for ${JSON.stringify(game)}`);
}

/** Play goes on in memory only where no save can be. Storage that merely fails may hold one. */
async function slotToPlayIn(name: string, named: Where, options: OpenOptions): Promise<Store> {
  if (named.game !== undefined) noteOpened(named.game);
  try {
    await connect();
  } catch (error) {
    if (!(error instanceof NoStorage)) throw error;
    const store = memoryStore(name);
    store.unavailable = new WaymarkError("io", `nothing is being saved, since ${error.message}`, {
      cause: error.cause,
    });
    return store;
  }
  const game = await gameFor(named, (one) => one === name);
  noteOpened(game);
  return slotToChange(game, name, "end", options);
}

/** This page's latest opening of each save, until that has failed or is closed. */
const openings = new Map<string, Promise<Save | undefined>>();

/**
 * React's StrictMode mounts twice, and closes the first save as soon as it has it. So an opening lets the one before it
 * finish, and waits for a closing that is then under way.
 */
function inTurn(key: string, start: () => Promise<Save>): Promise<Save> {
  const earlier = openings.get(key);
  const opening = (async () => {
    const save = await earlier;
    if (save) await new Promise((resolve) => setTimeout(resolve));
    await save?.closing?.catch(() => undefined);
    return start();
  })();
  const forget = (): void => void (openings.get(key) === latest && openings.delete(key));
  const latest: Promise<Save | undefined> = opening.then(
    (save) => ((save.onClosed = forget), save),
    () => earlier,
  );
  openings.set(key, latest);
  return opening;
}

/**
 * Opens or creates a save, and migrates it if the rules have changed. `name` is one of the game's slots in IndexedDB,
 * or the path of a one-file save. Without `rules` it opens a save that exists, on its own copy of them.
 */
export async function open<const R extends Rules | Source = Source>(
  name: string,
  rules?: Checked<R>,
  options: OpenOptions = {},
): Promise<Save<R>> {
  checkName(name);
  checkOptions(options);
  await ready();
  const bytes = rules === undefined ? undefined : documentBytes(rules, "the rules");
  const openIn = async (store: Store): Promise<Save> => Save.start(await openSession(store, bytes, options));
  if (options.memory) return (await openIn(memoryStore(name))) as Save<R>;

  const game = gameOf(bytes);
  const start = async (): Promise<Save> => {
    const inFile = await isFile(name, options);
    const save = await openIn(inFile ? new Store(name) : await slotToPlayIn(name, withGame(game, options), options));
    save.secure(inFile, options.persist !== false);
    if (bytes && game !== undefined && !options.allowDowngrade) noteRules(name, game, bytes);
    return save;
  };
  // One that waits may do so for ever, so it holds up no other.
  return (await (options.wait ? whenFree(start, options) : inTurn(name, () => whenFree(start, options)))) as Save<R>;
}

/** What `open` would do to a save. It runs the migrators, and writes nothing. */
export async function previewMigration(
  name: string,
  rules: Source,
  options: OpenOptions = {},
): Promise<MigrationReport> {
  checkOptions(options);
  await ready();
  const bytes = documentBytes(rules, "the rules");
  return reading(name, withGame(gameOf(bytes), options), "image", (store) =>
    migrating(store, (path) =>
      core.scope(() => {
        const given = coreOptions(options, core.hold(enrolMigrators(options.migrators, store), releaseMigrators));
        return core.calls.preview_migration(path, core.rules(bytes), given);
      }),
    ),
  );
}
