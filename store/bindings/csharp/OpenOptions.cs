using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Waymark
{
    public sealed class OpenOptions
    {
        /// <summary>Whether to start a new game where there is no save. A damaged save is never replaced.</summary>
        public bool Create { get; set; } = true;
        public bool AllowDowngrade { get; set; }
        /// <summary>After a migration, search for a way to win, and report if there is none.</summary>
        public bool CheckWinnable { get; set; }
        /// <summary>The first poll also tells of each currency, and of all that is already unlocked.</summary>
        public bool HearEverything { get; set; }
        /// <summary>Where there is no save yet and this JSON file exists, the new save starts from it.</summary>
        public string OldSave { get; set; }
        public string OldSaveMap { get; set; }
        /// <summary>The JSON itself, from a game that has read or decoded it. OldSave then only names it.</summary>
        public string OldSaveText { get; set; }
        /// <summary>The map itself, from a game whose files are packed. OldSaveMap then only names it.</summary>
        public string OldSaveMapText { get; set; }
        /// <summary>Open a damaged save even if play is lost by mending it.</summary>
        public bool Repair { get; set; }
        /// <summary>A new save is one file.</summary>
        public bool OneFile { get; set; }
        /// <summary>How long the calls of every frame alone may wait for a sync.</summary>
        public TimeSpan IncomeSyncInterval { get; set; } = TimeSpan.FromSeconds(10);
        /// <summary>Whenever an export would have more bytes than this, the oldest history is trimmed for good.</summary>
        public long? HistoryLimit { get; set; }
        /// <summary>Run in this order, after the rules are adopted.</summary>
        public IList<Migrator> Migrators { get; } = new List<Migrator>();
        /// <summary>The player's profile, with which the save shares what the rules say. See <see cref="Slots.Open"/>.</summary>
        public string Profile { get; set; }
        /// <summary>The save is the profile. It and the slots that use it then belong to one thread.</summary>
        public bool IsProfile { get; set; }

        internal OpenOptions OrProfile(string profile)
        {
            var copy = (OpenOptions)MemberwiseClone();
            copy.Profile = Profile ?? profile;
            return copy;
        }

        internal NativeOpenOptions ToNative(PinnedTexts texts, PinnedTexts held) => new NativeOpenOptions
        {
            Size = (uint)Marshal.SizeOf<NativeOpenOptions>(),
            Flags = (uint)((Create ? 0 : OpenFlags.Existing) | (AllowDowngrade ? OpenFlags.AllowDowngrade : 0) |
                           (CheckWinnable ? OpenFlags.CheckWinnable : 0) | (Repair ? OpenFlags.Repair : 0) |
                           (HearEverything ? OpenFlags.HearEverything : 0) | (OneFile ? OpenFlags.OneFile : 0) |
                           (IsProfile ? OpenFlags.AsProfile : 0)),
            Profile = texts.Add(Profile),
            OldSave = texts.Add(OldSave),
            OldSaveMap = texts.Add(OldSaveMap),
            OldSaveText = texts.Add(OldSaveText),
            OldSaveMapText = texts.Add(OldSaveMapText),
            IncomeSyncMs = IncomeSyncInterval.Ticks == 0 ? 1 : (long)Math.Ceiling(IncomeSyncInterval.TotalMilliseconds),
            HistoryLimit = HistoryLimit == 0 ? 1 : HistoryLimit ?? 0,
            Migrators = Migrator.ToNative(Migrators, held),
            MigratorCount = (UIntPtr)Migrators.Count,
        };
    }
}
