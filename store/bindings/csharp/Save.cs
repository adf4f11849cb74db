using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Waymark.NativeMethods;

namespace Waymark
{
    public struct Price
    {
        public Price(string currency, Amount amount)
        {
            Currency = currency;
            Amount = amount;
        }

        public string Currency { get; }
        public Amount Amount { get; }
    }

    /// <summary>An id that one save has looked up. See <see cref="Save.HandleOf(Kind, string)"/>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Handle
    {
        readonly uint number;
    }

    /// <summary>An open save, for one thread. Each action is atomic, and a refused one changes nothing.</summary>
    public sealed partial class Save : IDisposable
    {
        const int Unchanged = -1;
        readonly SaveHandle handle;
        /// <summary>By kind and id.</summary>
        readonly Dictionary<string, Handle>[] handles =
            Array.ConvertAll((Kind[])Enum.GetValues(typeof(Kind)), kind => new Dictionary<string, Handle>());

        Save(SaveHandle handle)
        {
            this.handle = handle;
            State = new GameState(StateHandle.Of(handle));
            Migration = Calls.Migration(handle);
            Repair = Calls.RepairReport(handle);
        }

        /// <summary>Opens or creates a save, and migrates it. With null rules it uses the save's own copy.</summary>
        public static Save Open(string folder, Rules rules, OpenOptions options = null)
        {
            var held = new PinnedTexts();
            try
            {
                using (var none = new RulesHandle())
                using (var texts = new PinnedTexts())
                {
                    NativeOpenOptions native = (options ?? new OpenOptions()).ToNative(texts, held);
                    SaveHandle save = Calls.Open(folder, rules?.Handle ?? none, native);
                    save.Migrators = held;
                    held = null;
                    return new Save(save);
                }
            }
            finally { held?.Dispose(); }
        }

        /// <summary>What <see cref="Open"/> would do to a save or an exported file. It writes nothing.</summary>
        public static MigrationReport PreviewMigration(string folder, Rules rules, OpenOptions options = null)
        {
            using (var texts = new PinnedTexts())
            {
                NativeOpenOptions native = (options ?? new OpenOptions()).ToNative(texts, texts);
                return Calls.PreviewMigration(folder, Rules.HandleOf(rules), native);
            }
        }

        internal static SaveHandle HandleOf(Save save) => save?.handle ?? throw new ArgumentNullException(nameof(save));

        /// <summary>The version of the native library.</summary>
        public static string LibraryVersion => Utf8.Read(waymark_version());

        /// <summary>Always current, until the save is disposed.</summary>
        public GameState State { get; }
        /// <summary>What opening did.</summary>
        public MigrationReport Migration { get; private set; }
        /// <summary>What opening mended, took from other files or kept. Usually it lists no problems.</summary>
        public RepairReport Repair { get; }

        /// <summary>The game's clock in milliseconds. It stamps the actions, and never runs backwards.</summary>
        /// <exception cref="WaymarkException">The time is 2^53 ms or more. The clock stays as it was.</exception>
        public long Time
        {
            get => waymark_time(handle);
            set => Calls.SetTime(handle, value).ThrowIfFailed();
        }

        /// <summary>
        /// How far to move <see cref="Time"/> for the time that the game was closed, from 0 to `longest` ms. Call it on
        /// opening. The wall clock, in ms, is the system's unless given.
        /// </summary>
        public long TimeAway(long longest, long? wallClock = null) =>
            Calls.TimeAway(handle, wallClock ?? DateTimeOffset.UtcNow.ToUnixTimeMilliseconds(), longest);

        /// <summary>An empty frame, to which the calls of every frame are added once.</summary>
        public PreparedFrame PrepareFrame() => new PreparedFrame(this);

        /// <summary>Lasts as long as this save. It throws for an id that the rules lack.</summary>
        public Handle HandleOf(Kind kind, string id) => Calls.HandleOf(handle, kind, id);

        /// <summary>An action that needs only a thing and a number, which is its amount or its count.</summary>
        public Status Perform(Verb verb, Handle subject, Amount number, string why = null) =>
            Calls.Act(handle, verb, subject, number, why);

        /// <summary>One number of a thing, as a condition sees it, where true is 1. Null if there is none.</summary>
        public Amount? Read(Measure measure, Handle subject) => waymark_read(handle, measure, subject).IfValid;

        Status Act(Verb verb, Kind kind, string id, Amount number, string why)
        {
            if (id == null || !handles[(int)kind].TryGetValue(id, out Handle subject))
            {
                ErrorCode code = waymark_handle_of(handle, kind, Utf8.Text(id), out subject);
                if (code != ErrorCode.None) return Status.Of(code);
                handles[(int)kind][id] = subject;
            }
            return Perform(verb, subject, number, why);
        }

        public Status Buy(string generator, params Price[] cost) => Buy(generator, 1, cost);

        /// <summary>The cost is that of all of them together.</summary>
        public Status Buy(string generator, long count, params Price[] cost)
        {
            using (var texts = new PinnedTexts())
            {
                return Calls.Buy(handle, generator, count, ToNative(cost, texts), cost.Length);
            }
        }

        public Status Sell(string generator, long count, params Price[] refund)
        {
            using (var texts = new PinnedTexts())
            {
                return Calls.Sell(handle, generator, count, ToNative(refund, texts), refund.Length);
            }
        }

        static NativePrice[] ToNative(Price[] prices, PinnedTexts texts)
        {
            if (prices == null) throw new ArgumentNullException(nameof(prices));
            var native = new NativePrice[prices.Length];
            for (int i = 0; i < prices.Length; ++i)
                native[i] = new NativePrice { Currency = texts.Pin(Utf8.Id(prices[i].Currency)), Amount = prices[i].Amount };
            return native;
        }

        public Status SetGenerator(string generator, long? owned = null, bool? unlocked = null, bool? available = null)
        {
            if (owned < 0) return new Status(ErrorCode.InvalidInput, "owned is negative");
            return Calls.SetGenerator(handle, generator, owned ?? Unchanged, ToNative(unlocked), ToNative(available));
        }

        static int ToNative(bool? value) => value.HasValue ? Convert.ToInt32(value.Value) : Unchanged;

        public Status SetFlag(string flag, bool on = true) => Calls.SetFlag(handle, flag, on);
        public Status SetNumber(string key, Amount number) => Calls.SetNumber(handle, key, number);
        public Status SetText(string key, string text) => Calls.SetText(handle, key, text);
        /// <summary>The JSON "null" removes the value.</summary>
        public Status SetJson(string key, string json) => Calls.SetJson(handle, key, json);
        /// <summary>The game's own bytes, of which only what has changed is recorded.</summary>
        public Status SetBytes(string key, byte[] bytes, ValueEncoding encoding = ValueEncoding.Bytes) =>
            Calls.StoreBytes(handle, key, bytes, bytes?.Length ?? 1, encoding);
        /// <summary>Replaces the part at a JSON Pointer. "/-" appends to a list.</summary>
        public Status SetPart(string key, string path, string json) => Calls.SetPart(handle, key, path, json);

        /// <summary>All of the actions or none. Goals are checked once, at the end.</summary>
        public Status Group(IEnumerable<GameAction> actions, string why = null) =>
            WithLines(actions, lines => Calls.Group(handle, lines, lines.Length, why));

        /// <summary>A group that is done once in this save. A second time, it is refused as AlreadyExists.</summary>
        public Status Redeem(string receipt, params GameAction[] actions) =>
            WithLines(actions, lines => Calls.Redeem(handle, receipt, lines, lines.Length, null));

        /// <summary>Takes the shared things of another save or export of this game, as from a profile.</summary>
        public Status TakeShared(string save) => Calls.TakeShared(handle, save);

        static Status WithLines(IEnumerable<GameAction> actions, Func<IntPtr[], Status> perform)
        {
            if (actions == null) throw new ArgumentNullException(nameof(actions));
            using (var texts = new PinnedTexts())
            {
                var lines = new List<IntPtr>();
                foreach (GameAction action in actions) lines.Add(texts.Add(action?.Json));
                return perform(lines.ToArray());
            }
        }

        public Status Group(params GameAction[] actions) => Group(actions, null);

        /// <summary>Makes the state that of a checkpoint, and erases nothing.</summary>
        public Status Rewind(string checkpoint) => Calls.Rewind(handle, checkpoint);
        public Status RewindTo(long seq) => Calls.RewindTo(handle, Math.Max(seq, 0));

        /// <summary>Any action, with any of its fields.</summary>
        public Status Perform(GameAction action) =>
            Calls.Perform(handle, (action ?? throw new ArgumentNullException(nameof(action))).Json);

        /// <summary>Why writing is failing, if it is. The writer keeps trying.</summary>
        public Status Health => Status.Of(waymark_health(handle, out ulong _));

        /// <summary>Everything up to this event is on disk.</summary>
        public long DurableSeq
        {
            get
            {
                waymark_health(handle, out ulong durable);
                return (long)durable;
            }
        }

        /// <summary>After <see cref="ErrorCode.Displaced"/>, the one-file save that play now goes to, or null.</summary>
        public string RescueFile => Calls.RescueFile(handle);

        /// <summary>Exports everything so far, also what the save's own disk has refused.</summary>
        public SaveSummary ExportTo(string file, bool overwrite = false) => Calls.SaveExport(handle, file, overwrite);
        /// <summary>The same with the present and as much of the newest history as fits in <paramref name="limit"/>
        /// bytes, where 0 is the present alone. With <paramref name="text"/>, it writes a save code.</summary>
        public SaveSummary ExportTo(string file, long? limit, bool text = false, bool overwrite = false) =>
            Calls.SaveExportSmall(handle, file, limit ?? -1, text, overwrite);
        public byte[] ExportBytes(long? limit = null) => Calls.SaveExportBytes(handle, limit ?? -1);
        /// <summary>The present as one line of text, for a player to copy.</summary>
        public string ExportCode() => Calls.SaveExportCode(handle);
        /// <summary>Removes the oldest history for good, until an export fits in so many bytes.</summary>
        public TrimReport Trim(long limit) => Calls.SaveTrim(handle, limit);

        /// <summary>Imports while the save stays open and keeps its lock. Events tell of all that differs.</summary>
        public ImportReport ImportFrom(string file, Keep keep = Keep.Undecided) => Replaced(Calls.SaveImport(handle, file, keep));
        public ImportReport ImportBytes(byte[] bytes, Keep keep = Keep.Undecided) =>
            Replaced(Calls.SaveImportBytes(handle, bytes, bytes?.Length ?? 0, keep));
        /// <summary>Takes a code as a player has pasted it.</summary>
        public ImportReport ImportCode(string code, Keep keep = Keep.Undecided) => ImportBytes(SaveFiles.BytesOf(code), keep);
        /// <summary>Makes it a new game. Restoring the report's <c>Loser</c> undoes that.</summary>
        public ImportReport StartOver() => Replaced(Calls.StartOver(handle));

        ImportReport Replaced(ImportReport report)
        {
            Migration = Calls.Migration(handle);
            return report;
        }

        /// <summary>Waits until everything so far is on disk.</summary>
        public Status Flush() => Calls.Flush(handle);
        /// <summary>Flushes and releases the folder. If the disk refuses, the save stays open.</summary>
        public Status Close() => Calls.Close(handle);

        /// <summary>Closes too. Call <see cref="Close"/> first to learn whether that worked.</summary>
        public void Dispose()
        {
            State.Handle.Dispose();
            handle.Dispose();
        }
    }
}
