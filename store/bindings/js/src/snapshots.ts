// A UI tells what has changed by comparing objects. So a read gives the same object until its content differs.
import { Amount } from "./amount.js";

/** `next`, with each part that equals that of `last` replaced by it. If all are, it is `last`. */
function shared(last: unknown, next: unknown): unknown {
  if (next instanceof Amount) return next.is(last) ? last : next;
  if (typeof last !== "object" || typeof next !== "object" || last?.constructor !== next?.constructor || !last || !next)
    return next;
  const [before, after] = [last as Record<string, unknown>, next as Record<string, unknown>];
  let isSame = true;
  if (Array.isArray(next)) {
    isSame = next.length === before.length;
    for (let index = 0; index < next.length; ++index) {
      if (typeof after[index] === "object") after[index] = shared(before[index], after[index]);
      isSame &&= after[index] === before[index];
    }
    return isSame ? last : next;
  }
  let count = 0;
  for (const key in after) {
    let member = after[key];
    const kept = typeof member === "object" ? shared(before[key], member) : member;
    if (kept !== member && Object.hasOwn(before, key)) member = after[key] = kept;
    isSame &&= member === before[key];
    ++count;
  }
  return isSame && count === Object.keys(before).length ? last : next;
}

/** One read of one thing, and what it last gave. @internal */
export class Snapshot<T> {
  #version: unknown = NaN;
  #value: T | undefined;

  /** Unless `isTree`, a new version is a new object. */
  constructor(
    private readonly read: () => T,
    private readonly isTree = true,
  ) {}

  /** It reads again unless `version` is as it was. */
  at(version: unknown): T {
    if (version !== this.#version) {
      this.#value = this.isTree ? (shared(this.#value, this.read()) as T) : this.read();
      this.#version = version;
    }
    return this.#value as T;
  }
}
