import { BlobFile, canReadBlobs } from "./blob-file.js";
import { WaymarkError } from "./errors.js";
import { entry, type Files, lentFolder, type OpenFile, slotsFolder } from "./files.js";

class MemoryFile implements OpenFile {
  /** Whether it is as `put` left it. */
  isUntouched = true;
  #buffer: Uint8Array;
  #size: number;

  constructor(bytes: Uint8Array = new Uint8Array()) {
    this.#buffer = bytes;
    this.#size = bytes.length;
  }

  bytes(): Uint8Array<ArrayBuffer> {
    // Not `slice`, which makes no copy of one of Node's Buffers.
    return new Uint8Array(this.#buffer.subarray(0, this.#size));
  }

  size(): number {
    return this.#size;
  }

  read(offset: number, into: Uint8Array): number {
    const part = this.#buffer.subarray(offset, Math.min(this.#size, offset + into.length));
    into.set(part);
    return part.length;
  }

  write(offset: number, bytes: Uint8Array): void {
    this.resize(Math.max(this.#size, offset + bytes.length));
    this.#buffer.set(bytes, offset);
  }

  resize(size: number): void {
    this.isUntouched = false;
    if (size > this.#buffer.length) {
      const larger = new Uint8Array(Math.max(size, 2 * this.#buffer.length));
      larger.set(this.#buffer);
      this.#buffer = larger;
    }
    this.#buffer.fill(0, size, this.#size);
    this.#size = size;
  }

  sync(): void {
    // Nothing here outlasts the page.
  }

  close(): void {
    // The garbage collector does it.
  }
}

/** A file of any size. A Blob is only for a browser's workers. */
export type Content = Uint8Array | Blob;

/** Where bytes lie while a function that takes a file's path has them. Each file lasts for one call. */
export class MemoryFiles implements Files {
  #files = new Map<string, MemoryFile | BlobFile | (() => never)>();
  #spools = false;

  /** Runs `work` with these bytes as a file. It does not change them. */
  lend<T>(name: string, bytes: Uint8Array, work: (path: string) => T): T {
    const path = lentFolder + name;
    this.put(path, bytes);
    try {
      return work(path);
    } finally {
      this.remove(path);
    }
  }

  /** The file that `work` writes. */
  capture(work: (path: string) => void): Uint8Array<ArrayBuffer> {
    return this.#written(work, false).bytes();
  }

  /** The same, but kept out of memory where that can be done. */
  captureLarge(work: (path: string) => void): Uint8Array<ArrayBuffer> | Blob {
    const file = this.#written(work, canReadBlobs);
    return file instanceof BlobFile ? file.blob() : file.bytes();
  }

  #written(work: (path: string) => void, spools: boolean): MemoryFile | BlobFile {
    const path = `${lentFolder}export`;
    this.#spools = spools;
    try {
      work(path);
      return this.open(path, false);
    } finally {
      this.#spools = false;
      // A one-file save has a second copy.
      for (const other of [...this.#files.keys()]) if (other.startsWith(path)) this.remove(other);
    }
  }

  /** A function stands for bytes that are not at hand, and fails whoever opens the file. */
  put(path: string, content: Content | (() => never)): void {
    if (typeof content === "function") this.#files.set(path, content);
    else this.#files.set(path, content instanceof Blob ? new BlobFile(content) : new MemoryFile(content));
  }

  isUntouched(path: string): boolean {
    const file = this.#files.get(path);
    return typeof file === "function" || file?.isUntouched === true;
  }

  take(path: string): Uint8Array<ArrayBuffer> {
    const bytes = this.open(path, false).bytes();
    this.remove(path);
    return bytes;
  }

  absolute(path: string): string {
    return path;
  }

  real(path: string): string {
    return path;
  }

  isLink(): boolean {
    return false;
  }

  /** The only folders are the top ones, and one for what each slot sets aside. */
  typeOf(path: string): number {
    if (this.#files.has(path)) return entry.file;
    const parent = path.slice(0, path.lastIndexOf("/") + 1);
    return parent === "/" || parent === slotsFolder ? entry.folder : entry.absent;
  }

  identity(): undefined {
    return undefined;
  }

  list(folder: string): [string, number][] {
    const paths = [...this.#files.keys()].filter((path) => path.startsWith(`${folder}/`));
    return paths.map((path) => [path.slice(folder.length + 1), entry.file]);
  }

  open(path: string, forWriting: boolean): MemoryFile | BlobFile {
    const file = this.#files.get(path) ?? (forWriting ? new (this.#spools ? BlobFile : MemoryFile)() : undefined);
    if (file === undefined) throw new WaymarkError("not_found", `there is no ${JSON.stringify(path)}`);
    if (typeof file === "function") return file();
    this.#files.set(path, file);
    return file;
  }

  makeFolder(): void {
    // Those that are needed always exist.
  }

  rename(from: string, to: string): void {
    this.#files.set(to, Object.assign(this.open(from, false), { isUntouched: false }));
    this.remove(from);
  }

  remove(path: string): void {
    this.#files.delete(path);
  }

  syncFolder(): void {
    // Nothing here outlasts the page.
  }

  tryLock(path: string): OpenFile {
    return this.open(path, false);
  }
}

/** Those of this page, or of this worker. */
export const memoryFiles = new MemoryFiles();
