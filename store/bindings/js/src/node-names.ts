// Renaming and removing files that are open, which Windows does not simply allow. The names and steps are those of
// store/platform/windows_names.cpp, so that Node and the command can each finish what the other was killed in.
import { builtin } from "./node.js";

const oldSuffix = ".wm-old";
const removedPrefix = ".wm-removed-";
const longestPause = 500;

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

/** Virus scanners and indexers hold a file for a moment after it is written. */
export function patiently<T>(call: () => T): T {
  for (let pause = 1; ; pause *= 2) {
    try {
      return call();
    } catch (error) {
      if (codeOf(error) !== "EBUSY" || pause > longestPause) throw error;
    }
    // A page's own thread may not sleep.
    if (typeof document === "undefined") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    else for (const end = performance.now() + pause; performance.now() < end;);
  }
}

/** These take the system's paths, and throw its errors. */
export interface Names {
  /** Where the file is: in the middle of being replaced, it has another name. */
  find(path: string): string;
  /** Ends or undoes a replacement that was interrupted. Only for a writer. */
  restore(path: string): void;
  /** The name to list an entry by, if any. */
  listed(name: string): string | undefined;
  rename(from: string, to: string): void;
  remove(path: string): void;
}

export function nodeNames(process: NodeJS.Process): Names {
  const fs = builtin("node:fs");
  const paths = builtin("node:path");
  const move = (from: string, to: string): void => patiently(() => fs.renameSync(from, to));

  const erase = (path: string): void => {
    const found = fs.lstatSync(path, { throwIfNoEntry: false });
    if (found === undefined) return;
    if (found.isDirectory()) return fs.rmdirSync(path);
    if (process.platform !== "win32") return fs.unlinkSync(path);
    // An open file is moved away first, or it might keep its name until it is closed.
    const doomed = paths.join(paths.dirname(path), removedPrefix + builtin("node:crypto").randomUUID());
    move(path, doomed);
    patiently(() => fs.unlinkSync(doomed));
  };

  const restore = (path: string): void => {
    if (!fs.existsSync(path + oldSuffix)) return;
    if (fs.existsSync(path)) erase(path + oldSuffix);
    else move(path + oldSuffix, path);
  };

  return {
    find: (path) => (!fs.existsSync(path) && fs.existsSync(path + oldSuffix) ? path + oldSuffix : path),
    restore,
    listed: (name) =>
      name.startsWith(removedPrefix) ? undefined : name.endsWith(oldSuffix) ? name.slice(0, -oldSuffix.length) : name,
    rename: (from, to) => {
      restore(from);
      restore(to);
      try {
        return move(from, to);
      } catch (error) {
        // Windows gives this for a file that is open, which can still be moved, and for one that is read-only.
        const found = codeOf(error) === "EPERM" ? fs.statSync(to, { throwIfNoEntry: false }) : undefined;
        if (!found?.isFile() || (found.mode & 0o200) === 0) throw error;
      }
      move(to, to + oldSuffix);
      try {
        move(from, to);
      } finally {
        restore(to);
      }
    },
    remove: (path) => {
      if (fs.existsSync(path + oldSuffix)) erase(path + oldSuffix);
      erase(path);
    },
  };
}
