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

    /// <summary>An answer of the debugger.</summary>
    public sealed class Explanation
    {
        internal Explanation(Data data)
        {
            Lines = data["description"].Texts;
            Json = data.Json();
        }

        /// <summary>In English, as the command of the same name prints it.</summary>
        public IReadOnlyList<string> Lines { get; }
        public string Json { get; }
    }

    /// <summary>
    /// The past of a save or an exported file, as it was on disk when opened. It takes no lock, so flush an open save
    /// first. An event inside an action means the end of that action.
    /// </summary>
    public sealed class History : IDisposable
    {
        readonly HistoryHandle handle;

        History(HistoryHandle handle) { this.handle = handle; }

        public static History Open(string folder)
        {
            Status.Check(waymark_history_open(Utf8.Text(folder), out HistoryHandle history));
            return new History(history);
        }

        public long LastSeq => (long)waymark_history_last_seq(handle);

        /// <summary>The last event at or before a game time; 0 if there is none.</summary>
        public long SeqAt(long time)
        {
            Status.Check(waymark_history_seq_at(handle, time, out ulong seq));
            return (long)seq;
        }

        public GameState StateAt(long seq)
        {
            Status.Check(waymark_history_state_at(handle, checked((ulong)seq), out StateHandle state));
            return new GameState(state);
        }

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
        public Explanation Why(string id) =>
            Data.Take(waymark_history_why(handle, Utf8.Text(id), out var root), root, data => new Explanation(data));

        public Explanation Diff(long from, long to) => Data.Take(
            waymark_history_diff(handle, checked((ulong)from), checked((ulong)to), out var root), root,
            data => new Explanation(data));

        /// <summary>
        /// The end of the first action that made a condition hold, or stop holding; null if none did. It is written as
        /// in a rules file.
        /// </summary>
        public long? Bisect(string condition, bool stopped = false, long after = 0)
        {
            Status.Check(waymark_history_bisect(
                handle, Utf8.Text(condition), stopped ? 1 : 0, checked((ulong)after), out ulong seq));
            return seq == 0 ? default(long?) : (long)seq;
        }

        /// <summary>Makes a new save that ends at an event. The folder must be missing or empty.</summary>
        public Status Fork(long seq, string folder, Store store = Store.Standard) =>
            Status.Of(waymark_history_fork(handle, checked((ulong)seq), Utf8.Text(folder), store));

        public void Dispose() => handle.Dispose();
    }
}
