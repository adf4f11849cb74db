// The writer's lock on a file, shared with the native library. Node has no call for either system's lock.
import { messageOf } from "./errors.js";
import { codeOf, patiently } from "./node-names.js";
import { builtin } from "./node.js";

/** O_EXLOCK on macOS and the BSDs, and libuv's UV_FS_O_EXLOCK on Windows. Node names neither. */
const exclusive = { bsd: 0x20, windows: 0x10000000 };
/** The byte that store/platform/windows_disk.cpp locks. */
const lockedByte = 2n ** 62n;

/** Undefined if `call` fails with one of these codes. */
export function except<T>(codes: readonly string[], call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    if (codes.includes(codeOf(error) ?? "")) return undefined;
    throw error;
  }
}

/** A descriptor that holds the lock until it is closed, and the inode that it locks. */
type Held = [descriptor: number, inode: bigint];

/** Its result gives a descriptor that holds the lock, or undefined if another has it. It throws the system's errors. */
export function nodeLocks(process: NodeJS.Process): (path: string) => number | undefined {
  const fs = builtin("node:fs");
  const { O_RDONLY, O_RDWR, O_CREAT, O_NONBLOCK } = fs.constants;
  const held = (descriptor: number): Held => [descriptor, fs.fstatSync(descriptor, { bigint: true }).ino];

  /** NFS locks only a file that is open for writing. */
  const openToLock = (path: string, flags = 0): number =>
    except(["EACCES", "EPERM", "EROFS", "EISDIR"], () => fs.openSync(path, O_RDWR | O_NONBLOCK | flags)) ??
    fs.openSync(path, O_RDONLY | O_NONBLOCK | flags);

  const onBsd = (path: string): Held | undefined =>
    except(["EAGAIN", "EWOULDBLOCK"], () => held(openToLock(path, exclusive.bsd)));

  /** The lock stays with the descriptor when the program has ended. */
  const onLinux = (path: string): Held | undefined => {
    const descriptor = openToLock(path);
    const ran = builtin("node:child_process").spawnSync("flock", ["-xn", "3"], {
      stdio: ["ignore", "ignore", "pipe", descriptor],
    });
    if (ran.status === 0) return held(descriptor);
    fs.closeSync(descriptor);
    if (ran.status === 1 && ran.stderr.length === 0) return undefined;
    throw new Error(
      `cannot lock ${JSON.stringify(path)} with the program flock: ${messageOf(ran.error ?? ran.stderr)}`,
    );
  };

  /**
   * Node holds a temporary file that is named after the save, and the native library locks a byte of the save. Each
   * takes its own lock and then looks for the other's, so they never both go on. A locked byte cannot be read.
   */
  const onWindows = (path: string): Held | undefined => {
    const file = patiently(() => fs.openSync(path, O_RDONLY));
    let result: Held | undefined;
    let descriptor: number | undefined;
    try {
      const found = fs.fstatSync(file, { bigint: true });
      // As GetTempPath does, and os.tmpdir does not, this prefers TMP.
      const folder = process.env["TMP"] ?? builtin("node:os").tmpdir();
      const name = `${folder}/waymark-${BigInt.asUintN(32, found.dev)},${found.ino}.lock`;
      descriptor = except(["EBUSY"], () => fs.openSync(name, O_RDWR | O_CREAT | exclusive.windows));
      const probe = (): number => except(["EINVAL"], () => fs.readSync(file, new Uint8Array(1), 0, 1, lockedByte)) ?? 0;
      if (descriptor !== undefined && (!found.isFile() || except(["EBUSY"], probe) !== undefined))
        result = [descriptor, found.ino];
      return result;
    } finally {
      fs.closeSync(file);
      if (descriptor !== undefined && !result) fs.closeSync(descriptor);
    }
  };

  const take = process.platform === "win32" ? onWindows : process.platform === "linux" ? onLinux : onBsd;
  return (path) => {
    for (let lock = take(path); lock !== undefined; lock = take(path)) {
      // The last holder may have put another file in its place.
      if (lock[1] === fs.statSync(path, { bigint: true, throwIfNoEntry: false })?.ino) return lock[0];
      fs.closeSync(lock[0]);
    }
    return undefined;
  };
}
