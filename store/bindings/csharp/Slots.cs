using System.Collections.Generic;

namespace Waymark
{
    /// <summary>The saves in one folder, by name.</summary>
    public sealed class Slots
    {
        /// <summary>The folder need not exist yet.</summary>
        public Slots(string folder) { Folder = folder; }

        /// <summary>Those in the platform's usual data folder.</summary>
        public static Slots OfGame(string gameId) => new Slots(Calls.SlotsFolder(gameId));

        public string Folder { get; }

        /// <summary>Where a slot is or would be, for <see cref="Save.Open"/> and <see cref="SaveFiles"/>.</summary>
        public string PathOf(string name) => Calls.SlotPath(Folder, name);

        /// <summary>The last played first.</summary>
        public IReadOnlyList<SlotInfo> List() => Calls.SlotsList(Folder);

        /// <summary>Starts a new game. Neither this nor a copy replaces a save.</summary>
        public Status Create(string name, Rules rules, Store store = Store.Standard) =>
            Calls.SlotCreate(Folder, name, Rules.HandleOf(rules), store);
        public Status Copy(string from, string to) => Calls.SlotCopy(Folder, from, to);
        /// <summary>Deletes a save for good.</summary>
        public Status Remove(string name) => Calls.SlotRemove(Folder, name);
    }
}
