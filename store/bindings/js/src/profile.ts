// A game's profile in IndexedDB. The core opens a file's by itself, but cannot wait for a database. So this opens it for
// as long as the game or one of its slots wants it, and the core finds it open.
import { WaymarkError } from "./errors.js";
import { placesOf, withPlaces } from "./games.js";
import { binPlaces, deleteSlot, moveSlot, nameAt, NoStorage, type Place } from "./indexeddb.js";
import { migrating } from "./long-reads.js";
import type { Save } from "./save.js";
import { SlotStore } from "./slot-store.js";
import { using } from "./store.js";

/** Opens or creates the slot of this name as a profile. */
export type Opener = (name: string) => Promise<Save>;

/** While another tab has the profile, slots give to a stand-in. Whoever next holds the profile takes that in. */
const standInMark = ".profile+";
const profileName = (game: string): string => `.profile:${game}`;
const failsAs = (error: unknown, code: string): boolean => error instanceof WaymarkError && error.code === code;

/** What cannot be read is passed over. It gives whether it was read. */
function takeFrom(profile: Save, place: Place): Promise<boolean> {
  return using(SlotStore.load(place, "end"), (store) => migrating(store, (path) => profile.takeSharedAt(path))).then(
    () => true,
    (error: unknown) => (error instanceof WaymarkError ? false : Promise.reject(error as Error)),
  );
}

async function rebuild(profile: Save, game: string): Promise<void> {
  const deleted = (await binPlaces()).filter(([owner]) => owner === game);
  for (const place of [...(await placesOf(game, (name) => !name.startsWith(".profile"))), ...deleted])
    await takeFrom(profile, place);
}

async function takeStandIns(profile: Save, game: string, mayDelete: boolean): Promise<void> {
  for (const place of await placesOf(game, (name) => name.startsWith(standInMark) && name !== profile.name)) {
    const takeAndDelete = async (): Promise<void> => {
      if (await takeFrom(profile, place)) await profile.flush().then(() => deleteSlot(place));
    };
    if (mayDelete) await withPlaces(game, nameAt(place), takeAndDelete).catch(() => takeFrom(profile, place));
    else await takeFrom(profile, place);
  }
}

/** One game's profile, and who on this page is using it. @internal */
export class Profile {
  static readonly #byGame = new Map<string, Profile>();

  #save: Save | undefined;
  #isStandIn = false;
  #slots = 0;
  #gamesUses = 0;
  #last: Promise<unknown> = Promise.resolve();

  private constructor(private readonly game: string) {}

  static of(game: string): Profile {
    const profile = Profile.#byGame.get(game) ?? new Profile(game);
    Profile.#byGame.set(game, profile);
    return profile;
  }

  /** For a slot, which must call `leave` when it is done. */
  join(open: Opener): Promise<Save> {
    return this.#inTurn(async () => {
      this.#save ??= await this.#open(open).catch((error: unknown) => {
        if (!failsAs(error, "in_use")) throw error;
        return this.#openStandIn(open);
      });
      ++this.#slots;
      return this.#save;
    });
  }

  leave(): Promise<void> {
    return this.#inTurn(() => (--this.#slots, this.#letGo(true).catch(() => undefined)));
  }

  /** For the game. Each call gives the same save, which is closed once the game has closed it as often and no slot is open. */
  lend(open: Opener): Promise<Save> {
    return this.#inTurn(async () => {
      if (this.#save && this.#isStandIn) throw new WaymarkError("in_use", "another tab has the profile open");
      this.#save ??= await this.#open(open);
      ++this.#gamesUses;
      return this.#save;
    });
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#last.then(work);
    this.#last = result.catch(() => undefined);
    return result;
  }

  async #letGo(force: boolean): Promise<void> {
    const save = this.#save;
    if (!save || this.#slots > 0 || this.#gamesUses > 0) return save?.flush();
    await save.closeForGood(force);
    this.#save = undefined;
  }

  async #open(open: Opener): Promise<Save> {
    const { game } = this;
    const name = profileName(game);
    const save = await open(name).catch(async (error: unknown) => {
      if (!failsAs(error, "damaged")) throw error;
      await withPlaces(game, name, () => moveSlot([game, name], [game, `.profile damaged ${Date.now()}`]));
      return open(name);
    });
    this.#isStandIn = false;
    save.giveBack = (force) =>
      this.#inTurn(() => ((this.#gamesUses = Math.max(0, this.#gamesUses - 1)), this.#letGo(force)));
    try {
      if (save.migration.created || save.repairReport.repaired) await rebuild(save, game);
      await takeStandIns(save, game, true);
    } catch (error) {
      if (!(error instanceof WaymarkError) && !(error instanceof NoStorage)) throw error;
    }
    return save;
  }

  async #openStandIn(open: Opener): Promise<Save> {
    const save = await open(standInMark + crypto.getRandomValues(new BigUint64Array(1)).join());
    this.#isStandIn = true;
    await takeFrom(save, [this.game, profileName(this.game)]);
    await takeStandIns(save, this.game, false).catch(() => undefined);
    return save;
  }
}
