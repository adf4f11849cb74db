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

        /// <summary>Where the player's profile is or would be. It is no slot, and is not listed.</summary>
        public string ProfilePath => Calls.ProfilePath(Folder);

        /// <summary>As <see cref="Save.Open"/>, with that profile unless the options name another.</summary>
        public Save Open(string name, Rules rules, OpenOptions options = null) =>
            Save.Open(PathOf(name), rules, (options ?? new OpenOptions()).OrProfile(ProfilePath));

        /// <summary>For the game's settings, and to show what the player has achieved. It may stay open.</summary>
        public Save OpenProfile(Rules rules) => Save.Open(ProfilePath, rules, new OpenOptions { IsProfile = true });

        /// <summary>The last played first.</summary>
        public IReadOnlyList<SlotInfo> List() => Calls.SlotsList(Folder);

        /// <summary>Starts a new game. Neither this nor a copy replaces a save.</summary>
        public Status Create(string name, Rules rules, Store store = Store.Standard) =>
            Calls.SlotCreate(Folder, name, Rules.HandleOf(rules), store);
        public Status Copy(string from, string to) => Calls.SlotCopy(Folder, from, to);
        public Status Rename(string from, string to) => Calls.SlotRename(Folder, from, to);

        /// <summary>Moves a slot to the bin.</summary>
        public Status Remove(string name) => Calls.SlotRemove(Folder, name);
        /// <summary>Leaves nothing that could bring it back. It also takes the id of a slot in the bin.</summary>
        public Status RemoveForever(string name) => Calls.SlotRemoveForever(Folder, name);
        /// <summary>What is in the bin, the last deleted first.</summary>
        public IReadOnlyList<DeletedSlot> Deleted() => Calls.SlotsDeleted(Folder);
        /// <summary>Takes a slot out of the bin: by its id, or the last deleted of a name.</summary>
        public Status Restore(string idOrName, string newName = null) => Calls.SlotRestore(Folder, idOrName, newName);
        public Status EmptyBin() => Calls.SlotsEmptyBin(Folder);

        /// <summary>Keeps an image of up to 1 MiB beside a slot, which may be open. Null removes it.</summary>
        public Status SetPicture(string name, byte[] image) => Calls.SlotSetPicture(Folder, name, image, image?.Length ?? 0);
    }
}
