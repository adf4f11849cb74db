import { Gunzip } from "fflate";
import { invalid, messageOf, type Refusal, WaymarkError } from "./errors.js";
import { lentFolder } from "./files.js";
import type { PastEvent } from "./forms.js";
import {
  type Calls,
  constants,
  type Exports,
  layouts,
  type Pointer,
  signatures,
  type Structs,
} from "./generated/calls.js";
import type { ErrorCode } from "./generated/types.js";
import { giveWay } from "./pacing.js";

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
/** A zero would end the text, and half a surrogate pair would silently become U+FFFD. */
const unencodable = /[\0\p{Surrogate}]/u;

type Layout = { size: number; members: Record<string, readonly [offset: number, way: string]> };
const layoutOf = new Map<string, Layout>(Object.entries(layouts));
const numbersOf = new Map(
  Object.entries(constants).map(([type, all]) => [type, new Map<unknown, number>(Object.entries(all))]),
);
const namesOf = new Map(
  [...numbersOf].map(([type, all]) => [type, new Map([...all].map(([name, number]) => [number, name]))]),
);

/** What the module may call. Text and bytes become the reply of events/web_host.hpp, and so does an error. */
export type HostFunction = (...numbers: number[]) => number | boolean | string | Uint8Array | undefined;

/** What a module exports besides the C interface. See native/bridge.cpp. */
interface Bridge {
  memory: WebAssembly.Memory;
  _initialize: () => void;
  malloc: (size: number) => Pointer;
  free: (pointer: Pointer) => void;
  waymark_js_migrator: () => Pointer;
  waymark_js_visitor: () => Pointer;
  waymark_js_mark: (save: Pointer) => void;
  waymark_js_write_out: (save: Pointer, isSynced: Pointer) => number;
  waymark_js_adopted_at: (snapshot: Pointer, size: number) => number;
  waymark_js_judge: (state: Pointer, slot: Pointer, inquiry: Pointer, size: number) => number;
  waymark_js_state_pack: (state: Pointer) => number;
  waymark_js_state_unpack: (
    snapshot: Pointer,
    size: number,
    rules: Pointer,
    rulesSize: number,
    state: Pointer,
  ) => number;
}

/** In pieces, since all at once it would hold up several frames. */
async function unpack(packed: string): Promise<Uint8Array<ArrayBuffer>> {
  const bytesOf = (base64: string): Uint8Array => {
    const letters = atob(base64);
    const bytes = new Uint8Array(letters.length);
    for (let i = 0; i < bytes.length; ++i) bytes[i] = letters.charCodeAt(i);
    return bytes;
  };
  // A gzip file ends in the size of its content.
  const binary = new Uint8Array(new DataView(bytesOf(packed.slice(-8)).slice(-4).buffer).getUint32(0, true));
  let size = 0;
  const gunzip = new Gunzip((part) => binary.set(part, (size += part.length) - part.length));
  for (let at = 0, step = 1 << 17; at < packed.length; at += step) {
    gunzip.push(bytesOf(packed.slice(at, at + step)), at + step >= packed.length);
    await giveWay();
  }
  return binary;
}

/** An instance of a WebAssembly module, and the ways to pass values to it. Its memory may move in any call. */
export class Module<Amount = unknown> {
  /** For the calls of every frame. */
  exports!: Exports & Bridge;
  /** The C interface with JavaScript's values. A failure is thrown. */
  readonly calls = {} as Calls<Amount>;
  bytes!: Uint8Array;
  words!: Int32Array;
  /** Room for a result that is read at once, and for two amounts after it. */
  scratch = 0;
  /** The worker has no class for amounts, and reads them as text. */
  amounts = {
    read: (at: Pointer) => this.amountText(at) as Amount,
    write: (_at: Pointer, _value: never): Pointer => invalid("no amount can be passed here"),
  };
  #reply: Uint8Array = new Uint8Array();
  #deferred: (() => void)[] = [];
  #visit: ((event: Pointer) => boolean) | undefined;

  /** `packed` is the module, gzipped and in base64. Inside a script it needs no URL and no bundler's plugin. */
  async start(packed: string, functions: Record<string, HostFunction>): Promise<void> {
    const binary = await unpack(packed);
    const host = Object.entries({ ...functions, visit: (event: Pointer) => this.#visit?.(event) });
    const { instance } = await WebAssembly.instantiate(binary, {
      host: {
        ...Object.fromEntries(host.map(([name, call]) => [name, this.#replying(call)])),
        reply_size: () => this.#reply.length,
        reply_copy: (to: Pointer) => this.bytes.set(this.#reply, to),
      },
      env: { emscripten_notify_memory_growth: () => this.#view() },
      wasi_snapshot_preview1: this.#system(),
    });
    this.exports = instance.exports as unknown as Exports & Bridge;
    this.#view();
    this.exports._initialize();
    this.scratch = this.allocate(3 * layouts.amount.size);
    for (const [name, [fails, result, parameters]] of Object.entries(signatures)) {
      const call = instance.exports[`waymark_${name}`] as (...given: unknown[]) => number;
      const make = (...given: unknown[]): unknown =>
        this.scope(() => this.#call(call, fails, result, parameters, given));
      Object.assign(this.calls, { [name]: make });
    }
  }

  #view(): void {
    this.bytes = new Uint8Array(this.exports.memory.buffer);
    this.words = new Int32Array(this.exports.memory.buffer);
  }

  /** The C library has a clock and random numbers, and no files, environment or console. */
  #system(): WebAssembly.ModuleImports {
    const unsupported = (): number => 52;
    return {
      clock_time_get: (_clock: number, _precision: bigint, time: Pointer) => {
        this.#write("uint64", time, BigInt(Date.now()) * 1_000_000n);
        return 0;
      },
      random_get: (to: Pointer, size: number) => {
        crypto.getRandomValues(this.bytes.subarray(to, to + size));
        return 0;
      },
      proc_exit: () => {
        throw new WaymarkError("internal", "the WebAssembly module has stopped");
      },
      environ_sizes_get: unsupported,
      environ_get: unsupported,
      fd_read: unsupported,
      fd_write: unsupported,
      fd_seek: unsupported,
      fd_close: unsupported,
    };
  }

  #replying(call: HostFunction): (...numbers: number[]) => number {
    return (...numbers) => {
      try {
        const result = call(...numbers) ?? 0;
        if (typeof result === "number" || typeof result === "boolean") return Number(result);
        this.#reply = typeof result === "string" ? encoder.encode(result) : result;
        return 0;
      } catch (error) {
        this.#reply = encoder.encode(messageOf(error));
        return -Math.abs(constants.ErrorCode[error instanceof WaymarkError ? error.code : "io"]);
      }
    };
  }

  // Memory

  allocate(size: number): Pointer {
    const pointer = this.exports.malloc(size);
    if (pointer === 0) throw new WaymarkError("out_of_memory", "out of memory");
    return pointer;
  }

  /** Frees what is reserved, passed or held during `work`. */
  scope<T>(work: () => T): T {
    const before = this.#deferred.length;
    try {
      return work();
    } finally {
      while (this.#deferred.length > before) this.#deferred.pop()?.();
    }
  }

  /** Until the end of the scope. */
  hold<T>(thing: T, free: (thing: T) => void): T {
    this.#deferred.push(() => free(thing));
    return thing;
  }

  /** Zeroed memory, until the end of the scope. */
  reserve(size: number): Pointer {
    const pointer = this.hold(this.allocate(size), this.exports.free);
    this.bytes.fill(0, pointer, pointer + size);
    return pointer;
  }

  /** A copy that ends in a zero byte, for the caller to free, and its length. */
  copy(value: string | Uint8Array): [Pointer, number] {
    const isText = !(value instanceof Uint8Array);
    const room = isText ? 3 * value.length : value.length;
    const at = this.allocate(room + 1);
    const into = this.bytes.subarray(at, at + room);
    const size = isText ? encoder.encodeInto(value, into).written : (into.set(value), room);
    this.bytes[at + size] = 0;
    return [at, size];
  }

  /** The same, until the end of the scope. */
  pass(value: string | Uint8Array): Pointer {
    return this.hold(this.copy(value instanceof Uint8Array ? value : checkText(value))[0], this.exports.free);
  }

  rules(bytes: Uint8Array, name?: string): Pointer {
    return this.hold(this.calls.rules_parse(bytes, bytes.length, name), this.calls.rules_free);
  }

  // Calls. A `way` is how a value crosses: see tools/declare/typescript.cpp.

  #call(
    call: (...given: unknown[]) => number,
    fails: boolean,
    result: string,
    ways: readonly string[],
    given: unknown[],
  ): unknown {
    const values = ways.map((way, index) => this.#argument(way, given[index]));
    const layout = layoutOf.get(result);
    const out = this.reserve(layout?.size ?? 8);
    if (fails) this.check(call(...values, out));
    else if (layout) call(out, ...values);
    else return this.#result(result, call(...values));
    return this.#read(result, out);
  }

  #argument(way: string, value: unknown): number | bigint {
    if (way === "number" || way === "double") return Number(value ?? 0);
    if (way === "text") return value === undefined ? 0 : this.pass(value as string);
    if (way === "int64" || way === "uint64") return integerOf(value ?? 0, way);
    if (way === "amount") return this.amounts.write(this.reserve(layouts.amount.size), value as never);
    if (way === "texts") return value === undefined ? 0 : this.#list("text", 4, [...(value as unknown[]), undefined]);
    const numbers = numbersOf.get(way);
    if (numbers)
      return numbers.get(value) ?? invalid(`${JSON.stringify(value)} is none of ${[...numbers.keys()].join(", ")}`);
    const name = way.slice("*".length);
    return this.#list(name, layoutOf.get(name)?.size ?? 0, [value ?? []].flat());
  }

  #list(way: string, size: number, values: unknown[]): Pointer {
    const at = this.reserve(size * values.length + 1);
    for (const [index, value] of values.entries()) this.#write(way, at + size * index, value);
    return at;
  }

  #write(way: string, at: Pointer, value: unknown): void {
    const layout = layoutOf.get(way);
    if (way === "amount") this.amounts.write(at, value as never);
    else if (layout) {
      const members: Record<string, unknown> = { size: layout.size, ...(value as object) };
      for (const [name, [offset, inner]] of Object.entries(layout.members))
        this.#write(inner, at + offset, members[name]);
    } else {
      const passed = this.#argument(way, value);
      if (typeof passed === "bigint") new DataView(this.bytes.buffer).setBigInt64(at, passed, true);
      else if (way === "double") new DataView(this.bytes.buffer).setFloat64(at, passed, true);
      else this.words[at >> 2] = passed;
    }
  }

  #result(way: string, value: number | bigint): unknown {
    if (way === "text") return this.text(Number(value));
    if (way === "bytes") {
      const data = this.hold(Number(value), this.exports.waymark_data_free);
      const start = this.exports.waymark_data_text(data);
      return this.bytes.slice(start, start + this.exports.waymark_data_size(data));
    }
    if (way === "report") return this.report(this.hold(Number(value), this.exports.waymark_data_free));
    return way === "void" ? undefined : (namesOf.get(way)?.get(Number(value)) ?? Number(value));
  }

  #read(way: string, at: Pointer): unknown {
    if (way === "amount") return this.amounts.read(at);
    if (way === "int64" || way === "uint64") return this.integer(at);
    if (way === "double") return new DataView(this.bytes.buffer).getFloat64(at, true);
    const members = layoutOf.get(way)?.members;
    if (!members) return this.#result(way, this.word(at));
    const struct: Record<string, unknown> = {};
    for (const [name, [offset, inner]] of Object.entries(members)) struct[name] = this.#read(inner, at + offset);
    return struct;
  }

  /** Gives a function that reads one member of the struct at `at`. */
  members<Name extends keyof typeof layouts>(name: Name, at: Pointer): Members<Structs<Amount>[Name]> {
    return (member) => {
      const [offset = 0, way = ""] = layoutOf.get(name)?.members[member as string] ?? [];
      return this.#read(way, at + offset) as never;
    };
  }

  word(at: Pointer): number {
    return this.words[at >> 2] ?? 0;
  }

  /** Of 64 bits. It is exact up to 2^53. */
  integer(at: Pointer): number {
    return this.word(at + 4) * 2 ** 32 + (this.word(at) >>> 0);
  }

  text(at: Pointer, end = this.bytes.indexOf(0, at)): string {
    return decoder.decode(this.bytes.subarray(at, end));
  }

  /** What a function writes that works as `snprintf` does. */
  printed(guess: number, print: (buffer: Pointer, size: number) => number): string {
    const buffer = this.allocate(guess);
    const size = print(buffer, guess);
    const text = size < guess ? this.text(buffer, buffer + size) : undefined;
    this.exports.free(buffer);
    return text ?? this.printed(size + 1, print);
  }

  amountText(amount: Pointer): string {
    const style = constants.Style.exact;
    return this.printed(64, (buffer, size) => this.exports.waymark_amount_text(amount, style, buffer, size));
  }

  report(data: Pointer): unknown {
    return JSON.parse(this.printed(1 << 16, (buffer, size) => this.exports.waymark_data_json(data, buffer, size)));
  }

  error(code: number): WaymarkError {
    const refusal = this.refusal(code);
    return Object.defineProperty(new WaymarkError(refusal.code, refusal.message), "refusal", {
      value: refusal,
      enumerable: false,
    });
  }

  refusal(code: number): Refusal {
    const missing = this.report(this.exports.waymark_error_missing()) as Refusal["missing"];
    const unmet = this.report(this.exports.waymark_error_unmet()) as Refusal["unmet"];
    const message = this.text(this.exports.waymark_error_message()).replaceAll(lentFolder, "");
    return { ok: false, code: this.#result("ErrorCode", code) as ErrorCode, message, missing, unmet };
  }

  check(code: number): void {
    if (code !== 0) throw this.error(code);
  }

  /** Makes a call that takes a `waymark_visitor`. `visit` stops it by returning false or by throwing. */
  visitEvents(call: (visitor: Pointer) => void, visit: (event: PastEvent) => unknown): void {
    const outer = this.#visit;
    const thrown: unknown[] = [];
    this.#visit = (at) => {
      try {
        const event = this.#read("event", at) as Structs<Amount>["event"];
        return visit({ ...event, amount: String(event.amount) }) !== false;
      } catch (error) {
        thrown.push(error);
        return false;
      }
    };
    try {
      call(this.exports.waymark_js_visitor());
    } finally {
      this.#visit = outer;
    }
    if (thrown.length > 0) throw thrown[0];
  }
}

export type Members<Struct> = <Key extends keyof Struct>(member: Key) => Struct[Key];

export function checkText(text: string): string {
  if (typeof text !== "string") invalid(`expected a string, and got ${typeof text}`);
  if (unencodable.test(text))
    invalid(`${JSON.stringify(text.slice(0, 80))} has a zero character or half a surrogate pair`);
  return text;
}

function integerOf(value: unknown, way: "int64" | "uint64"): bigint {
  const whole = typeof value === "bigint" || Number.isInteger(value) ? BigInt(value as number) : undefined;
  if (whole !== undefined && whole === BigInt.asIntN(64, whole) && (way === "int64" || whole >= 0)) return whole;
  return invalid(`${String(value)} is not a whole number that is in range`);
}
