import { instance } from "./core.js";
import { type DecimalClass, decimalText, isDecimal } from "./decimal.js";
import { invalid, WaymarkError } from "./errors.js";
import type { AmountLike, Count } from "./forms.js";
import { layouts, type Pointer } from "./generated/calls.js";
import type { Notation } from "./generated/types.js";
import type { Module } from "./module.js";

/** The module that plays and saves. @internal */
export const core = instance as Module<Amount>;

/** The high word of WAYMARK_INVALID_EXPONENT. */
const invalidWord = 0x7fffffff;
/** No exponent reaches this. It is break_infinity's infinity too. */
const pastExponents = 9e15;
const [coefficient] = layouts.amount.members.coefficient;
const [exponent] = layouts.amount.members.exponent;

/** A decimal of 18 digits, with an exponent up to ±9e15. It never changes, and gives the same digits everywhere. */
export class Amount {
  // The words of a `waymark_amount`, so that passing one needs no bigint. A proxy could not read fields with a #.
  declare private readonly coefficientLow: number;
  declare private readonly coefficientHigh: number;
  declare private readonly exponentLow: number;
  declare private readonly exponentHigh: number;

  private constructor(at: Pointer) {
    const { words } = core;
    this.coefficientLow = words[(at + coefficient) >> 2] as number;
    this.coefficientHigh = words[(at + coefficient + 4) >> 2] as number;
    this.exponentLow = words[(at + exponent) >> 2] as number;
    this.exponentHigh = words[(at + exponent + 4) >> 2] as number;
  }

  /** @internal */
  static read(at: Pointer): Amount {
    return new Amount(at);
  }

  /** Stores any form of an amount as a `waymark_amount`, and returns `at`. @internal */
  static write(at: Pointer, value: AmountLike): Pointer {
    if (typeof value === "number") {
      if (!Number.isSafeInteger(value)) {
        core.exports.waymark_amount_from_double(at, value);
        return at;
      }
      writeInteger(at + coefficient, value);
      writeInteger(at + exponent, 0);
    } else if (value instanceof Amount) {
      const { words } = core;
      words[(at + coefficient) >> 2] = value.coefficientLow;
      words[(at + coefficient + 4) >> 2] = value.coefficientHigh;
      words[(at + exponent) >> 2] = value.exponentLow;
      words[(at + exponent + 4) >> 2] = value.exponentHigh;
    } else if (typeof value === "string" || typeof value === "bigint") {
      core.scope(() => core.check(core.exports.waymark_amount_parse(core.pass(String(value)), at)));
    } else {
      writeDecimal(at, value);
    }
    return at;
  }

  /** Whether the two have the same digits. @internal */
  is(other: unknown): boolean {
    return (
      other instanceof Amount &&
      other.coefficientLow === this.coefficientLow &&
      other.coefficientHigh === this.coefficientHigh &&
      other.exponentLow === this.exponentLow &&
      other.exponentHigh === this.exponentHigh
    );
  }

  /** False after an overflow, a division by zero or a NaN. That spreads, and every action refuses it. */
  get valid(): boolean {
    return this.exponentHigh !== invalidWord;
  }

  /** @internal */
  get isZero(): boolean {
    return this.coefficientLow === 0 && this.coefficientHigh === 0;
  }

  /** From 1 to below 10, with the sign. It is 0 for zero. */
  get mantissa(): number {
    return this.parts()[0];
  }

  /** The power of ten that `mantissa` is multiplied by. */
  get exponent(): number {
    return this.parts()[1];
  }

  private parts(): [number, number] {
    if (!this.valid || this.isZero) return this.valid ? [0, 0] : [NaN, NaN];
    const digits = (BigInt(this.coefficientHigh) << 32n) + BigInt(this.coefficientLow >>> 0);
    const [mantissa, power] = [Number(`${digits}e-17`), this.exponentHigh * 2 ** 32 + (this.exponentLow >>> 0) + 17];
    return Math.abs(mantissa) < 10 ? [mantissa, power] : [mantissa / 10, power + 1];
  }

  /** As a number of break_infinity.js or break_eternity.js, given its class. */
  toDecimal<T>(Decimal: DecimalClass<T>): T {
    return new Decimal(this.valid ? this.parts().join("e") : "NaN");
  }

  add(other: AmountLike): Amount {
    return binary(core.exports.waymark_amount_add, this, other);
  }

  sub(other: AmountLike): Amount {
    return binary(core.exports.waymark_amount_subtract, this, other);
  }

  mul(other: AmountLike): Amount {
    return binary(core.exports.waymark_amount_multiply, this, other);
  }

  div(other: AmountLike): Amount {
    return binary(core.exports.waymark_amount_divide, this, other);
  }

  /** A fractional power of a negative amount is invalid. */
  pow(power: AmountLike): Amount {
    return binary(core.exports.waymark_amount_pow_amount, this, power);
  }

  sqrt(): Amount {
    return unary(core.exports.waymark_amount_sqrt, this);
  }

  log10(): Amount {
    return unary(core.exports.waymark_amount_log10, this);
  }

  floor(): Amount {
    return unary(core.exports.waymark_amount_floor, this);
  }

  ceil(): Amount {
    return unary(core.exports.waymark_amount_ceil, this);
  }

  /** -1, 0 or 1. An invalid amount is above every other. */
  cmp(other: AmountLike): number {
    return core.exports.waymark_amount_compare(argument(0, this), argument(1, other));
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
  display(rounding: "down" | "up" = "down", notation: Notation = "standard"): string {
    return core.printed(64, (buffer, size) =>
      core.calls.amount_display(this, notation, rounding === "up", buffer, size),
    );
  }

  /** The nearest number, which is `Infinity` past 1.8e308. */
  toNumber(): number {
    return core.exports.waymark_amount_to_double(argument(0, this));
  }

  /** Exact, and `amount` reads it back. */
  toString(): string {
    return core.amountText(argument(0, this));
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

  /** With this, Vue leaves it as it is. */
  get [Symbol.toStringTag](): string {
    return "Amount";
  }

  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return `Amount(${this.toString()})`;
  }
}

core.amounts = Amount;

function writeDecimal(at: Pointer, value: unknown): void {
  if (!isDecimal(value)) invalid("an amount is a number, a bigint, a string, or a mantissa and a whole exponent");
  const { mantissa, exponent: power } = value;
  if (power >= pastExponents) {
    invalid(`${decimalText(value)} is too large: an amount must be below 1e${pastExponents}`);
  } else if (power <= -pastExponents) {
    Amount.write(at, 0);
  } else if ("layer" in value) {
    Amount.write(at, decimalText(value));
  } else {
    if (!Number.isInteger(power)) invalid(`the exponent of an amount must be whole, and this is ${power}`);
    Amount.write(at, mantissa);
    if (core.word(at + exponent + 4) !== invalidWord) writeInteger(at + exponent, core.integer(at + exponent) + power);
  }
}

function writeInteger(at: Pointer, value: number): void {
  core.words[at >> 2] = value;
  core.words[(at >> 2) + 1] = Math.floor(value / 2 ** 32);
}

function started(): Module<Amount> {
  if (core.scratch !== 0) return core;
  throw new WaymarkError("not_allowed", "amounts need the module: `await ready()` or `await open(...)` first");
}

/** Passes the first or the second amount of a call. @internal */
export function argument(position: 0 | 1, value: AmountLike): Pointer {
  return Amount.write(started().scratch + layouts.amount.size * (1 + position), value);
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
  return binary(started().exports.waymark_amount_add, value, 0);
}

function countOf(count: Count, what: string): Count {
  return count >= 0 && count < 1e18 ? count : invalid(`${what} must be a whole number, at least 0 and below 1e18`);
}

/** What `count` more cost together, if the first ever costs `first`, each `ratio` times the last, and `owned` were bought. */
export function geometricCost(first: AmountLike, ratio: AmountLike, owned: Count, count: Count = 1): Amount {
  return started().calls.geometric_cost(first, ratio, countOf(owned, "owned"), countOf(count, "count"));
}

/** The largest count, up to 2^53 - 1, whose `geometricCost` is at most `balance`. It may be 0. */
export function maxAffordable(balance: AmountLike, first: AmountLike, ratio: AmountLike, owned: Count): number {
  const count = started().calls.max_affordable(balance, first, ratio, countOf(owned, "owned"));
  return Math.min(count, Number.MAX_SAFE_INTEGER);
}
