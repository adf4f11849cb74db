import type { Count } from "./actions.js";
import type { Pointer } from "./common-api.js";
import { core } from "./core.js";
import { invalid, WaymarkError } from "./errors.js";

/** A number counts by its shortest spelling, so 0.1 is one tenth. break_infinity's `Decimal` is a mantissa and exponent. */
export type AmountLike = Amount | number | bigint | string | { readonly mantissa: number; readonly exponent: number };

/** The high word of WAYMARK_INVALID_EXPONENT. */
const invalidWord = 0x7fffffff;

/** A decimal of 18 digits, with an exponent up to ±9e15. It never changes, and gives the same digits everywhere. */
export class Amount {
  // The words of a `waymark_amount`, so that passing one needs no bigint.
  readonly #coefficientLow: number;
  readonly #coefficientHigh: number;
  readonly #exponentLow: number;
  readonly #exponentHigh: number;

  private constructor(at: Pointer) {
    this.#coefficientLow = core.word(at);
    this.#coefficientHigh = core.word(at + 4);
    this.#exponentLow = core.word(at + 8);
    this.#exponentHigh = core.word(at + 12);
  }

  /** @internal */
  static read(at: Pointer): Amount {
    return new Amount(at);
  }

  /** Stores any form of an amount as a `waymark_amount`, and returns `at`. @internal */
  static write(at: Pointer, value: AmountLike): Pointer {
    if (typeof value === "number") {
      if (!Number.isSafeInteger(value)) {
        core.api.waymark_amount_from_double(at, value);
        return at;
      }
      writeInteger(at, value);
      writeInteger(at + 8, 0);
    } else if (value instanceof Amount) {
      const [words, index] = [core.words, at >> 2];
      words[index] = value.#coefficientLow;
      words[index + 1] = value.#coefficientHigh;
      words[index + 2] = value.#exponentLow;
      words[index + 3] = value.#exponentHigh;
    } else if (typeof value === "string" || typeof value === "bigint") {
      core.scope(() => core.check(core.api.waymark_amount_parse(core.pass(String(value)), at)));
    } else {
      const given: Partial<typeof value> | undefined = value;
      const { mantissa, exponent = NaN } = given ?? {};
      if (typeof mantissa !== "number" || !Number.isInteger(exponent)) {
        invalid("an amount is a number, a bigint, a string, or a mantissa and a whole exponent");
      }
      Amount.write(at, mantissa);
      // Any exponent past this is out of range, and a far larger one would wrap round.
      const shift = Math.max(-1e16, Math.min(exponent, 1e16));
      if (core.word(at + 12) !== invalidWord) writeInteger(at + 8, core.integer(at + 8) + shift);
    }
    return at;
  }

  /** False after an overflow, a division by zero or a NaN. That spreads, and every action refuses it. */
  get valid(): boolean {
    return this.#exponentHigh !== invalidWord;
  }

  add(other: AmountLike): Amount {
    return binary(core.api.waymark_amount_add, this, other);
  }

  sub(other: AmountLike): Amount {
    return binary(core.api.waymark_amount_subtract, this, other);
  }

  mul(other: AmountLike): Amount {
    return binary(core.api.waymark_amount_multiply, this, other);
  }

  div(other: AmountLike): Amount {
    return binary(core.api.waymark_amount_divide, this, other);
  }

  /** A fractional power of a negative amount is invalid. */
  pow(power: AmountLike): Amount {
    return binary(core.api.waymark_amount_pow_amount, this, power);
  }

  sqrt(): Amount {
    return unary(core.api.waymark_amount_sqrt, this);
  }

  log10(): Amount {
    return unary(core.api.waymark_amount_log10, this);
  }

  floor(): Amount {
    return unary(core.api.waymark_amount_floor, this);
  }

  ceil(): Amount {
    return unary(core.api.waymark_amount_ceil, this);
  }

  /** -1, 0 or 1. An invalid amount is above every other. */
  cmp(other: AmountLike): number {
    return core.api.waymark_amount_compare(argument(0, this), argument(1, other));
  }

  eq(other: AmountLike): boolean {
    return this.cmp(other) === 0;
  }

  lt(other: AmountLike): boolean {
    return this.cmp(other) < 0;
  }

  lte(other: AmountLike): boolean {
    return this.cmp(other) <= 0;
  }

  gt(other: AmountLike): boolean {
    return this.cmp(other) > 0;
  }

  gte(other: AmountLike): boolean {
    return this.cmp(other) >= 0;
  }

  /** Such as "1.23K". Round balances down and prices up, so that what looks affordable is. */
  display(rounding: "down" | "up" = "down"): string {
    return core.amountText(argument(0, this), rounding === "up" ? 2 : 1);
  }

  /** The nearest number, which is `Infinity` past 1.8e308. */
  toNumber(): number {
    return core.api.waymark_amount_to_double(argument(0, this));
  }

  /** Exact, and `amount` reads it back. */
  toString(): string {
    return core.amountText(argument(0, this), 0);
  }

  toJSON(): string {
    return this.valid
      ? this.toString()
      : invalid("an amount is invalid: it comes from an overflow, a division by zero or a NaN");
  }

  /** Without it, `<` would compare two amounts as text. */
  [Symbol.toPrimitive](hint: string): number | string {
    return hint === "number" ? this.toNumber() : this.toString();
  }

  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return `Amount(${this.toString()})`;
  }
}

function writeInteger(at: Pointer, value: number): void {
  core.words[at >> 2] = value;
  core.words[(at >> 2) + 1] = Math.floor(value / 2 ** 32);
}

/** Passes the first, second or third amount of a call. @internal */
export function argument(position: 0 | 1 | 2, value: AmountLike): Pointer {
  if (core.scratch === 0)
    throw new WaymarkError("not_allowed", "amounts need the module: `await ready()` or `await open(...)` first");
  return Amount.write(core.scratch + 16 + 16 * position, value);
}

function unary(call: (result: Pointer, amount: Pointer) => void, value: AmountLike): Amount {
  call(core.scratch, argument(0, value));
  return Amount.read(core.scratch);
}

function binary(
  call: (result: Pointer, left: Pointer, right: Pointer) => void,
  left: AmountLike,
  right: AmountLike,
): Amount {
  call(core.scratch, argument(0, left), argument(1, right));
  return Amount.read(core.scratch);
}

/** Throws `invalid_input` for text that is no number. */
export function amount(value: AmountLike): Amount {
  if (value instanceof Amount) return value;
  // Adding zero gives it its one normal form.
  const given = argument(0, value);
  core.api.waymark_amount_add(core.scratch, given, argument(1, 0));
  return Amount.read(core.scratch);
}

function countOf(count: Count, what: string): bigint {
  const isCount = (typeof count === "bigint" || Number.isInteger(count)) && count >= 0 && count < 1e18;
  return isCount ? BigInt(count) : invalid(`${what} must be a whole number, at least 0 and below 1e18`);
}

/** What `count` more cost together, if the first ever costs `first`, each `ratio` times the last, and `owned` were bought. */
export function geometricCost(first: AmountLike, ratio: AmountLike, owned: Count, count: Count = 1): Amount {
  const curve = [argument(0, first), argument(1, ratio)] as const;
  core.api.waymark_geometric_cost(core.scratch, ...curve, countOf(owned, "owned"), countOf(count, "count"));
  return Amount.read(core.scratch);
}

/** The largest count, up to 2^53 - 1, whose `geometricCost` is at most `balance`. It may be 0. */
export function maxAffordable(balance: AmountLike, first: AmountLike, ratio: AmountLike, owned: Count): number {
  const amounts = [argument(0, balance), argument(1, first), argument(2, ratio)] as const;
  return Math.min(
    Number(core.api.waymark_max_affordable(...amounts, countOf(owned, "owned"))),
    Number.MAX_SAFE_INTEGER,
  );
}
