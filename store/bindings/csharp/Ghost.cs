using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Waymark.NativeMethods;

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
            Flags = (AllItems ? 1u : 0u) | (Seed.HasValue ? 2u : 0u),
            Seed = unchecked((ulong)Seed.GetValueOrDefault()),
            StepTime = StepTime,
            Goal = texts.Add(Goal),
        };
    }

    /// <summary>A winning walkthrough from a <see cref="Guide"/>, and a cursor over it that game time drives.</summary>
    public sealed class Ghost : IDisposable
    {
        readonly GhostHandle handle;

        internal Ghost(ErrorCode planned, GhostHandle handle)
        {
            Status.Check(planned);
            this.handle = handle;
            Data.Take(waymark_ghost_plan(handle, out IntPtr root), root, Fill);
        }

        Ghost Fill(Data plan)
        {
            Moves = plan["moves"].List(move => new GhostMove(move));
            Warnings = plan["warnings"].Texts;
            return this;
        }

        public IReadOnlyList<GhostMove> Moves { get; private set; }
        /// <summary>Items that had to be left out.</summary>
        public IReadOnlyList<string> Warnings { get; private set; }

        /// <summary>Lets game time go by. The ghost plays the same at any speed.</summary>
        public GhostFrame Advance(long milliseconds) =>
            Data.Take(waymark_ghost_advance(handle, milliseconds, out var root), root, data => new GhostFrame(data));

        public void Dispose() => handle.Dispose();
    }
}
