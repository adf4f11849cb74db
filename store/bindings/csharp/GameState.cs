using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Waymark.NativeMethods;

namespace Waymark
{
    [StructLayout(LayoutKind.Sequential)]
    public struct Currency
    {
        public readonly Amount Balance;
        public readonly Amount Earned;
        public readonly Amount Spent;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Generator
    {
        public readonly long Owned;
        public readonly long PurchasedCount;
        readonly int unlocked;
        readonly int available;

        public bool Unlocked => unlocked != 0;
        public bool Available => available != 0;
    }

    /// <summary>What a player has. An id that the save has never had gives zero, false or null.</summary>
    public sealed class GameState : IDisposable
    {
        internal GameState(StateHandle handle) { Handle = handle; }

        internal StateHandle Handle { get; }

        internal static StateHandle HandleOf(GameState state) =>
            state?.Handle ?? throw new ArgumentNullException(nameof(state));

        /// <summary>Keeps this moment, which may go to another thread.</summary>
        public GameState Copy() => new GameState(Calls.StateCopy(Handle));

        /// <summary>Frees a copy. A save's own state goes with the save.</summary>
        public void Dispose()
        {
            if (Handle.IsCopy) Handle.Dispose();
        }

        public long Seq => (long)waymark_state_seq(Handle);
        /// <summary>Of its last event.</summary>
        public long Time => waymark_state_time(Handle);

        public Currency Currency(string id) => waymark_state_currency(Handle, Utf8.Id(id));
        public Amount Balance(string currency) => Currency(currency).Balance;
        public Generator Generator(string id) => waymark_state_generator(Handle, Utf8.Id(id));
        public bool Flag(string id) => Ask(Fact.FlagSet, id) != 0;
        public bool Knows(string id) => Ask(Fact.Known, id) != 0;
        public bool Completed(string goal) => Ask(Fact.Completed, goal) != 0;

        /// <summary>What a currency or a stat changes by in a second.</summary>
        public Amount Rate(string id, Kind kind = Kind.Currency) => waymark_state_rate(Handle, kind, Utf8.Id(id));
        /// <summary>What a currency's `max` comes to, if it has one.</summary>
        public Amount? Cap(string currency) => waymark_state_cap(Handle, Utf8.Id(currency)).IfValid;
        /// <summary>In how many ms the balance is at least `amount` at the present rates; null if never.</summary>
        public long? TimeUntil(string currency, Amount amount) =>
            UnlessNever(waymark_state_time_until(Handle, Utf8.Id(currency), amount));
        /// <summary>The same for the first goal that moving the clock will complete.</summary>
        public long? TimeUntilNextGoal() => UnlessNever(waymark_state_time_until_next_goal(Handle));
        static long? UnlessNever(long time) => time < 0 ? (long?)null : time;

        /// <summary>The game's own value, if it is a number.</summary>
        public Amount? Number(string key) => waymark_state_number(Handle, Utf8.Id(key)).IfValid;

        /// <summary>Null before the first note, except that a sum starts at 0. A family's id gives its sum.</summary>
        public Amount? Stat(string id) => waymark_state_stat(Handle, Utf8.Id(id)).IfValid;

        /// <summary>Whether an action with this receipt has been done.</summary>
        public bool Redeemed(string receipt) => waymark_state_redeemed(Handle, Utf8.Text(receipt)) != 0;

        /// <summary>The event that each checkpoint names.</summary>
        public IReadOnlyDictionary<string, long> Checkpoints() => Calls.StateCheckpoints(Handle);

        /// <summary>The data of an entry in a section of the rules, such as "goal", as JSON.</summary>
        public string DataOf(string section, string id)
        {
            ErrorCode code = waymark_state_data(Handle, Utf8.Id(section), Utf8.Id(id), out IntPtr root);
            return code == ErrorCode.NotFound ? null : Data.Take(code, root, data => data.Json());
        }

        /// <summary>The game's own value, if it is a string.</summary>
        public string Text(string key)
        {
            ErrorCode code = waymark_state_value(Handle, Utf8.Id(key), out IntPtr root);
            return code == ErrorCode.NotFound ? null : Data.Take(code, root, value => value.Json()[0] == '"' ? value.Text : null);
        }

        public string Json(string key)
        {
            ErrorCode code = waymark_state_value_json(Handle, Utf8.Id(key), out IntPtr root);
            return code == ErrorCode.NotFound ? null : Data.Take(code, root, json => json.Text);
        }

        /// <summary>What <see cref="Save.SetBytes"/> stored, or null.</summary>
        public byte[] Bytes(string key)
        {
            if (waymark_state_encoding(Handle, Utf8.Id(key)) == ValueEncoding.None) return null;
            int size = checked((int)waymark_state_bytes(Handle, Utf8.Id(key), null, UIntPtr.Zero).ToUInt64());
            var bytes = new byte[size + 1];
            waymark_state_bytes(Handle, Utf8.Id(key), bytes, (UIntPtr)bytes.Length);
            Array.Resize(ref bytes, size);
            return bytes;
        }

        public GoalProgress Progress(string goal) => Calls.StateProgress(Handle, goal);
        /// <summary>What a reset or a recipe requires, a place to be entered, or an item to be installed.</summary>
        public GoalProgress Progress(Kind kind, string id) => Calls.StateProgressOf(Handle, kind, id);
        /// <summary>The goals that unlock a generator, flag or knowledge, to show while it is locked.</summary>
        public IReadOnlyList<GoalProgress> UnlockedBy(Kind kind, string id) => Calls.StateUnlockedBy(Handle, kind, id);
        public IReadOnlyList<Chapter> Chapters() => Calls.StateChapters(Handle);

        /// <summary>Every id of a kind, in file order.</summary>
        public IReadOnlyList<string> Ids(Kind kind) =>
            Data.Take(waymark_state_names(Handle, kind, out var root), root, all => all.List(one => one.Key));

        /// <summary>The entry's name, or else its id.</summary>
        public string Name(Kind kind, string id) => Calls.StateNames(Handle, kind).TryGetValue(id, out var name) ? name : id;

        /// <summary>Null in a game without a world.</summary>
        public string Place => Calls.StatePlace(Handle);
        public bool Visited(string place) => Ask(Fact.Visited, place) != 0;
        public long Carried(string item) => Ask(Fact.Carried, item);
        public bool Installed(string item) => Ask(Fact.Installed, item) != 0;
        public bool Used(string recipe) => Ask(Fact.Used, recipe) != 0;
        public bool Working(string recipe) => Ask(Fact.Working, recipe) != 0;
        public IReadOnlyDictionary<string, long> Lying(string place) => Calls.StateLying(Handle, place);

        /// <summary>Equal for equal states, on every machine and in every release.</summary>
        public string Digest() => Calls.StateDigest(Handle);
        public string ToJson() => Calls.StateDescribeJson(Handle);

        long Ask(Fact fact, string id) => waymark_state_fact(Handle, fact, Utf8.Id(id));
    }
}
