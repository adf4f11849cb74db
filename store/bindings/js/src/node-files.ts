import { messageOf, WaymarkError } from "./errors.js";
import { entry, type Files, type OpenFile } from "./files.js";

/** O_EXLOCK on macOS and the BSDs, and libuv's UV_FS_O_EXLOCK on Windows. Node names neither. */
const exclusive = { bsd: 0x20, windows: 0x10000000 };

function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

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
  return attempt(() => {
    try {
      return call();
    } catch (error) {
      if (codes.includes(codeOf(error) ?? "")) return undefined;
      throw error;
    }
  });
}

export function nodeFiles(process: NodeJS.Process): Files {
  const fs = process.getBuiltinModule("node:fs");
  const paths = process.getBuiltinModule("node:path");
  const { O_RDONLY, O_RDWR, O_CREAT, O_NOFOLLOW, O_NONBLOCK } = fs.constants;
  const isWindows = process.platform === "win32";
  // The module knows only POSIX paths, so there C:\saves is /C:/saves.
  const inward = (path: string): string => (isWindows ? path.replaceAll("\\", "/").replace(/^(?=\w:)/, "/") : path);
  const outward = (path: string): string => (isWindows ? path.replace(/^\/(\w:)\/?/, "$1/") : path);
  const missing = ["ENOENT", "ENOTDIR"];
  const status = (path: string) =>
    unless(missing, () => fs.statSync(outward(path), { bigint: true, throwIfNoEntry: false }));
  const typeOf = (found: { isFile(): boolean; isDirectory(): boolean } | undefined): number =>
    found === undefined ? entry.absent : found.isFile() ? entry.file : found.isDirectory() ? entry.folder : entry.other;

  const fileOf = (descriptor: number): OpenFile => ({
    size: () => attempt(() => fs.fstatSync(descriptor).size),
    read: (offset, into) =>
      attempt(() => {
        let done = 0;
        for (let count = 1; count > 0 && done < into.length; done += count) {
          count = fs.readSync(descriptor, into, done, into.length - done, offset + done);
        }
        return done;
      }, true),
    write: (offset, bytes) => {
      for (let done = 0; done < bytes.length;) {
        done += attempt(() => fs.writeSync(descriptor, bytes, done, bytes.length - done, offset + done));
      }
    },
    resize: (size) => attempt(() => fs.ftruncateSync(descriptor, size)),
    sync: () => unless(["EINVAL"], () => fs.fdatasyncSync(descriptor)),
    close: () => attempt(() => fs.closeSync(descriptor)),
  });

  /** Takes the lock that the native library takes. Node has no call for it, but it stays with the descriptor. */
  const flock = (path: string): number | undefined => {
    if (process.platform !== "linux") {
      return unless(["EAGAIN", "EWOULDBLOCK"], () => fs.openSync(path, O_RDONLY | O_NONBLOCK | exclusive.bsd));
    }
    const descriptor = attempt(() => fs.openSync(path, O_RDONLY | O_NONBLOCK));
    const ran = process
      .getBuiltinModule("node:child_process")
      .spawnSync("flock", ["-xn", "3"], { stdio: ["ignore", "ignore", "pipe", descriptor] });
    if (ran.status === 0) return descriptor;
    fs.closeSync(descriptor);
    if (ran.status === 1 && ran.stderr.length === 0) return undefined;
    throw new WaymarkError(
      "io",
      `cannot lock ${JSON.stringify(path)} with the program flock: ${messageOf(ran.error ?? ran.stderr)}`,
    );
  };

  const files: Files = {
    absolute: (path) => inward(paths.resolve(outward(path))),
    real: (path) => inward(unless(missing, () => fs.realpathSync(outward(path))) ?? paths.resolve(outward(path))),
    isLink: (path) => unless(missing, () => fs.lstatSync(outward(path)).isSymbolicLink()) ?? false,
    typeOf: (path) => typeOf(status(path)),
    identity: (path) => {
      const found = status(path);
      return found && [found.dev, found.ino];
    },
    list: (folder) =>
      attempt(() => fs.readdirSync(outward(folder), { withFileTypes: true }).map((one) => [one.name, typeOf(one)])),
    open: (path, forWriting) => {
      const flags = (forWriting ? O_RDWR | O_CREAT | O_NOFOLLOW : O_RDONLY) | O_NONBLOCK;
      const descriptor = attempt(() => fs.openSync(outward(path), flags));
      if (fs.fstatSync(descriptor).isFile()) return fileOf(descriptor);
      fs.closeSync(descriptor);
      throw new WaymarkError("not_found", `${JSON.stringify(path)} is not a regular file`);
    },
    makeFolder: (folder) => unless(["EEXIST"], () => fs.mkdirSync(outward(folder))),
    rename: (from, to) => attempt(() => fs.renameSync(outward(from), outward(to))),
    remove: (path) =>
      unless(["ENOENT"], () =>
        (fs.lstatSync(outward(path)).isDirectory() ? fs.rmdirSync : fs.unlinkSync)(outward(path)),
      ),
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
    tryLock: (path) => {
      if (isWindows) {
        // There a lock on the save itself would keep its own writer out.
        const name = paths.join(
          process.getBuiltinModule("node:os").tmpdir(),
          `waymark-${String(files.identity(path))}.lock`,
        );
        const descriptor = unless(["EBUSY"], () => fs.openSync(name, O_RDWR | O_CREAT | exclusive.windows));
        return descriptor === undefined ? undefined : fileOf(descriptor);
      }
      for (let descriptor = flock(path); descriptor !== undefined; descriptor = flock(path)) {
        // The last holder may have put another file in its place.
        if (fs.fstatSync(descriptor, { bigint: true }).ino === status(path)?.ino) return fileOf(descriptor);
        fs.closeSync(descriptor);
      }
      return undefined;
    },
  };
  return files;
}
