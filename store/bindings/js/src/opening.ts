import { core } from "./amount.js";
import { ready } from "./core.js";
import { invalid, WaymarkError } from "./errors.js";
import { gameFor, knownGame, noteOpened, slotToChange } from "./games.js";
import type { Rules } from "./generated/schema.js";
import type { MigrationReport, RulesReport } from "./generated/types.js";
import { connect, NoStorage } from "./indexeddb.js";
import { documentBytes } from "./json.js";
import { whenFree } from "./locks.js";
import { migrating } from "./long-reads.js";
import { enrolMigrators, releaseMigrators } from "./migrators.js";
import { builtin } from "./node.js";
import { checkName, isFile, type Where } from "./places.js";
import { type Opener, Profile } from "./profile.js";
import type { Checked, Source } from "./rules.js";
import { noteRules, reading } from "./safekeeping.js";
import { Save } from "./save.js";
import { checkOptions, coreOptions, type OpenOptions, openSession } from "./session.js";
import { memoryStore, Store } from "./store.js";

/** Unusable rules name no game, and a save can do without them. */
function describe(rules: Uint8Array | undefined): RulesReport | undefined {
  try {
    return rules && core.calls.rules_describe(core.rules(rules));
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

function profileOpener(game: string, rules: Uint8Array | undefined, options: OpenOptions = {}): Opener {
  return async (name) =>
    Save.start(await openSession(await slotToPlayIn(name, { game }, options), rules, { ...options, isProfile: true }));
}

/** Trouble with the profile never keeps a slot shut. Without rules, only a profile that exists is used. */
async function joinProfile(game: string, rules: Uint8Array | undefined): Promise<Save["profile"]> {
  const profile = Profile.of(game);
  try {
    return { save: await profile.join(profileOpener(game, rules)), leave: () => profile.leave() };
  } catch (error) {
    if (!(error instanceof WaymarkError)) throw error;
    if (error.code !== "not_found")
      console.warn(`Waymark: this slot is played without the profile, and keeps its shared things: ${error.message}`);
    return undefined;
  }
}

async function openSlot(
  store: Store,
  rules: Uint8Array | undefined,
  shares: boolean,
  options: OpenOptions,
): Promise<Save> {
  const game = shares && options.profile !== false ? knownGame(options) : undefined;
  const profile = game === undefined ? undefined : await joinProfile(game, describe(rules) && rules);
  try {
    const save = await Save.start(
      await openSession(store, rules, { ...options, profile: profile?.save.path ?? false }),
    );
    save.profile = profile;
    return save;
  } catch (error) {
    await profile?.leave();
    throw error;
  }
}

async function openFile(path: string, rules: Uint8Array | undefined, options: OpenOptions): Promise<Save> {
  const isUsual = (options.profile ?? true) === true;
  const usual = isUsual && { profile: core.calls.profile_path(builtin("node:path").dirname(path)) };
  return Save.start(await openSession(new Store(path), rules, { ...options, ...usual }));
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
  if (options.memory) return (await openSlot(memoryStore(name), bytes, false, options)) as Save<R>;

  const { game_id: game, shares = true } = describe(bytes) ?? {};
  const start = async (): Promise<Save> => {
    const inFile = await isFile(name, options);
    if (!inFile && typeof options.profile === "string") invalid("only a file's profile can be given a path");
    const where = inFile ? options : withGame(game, options);
    const save = inFile
      ? await openFile(name, bytes, options)
      : await openSlot(await slotToPlayIn(name, where, options), bytes, shares, { ...options, ...where });
    save.secure(inFile, options.persist !== false);
    if (bytes && game !== undefined && !options.allowDowngrade) noteRules(name, game, bytes);
    return save;
  };
  // One that waits may do so for ever, so it holds up no other.
  return (await (options.wait ? whenFree(start, options) : inTurn(name, () => whenFree(start, options)))) as Save<R>;
}

/**
 * Opens the player's profile. It has all that the rules share between slots, and its values are the place for settings.
 * It may stay open while slots are played. Where saves are files, `folder` is theirs.
 */
export async function openProfile<const R extends Rules | Source = Source>(
  rules: Checked<R>,
  {
    folder = "",
    ...options
  }: { folder?: string } & Pick<OpenOptions, "file" | "wait" | "signal" | "hearEverything"> = {},
): Promise<Save<R>> {
  checkOptions(options);
  await ready();
  const bytes = documentBytes(rules, "the rules");
  if (await isFile(folder, options)) {
    const path = core.calls.profile_path(folder || ".");
    const start = (): Promise<Save> => openFile(path, bytes, { ...options, profile: false, isProfile: true });
    return (await whenFree(start, options)) as Save<R>;
  }
  const game = describe(bytes)?.game_id ?? (await gameFor({}, () => true));
  return (await Profile.of(game).lend(profileOpener(game, bytes, options))) as Save<R>;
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
  return reading(name, withGame(describe(bytes)?.game_id, options), "image", (store) =>
    migrating(store, (path) =>
      core.scope(() => {
        const given = coreOptions(options, core.hold(enrolMigrators(options.migrators, store), releaseMigrators));
        return core.calls.preview_migration(path, core.rules(bytes), given);
      }),
    ),
  );
}
