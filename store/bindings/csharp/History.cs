using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Waymark.NativeMethods;

namespace Waymark
{
    /// <summary>Which events to visit. A member that is left alone lets everything through.</summary>
    public sealed class EventFilter
    {
        public IList<string> Types { get; } = new List<string>();
        /// <summary>Each "gold" or "currency:gold". A thing is followed through its renames.</summary>
        public IList<string> Ids { get; } = new List<string>();
        /// <summary>Part of the reason.</summary>
        public string Why { get; set; }
        public long From { get; set; }
        /// <summary>Zero stands for the end.</summary>
        public long To { get; set; }

        internal NativeEventFilter ToNative(PinnedTexts texts) => new NativeEventFilter
        {
            Size = (uint)Marshal.SizeOf<NativeEventFilter>(),
            From = checked((ulong)From),
            To = checked((ulong)To),
            Types = texts.AddList(Types),
            Ids = texts.AddList(Ids),
            Why = texts.Add(Why),
        };
    }

    /// <summary>
    /// The past of a save or an exported file, as it was on disk when opened. It takes no lock, so flush an open save
    /// first. An event inside an action means the end of that action.
    /// </summary>
    public sealed class History : IDisposable
    {
        readonly HistoryHandle handle;

        History(HistoryHandle handle) { this.handle = handle; }

        public static History Open(string folder) => new History(Calls.HistoryOpen(folder));

        public long LastSeq => (long)waymark_history_last_seq(handle);
        /// <summary>The last event at or before a game time; 0 if there is none.</summary>
        public long SeqAt(long time) => Calls.HistorySeqAt(handle, time);
        public GameState StateAt(long seq) => new GameState(Calls.HistoryStateAt(handle, seq));

        /// <summary>Streams events, with the ids of their time, until the visitor returns false.</summary>
        public void ForEachEvent(EventFilter filter, Func<PastEvent, bool> visit)
        {
            using (var texts = new PinnedTexts())
            {
                NativeEventFilter native = (filter ?? new EventFilter()).ToNative(texts);
                EventScan.Run(visit, (callback, user) => waymark_history_events(handle, ref native, callback, user));
            }
        }

        /// <summary>How "vault" or "generator:vault" came to be as it is.</summary>
        public Explanation Why(string id) => Calls.HistoryWhy(handle, id);
        public Explanation Diff(long from, long to) => Calls.HistoryDiff(handle, from, to);

        /// <summary>
        /// The end of the first action that made a condition hold, or stop holding; null if none did. It is written as
        /// in a rules file.
        /// </summary>
        public long? Bisect(string condition, bool stopped = false, long after = 0) =>
            UnlessZero(Calls.HistoryBisect(handle, condition, stopped, after));

        /// <summary>Makes a new save that ends at an event. The folder must be missing or empty.</summary>
        public Status Fork(long seq, string folder, Store store = Store.Standard) =>
            Calls.HistoryFork(handle, seq, folder, store);

        /// <summary>A web page that replays the save. 0 stands for the first event, or the last.</summary>
        public ReplayPage Replay(long from = 0, long to = 0) => Calls.HistoryReplay(handle, from, to);

        internal static long? UnlessZero(long seq) => seq == 0 ? default(long?) : seq;

        public void Dispose() => handle.Dispose();
    }
}
