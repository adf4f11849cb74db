namespace Waymark
{
    /// <summary>Whole saves, as they are on disk. Repair and import need the save to be closed.</summary>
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

        /// <summary>What an import would find, for a screen that lets the player choose.</summary>
        public static SaveComparison Compare(string file, string folder) => Calls.Compare(file, folder);

        /// <summary>A fork fails as <see cref="ErrorCode.Diverged"/> until it is decided. With
        /// <paramref name="rules"/>, a file that they could not open is refused.</summary>
        public static ImportReport Import(string file, string folder, Keep keep = Keep.Undecided,
                                          Store store = Store.Standard, Rules rules = null)
        {
            using (var none = new RulesHandle())
                return Calls.Import(file, folder, rules == null ? none : Rules.HandleOf(rules), keep, store);
        }
    }
}
