using System;
using System.Collections.Generic;
using static Waymark.NativeMethods;

namespace Waymark
{
    /// <summary>
    /// A game's rules. A missing or broken file still loads, so that a save can fall back on its own copy:
    /// see <see cref="Status"/>.
    /// </summary>
    public sealed class Rules : IDisposable
    {
        readonly RulesReport report;

        internal Rules(RulesHandle handle)
        {
            Handle = handle;
            ErrorCode code = waymark_rules_describe(handle, out IntPtr root);
            Status = Status.Of(code);
            if (Status.Ok) report = Data.Take(code, root, data => new RulesReport(data));
        }

        public static Rules Load(string file) => new Rules(Calls.RulesLoad(file));

        /// <summary>From the bytes of an engine's asset. The name is for messages.</summary>
        public static Rules Parse(byte[] bytes, string name = null)
        {
            if (bytes == null) throw new ArgumentNullException(nameof(bytes));
            return new Rules(Calls.RulesParse(bytes, bytes.Length, name));
        }

        internal RulesHandle Handle { get; }

        internal static RulesHandle HandleOf(Rules rules) =>
            rules?.Handle ?? throw new ArgumentNullException(nameof(rules));

        /// <summary>Why the rules as a whole cannot be used, if so.</summary>
        public Status Status { get; }
        public string GameId => report?.GameId ?? "";
        public string Version => report?.Version ?? "";
        /// <summary>Skipped entries and unknown keys.</summary>
        public IReadOnlyList<string> Warnings => report?.Warnings ?? new string[0];

        /// <summary>A rules file that loads back as these. It throws if an entry was skipped.</summary>
        public string ToJson() => Calls.RulesText(Handle);

        /// <summary>Saves that were opened with these rules stay usable.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
