using static Waymark.NativeMethods;

namespace Waymark
{
    /// <summary>Which side wins when an imported file and the save have each gone their own way.</summary>
    /// <remarks>With Restore the file wins even if it is behind.</remarks>
    public enum Keep { Undecided, Save, File, Restore }

    /// <summary>How a new save is kept. The standard is a folder, or one file in a library without RocksDB.</summary>
    public enum Store { Standard, Folder, File }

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

        /// <summary>Where old events are gone, ends the history before them instead of keeping the present.</summary>
        public static RepairReport RepairShortening(string folder) =>
            Data.Take(waymark_repair_shortening(Utf8.Text(folder), out var root), root, data => new RepairReport(data));

        /// <summary>Writes the whole save as one file, unless that has play which the save lacks.</summary>
        public static SaveSummary Export(string folder, string file) => Data.Take(
            waymark_export(Utf8.Text(folder), Utf8.Text(file), out var root), root, data => new SaveSummary(data));

        public static SaveSummary ExportOverwriting(string folder, string file) => Data.Take(
            waymark_export_overwriting(Utf8.Text(folder), Utf8.Text(file), out var root), root,
            data => new SaveSummary(data));

        /// <summary>What an import would find, for a screen that lets the player choose.</summary>
        public static SaveComparison Compare(string file, string folder) => Data.Take(
            waymark_compare(Utf8.Text(file), Utf8.Text(folder), out var root), root, data => new SaveComparison(data));

        /// <summary>A fork fails as <see cref="ErrorCode.Diverged"/> until it is decided.</summary>
        public static ImportReport Import(string file, string folder, Keep keep = Keep.Undecided) =>
            Import(file, folder, keep, Store.Standard);

        public static ImportReport Import(string file, string folder, Keep keep, Store store) => Data.Take(
            waymark_import_as(Utf8.Text(file), Utf8.Text(folder), keep, store, out var root), root,
            data => new ImportReport(data));
    }
}
