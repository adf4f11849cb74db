using static Waymark.NativeMethods;

namespace Waymark
{
    /// <summary>Which side wins when an imported file and the save have each gone their own way.</summary>
    public enum Keep { Undecided, Save, File }

    /// <summary>Whole saves, as they are on disk. Repair and import need the save to be closed.</summary>
    public static class SaveFiles
    {
        public static SaveSummary Summarize(string folder) =>
            Data.Take(waymark_summarize(Utf8.Text(folder), out var root), root, data => new SaveSummary(data));

        /// <summary>Damage is in the report. An exception means that the check could not be made.</summary>
        public static VerifyReport Verify(string folder) =>
            Data.Take(waymark_verify(Utf8.Text(folder), out var root), root, data => new VerifyReport(data));

        public static RepairReport Repair(string folder) =>
            Data.Take(waymark_repair(Utf8.Text(folder), out var root), root, data => new RepairReport(data));

        /// <summary>Writes the whole save as one file.</summary>
        public static SaveSummary Export(string folder, string file) => Data.Take(
            waymark_export(Utf8.Text(folder), Utf8.Text(file), out var root), root, data => new SaveSummary(data));

        /// <summary>What an import would find, for a screen that lets the player choose.</summary>
        public static SaveComparison Compare(string file, string folder) => Data.Take(
            waymark_compare(Utf8.Text(file), Utf8.Text(folder), out var root), root, data => new SaveComparison(data));

        /// <summary>A fork fails as <see cref="ErrorCode.Diverged"/> until it is decided.</summary>
        public static ImportReport Import(string file, string folder, Keep keep = Keep.Undecided) => Data.Take(
            waymark_import(Utf8.Text(file), Utf8.Text(folder), keep, out var root), root,
            data => new ImportReport(data));
    }
}
