using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Waymark.NativeMethods;

namespace Waymark
{
    public sealed partial class Save
    {
        readonly byte[] noticeBytes = new byte[Marshal.SizeOf<NativeNotice>()];
        readonly NativeNotice[] lastNotice = new NativeNotice[1];
        readonly Dictionary<int, Delegate> handlers = new Dictionary<int, Delegate>();

        /// <summary>Raised once for all the changes to a currency since the last poll.</summary>
        public event Action<CurrencyChange> CurrencyChanged
            { add => Add(Topic.Currency, value); remove => Remove(Topic.Currency, value); }
        /// <summary>Likewise for a stat.</summary>
        public event Action<StatChange> StatChanged
            { add => Add(Topic.Stat, value); remove => Remove(Topic.Stat, value); }
        public event Action<GeneratorChange> GeneratorChanged
            { add => Add(Topic.Generator, value); remove => Remove(Topic.Generator, value); }
        public event Action<ToggleChange> FlagChanged
            { add => Add(Topic.Flag, value); remove => Remove(Topic.Flag, value); }
        public event Action<ToggleChange> KnowledgeChanged
            { add => Add(Topic.Knowledge, value); remove => Remove(Topic.Knowledge, value); }
        public event Action<ToggleChange> GoalChanged
            { add => Add(Topic.Goal, value); remove => Remove(Topic.Goal, value); }
        public event Action<ToggleChange> ChapterChanged
            { add => Add(Topic.Chapter, value); remove => Remove(Topic.Chapter, value); }
        public event Action<ValueChange> ValueChanged
            { add => Add(Topic.Value, value); remove => Remove(Topic.Value, value); }
        public event Action<PlaceChange> PlaceChanged
            { add => Add(Topic.Place, value); remove => Remove(Topic.Place, value); }
        public event Action<ItemChange> ItemChanged
            { add => Add(Topic.Item, value); remove => Remove(Topic.Item, value); }
        /// <summary>While this has a handler, each action looks at every open goal.</summary>
        public event Action<ProgressChange> ProgressChanged
            { add => Add(Topic.Progress, value); remove => Remove(Topic.Progress, value); }
        public event Action<string> Warned
            { add => Add(Topic.Warning, value); remove => Remove(Topic.Warning, value); }
        /// <summary>Writing has started to fail, or works again.</summary>
        public event Action<Status> HealthChanged
            { add => Add(Topic.Health, value); remove => Remove(Topic.Health, value); }
        /// <summary>There was no poll for so long that older changes were dropped: read the state again.</summary>
        public event Action Overflowed
            { add => Add(Topic.Overflow, value); remove => Remove(Topic.Overflow, value); }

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
            Marshal.Copy(notice, noticeBytes, 0, noticeBytes.Length);
            GCHandle pin = GCHandle.Alloc(lastNotice, GCHandleType.Pinned);
            Marshal.Copy(noticeBytes, 0, pin.AddrOfPinnedObject(), noticeBytes.Length);
            pin.Free();
            return lastNotice[0];
        }

        Delegate HandlerOf(Topic topic) => handlers.TryGetValue((int)topic, out Delegate handler) ? handler : null;

        void Add(Topic topic, Delegate handler)
        {
            if (HandlerOf(topic) == null && !handle.IsClosed) waymark_listen(handle, topic, Hear.FromNow);
            handlers[(int)topic] = Delegate.Combine(HandlerOf(topic), handler);
        }

        void Remove(Topic topic, Delegate handler) => handlers[(int)topic] = Delegate.Remove(HandlerOf(topic), handler);

        void Raise(NativeNotice notice)
        {
            Delegate handler = HandlerOf(notice.Topic);
            if (handler == null)
            {
                waymark_stop_listening(handle, notice.Topic);
                return;
            }
            string id = Utf8.Read(notice.Id);
            Origin origin = notice.Origin;
            bool on = notice.On != 0;
            switch (notice.Topic)
            {
                case Topic.Currency:
                    Call(handler, new CurrencyChange
                        { Id = id, Now = notice.Currency, BalanceBefore = notice.BalanceBefore, Origin = origin });
                    break;
                case Topic.Stat:
                    Call(handler, new StatChange
                        { Id = id, Now = notice.Stat.IfValid, Before = notice.StatBefore.IfValid, Origin = origin });
                    break;
                case Topic.Generator: Call(handler, new GeneratorChange { Id = id, Now = notice.Generator, Origin = origin }); break;
                case Topic.Item:
                    Call(handler, new ItemChange { Id = id, Carried = notice.Carried, Installed = on, Origin = origin });
                    break;
                case Topic.Value: Call(handler, new ValueChange { Id = id, Exists = on, Origin = origin }); break;
                case Topic.Place: Call(handler, new PlaceChange { Id = id, Origin = origin }); break;
                case Topic.Progress: Call(handler, new ProgressChange { Id = id, Fraction = notice.Fraction }); break;
                case Topic.Warning: Call(handler, Utf8.Read(notice.Message)); break;
                case Topic.Health: Call(handler, new Status(notice.Code, Utf8.Read(notice.Message))); break;
                case Topic.Overflow: ((Action)handler)(); break;
                default: Call(handler, new ToggleChange { Id = id, On = on, Origin = origin }); break;
            }
        }

        static void Call<T>(Delegate handler, T change) => ((Action<T>)handler)(change);
    }
}
