// A UI tells what has changed by comparing objects. So a read gives the same object until its content differs.
import { Amount } from "./amount.js";

/** `next`, with each part that equals that of `last` replaced by it. If all are, it is `last`. */
function shared(last: unknown, next: unknown): unknown {
  if (next instanceof Amount) return next.is(last) ? last : next;
  if (typeof last !== "object" || typeof next !== "object" || last?.constructor !== next?.constructor || !last || !next)
    return next;
  const [before, after] = [last as Record<string, unknown>, next as Record<string, unknown>];
  const keys = Object.keys(after);
  let isSame = keys.length === Object.keys(before).length;
  for (const key of keys) {
    if (typeof after[key] === "object" && Object.hasOwn(before, key)) after[key] = shared(before[key], after[key]);
    isSame &&= after[key] === before[key];
  }
  return isSame ? last : next;
}

interface Snapshot {
  version: unknown;
  value: unknown;
}

/** What each read last gave. @internal */
export class Snapshots {
  readonly #byRead = new Map<string, Map<string, Snapshot>>();

  /** It calls `read` unless `version` is as it was. Unless `isTree`, a new version is a new object. */
  get<T>(name: string, id: string, version: unknown, read: () => T, isTree = true): T {
    let byId = this.#byRead.get(name);
    if (!byId) this.#byRead.set(name, (byId = new Map<string, Snapshot>()));
    const last = byId.get(id);
    if (last && last.version === version) return last.value as T;
    const value = isTree ? shared(last?.value, read()) : read();
    byId.set(id, { version, value });
    return value as T;
  }
}
