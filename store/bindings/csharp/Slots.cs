using System.Collections.Generic;
using static Waymark.NativeMethods;

namespace Waymark
{
    /// <summary>The saves in one folder, by name.</summary>
    public sealed class Slots
    {
        /// <summary>The folder need not exist yet.</summary>
        public Slots(string folder) { Folder = folder; }

        /// <summary>Those in the platform's usual data folder.</summary>
        public static Slots OfGame(string gameId) =>
            Data.Take(waymark_slots_folder(Utf8.Text(gameId), out var root), root, folder => new Slots(folder.Text));

        public string Folder { get; }

        /// <summary>Where a slot is or would be, for <see cref="Save.Open"/> and <see cref="SaveFiles"/>.</summary>
        public string PathOf(string name) =>
            Data.Take(waymark_slot_path(Utf8.Text(Folder), Utf8.Text(name), out var root), root, path => path.Text);

        /// <summary>The last played first.</summary>
        public IReadOnlyList<SlotInfo> List() => Data.Take(
            waymark_slots_list(Utf8.Text(Folder), out var root), root, all => all.List(one => new SlotInfo(one)));

        /// <summary>Starts a new game. Neither this nor a copy replaces a save.</summary>
        public Status Create(string name, Rules rules) => Create(name, rules, Store.Standard);
        public Status Create(string name, Rules rules, Store store) =>
            Status.Of(waymark_slot_create_as(Utf8.Text(Folder), Utf8.Text(name), Rules.HandleOf(rules), store));
        public Status Copy(string from, string to) =>
            Status.Of(waymark_slot_copy(Utf8.Text(Folder), Utf8.Text(from), Utf8.Text(to)));
        /// <summary>Deletes a save for good.</summary>
        public Status Remove(string name) => Status.Of(waymark_slot_remove(Utf8.Text(Folder), Utf8.Text(name)));
    }
}
