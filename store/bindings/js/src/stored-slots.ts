// The functions of slots.ts, for slots in IndexedDB.
import { invalid, WaymarkError } from "./errors.js";
import { certainGame, gameFor, type OfGame, placesOf, withPlaces } from "./games.js";
import {
  type BinPlace,
  binPlaces,
  deleteSlot,
  glanceAt,
  type Glance,
  moveSlot,
  nameAt,
  NoStorage,
  type Place,
  putPicture,
} from "./indexeddb.js";
import { headKey } from "./records.js";
import { SlotStore } from "./slot-store.js";
import type { DeletedSlot, Slot } from "./slots.js";
import { memoryStore, using } from "./store.js";
import { summarizeStore } from "./stored.js";

/** As in store/include/waymark/slots.hpp. */
const mostPictureBytes = 1 << 20;

const prefixOf = (folder: string): string => folder.replace(/[^/]$/, "$&/");
const idOf = ([, name, number]: BinPlace): string => `${name}/${number}`;
const absent = (name: string): WaymarkError =>
  new WaymarkError("not_found", `there is no save at ${JSON.stringify(name)}`);

function noneWithoutStorage(error: unknown): never[] {
  if (error instanceof NoStorage) return [];
  throw error;
}

/** It reads more than the head only if that will not do. */
async function summaryAt(place: Place, head: Uint8Array | undefined): Promise<Pick<Slot, "summary" | "problem">> {
  const fromHead = async (bytes: Uint8Array) => {
    const store = memoryStore(nameAt(place));
    store.records?.write(headKey, bytes);
    return using(Promise.resolve(store), summarizeStore).catch(() => undefined);
  };
  try {
    return {
      summary: (head && (await fromHead(head))) ?? (await using(SlotStore.load(place, "head"), summarizeStore)),
    };
  } catch (error) {
    if (!(error instanceof WaymarkError)) throw error;
    return { problem: { code: error.code, message: error.message } };
  }
}

const pictureIn = ({ picture }: Glance<Place>): Blob | null => (picture ? new Blob([picture as BlobPart]) : null);

async function slotOf(glance: Glance<Place>, prefix: string): Promise<Slot> {
  const name = nameAt(glance.place).slice(prefix.length);
  return { name, ...(await summaryAt(glance.place, glance.head)), picture: pictureIn(glance) };
}

/** @internal */
export async function list(folder: string, options: OfGame): Promise<Slot[]> {
  const prefix = prefixOf(folder);
  const isListed = (name: string): boolean => name.startsWith(prefix) && !name.startsWith(".profile");
  const glances = await gameFor(options, isListed)
    .then(async (game) => glanceAt(await placesOf(game, isListed)))
    .catch(noneWithoutStorage);
  const slots = await Promise.all(glances.map((glance) => slotOf(glance, prefix)));
  return slots.sort((a, b) => (b.summary?.last_played ?? 0) - (a.summary?.last_played ?? 0));
}

/** One place, or none. */
async function placesNamed(name: string, options: OfGame): Promise<Place[]> {
  const isWanted = (one: string): boolean => one === name;
  return placesOf(await gameFor(options, isWanted), isWanted);
}

/** @internal */
export async function pictureOf(name: string, options: OfGame): Promise<Blob | null | undefined> {
  return (await glanceAt(await placesNamed(name, options))).map(pictureIn)[0];
}

/** @internal */
export async function setPicture(name: string, bytes: Uint8Array, options: OfGame): Promise<void> {
  if (bytes.length > mostPictureBytes)
    invalid(`a slot's picture may have ${mostPictureBytes} bytes, and this one has more. Scale it down`);
  const [place] = await placesNamed(name, options);
  if (place === undefined || !(await putPicture(place, bytes))) throw absent(name);
}

/** Moves a slot, whose lock the caller has, to a name that is free. */
function moveTo(from: Place, game: string, name: string, advice = ""): Promise<void> {
  return withPlaces(game, name, async (taken) => {
    if (taken.length > 0) throw new WaymarkError("already_exists", `${JSON.stringify(name)} already exists${advice}`);
    await moveSlot(from, [game, name]);
  });
}

/** @internal */
export async function rename(from: string, to: string, options: OfGame): Promise<void> {
  const game = await certainGame(options, from);
  await withPlaces(game, from, async ([place]) => {
    if (place === undefined) throw absent(from);
    if (from !== to) await moveTo(place, game, to);
  });
}

/** The last deleted first. */
async function binOf(game: string, prefix = ""): Promise<BinPlace[]> {
  const places = (await binPlaces()).filter(([owner, name]) => owner === game && name.startsWith(prefix));
  return places.sort((a, b) => b[3] - a[3]);
}

async function moveToBin(place: Place, game: string): Promise<void> {
  const [name, others] = [nameAt(place), await binOf(game)];
  const number = 1 + Math.max(0, ...others.map((other) => (other[1] === name ? other[2] : 0)));
  // Later than every other, even within one millisecond or after the clock was set back.
  const date = Math.max(Date.now(), (others[0]?.[3] ?? 0) + 1);
  await moveSlot(place, [game, name, number, date]).catch((error: unknown) => {
    if (!(error instanceof WaymarkError) || error.code !== "io") throw error;
    const advice = "Deleting it with { forever: true } needs no room";
    throw new WaymarkError("io", `${JSON.stringify(name)} cannot go to the bin, since ${error.message}. ${advice}`);
  });
}

/** @internal */
export async function remove(name: string, forever: boolean, options: OfGame): Promise<void> {
  const game = await certainGame(options, name);
  await withPlaces(game, name, async (places) => {
    if (places.length === 0) throw absent(name);
    for (const place of places.reverse()) await (forever ? deleteSlot(place) : moveToBin(place, game));
  });
}

/** @internal */
export async function listDeleted(folder: string, options: OfGame): Promise<DeletedSlot[]> {
  const prefix = prefixOf(folder);
  const glances = await gameFor(options, (name) => name.startsWith(prefix), binPlaces)
    .then(async (game) => glanceAt(await binOf(game, prefix)))
    .catch(noneWithoutStorage);
  const deletedOf = async (glance: Glance<BinPlace>): Promise<DeletedSlot> => ({
    ...(await slotOf(glance, prefix)),
    id: idOf(glance.place).slice(prefix.length),
    deleted_at: glance.place[3],
    folder,
  });
  return Promise.all(glances.map(deletedOf));
}

async function findInBin(slot: string | DeletedSlot, options: OfGame): Promise<BinPlace> {
  const wanted = typeof slot === "string" ? slot : prefixOf(slot.folder) + slot.id;
  const isMeant = (place: BinPlace): boolean =>
    typeof slot === "string" ? place[1] === slot : idOf(place) === wanted && place[3] === slot.deleted_at;
  const found = (await binOf(await certainGame(options))).find(isMeant);
  if (found === undefined) throw new WaymarkError("not_found", `the bin has no ${JSON.stringify(wanted)}`);
  return found;
}

/** @internal */
export async function restore(slot: string | DeletedSlot, as: string | undefined, options: OfGame): Promise<void> {
  const place = await findInBin(slot, options);
  await moveTo(place, place[0], as ?? place[1], ". Restore the deleted slot under another name");
}

/** @internal */
export async function removeFromBin(slot: DeletedSlot, options: OfGame): Promise<void> {
  await deleteSlot(await findInBin(slot, options));
}

/** @internal */
export async function emptyBin(folder: string, options: OfGame): Promise<void> {
  const places = await binOf(await certainGame(options), prefixOf(folder)).catch(noneWithoutStorage);
  for (const place of places) await deleteSlot(place);
}
