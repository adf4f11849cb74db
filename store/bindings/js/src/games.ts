// Many games may share one origin, so a browser's slots and locks belong to a game's id. The first release kept a slot under
// its name alone. Such an "old slot" is read where it lies, and moves to its game when that first changes it.
import { core } from "./amount.js";
import { invalid, WaymarkError } from "./errors.js";
import { deleteSlot, hasSlot, moveSlot, nameAt, type Place, storedPlaces } from "./indexeddb.js";
import { type Lock, lockSlot, type Waiting } from "./locks.js";
import { kinds } from "./records.js";
import { type Extent, SlotStore } from "./slot-store.js";
import { using } from "./store.js";
import { exportOf, summaryOf } from "./stored.js";

export interface OfGame {
  /** In a browser, the id of the game whose slot is meant. The default is the game that the page last opened. */
  game?: string | undefined;
}

/** No game has this id. */
const nobody = "";

let opened: string | undefined;
let hasWarned = false;

/** @internal */
export function noteOpened(game: string): void {
  if (game !== nobody) opened = game;
}

/** The game that was given, or else the page's. @internal */
export function knownGame({ game = opened }: OfGame): string | undefined {
  if (game !== undefined && typeof game !== "string") invalid("game is the id of a game");
  return game;
}

/** The game of an old slot: `nobody` if it is too damaged to tell, and undefined if there is no such slot. */
async function ownerOf(name: string): Promise<string | undefined> {
  if (!(await hasSlot(name))) return undefined;
  const fromHead = await using(SlotStore.load(name, "head"), summaryOf);
  if (!(fromHead instanceof WaymarkError)) return fromHead.game.id;
  // This repair is never written.
  return using(SlotStore.load(name, "all"), (store) => {
    try {
      return store.mount((path) => core.calls.repair(path, false)).summary.game.id;
    } catch (error) {
      if (error instanceof WaymarkError) return nobody;
      throw error;
    }
  });
}

/** An old slot that may be anyone's is damage to each game, rather than a reason to start anew. */
async function hasOldSlot(game: string, name: string): Promise<boolean> {
  const owner = await ownerOf(name);
  return owner === game || owner === nobody;
}

const askForGame = 'give its id, as in { game: "orchard" }, or open a save first';

/** Where no game is known, it is the only one that has a slot which is `wanted`. @internal */
export async function gameFor(
  options: OfGame,
  wanted: (name: string) => boolean,
  among: () => Promise<Place[]> = storedPlaces,
): Promise<string> {
  const known = knownGame(options);
  if (known !== undefined) return known;
  const places = (await among()).filter((place) => wanted(nameAt(place)));
  const owners = await Promise.all(
    places.map(async (place) => (typeof place === "string" ? ownerOf(place) : place[0])),
  );
  const [only = nobody, other] = new Set(owners.filter(Boolean));
  if (other !== undefined) invalid(`several games keep saves on this site, so say which is meant: ${askForGame}`);
  if (only !== nobody && !hasWarned) {
    hasWarned = true;
    console.warn(`Waymark: taking ${JSON.stringify(only)} to be the game. Others may share a site, so ${askForGame}.`);
  }
  return only;
}

/** Where the game's slots are whose names are `wanted`. An old slot counts only while the game has no other of its name. @internal */
export async function placesOf(game: string, wanted: (name: string) => boolean): Promise<Place[]> {
  const places = new Map<string, Place>();
  // Old slots sort first.
  for (const place of (await storedPlaces()).filter((one) => wanted(nameAt(one)))) {
    if (typeof place === "string" ? await hasOldSlot(game, place) : place[0] === game) places.set(nameAt(place), place);
  }
  return [...places.values()];
}

/** @internal */
export async function slotToRead(game: string, name: string, extent: Extent): Promise<SlotStore> {
  const isOld = !(await hasSlot([game, name])) && (await hasOldSlot(game, name));
  return SlotStore.load(isOld ? name : [game, name], extent);
}

/** Gives `work` the slot's lock, and that of the game's old slot if it has one. They are released if it fails. */
async function locking<T>(
  game: string,
  name: string,
  waiting: Waiting,
  work: (own: Lock, old: Lock | undefined) => Promise<T>,
): Promise<T> {
  const own = await lockSlot([game, name], waiting);
  let old: Lock | undefined;
  try {
    if (await hasOldSlot(game, name)) old = await lockSlot(name, waiting);
    // Its last holder may have removed or replaced it.
    if (old && !(await hasOldSlot(game, name))) {
      await old.release();
      old = undefined;
    }
    return await work(own, old);
  } catch (error) {
    await Promise.all([own.release(), old?.release()]);
    throw error;
  }
}

/** A page that still runs the first release has made the old slot again. Opening settles it, as it does a rescue file. */
async function absorb(place: Place, name: string): Promise<void> {
  await using(SlotStore.load(name, "all"), (old) =>
    using(SlotStore.load(place, "head"), async (own) => {
      for (const [file, bytes] of [...old.records.aside, ["rescued-old-slot", exportOf(old)] as const]) {
        if (bytes) own.records.write([kinds.aside, own.records.freeName(file)], bytes);
      }
      await own.write();
    }),
  );
  await deleteSlot(name);
}

/** Takes the writer's lock. @internal */
export function slotToChange(game: string, name: string, extent: Extent, waiting: Waiting): Promise<SlotStore> {
  const place: Place = [game, name];
  return locking(game, name, waiting, async (own, old) => {
    if (old && (await ownerOf(name)) === game) {
      // What cannot move yet, for want of room or for damage, stays whole where it is.
      await ((await hasSlot(place)) ? absorb(place, name) : moveSlot(name, place)).catch((error: unknown) => {
        if (!(error instanceof WaymarkError)) throw error;
      });
    }
    if (old && !(await hasSlot(place))) return SlotStore.load(name, extent, [own, old]);
    await old?.release();
    return SlotStore.load(place, extent, [own]);
  });
}

/** For what moves or deletes the slot `name`, or what is in the bin. It never guesses. @internal */
export async function certainGame(options: OfGame, name?: string): Promise<string> {
  const game = knownGame(options);
  if (game !== undefined) return game;
  if (name !== undefined && !(await storedPlaces()).some((place) => nameAt(place) === name))
    throw new WaymarkError("not_found", `there is no save at ${JSON.stringify(name)}`);
  const subject = name === undefined ? "what is in the bin" : `the slot ${JSON.stringify(name)}`;
  return invalid(`${subject} may be another game's, so say which game is meant: ${askForGame}`);
}

/** Holds a slot's locks while `work` runs with the places that have it: the game's own, and then an old one. @internal */
export function withPlaces(game: string, name: string, work: (places: Place[]) => Promise<void>): Promise<void> {
  return locking(game, name, {}, async (own, old) => {
    const places: Place[] = (await hasSlot([game, name])) ? [[game, name]] : [];
    await work(old ? [...places, name] : places);
    await Promise.all([own.release(), old?.release()]);
  });
}
