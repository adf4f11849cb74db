import { WaymarkError } from "./errors.js";
import type { Pointer } from "./generated/calls.js";
import type { HostFunction, Module } from "./module.js";

/** As `EntryType` in store/platform/disk.hpp, which also has the contracts of the two interfaces below. */
export const entry = { absent: 0, file: 1, folder: 2, other: 3 } as const;

export interface OpenFile {
  size(): number;
  read(offset: number, into: Uint8Array): number;
  write(offset: number, bytes: Uint8Array): void;
  resize(size: number): void;
  sync(): void;
  close(): void;
}

export interface Files {
  absolute(path: string): string;
  real(path: string): string;
  isLink(path: string): boolean;
  typeOf(path: string): number;
  identity(path: string): [bigint, bigint] | undefined;
  list(folder: string): [name: string, type: number][];
  open(file: string, forWriting: boolean): OpenFile;
  makeFolder(folder: string): void;
  rename(from: string, to: string): void;
  remove(path: string): void;
  copyPermissions?(from: string, to: string): void;
  syncFolder(folder: string): void;
  /** Closing the result gives the lock up. */
  tryLock(path: string): OpenFile | undefined;
}

/** Paths that start so are in memory, also in Node. */
export const inMemory = "/:";
/** Where a file lies that the game has given as bytes. Messages name it without this. */
export const lentFolder = `${inMemory}memory:/`;
/** Slots have paths so that the C interface can name them. What a slot has set aside lies below its path. */
export const slotsFolder = `${inMemory}indexeddb:/`;

/** The host functions of store/platform/web.cpp and events/web_paths.cpp. */
export function fileFunctions(module: Module, memory: Files, disk = memory): Record<string, HostFunction> {
  const handles = new Map<number, OpenFile>();
  let lastHandle = 0;
  const keep = (file: OpenFile | undefined): number => {
    if (file === undefined) return 0;
    handles.set(++lastHandle, file);
    return lastHandle;
  };
  const fileOf = (handle: number): OpenFile => {
    const file = handles.get(handle);
    if (file === undefined) throw new WaymarkError("io", "the file is closed");
    return file;
  };
  const span = (at: Pointer, size: number): Uint8Array => module.bytes.subarray(at, at + size);
  const onPath =
    (work: (files: Files, path: string, argument: number) => ReturnType<HostFunction>): HostFunction =>
    (pointer, argument) => {
      const path = module.text(pointer);
      return work(path.startsWith(inMemory) ? memory : disk, path, argument);
    };
  return {
    absolute_path: onPath((files, path) => files.absolute(path)),
    real_path: onPath((files, path) => files.real(path)),
    is_link: onPath((files, path) => files.isLink(path)),
    type_of: onPath((files, path) => files.typeOf(path)),
    identity: onPath((files, path) => new Uint8Array(BigUint64Array.from(files.identity(path) ?? []).buffer)),
    list: onPath((files, path) =>
      files
        .list(path)
        .sort(([a], [b]) => (a < b ? -1 : 1))
        .map(([name, type]) => `${type}${name}\0`)
        .join(""),
    ),
    make_folder: onPath((files, path) => void files.makeFolder(path)),
    rename: onPath((files, path, to) => void files.rename(path, module.text(to))),
    remove: onPath((files, path) => void files.remove(path)),
    copy_permissions: (from, to) => onPath((files, path) => void files.copyPermissions?.(module.text(from), path))(to),
    sync_folder: onPath((files, path) => void files.syncFolder(path)),
    open: onPath((files, path, forWriting) => keep(files.open(path, forWriting !== 0))),
    try_lock: onPath((files, path) => keep(files.tryLock(path))),
    close: (handle) => {
      const file = fileOf(handle);
      handles.delete(handle);
      file.close();
      return 0;
    },
    size: (handle) => fileOf(handle).size(),
    read: (handle, offset, at, size) => fileOf(handle).read(offset, span(at, size)),
    write: (handle, offset, at, size) => void fileOf(handle).write(offset, span(at, size)),
    resize: (handle, size) => void fileOf(handle).resize(size),
    sync: (handle) => void fileOf(handle).sync(),
  };
}
