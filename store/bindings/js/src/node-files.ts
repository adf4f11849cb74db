import { messageOf, WaymarkError } from "./errors.js";
import { entry, type Files, type OpenFile } from "./files.js";
import { except, nodeLocks } from "./node-locks.js";
import { codeOf, nodeNames, patiently } from "./node-names.js";
import { builtin } from "./node.js";

/** Runs a call to the system, and gives its failure the code that store/platform/disk.hpp asks for. */
function attempt<T>(call: () => T, reading = false): T {
  try {
    return call();
  } catch (error) {
    const code = codeOf(error);
    throw new WaymarkError(
      code === "ENOENT" ? "not_found" : reading && code === "EIO" ? "damaged" : "io",
      messageOf(error),
    );
  }
}

/** The same, where these codes are no failure. */
function unless<T>(codes: readonly string[], call: () => T): T | undefined {
  return attempt(() => except(codes, call));
}

export function nodeFiles(process: NodeJS.Process): Files {
  const fs = builtin("node:fs");
  const paths = builtin("node:path");
  const { O_RDONLY, O_RDWR, O_CREAT, O_NOFOLLOW, O_NONBLOCK } = fs.constants;
  const [names, lock] = [nodeNames(process), nodeLocks(process)];
  const isWindows = process.platform === "win32";
  // The module knows only POSIX paths, so there C:\saves is /C:/saves.
  const inward = (path: string): string => (isWindows ? path.replaceAll("\\", "/").replace(/^(?=\w:)/, "/") : path);
  const outward = (path: string): string => (isWindows ? path.replace(/^\/(\w:)\/?/, "$1/") : path);
  const missing = ["ENOENT", "ENOTDIR"];
  const status = (path: string) =>
    unless(missing, () => fs.statSync(names.find(outward(path)), { bigint: true, throwIfNoEntry: false }));
  const typeOf = (found: { isFile(): boolean; isDirectory(): boolean } | undefined): number =>
    found === undefined ? entry.absent : found.isFile() ? entry.file : found.isDirectory() ? entry.folder : entry.other;

  const locks = new Set<number>();
  /** On SMB, a file that is locked can be read and written only through the descriptor that holds the lock. */
  const through = <T>(descriptor: number, call: (usable: number) => T): T => {
    try {
      return call(descriptor);
    } catch (error) {
      const idOf = (one: number): string => {
        const { dev, ino } = fs.fstatSync(one, { bigint: true });
        return `${dev} ${ino}`;
      };
      const holder = codeOf(error) === "EACCES" ? [...locks].find((one) => idOf(one) === idOf(descriptor)) : undefined;
      if (holder === undefined) throw error;
      return call(holder);
    }
  };

  const fileOf = (descriptor: number): OpenFile => ({
    size: () => attempt(() => fs.fstatSync(descriptor).size),
    read: (offset, into) =>
      attempt(() => {
        let done = 0;
        for (let count = 1; count > 0 && done < into.length; done += count) {
          count = through(descriptor, (usable) => fs.readSync(usable, into, done, into.length - done, offset + done));
        }
        return done;
      }, true),
    write: (offset, bytes) => {
      for (let done = 0; done < bytes.length;) {
        done += attempt(() =>
          through(descriptor, (usable) => fs.writeSync(usable, bytes, done, bytes.length - done, offset + done)),
        );
      }
    },
    resize: (size) => attempt(() => through(descriptor, (usable) => fs.ftruncateSync(usable, size))),
    sync: () => unless(["EINVAL"], () => fs.fdatasyncSync(descriptor)),
    close: () => {
      locks.delete(descriptor);
      attempt(() => fs.closeSync(descriptor));
    },
  });

  return {
    absolute: (path) => inward(paths.resolve(outward(path))),
    real: (path) => inward(unless(missing, () => fs.realpathSync(outward(path))) ?? paths.resolve(outward(path))),
    isLink: (path) => unless(missing, () => fs.lstatSync(outward(path)).isSymbolicLink()) ?? false,
    typeOf: (path) => typeOf(status(path)),
    identity: (path) => {
      const found = status(path);
      return found && [found.dev, found.ino];
    },
    list: (folder) => {
      const types = new Map<string, number>();
      for (const one of attempt(() => fs.readdirSync(outward(folder), { withFileTypes: true }))) {
        const name = names.listed(one.name);
        if (name === one.name || (name !== undefined && !types.has(name))) types.set(name, typeOf(one));
      }
      return [...types];
    },
    open: (path, forWriting) => {
      const flags = (forWriting ? O_RDWR | O_CREAT | O_NOFOLLOW : O_RDONLY) | O_NONBLOCK;
      const descriptor = attempt(() => {
        if (forWriting) names.restore(outward(path));
        return patiently(() => fs.openSync(names.find(outward(path)), flags));
      });
      if (fs.fstatSync(descriptor).isFile()) return fileOf(descriptor);
      fs.closeSync(descriptor);
      throw new WaymarkError("not_found", `${JSON.stringify(path)} is not a regular file`);
    },
    makeFolder: (folder) => unless(["EEXIST"], () => fs.mkdirSync(outward(folder))),
    rename: (from, to) => attempt(() => names.rename(outward(from), outward(to))),
    remove: (path) => unless(["ENOENT"], () => names.remove(outward(path))),
    copyPermissions: (from, to) => {
      const model = isWindows ? undefined : status(from);
      if (model === undefined) return;
      // Another group must not get what was meant for this one. FAT and the like have neither, and may refuse.
      const refusals = ["EPERM", "EACCES", "EINVAL", "ENOTSUP", "ENOSYS"];
      const hasGroup = unless(refusals, () => (fs.chownSync(to, -1, Number(model.gid)), true));
      unless(refusals, () => fs.chmodSync(to, (Number(model.mode) & (hasGroup ? 0o066 : 0o006)) | 0o600));
    },
    syncFolder: (folder) => {
      // The folders above a save may belong to someone else, and Windows syncs none.
      const descriptor = isWindows ? undefined : unless(["EACCES", "EPERM"], () => fs.openSync(folder, O_RDONLY));
      if (descriptor === undefined) return;
      try {
        unless(["EINVAL"], () => fs.fsyncSync(descriptor));
      } finally {
        fs.closeSync(descriptor);
      }
    },
    tryLock: (path) =>
      attempt(() => {
        const descriptor = lock(names.find(outward(path)));
        if (descriptor === undefined) return undefined;
        try {
          names.restore(outward(path));
        } catch (error) {
          fs.closeSync(descriptor);
          throw error;
        }
        locks.add(descriptor);
        return fileOf(descriptor);
      }),
  };
}
