using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Waymark
{
    /// <summary>One event of a history. Texts that its type does not use are empty.</summary>
    public sealed class PastEvent
    {
        internal PastEvent(NativeEvent past)
        {
            Seq = (long)past.Seq;
            Time = past.Time;
            Type = Utf8.Read(past.Type);
            Id = Utf8.Read(past.Id);
            Related = Utf8.Read(past.Related);
            Json = Utf8.Read(past.Json);
            Why = Utf8.Read(past.Why);
            Amount = past.Amount;
        }

        public long Seq { get; }
        public long Time { get; }
        /// <summary>As the log shows it: "earned", "spent", "bought" and so on.</summary>
        public string Type { get; }
        public string Id { get; }
        /// <summary>The generator that was paid for, the goal behind an unlock, or where an item lay.</summary>
        public string Related { get; }
        /// <summary>The value of a "value_set".</summary>
        public string Json { get; }
        public string Why { get; }
        public Amount Amount { get; }
    }

    /// <summary>Carries a visitor through a native scan, which no exception may cross.</summary>
    internal sealed class EventScan
    {
        static readonly NativeVisitor Callback = Visit;
        Func<PastEvent, bool> visitor;
        ExceptionDispatchInfo thrown;

        public static void Run(Func<PastEvent, bool> visit, Func<NativeVisitor, IntPtr, ErrorCode> read)
        {
            var scan = new EventScan { visitor = visit ?? throw new ArgumentNullException(nameof(visit)) };
            using (var held = new PinnedTexts()) Status.Check(read(Callback, held.Refer(scan)));
            scan.thrown?.Throw();
        }

        [MonoPInvokeCallback(typeof(NativeVisitor))]
        static int Visit(ref NativeEvent past, IntPtr user)
        {
            var scan = (EventScan)GCHandle.FromIntPtr(user).Target;
            try { return scan.visitor(new PastEvent(past)) ? 1 : 0; }
            catch (Exception failure)
            {
                scan.thrown = ExceptionDispatchInfo.Capture(failure);
                return 0;
            }
        }
    }
}
