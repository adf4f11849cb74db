using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Threading;

namespace Waymark
{
    public sealed class GhostOptions
    {
        /// <summary>Also get every item that one winning run can.</summary>
        public bool AllItems { get; set; }
        /// <summary>Also complete this goal.</summary>
        public string Goal { get; set; }
        /// <summary>Also complete some side goals, which the seed picks.</summary>
        public long? Seed { get; set; }
        /// <summary>Milliseconds that a step without a duration takes. Zero stands for the default.</summary>
        public long StepTime { get; set; } = 1000;

        internal NativeGhostOptions ToNative(PinnedTexts texts) => new NativeGhostOptions
        {
            Size = (uint)Marshal.SizeOf<NativeGhostOptions>(),
            Flags = (uint)((AllItems ? GhostFlags.AllItems : 0) | (Seed.HasValue ? GhostFlags.SideGoals : 0)),
            Seed = unchecked((ulong)Seed.GetValueOrDefault()),
            StepTime = StepTime,
            Goal = texts.Add(Goal),
        };
    }

    /// <summary>A winning walkthrough from a <see cref="Guide"/>, and a cursor over it that game time or the game drives.</summary>
    public sealed class Ghost : IDisposable
    {
        readonly GhostHandle handle;
        GhostPlan plan;

        internal Ghost(GhostHandle handle)
        {
            this.handle = handle;
            plan = Calls.GhostPlan(handle);
        }

        public IReadOnlyList<GhostMove> Moves => plan.Moves;
        /// <summary>Items that had to be left out.</summary>
        public IReadOnlyList<string> Warnings => plan.Warnings;

        /// <summary>Lets game time go by. The ghost plays the same at any speed.</summary>
        public GhostFrame Advance(long milliseconds) => Calls.GhostAdvance(handle, milliseconds);

        /// <summary>Takes the game's report on the current step, and gives the next. It plans again if it must.</summary>
        public GhostFrame Follow(Guide guide, GameState now, StepReport report = StepReport.None, string why = null)
        {
            GhostFrame frame = Track(now, report, why);
            if (frame.Status != GhostStatus.Astray) return frame;
            Replan(guide, now);
            return Track(now);
        }

        /// <summary>The same without searching: the status is then <see cref="GhostStatus.Astray"/>.</summary>
        public GhostFrame Track(GameState now, StepReport report = StepReport.None, string why = null) =>
            Calls.GhostTrack(handle, GameState.HandleOf(now), report, why);

        /// <summary>Plans again, on any thread. A failure leaves the ghost stuck.</summary>
        public Status Replan(Guide guide, GameState now, CancellationToken cancellation = default(CancellationToken))
        {
            if (guide == null) throw new ArgumentNullException(nameof(guide));
            Status found = guide.Replan(handle, now, cancellation);
            plan = Calls.GhostPlan(handle);
            return found;
        }

        public void Dispose() => handle.Dispose();
    }
}
