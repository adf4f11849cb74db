import type { OpenFile } from "./files.js";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** How much is read, or gathered for writing, at once. */
const windowBytes = 1 << 19;

/** Only a browser's workers can. */
export const canReadBlobs = "FileReaderSync" in globalThis;

/** A file that takes next to none of a worker's memory: the browser holds a Blob, on disk if it is large. */
export class BlobFile implements OpenFile {
  isUntouched = true;
  #blob: Blob;
  #appended: Uint8Array<ArrayBuffer>[] = [];
  #size: number;
  #window = { start: 0, bytes: new Uint8Array() };

  constructor(blob = new Blob()) {
    this.#blob = blob;
    this.#size = blob.size;
  }

  blob(): Blob {
    if (this.#appended.length > 0) this.#blob = new Blob([this.#blob, ...this.#appended.splice(0)]);
    return this.#blob;
  }

  bytes(): Uint8Array<ArrayBuffer> {
    return new Uint8Array(new FileReaderSync().readAsArrayBuffer(this.blob()));
  }

  size(): number {
    return this.#size;
  }

  read(offset: number, into: Uint8Array): number {
    const end = Math.min(this.#size, offset + into.length);
    if (end <= offset) return 0;
    if (offset < this.#window.start || end > this.#window.start + this.#window.bytes.length) {
      const part = this.blob().slice(offset, Math.max(end, offset + windowBytes));
      this.#window = { start: offset, bytes: new Uint8Array(new FileReaderSync().readAsArrayBuffer(part)) };
    }
    into.set(this.#window.bytes.subarray(offset - this.#window.start, end - this.#window.start));
    return end - offset;
  }

  write(offset: number, bytes: Uint8Array): void {
    if (offset > this.#size) this.resize(offset);
    const copy = new Uint8Array(bytes);
    if (offset < this.#size)
      return this.#become([this.blob().slice(0, offset), copy, this.blob().slice(offset + copy.length)]);
    this.isUntouched = false;
    this.#appended.push(copy);
    this.#size += copy.length;
    if (this.#size - this.#blob.size >= windowBytes) this.blob();
  }

  resize(size: number): void {
    this.#become([this.blob().slice(0, size), new Uint8Array(Math.max(0, size - this.#size))]);
  }

  #become(parts: BlobPart[]): void {
    this.isUntouched = false;
    this.#blob = new Blob(parts);
    this.#size = this.#blob.size;
    this.#window = { start: 0, bytes: new Uint8Array() };
  }

  sync(): void {
    // Nothing here outlasts the page.
  }

  close(): void {
    // The garbage collector does it.
  }
}
