using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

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
        /// <summary>Milliseconds that a step takes. Zero stands for the default.</summary>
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

    /// <summary>A winning walkthrough from a <see cref="Guide"/>, and a cursor over it that game time drives.</summary>
    public sealed class Ghost : IDisposable
    {
        readonly GhostHandle handle;
        readonly GhostPlan plan;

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

        public void Dispose() => handle.Dispose();
    }
}
