using System;
using System.Runtime.InteropServices;
using static Waymark.NativeMethods;

namespace Waymark
{
    /// <summary>An action, the opening of the save, or a time before it was opened.</summary>
    public enum Origin { Play, Opening, Earlier }

    public struct CurrencyChange
    {
        public string Id { get; internal set; }
        public Currency Now { get; internal set; }
        public Amount BalanceBefore { get; internal set; }
        public Origin Origin { get; internal set; }
    }

    public struct GeneratorChange
    {
        public string Id { get; internal set; }
        public Generator Now { get; internal set; }
        public Origin Origin { get; internal set; }
    }

    public struct StatChange
    {
        public string Id { get; internal set; }
        public Amount? Now { get; internal set; }
        public Amount? Before { get; internal set; }
        public Origin Origin { get; internal set; }
    }

    /// <summary>Of a flag, a piece of knowledge, a goal or a chapter.</summary>
    public struct ToggleChange
    {
        public string Id { get; internal set; }
        /// <summary>Set, known or completed.</summary>
        public bool On { get; internal set; }
        public Origin Origin { get; internal set; }
    }

    public sealed partial class Save
    {
        static readonly int NoticeSize = Marshal.SizeOf<NativeNotice>();
        readonly NativeNotice[] lastNotice = new NativeNotice[1];

        /// <summary>Raised once for all the changes to a currency since the last poll.</summary>
        public event Action<CurrencyChange> CurrencyChanged;
        /// <summary>Likewise for a stat.</summary>
        public event Action<StatChange> StatChanged;
        public event Action<GeneratorChange> GeneratorChanged;
        public event Action<ToggleChange> FlagChanged;
        public event Action<ToggleChange> KnowledgeChanged;
        public event Action<ToggleChange> GoalChanged;
        public event Action<ToggleChange> ChapterChanged;
        public event Action<string> Warned;
        /// <summary>Writing has started to fail, or works again.</summary>
        public event Action<Status> HealthChanged;
        /// <summary>There was no poll for so long that older changes were dropped: read the state again.</summary>
        public event Action Overflowed;

        /// <summary>
        /// Raises the events for all that has happened, on this thread. A handler may act on the save or dispose it.
        /// If one throws, the remaining changes wait for the next poll.
        /// </summary>
        public void Poll()
        {
            do
            {
                IntPtr next = waymark_poll(handle);
                if (next == IntPtr.Zero) return;
                Raise(Copy(next));
            } while (!handle.IsClosed);
        }

        /// <summary>On .NET, Marshal.PtrToStructure would make garbage every frame.</summary>
        NativeNotice Copy(IntPtr notice)
        {
            GCHandle pin = GCHandle.Alloc(lastNotice, GCHandleType.Pinned);
            IntPtr copy = pin.AddrOfPinnedObject();
            for (int i = 0; i < NoticeSize; i += sizeof(int)) Marshal.WriteInt32(copy, i, Marshal.ReadInt32(notice, i));
            pin.Free();
            return lastNotice[0];
        }

        void Raise(NativeNotice notice)
        {
            switch (notice.Topic)
            {
                case Topic.Currency: CurrencyChanged?.Invoke(ToCurrencyChange(notice)); break;
                case Topic.Generator: GeneratorChanged?.Invoke(ToGeneratorChange(notice)); break;
                case Topic.Stat: StatChanged?.Invoke(ToStatChange(notice)); break;
                case Topic.Flag: FlagChanged?.Invoke(ToToggleChange(notice)); break;
                case Topic.Knowledge: KnowledgeChanged?.Invoke(ToToggleChange(notice)); break;
                case Topic.Goal: GoalChanged?.Invoke(ToToggleChange(notice)); break;
                case Topic.Chapter: ChapterChanged?.Invoke(ToToggleChange(notice)); break;
                case Topic.Warning: Warned?.Invoke(Utf8.Read(notice.Message)); break;
                case Topic.Health: HealthChanged?.Invoke(new Status(notice.Code, Utf8.Read(notice.Message))); break;
                case Topic.Overflow: Overflowed?.Invoke(); break;
            }
        }

        static CurrencyChange ToCurrencyChange(NativeNotice notice) => new CurrencyChange
        {
            Id = Utf8.Read(notice.Id),
            Now = notice.Currency,
            BalanceBefore = notice.BalanceBefore,
            Origin = notice.Origin,
        };

        static StatChange ToStatChange(NativeNotice notice) => new StatChange
        {
            Id = Utf8.Read(notice.Id),
            Now = notice.Stat.IfValid,
            Before = notice.StatBefore.IfValid,
            Origin = notice.Origin,
        };

        static GeneratorChange ToGeneratorChange(NativeNotice notice) =>
            new GeneratorChange { Id = Utf8.Read(notice.Id), Now = notice.Generator, Origin = notice.Origin };

        static ToggleChange ToToggleChange(NativeNotice notice) =>
            new ToggleChange { Id = Utf8.Read(notice.Id), On = notice.On != 0, Origin = notice.Origin };
    }
}
