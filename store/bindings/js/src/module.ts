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

/** Room for the arguments and results of the calls under way. What does not fit is allocated. */
const stackSize = 1 << 14;

type Passed = number | bigint;
/** The same calls, which give the code of a failure rather than throw it. Only for those that have no other result. */
type Codes = { [Name in keyof Calls<never>]: (...given: Parameters<Calls<never>[Name]>) => number };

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
  waymark_js_time: (save: Pointer) => number;
  waymark_js_set_time: (save: Pointer, now: number) => number;
  waymark_js_json: (data: Pointer) => Pointer;
  waymark_js_value: (state: Pointer, key: Pointer) => Pointer;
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
  readonly codes = {} as Codes;
  bytes!: Uint8Array;
  words!: Int32Array;
  doubles!: Float64Array;
  /** Room for a result that is read at once, and for two amounts after it. */
  scratch = 0;
  /** The worker has no class for amounts, and reads them as text. */
  amounts = {
    read: (at: Pointer) => this.amountText(at) as Amount,
    write: (_at: Pointer, _value: never): Pointer => invalid("no amount can be passed here"),
  };
  #reply: Uint8Array = new Uint8Array();
  #deferred: (() => void)[] = [];
  #rules: { bytes?: WeakRef<Uint8Array>; name?: string | undefined; parsed: Pointer } = { parsed: 0 };
  #stackTop = 0;
  #stackEnd = 0;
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
    this.#stackTop = this.allocate(stackSize);
    this.#stackEnd = this.#stackTop + stackSize;
    const [calls, codes]: [Record<string, unknown>, Record<string, unknown>] = [{}, {}];
    for (const [name, [fails, result, ways]] of Object.entries(signatures)) {
      const call = instance.exports[`waymark_${name}`] as (...given: Passed[]) => number;
      calls[name] = this.#function(call, fails, result, ways);
      if (fails && result === "void") codes[name] = this.#function(call, false, "number", ways);
    }
    Object.assign(this.calls, calls);
    Object.assign(this.codes, codes);
  }

  #view(): void {
    const { buffer } = this.exports.memory;
    [this.bytes, this.words, this.doubles] = [new Uint8Array(buffer), new Int32Array(buffer), new Float64Array(buffer)];
  }

  /** The C library has a clock and random numbers, and no files, environment or console. */
  #system(): WebAssembly.ModuleImports {
    const unsupported = (): number => 52;
    return {
      clock_time_get: (_clock: number, _precision: bigint, time: Pointer) => {
        this.#writeInteger(time, BigInt(Date.now()) * 1_000_000n);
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
    const held = this.#deferred.length;
    const top = this.#stackTop;
    try {
      return work();
    } finally {
      this.#unwind(held, top);
    }
  }

  #unwind(held: number, top: Pointer): void {
    while (this.#deferred.length > held) this.#deferred.pop()?.();
    this.#stackTop = top;
  }

  /** Until the end of the scope. */
  hold<T>(thing: T, free: (thing: T) => void): T {
    this.#deferred.push(() => free(thing));
    return thing;
  }

  /** Memory until the end of the scope. It is not cleared. */
  reserve(size: number): Pointer {
    const at = this.#stackTop;
    if (size > this.#stackEnd - at) return this.hold(this.allocate(size), this.exports.free);
    this.#stackTop = at + ((size + 7) & ~7);
    return at;
  }

  /** Writes text and a zero byte, in at most three bytes a character and one more. Gives the length without the zero. */
  encode(text: string, at: Pointer): number {
    const { written } = encoder.encodeInto(text, this.bytes.subarray(at, at + 3 * text.length));
    this.bytes[at + written] = 0;
    return written;
  }

  /** A copy that ends in a zero byte, until the end of the scope. */
  pass(value: string | Uint8Array): Pointer {
    if (typeof value !== "string" && value instanceof Uint8Array) {
      const at = this.reserve(value.length + 1);
      this.bytes.set(value, at);
      this.bytes[at + value.length] = 0;
      return at;
    }
    const at = this.reserve(3 * checkText(value).length + 1);
    this.encode(value, at);
    return at;
  }

  /** They last until other rules are asked for, since an opening needs the same ones several times. */
  rules(bytes: Uint8Array, name?: string): Pointer {
    if (bytes !== this.#rules.bytes?.deref() || name !== this.#rules.name) {
      const parsed = this.calls.rules_parse(bytes, bytes.length, name);
      this.calls.rules_free(this.#rules.parsed);
      this.#rules = { bytes: new WeakRef(bytes), name, parsed };
    }
    return this.#rules.parsed;
  }

  // Calls. A `way` is how a value crosses: see tools/declare/typescript.cpp. Each is looked up once, at the start.

  #function(call: (...given: Passed[]) => number, fails: boolean, result: string, ways: readonly string[]): unknown {
    const none = (): number => 0;
    const isStruct = layoutOf.has(result);
    const hasPlace = fails ? result !== "void" : isStruct;
    const size = layoutOf.get(result)?.size ?? 8;
    const [read, convert] = [this.#reader(result), this.#converter(result)];
    // The place for a result follows the arguments, but that of a struct which is returned comes before them.
    const passers: ((value: unknown, place: Pointer) => Passed)[] = ways.map((way) => this.#passer(way));
    const [p0 = none, p1 = none, p2 = none, p3 = none, p4 = none, p5 = none, p6 = none, tooMany] = [
      ...passers,
      ...(fails && hasPlace ? [(_: unknown, place: Pointer) => place] : []),
    ];
    if (tooMany) throw new WaymarkError("internal", "a call has too many parameters");
    // A list of arguments would cost more than most calls do. WebAssembly ignores those that it does not take.
    return (a: unknown, b: unknown, c: unknown, d: unknown, e: unknown, f: unknown, g: unknown): unknown => {
      const held = this.#deferred.length;
      const top = this.#stackTop;
      try {
        const at = hasPlace ? this.reserve(size) : 0;
        const value =
          isStruct && !fails
            ? call(at, p0(a, at), p1(b, at), p2(c, at), p3(d, at), p4(e, at), p5(f, at), p6(g, at))
            : call(p0(a, at), p1(b, at), p2(c, at), p3(d, at), p4(e, at), p5(f, at), p6(g, at));
        if (fails) this.check(value);
        return hasPlace ? read(at) : convert(value);
      } finally {
        this.#unwind(held, top);
      }
    };
  }

  #passer(way: string): (value: unknown) => Passed {
    if (way === "number" || way === "double") return (value) => Number(value ?? 0);
    if (way === "text") return (value) => (value === undefined ? 0 : this.pass(value as string));
    if (way === "int64" || way === "uint64") return (value) => integerOf(value ?? 0, way);
    if (way === "amount") return (value) => this.amounts.write(this.reserve(layouts.amount.size), value as never);
    const numbers = numbersOf.get(way);
    if (numbers) {
      return (value) =>
        numbers.get(value) ?? invalid(`${JSON.stringify(value)} is none of ${[...numbers.keys()].join(", ")}`);
    }
    const element = way === "texts" ? "text" : way.slice("*".length);
    const [write, size] = [this.#writer(element), layoutOf.get(element)?.size ?? 4];
    const list = (values: readonly unknown[]): Pointer => {
      const at = this.reserve(size * values.length + 1);
      for (let index = 0; index < values.length; ++index) write(at + size * index, values[index]);
      return at;
    };
    if (way === "texts") return (value) => (value === undefined ? 0 : list([...(value as unknown[]), undefined]));
    return (value) => list(Array.isArray(value) ? value : value === undefined ? [] : [value]);
  }

  #writer(way: string): (at: Pointer, value: unknown) => void {
    if (way === "amount") return (at, value) => this.amounts.write(at, value as never);
    const layout = layoutOf.get(way);
    if (layout) {
      const members = Object.entries(layout.members).map(([name, [offset, inner]]) => ({
        name,
        offset,
        write: this.#writer(inner),
      }));
      return (at, struct) => {
        for (const { name, offset, write } of members)
          write(at + offset, name === "size" ? layout.size : (struct as Record<string, unknown>)[name]);
      };
    }
    const pass = this.#passer(way);
    return (at, value) => {
      const passed = pass(value);
      if (typeof passed === "bigint") this.#writeInteger(at, passed);
      else if (way === "double") this.doubles[at >> 3] = passed;
      else this.words[at >> 2] = passed;
    };
  }

  #writeInteger(at: Pointer, value: bigint): void {
    new DataView(this.bytes.buffer).setBigInt64(at, value, true);
  }

  /** For what a function returns. */
  #converter(way: string): (value: Passed) => unknown {
    const owned = (data: Passed): Pointer => this.hold(Number(data), this.exports.waymark_data_free);
    if (way === "void") return () => undefined;
    if (way === "text") return (at) => this.text(Number(at));
    if (way === "report") return (data) => this.report(owned(data));
    if (way === "bytes") {
      return (data) => {
        const start = this.exports.waymark_data_text(owned(data));
        return this.bytes.slice(start, start + this.exports.waymark_data_size(Number(data)));
      };
    }
    const names = namesOf.get(way);
    return names ? (value) => names.get(Number(value)) ?? Number(value) : Number;
  }

  #reader(way: string): (at: Pointer) => unknown {
    if (way === "amount") return (at) => this.amounts.read(at);
    if (way === "int64" || way === "uint64") return (at) => this.integer(at);
    if (way === "double") return (at) => this.doubles[at >> 3];
    const layout = layoutOf.get(way);
    if (!layout) {
      const convert = this.#converter(way);
      return (at) => convert(this.word(at));
    }
    const members = Object.entries(layout.members).map(([name, [offset, inner]]) => ({
      name,
      offset,
      read: this.#reader(inner),
    }));
    return (at) => Object.fromEntries(members.map(({ name, offset, read }) => [name, read(at + offset)]));
  }

  /** Gives a function that reads such a struct. */
  reader<Name extends keyof typeof layouts>(name: Name): (at: Pointer) => Structs<Amount>[Name] {
    return this.#reader(name) as never;
  }

  word(at: Pointer): number {
    return this.words[at >> 2] ?? 0;
  }

  /** Of 64 bits. It is exact up to 2^53. */
  integer(at: Pointer): number {
    return this.word(at + 4) * 2 ** 32 + (this.word(at) >>> 0);
  }

  /** Without `end`, up to a zero byte. */
  text(at: Pointer, end = this.bytes.indexOf(0, at)): string {
    return decoder.decode(this.bytes.subarray(at, end));
  }

  /** What a function writes that works as `snprintf` does. */
  printed(guess: number, print: (buffer: Pointer, size: number) => number): string {
    return this.scope(() => {
      const buffer = this.reserve(guess);
      const size = print(buffer, guess);
      return size < guess ? this.text(buffer, buffer + size) : this.printed(size + 1, print);
    });
  }

  amountText(amount: Pointer): string {
    const style = constants.Style.exact;
    return this.printed(64, (buffer, size) => this.exports.waymark_amount_text(amount, style, buffer, size));
  }

  /** The text of a `Loan` of native/bridge.cpp. */
  lent(loan: Pointer): string | undefined {
    if (loan === 0) throw new WaymarkError("out_of_memory", "out of memory");
    const at = this.word(loan);
    return at === 0 ? undefined : this.text(at, at + this.word(loan + 4));
  }

  report(data: Pointer): unknown {
    const { waymark_data_type, waymark_data_text, waymark_data_size, waymark_js_json } = this.exports;
    if (waymark_data_type(data) !== constants.DataType.string)
      return JSON.parse(this.lent(waymark_js_json(data)) as string);
    return this.text(waymark_data_text(data), waymark_data_text(data) + waymark_data_size(data));
  }

  error(code: number): WaymarkError {
    const refusal = this.refusal(code);
    return Object.defineProperty(new WaymarkError(refusal.code, refusal.message), "refusal", {
      value: refusal,
      enumerable: false,
    });
  }

  refusal(code: number): Refusal {
    const { waymark_error_missing, waymark_error_unmet, waymark_error_message, waymark_data_count } = this.exports;
    const unlessEmpty = (data: Pointer): unknown => (waymark_data_count(data) === 0 ? undefined : this.report(data));
    return {
      ok: false,
      code: namesOf.get("ErrorCode")?.get(code) as ErrorCode,
      message: this.text(waymark_error_message()).replaceAll(lentFolder, ""),
      missing: (unlessEmpty(waymark_error_missing()) ?? {}) as Refusal["missing"],
      unmet: (unlessEmpty(waymark_error_unmet()) ?? []) as Refusal["unmet"],
    };
  }

  check(code: number): void {
    if (code !== 0) throw this.error(code);
  }

  /** Makes a call that takes a `waymark_visitor`. `visit` stops it by returning false or by throwing. */
  visitEvents(call: (visitor: Pointer) => void, visit: (event: PastEvent) => unknown): void {
    const outer = this.#visit;
    const thrown: unknown[] = [];
    const read = this.reader("event");
    this.#visit = (at) => {
      try {
        const event = read(at);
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

export function checkText(text: string): string {
  if (typeof text !== "string") invalid(`expected a string, and got ${typeof text}`);
  if (unencodable.test(text))
    invalid(`${JSON.stringify(text.slice(0, 80))} has a zero character or half a surrogate pair`);
  return text;
}

function integerOf(value: unknown, way: "int64" | "uint64"): bigint {
  if (typeof value === "number" && value >>> 0 === value) return BigInt(value >>> 0);
  const whole = typeof value === "bigint" || Number.isInteger(value) ? BigInt(value as number) : undefined;
  if (whole !== undefined && whole === BigInt.asIntN(64, whole) && (way === "int64" || whole >= 0)) return whole;
  return invalid(`${String(value)} is not a whole number that is in range`);
}
