using System;
using System.Globalization;
using System.Runtime.InteropServices;
using static Waymark.NativeMethods;

namespace Waymark
{
    /// <summary>Show balances down and prices up, and what looks affordable is.</summary>
    public enum Round { Down, Up }

    /// <summary>A decimal of 18 digits with an exponent up to 9e15, which is the same on every machine.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Amount : IEquatable<Amount>, IComparable<Amount>
    {
        readonly long coefficient;
        readonly long exponent;

        /// <summary>The coefficient times ten to the exponent.</summary>
        public Amount(long coefficient, long exponent)
        {
            this.coefficient = coefficient;
            this.exponent = exponent;
        }

        /// <summary>False after an overflow, a division by zero or a NaN. Every action refuses it then.</summary>
        public bool IsValid => Normal.exponent != long.MaxValue;

        /// <summary>For a result of the library, which is normal already.</summary>
        internal Amount? IfValid => exponent != long.MaxValue ? this : default(Amount?);

        Amount Normal => this + default(Amount);

        /// <summary>Reads "12", "-0.5" or "1.5e400", whatever the culture.</summary>
        public static Amount Parse(string text)
        {
            Status.Check(waymark_amount_parse(Utf8.Text(text), out Amount amount));
            return amount;
        }

        public static bool TryParse(string text, out Amount amount)
        {
            try { return waymark_amount_parse(Utf8.Text(text), out amount) == ErrorCode.None; }
            catch (ArgumentException)
            {
                amount = double.NaN;
                return false;
            }
        }

        public Amount Pow(long power) => waymark_amount_pow(this, power);
        /// <summary>These give the same digits on every platform.</summary>
        public Amount Pow(Amount power) => waymark_amount_pow_amount(this, power);
        public Amount Sqrt() => waymark_amount_sqrt(this);
        public Amount Log10() => waymark_amount_log10(this);

        /// <summary>What so many more cost, where each costs the ratio times the one before.</summary>
        public static Amount GeometricCost(Amount first, Amount ratio, long owned, long count = 1) =>
            waymark_geometric_cost(first, ratio, owned, count);

        /// <summary>The largest count whose <see cref="GeometricCost"/> is at most the balance.</summary>
        public static long MaxAffordable(Amount balance, Amount first, Amount ratio, long owned) =>
            waymark_max_affordable(balance, first, ratio, owned);

        public Amount Floor() => waymark_amount_floor(this);
        public Amount Ceiling() => waymark_amount_ceil(this);

        /// <summary>Three digits for players: "999", "1.23K", "4.5e400".</summary>
        public string Display(Round direction = Round.Down) =>
            Text(direction == Round.Up ? Style.ShortUp : Style.ShortDown);
        public string Display(Notation notation, Round direction = Round.Down)
        {
            Amount value = this;
            int up = direction == Round.Up ? 1 : 0;
            return Utf8.Read((buffer, size) => waymark_amount_display(value, notation, up, buffer, size));
        }
        /// <summary>The exact value, which <see cref="Parse"/> reads back.</summary>
        public override string ToString() => Text(Style.Exact);

        string Text(Style style)
        {
            Amount value = this;
            return Utf8.Read((buffer, size) => waymark_amount_text(value, style, buffer, size));
        }

        // Each integer type has its own, so that none passes through a float.
        public static implicit operator Amount(int value) => new Amount(value, 0);
        public static implicit operator Amount(ulong value) => new Amount((long)(value / 10), 1) + (long)(value % 10);
        public static implicit operator Amount(uint value) => new Amount(value, 0);
        public static implicit operator Amount(long value) => new Amount(value, 0);
        /// <summary>Takes the shortest decimal spelling, so 0.1 is one tenth.</summary>
        public static implicit operator Amount(double value) => waymark_amount_from_double(value);
        public static implicit operator Amount(float value) => waymark_amount_from_float(value);
        public static explicit operator Amount(decimal value) => Parse(value.ToString(CultureInfo.InvariantCulture));
        public static explicit operator double(Amount amount) => waymark_amount_to_double(amount);

        public static Amount operator +(Amount left, Amount right) => waymark_amount_add(left, right);
        public static Amount operator -(Amount left, Amount right) => waymark_amount_subtract(left, right);
        public static Amount operator *(Amount left, Amount right) => waymark_amount_multiply(left, right);
        public static Amount operator /(Amount left, Amount right) => waymark_amount_divide(left, right);
        public static Amount operator -(Amount amount) => default(Amount) - amount;

        public static bool operator ==(Amount left, Amount right) => left.CompareTo(right) == 0;
        public static bool operator !=(Amount left, Amount right) => left.CompareTo(right) != 0;
        public static bool operator <(Amount left, Amount right) => left.CompareTo(right) < 0;
        public static bool operator >(Amount left, Amount right) => left.CompareTo(right) > 0;
        public static bool operator <=(Amount left, Amount right) => left.CompareTo(right) <= 0;
        public static bool operator >=(Amount left, Amount right) => left.CompareTo(right) >= 0;

        public int CompareTo(Amount other) => waymark_amount_compare(this, other);
        public bool Equals(Amount other) => this == other;
        public override bool Equals(object obj) => obj is Amount && this == (Amount)obj;

        public override int GetHashCode()
        {
            Amount normal = Normal;
            return normal.coefficient.GetHashCode() ^ normal.exponent.GetHashCode();
        }
    }
}
