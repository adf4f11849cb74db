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
        internal Rules(ErrorCode loaded, RulesHandle handle)
        {
            Status.Check(loaded);
            Handle = handle;
            ErrorCode code = waymark_rules_describe(handle, out IntPtr root);
            Status = Status.Of(code);
            if (Status.Ok) Data.Take(code, root, Fill);
        }

        Rules Fill(Data report)
        {
            GameId = report["game_id"].Text;
            Version = report["version"].Text;
            Warnings = report["warnings"].Texts;
            return this;
        }

        public static Rules Load(string file) => new Rules(waymark_rules_load(Utf8.Text(file), out var rules), rules);

        /// <summary>From the bytes of an engine's asset. The name is for messages.</summary>
        public static Rules Parse(byte[] bytes, string name = null)
        {
            if (bytes == null) throw new ArgumentNullException(nameof(bytes));
            return new Rules(waymark_rules_parse(bytes, (UIntPtr)bytes.Length, Utf8.Text(name), out var rules), rules);
        }

        internal RulesHandle Handle { get; }

        internal static RulesHandle HandleOf(Rules rules) =>
            rules?.Handle ?? throw new ArgumentNullException(nameof(rules));

        /// <summary>Why the rules as a whole cannot be used, if so.</summary>
        public Status Status { get; }
        public string GameId { get; private set; } = "";
        public string Version { get; private set; } = "";
        /// <summary>Skipped entries and unknown keys.</summary>
        public IReadOnlyList<string> Warnings { get; private set; } = new string[0];

        /// <summary>A rules file that loads back as these. It throws if an entry was skipped.</summary>
        public string ToJson() => Data.Take(waymark_rules_text(Handle, out var root), root, text => text.Text);

        /// <summary>Saves that were opened with these rules stay usable.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
