import type { Code, Pointer } from "./common-api.js";
import { core, memoryFiles, ready } from "./core.js";
import { type ErrorCode, errorCodes, invalid, WaymarkError } from "./errors.js";
import { slotsFolder } from "./files.js";
import { deleteSlot, slotNames } from "./indexeddb.js";
import { lockSlot } from "./locks.js";
import { node } from "./node.js";
import { kinds } from "./records.js";
import type { Comparison, ImportReport, RepairReport, Summary, VerifyReport } from "./reports.js";
import { checkName, type Extent, type Store, storeOf, usesFiles } from "./store.js";

/** Which side wins when the bytes and the save have each gone their own way. With "restore", the bytes win even if they are behind. */
export type Keep = "save" | "file" | "restore";

export interface Slot {
  name: string;
  /** It has one or the other. */
  summary?: Summary;
  problem?: { code: ErrorCode; message: string };
}

type Call = (path: Pointer, out: Pointer) => Code;

function reportOn(store: Store, call: Call): unknown {
  return store.mount((path) => core.report((out) => call(core.pass(path), out)));
}

async function reading<T>(name: string, extent: Extent, work: (store: Store) => T): Promise<T> {
  await ready();
  const store = await storeOf(name, extent);
  try {
    return work(store);
  } finally {
    await store.release();
  }
}

/** All that `work` writes is one transaction. */
async function changing<T>(name: string, work: (store: Store) => T): Promise<T> {
  await ready();
  const store = await storeOf(name, "all", {});
  try {
    const result = work(store);
    await store.write();
    return result;
  } finally {
    await store.release();
  }
}

function withBytes<T>(bytes: Uint8Array | ArrayBuffer, work: (path: string) => T): T {
  const view = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
  if (!(view instanceof Uint8Array)) invalid("an exported save is a Uint8Array or an ArrayBuffer");
  return memoryFiles.lend("upload", view, work);
}

/** @internal */
export function importInto(store: Store, bytes: Uint8Array | ArrayBuffer, keep?: Keep): ImportReport {
  const side = [undefined, "save", "file", "restore"].indexOf(keep);
  if (side < 0) invalid('keep is "save", "file" or "restore"');
  return withBytes(bytes, (file) =>
    reportOn(store, (path, out) => core.api.waymark_import(core.pass(file), path, side, out)),
  ) as ImportReport;
}

/**
 * Checks the bytes of an export completely, and brings the save up to them, or creates it. If each has play that the
 * other lacks, it fails as `diverged` until `keep` decides; the side that loses is set aside. The save must be closed.
 */
export function importSave(
  name: string,
  bytes: Uint8Array | ArrayBuffer,
  { keep }: { keep?: Keep } = {},
): Promise<ImportReport> {
  return changing(name, (store) => importInto(store, bytes, keep));
}

/** What `importSave` would find, for a screen that lets the player choose. Flush the save first if it is open. */
export function compareSave(name: string, bytes: Uint8Array | ArrayBuffer): Promise<Comparison> {
  return reading(
    name,
    "all",
    (store) =>
      withBytes(bytes, (file) =>
        reportOn(store, (path, out) => core.api.waymark_compare(core.pass(file), path, out)),
      ) as Comparison,
  );
}

/** A stored save as bytes that the `waymark` command reads, or what a report says was set aside. */
export function exportSave(name: string): Promise<Uint8Array<ArrayBuffer>> {
  const [slot, aside] =
    typeof name === "string" && name.startsWith(slotsFolder) ? name.slice(slotsFolder.length).split("/") : [];
  if (slot !== undefined && aside !== undefined) {
    return reading(decodeURIComponent(slot), "all", (store) => {
      const bytes = new Uint8Array(store.records?.read([kinds.aside, aside]) ?? []);
      if (bytes.length === 0) throw new WaymarkError("not_found", `nothing is set aside as ${JSON.stringify(name)}`);
      return bytes;
    });
  }
  return reading(name, "all", (store) =>
    memoryFiles.capture((file) => reportOn(store, (path, out) => core.api.waymark_export(path, core.pass(file), out))),
  );
}

/** How far a stored save, or an export, has come. It replays nothing. */
export async function summarize(save: string | Uint8Array | ArrayBuffer): Promise<Summary> {
  await ready();
  const summary =
    typeof save === "string"
      ? await reading(save, "head", (store) => reportOn(store, core.api.waymark_summarize))
      : withBytes(save, (file) => core.report((out) => core.api.waymark_summarize(core.pass(file), out)));
  return summary as Summary;
}

/** Reads and replays every record. Damage is in the report. */
export function verify(name: string): Promise<VerifyReport> {
  return reading(name, "all", (store) => reportOn(store, core.api.waymark_verify) as VerifyReport);
}

/** Rebuilds a damaged save from its intact records. `shorten` ends the history before a gap instead of keeping the present. */
export function repair(name: string, { shorten = false }: { shorten?: boolean } = {}): Promise<RepairReport> {
  return changing(
    name,
    (store) => reportOn(store, shorten ? core.api.waymark_repair_shortening : core.api.waymark_repair) as RepairReport,
  );
}

async function slotOf(name: string): Promise<Slot> {
  try {
    return { name, summary: await summarize(name) };
  } catch (error) {
    if (!(error instanceof WaymarkError)) throw error;
    return { name, problem: { code: error.code, message: error.message } };
  }
}

/** The saves in a folder, the last played first. In a browser, the folder "a" has the slots named "a/...", and "" has all. */
export async function listSlots(folder = ""): Promise<Slot[]> {
  await ready();
  if (usesFiles()) {
    type Listed = Omit<Slot, "problem"> & { problem?: { code: number; message: string } };
    const listed = core.report((out) => core.api.waymark_slots_list(core.pass(folder || "."), out)) as Listed[];
    return listed.map(({ problem, ...slot }) =>
      problem ? { ...slot, problem: { ...problem, code: errorCodes[problem.code - 1] ?? "internal" } } : slot,
    );
  }
  const prefix = folder.replace(/(?<=[^/])$/, "/");
  const slots = await Promise.all((await slotNames()).filter((name) => name.startsWith(prefix)).map(slotOf));
  return slots
    .map((slot) => ({ ...slot, name: slot.name.slice(prefix.length) }))
    .sort((a, b) => (b.summary?.last_played ?? 0) - (a.summary?.last_played ?? 0));
}

/** Fails as `already_exists` rather than replace a save. */
export async function copySlot(from: string, to: string): Promise<void> {
  const bytes = await exportSave(from);
  await changing(to, (store) => {
    const isFree = store.mount((path) =>
      core.scope(() => errorCodes[core.api.waymark_summarize(core.pass(path), 0) - 1] === "not_found"),
    );
    if (!isFree) throw new WaymarkError("already_exists", `${JSON.stringify(to)} already exists`);
    importInto(store, bytes);
  });
}

/** With all that it had set aside. It must be closed. */
export async function removeSlot(name: string): Promise<void> {
  checkName(name);
  await ready();
  if (node && usesFiles()) {
    const { dir, base } = node.getBuiltinModule("node:path").parse(name);
    core.scope(() => core.check(core.api.waymark_slot_remove(core.pass(dir || "."), core.pass(base))));
    return;
  }
  const lock = await lockSlot(name, {});
  try {
    if (!(await slotNames()).includes(name))
      throw new WaymarkError("not_found", `there is no save at ${JSON.stringify(name)}`);
    await deleteSlot(name);
  } finally {
    await lock.release();
  }
}
