// The numbers of break_infinity.js and break_eternity.js, which are known by their shape.

/** break_eternity's also have the three members that it really keeps. */
export interface DecimalLike {
  readonly mantissa: number;
  readonly exponent: number;
  readonly sign?: unknown;
  readonly layer?: unknown;
  readonly mag?: unknown;
}

export type DecimalClass<T = unknown> = new (text: string) => T;

let chosen: DecimalClass | undefined;

/** The class that `get` gives a stored `Decimal` back in. A page that has a global `Decimal` need not call this. */
export function useDecimal(Decimal: DecimalClass): void {
  chosen = Decimal;
}

/** @internal */
export function decimalClass(): DecimalClass | undefined {
  const { Decimal } = globalThis as { Decimal?: DecimalClass };
  return chosen ?? (typeof Decimal === "function" && "fromMantissaExponent" in Decimal ? Decimal : undefined);
}

/** @internal */
export function isDecimal(value: unknown): value is DecimalLike {
  const given = value as Partial<DecimalLike> | null | undefined;
  return typeof given?.mantissa === "number" && typeof given.exponent === "number";
}

/** The shortest text that its own class reads back as the same number. @internal */
export function decimalText(value: DecimalLike): string {
  const { mantissa, exponent, sign, layer, mag } = value;
  if (typeof sign === "number" && typeof mag === "number") {
    if (layer === 0) return String(sign * mag);
    // Only the logarithm is kept, so the mantissa of 5e400 comes out as 4.99999999999986.
    for (let digits = 1; layer === 1 && digits <= 17; ++digits) {
      const shorter = Number(mantissa.toPrecision(digits));
      if (exponent + Math.log10(Math.abs(shorter)) === mag) return `${shorter}e${exponent}`;
    }
    return (value as { toString(): string }).toString();
  }
  if (!Number.isFinite(mantissa)) return String(mantissa);
  const [digits, shift = 0] = String(mantissa).split("e");
  return `${digits}e${exponent + Number(shift)}`;
}
