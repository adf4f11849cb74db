using System.Text;

namespace Waymark
{
    /// <summary>Whole saves, as they are on disk. Repairing, importing and trimming need the save to be closed.</summary>
    public static class SaveFiles
    {
        public static SaveSummary Summarize(string folder) => Calls.Summarize(folder);

        /// <summary>Damage is in the report. An exception means that the check could not be made.</summary>
        public static VerifyReport Verify(string folder) => Calls.Verify(folder);

        /// <summary>Where old events are gone, it keeps the present, or else shortens the history to before them.</summary>
        public static RepairReport Repair(string folder, bool shorten = false) => Calls.Repair(folder, shorten);

        /// <summary>Writes the whole save as one file. One with play that the save lacks is replaced only if asked.</summary>
        public static SaveSummary Export(string folder, string file, bool overwrite = false) =>
            Calls.Export(folder, file, overwrite);

        /// <summary>The same with the present and as much of the newest history as fits in <paramref name="limit"/>
        /// bytes, where 0 is the present alone. With <paramref name="text"/>, it writes a save code.</summary>
        public static SaveSummary Export(string folder, string file, long? limit, bool text = false, bool overwrite = false) =>
            Calls.ExportSmall(folder, file, limit ?? -1, text, overwrite);
        public static byte[] ExportBytes(string folder, long? limit = null) => Calls.ExportBytes(folder, limit ?? -1);
        /// <summary>The present as one line of text, for a player to copy.</summary>
        public static string ExportCode(string folder) => Calls.ExportCode(folder);
        /// <summary>Removes the oldest history for good, until an export fits in so many bytes.</summary>
        public static TrimReport Trim(string folder, long limit) => Calls.Trim(folder, limit);

        /// <summary>What an import would find, for a screen that lets the player choose.</summary>
        public static SaveComparison Compare(string file, string folder) => Calls.Compare(file, folder);
        public static SaveComparison CompareBytes(byte[] bytes, string folder) =>
            Calls.CompareBytes(bytes, bytes?.Length ?? 0, folder);
        public static SaveComparison CompareCode(string code, string folder) => CompareBytes(BytesOf(code), folder);

        /// <summary>A fork fails as <see cref="ErrorCode.Diverged"/> until it is decided. With
        /// <paramref name="rules"/>, a file that they could not open is refused.</summary>
        public static ImportReport Import(string file, string folder, Keep keep = Keep.Undecided,
                                          Store store = Store.Standard, Rules rules = null)
        {
            using (var none = new RulesHandle())
                return Calls.Import(file, folder, rules == null ? none : Rules.HandleOf(rules), keep, store);
        }

        public static ImportReport ImportBytes(byte[] bytes, string folder, Keep keep = Keep.Undecided,
                                               Store store = Store.Standard, Rules rules = null)
        {
            using (var none = new RulesHandle())
                return Calls.ImportBytes(bytes, bytes?.Length ?? 0, folder, rules == null ? none : Rules.HandleOf(rules), keep, store);
        }

        /// <summary>A code leaves the rules out, and so needs them.</summary>
        public static ImportReport ImportCode(string code, string folder, Rules rules, Keep keep = Keep.Undecided,
                                              Store store = Store.Standard) =>
            ImportBytes(BytesOf(code), folder, keep, store, rules);

        internal static byte[] BytesOf(string code) => Encoding.UTF8.GetBytes(code ?? "");
    }
}
