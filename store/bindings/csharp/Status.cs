using System;
using System.Collections.Generic;
using static Waymark.NativeMethods;

namespace Waymark
{
    /// <summary>Success, or why not. Actions return it, because being refused is a part of play.</summary>
    public struct Status
    {
        static readonly IReadOnlyDictionary<string, Amount> Nothing = new Dictionary<string, Amount>();
        readonly string message;
        readonly IReadOnlyDictionary<string, Amount> missing;
        readonly IReadOnlyList<Requirement> unmet;

        internal Status(ErrorCode code, string message, IReadOnlyDictionary<string, Amount> missing = null,
                        IReadOnlyList<Requirement> unmet = null)
        {
            Code = code;
            this.message = message;
            this.missing = missing;
            this.unmet = unmet;
        }

        public bool Ok => Code == ErrorCode.None;
        public ErrorCode Code { get; }
        public string Message => message ?? "";
        /// <summary>How much more of each currency or item it would have taken.</summary>
        public IReadOnlyDictionary<string, Amount> Missing => missing ?? Nothing;
        /// <summary>If it is locked: the requirements that do not hold.</summary>
        public IReadOnlyList<Requirement> Unmet => unmet ?? Array.Empty<Requirement>();

        public void ThrowIfFailed()
        {
            if (!Ok) throw new WaymarkException(Code, Message);
        }

        public override string ToString() => Ok ? "ok" : Message;

        internal static Status Of(ErrorCode code)
        {
            if (code == ErrorCode.None) return default(Status);
            var missing = new Data(waymark_error_missing()).Map(shortfall => shortfall.Amount);
            var unmet = new Data(waymark_error_unmet()).List(each => new Requirement(each));
            return new Status(code, Utf8.Read(waymark_error_message()), missing, unmet);
        }

        internal static void Check(ErrorCode code) => Of(code).ThrowIfFailed();

        internal static T Check<T>(ErrorCode code, T result)
        {
            Check(code);
            return result;
        }
    }

    /// <summary>Thrown by whatever returns no <see cref="Status"/>.</summary>
    public sealed class WaymarkException : Exception
    {
        internal WaymarkException(ErrorCode code, string message) : base(message) { Code = code; }

        public ErrorCode Code { get; }
    }
}
