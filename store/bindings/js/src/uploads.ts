// An exported save that a game has in hand, and gives to the core as a file.
import { invalid } from "./errors.js";
import { memoryFiles } from "./memory-files.js";

/** An export or a one-file save. Messages call a `File` by its name. */
export type SaveFile = Uint8Array | ArrayBuffer | Blob;

export interface ExportOptions {
  /** In bytes. The export then holds the present, and as much of the newest history as fits. 0 is the present alone. */
  limit?: number | undefined;
}

/** @internal */
export function checkedLimit(limit: number, name = "limit"): number {
  return Number.isSafeInteger(limit) && limit >= 0
    ? limit
    : invalid(`${name} must be a whole number of bytes, 0 or more`);
}

/** @internal */
export function bytesOfCode(code: string): Uint8Array<ArrayBuffer> {
  return typeof code === "string" ? new TextEncoder().encode(code) : invalid("a save code is a string");
}

/** Its name and its bytes. A string is a save code. @internal */
export async function contentOf(file: SaveFile | string): Promise<[name: string, bytes: Uint8Array]> {
  if (typeof file === "string") return ["the text", bytesOfCode(file)];
  const read = file instanceof Blob ? await file.arrayBuffer() : file;
  const bytes = read instanceof ArrayBuffer ? new Uint8Array(read) : read;
  if (!(bytes instanceof Uint8Array)) invalid("an exported save is a Uint8Array, an ArrayBuffer, a Blob or a File");
  const name = "name" in file && typeof file.name === "string" ? file.name.replace(/[/\0\p{Surrogate}]/gu, "_") : "";
  return [/^[.]*$/.test(name) ? "the file" : name, bytes];
}

/** Runs `work` with the file's path. @internal */
export type Upload = <T>(work: (path: string) => T) => T;

/** @internal */
export async function uploadOf(file: SaveFile): Promise<Upload> {
  const [name, bytes] = await contentOf(file);
  return (work) => memoryFiles.lend(name, bytes, work);
}

/** An export, in whichever form it was made. @internal */
export type Exported = Uint8Array<ArrayBuffer> | Blob;

/** @internal */
export const asBytes = async (file: Exported): Promise<Uint8Array<ArrayBuffer>> =>
  file instanceof Blob ? new Uint8Array(await file.arrayBuffer()) : file;

/** @internal */
export const asBlob = (file: Exported): Blob => (file instanceof Blob ? file : new Blob([file]));
