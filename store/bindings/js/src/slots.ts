// What a load menu needs. The core does it for files, and stored-slots.ts for IndexedDB.
import { core } from "./amount.js";
import { ready } from "./core.js";
import { invalid } from "./errors.js";
import type * as Reports from "./generated/types.js";
import { builtin } from "./node.js";
import { checkName, isFile, type Where } from "./places.js";
import { createSlot, exportSave, isFileAt } from "./safekeeping.js";
import * as stored from "./stored-slots.js";

/** One save in a folder of them. */
export interface Slot extends Omit<Reports.SlotInfo, "picture"> {
  /** What `setSlotPicture` was given. `URL.createObjectURL` makes it an image's `src`. */
  picture: Blob | null;
}

/** A slot in the bin. */
export interface DeletedSlot extends Slot, Omit<Reports.DeletedSlot, "picture"> {
  /** As `listDeletedSlots` was given it. */
  folder: string;
}

function partsOf(path: string): [folder: string, name: string] {
  const { dir, base } = builtin("node:path").parse(path);
  return [dir || ".", base];
}

/** The name of `path`, which must be in `folder`. */
function nameIn(folder: string, path: string): string {
  const [[own, name], { resolve }] = [partsOf(path), builtin("node:path")];
  if (resolve(own) !== resolve(folder))
    invalid(`${JSON.stringify(path)} is not in the slot's folder, ${JSON.stringify(folder)}`);
  return name;
}

function withPicture<Info extends Reports.SlotInfo>(info: Info): Omit<Info, "picture"> & Slot {
  try {
    return { ...info, picture: info.picture ? new Blob([builtin("node:fs").readFileSync(info.picture)]) : null };
  } catch {
    // A menu must offer the save all the same.
    return { ...info, picture: null };
  }
}

async function isFolder(folder: string, options: Where): Promise<boolean> {
  await ready();
  return isFile(folder, options);
}

/** Whether two names are of files. One of each is refused. */
async function areFiles(one: string, other: string, options: Where): Promise<boolean> {
  const [first, second] = [await isFileAt(one, options), await isFileAt(other, options)];
  if (first !== second) invalid(`only one of ${JSON.stringify(one)} and ${JSON.stringify(other)} is a file's path`);
  return first;
}

/** The saves in a folder, the last played first. In a browser, the folder "a" has the game's slots named "a/...", and "" has all. */
export async function listSlots(folder: string | Where = "", options: Where = {}): Promise<Slot[]> {
  if (typeof folder !== "string") return listSlots("", folder);
  if (await isFolder(folder, options)) return core.calls.slots_list(folder || ".").map(withPicture);
  return stored.list(folder, options);
}

/** What is in a folder's bin, the last deleted first. */
export async function listDeletedSlots(folder: string | Where = "", options: Where = {}): Promise<DeletedSlot[]> {
  if (typeof folder !== "string") return listDeletedSlots("", folder);
  if (!(await isFolder(folder, options))) return stored.listDeleted(folder, options);
  return core.calls.slots_deleted(folder || ".").map((info) => ({ ...withPicture(info), folder }));
}

async function pictureOf(name: string, options: Where): Promise<Blob | null | undefined> {
  if (!(await isFileAt(name, options))) return stored.pictureOf(name, options);
  const [folder, base] = partsOf(name);
  const info = core.calls.slots_list(folder).find((one) => one.name === base);
  return info && withPicture(info).picture;
}

/** With its picture. Fails as `already_exists` rather than replace a save. */
export async function copySlot(from: string, to: string, options: Where = {}): Promise<void> {
  const [bytes, picture] = [await exportSave(from, options), await pictureOf(from, options)];
  const place = await createSlot(to, bytes, options);
  if (picture) await setSlotPicture(to, picture, place);
}

/** Keeps an image of any format, and of up to 1 MiB, beside a slot. That may be open. Null removes it. */
export async function setSlotPicture(
  name: string,
  picture: Blob | Uint8Array | ArrayBuffer | null,
  options: Where = {},
): Promise<void> {
  const read = picture instanceof Blob ? await picture.arrayBuffer() : picture;
  if (read !== null && !(read instanceof Uint8Array) && !(read instanceof ArrayBuffer))
    invalid("a picture is an image file's bytes, as a Blob, a Uint8Array or an ArrayBuffer. Null removes it");
  const bytes = new Uint8Array(read ?? []);
  if (await isFileAt(name, options)) core.calls.slot_set_picture(...partsOf(name), bytes, bytes.length);
  else await stored.setPicture(name, bytes, options);
}

// In a browser, the rest need `game` unless the page has opened a save.

/** It must be closed, and a file stays in its folder. Fails as `already_exists` rather than replace a save. */
export async function renameSlot(from: string, to: string, options: Where = {}): Promise<void> {
  if (!(await areFiles(from, to, options))) return stored.rename(from, to, options);
  const [folder, name] = partsOf(from);
  core.calls.slot_rename(folder, name, nameIn(folder, to));
}

/**
 * Moves a closed slot to the bin. With `forever`, or given a slot that is in the bin, it leaves nothing that could bring
 * the game back.
 */
export async function removeSlot(
  slot: string | DeletedSlot,
  options: Where & { forever?: boolean } = {},
): Promise<void> {
  if (isDeleted(slot)) {
    if (await isFolder(slot.folder, options)) core.calls.slot_remove_forever(slot.folder || ".", slot.id);
    else await stored.removeFromBin(slot, options);
  } else if (await isFileAt(slot, options)) {
    core.calls[options.forever ? "slot_remove_forever" : "slot_remove"](...partsOf(slot));
  } else {
    await stored.remove(slot, options.forever === true, options);
  }
}

/**
 * Takes a slot out of the bin: one that `listDeletedSlots` gave, or the last deleted of a name. If its name is taken
 * again, it fails as `already_exists` until `as` gives another.
 */
export async function restoreSlot(slot: string | DeletedSlot, options: Where & { as?: string } = {}): Promise<void> {
  const { as } = options;
  if (as !== undefined) checkName(as);
  if (!(await (isDeleted(slot) ? isFolder(slot.folder, options) : isFileAt(slot, options))))
    return stored.restore(slot, as, options);
  const [folder, id] = isDeleted(slot) ? [slot.folder || ".", slot.id] : partsOf(slot);
  core.calls.slot_restore(folder, id, as === undefined ? undefined : nameIn(folder, as));
}

/** Nothing else ever leaves the bin. */
export async function emptyBin(folder: string | Where = "", options: Where = {}): Promise<void> {
  if (typeof folder !== "string") return emptyBin("", folder);
  if (await isFolder(folder, options)) core.calls.slots_empty_bin(folder || ".");
  else await stored.emptyBin(folder, options);
}

function isDeleted(slot: string | DeletedSlot): slot is DeletedSlot {
  const { id, folder } = (slot as Partial<DeletedSlot> | undefined) ?? {};
  return typeof id === "string" && typeof folder === "string";
}
