// Exact decimals, to show, draw and search for. The page never turns one into a double, which ends at 1e308.

export const DIGITS = 18;
const POWERS = Array.from({ length: DIGITS + 1 }, (_, power) => 10n ** BigInt(power));

/**
 * Where a number stands on the chart: log10(1 + size), with its sign.
 * @param {number} mantissa
 * @param {number} exponent
 */
export function heightOf(mantissa, exponent) {
  const power = Math.log10(Math.abs(mantissa)) + exponent;
  return Math.sign(mantissa) * (power > 17 ? power : Math.log10(1 + 10 ** power));
}

/**
 * @param {string} digits
 * @param {number} power Of the first digit.
 */
function withPoint(digits, power) {
  const padded = power < 0 ? "0".repeat(-power) + digits : digits.padEnd(power + 1, "0");
  const whole = Math.max(power, 0) + 1;
  return padded.slice(0, whole) + `.${padded.slice(whole)}`.replace(/\.?0*$/, "");
}

export class Amount {
  /**
   * @param {bigint} coefficient 0, or of 18 digits.
   * @param {number} power Of its first digit.
   */
  constructor(coefficient, power) {
    this.coefficient = coefficient;
    this.power = power;
  }

  /** @param {string} text Such as "-12.5" or "1.5e400". */
  static parse(text) {
    const mark = text.indexOf("e");
    const number = mark < 0 ? text : text.slice(0, mark);
    const first = number.search(/[1-9]/);
    if (first < 0) return new Amount(0n, 0);
    const point = number.includes(".") ? number.indexOf(".") : number.length;
    const digits = number.slice(first).replace(".", "").slice(0, DIGITS);
    const size = BigInt(digits) * POWERS[DIGITS - digits.length];
    const power = point - first - (first < point ? 1 : 0) + (mark < 0 ? 0 : Number(text.slice(mark + 1)));
    return new Amount(text.startsWith("-") ? -size : size, power);
  }

  /**
   * Unpacks the amount that was packed as a difference from this one: `difference` in packing.cpp.
   * @param {Amount} step
   * @param {number} code
   */
  after(step, code) {
    const scaled = step.coefficient / POWERS[Math.min(this.power - step.power, DIGITS)];
    return new Amount(this.coefficient + (code & 1 ? -scaled : scaled) + BigInt(code >> 1), this.power);
  }

  get size() {
    return this.coefficient < 0n ? -this.coefficient : this.coefficient;
  }

  get height() {
    return heightOf(Number(this.coefficient) / 10 ** (DIGITS - 1), this.power);
  }

  /**
   * @param {number} count How many digits to keep.
   * @param {number} plainBelow The power from which it gets an exponent.
   */
  spelled(count, plainBelow) {
    const digits = String(this.size).slice(0, count);
    const plain = this.power >= -6 && this.power < plainBelow;
    return (this.coefficient < 0n ? "-" : "") + (plain ? withPoint(digits, this.power) : `${withPoint(digits, 0)}e${this.power}`);
  }

  /** Every digit, as the commands print it. */
  toString() {
    return this.spelled(DIGITS, 21);
  }

  /**
   * Cut, never rounded up, to what the eye can take in.
   * @param {(Amount | null)[]} beside It keeps the digits that tell it from these.
   */
  brief(beside = []) {
    const looksLike = (/** @type {Amount | null} */ other, /** @type {number} */ count) =>
      other && other.coefficient !== this.coefficient && other.spelled(count, 9) === this.spelled(count, 9);
    let count = this.power < 9 ? Math.max(5, this.power + 1) : 5;
    while (beside.some((other) => looksLike(other, count))) count++;
    const text = this.spelled(count, 9);
    return text.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
  }
}
