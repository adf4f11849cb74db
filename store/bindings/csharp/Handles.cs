using System;
using System.Runtime.InteropServices;

namespace Waymark
{
    internal abstract class NativeObject : SafeHandle
    {
        protected NativeObject() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected abstract void Free();

        protected override bool ReleaseHandle()
        {
            Free();
            return true;
        }
    }

    internal sealed class RulesHandle : NativeObject
    {
        protected override void Free() => NativeMethods.waymark_rules_free(handle);
    }

    internal sealed class SaveHandle : NativeObject
    {
        /// <summary>A rewind may run them again, so they last as long as the save.</summary>
        public PinnedTexts Migrators { get; set; }

        protected override void Free()
        {
            NativeMethods.waymark_save_free(handle);
            Migrators?.Dispose();
        }
    }

    internal sealed class HistoryHandle : NativeObject
    {
        protected override void Free() => NativeMethods.waymark_history_free(handle);
    }

    internal sealed class GuideHandle : NativeObject
    {
        protected override void Free() => NativeMethods.waymark_guide_free(handle);
    }

    internal sealed class GhostHandle : NativeObject
    {
        protected override void Free() => NativeMethods.waymark_ghost_free(handle);
    }

    /// <summary>A copy of a state, a migrator's state, or a save's own, which keeps that save alive.</summary>
    internal sealed class StateHandle : NativeObject
    {
        SaveHandle owner;

        public static StateHandle Of(SaveHandle save)
        {
            bool added = false;
            save.DangerousAddRef(ref added);
            return new StateHandle { IsCopy = false, owner = save, handle = NativeMethods.waymark_save_state(save) };
        }

        public static StateHandle Borrow(IntPtr state) => new StateHandle { IsCopy = false, handle = state };

        public bool IsCopy { get; private set; } = true;

        protected override void Free()
        {
            if (IsCopy) NativeMethods.waymark_state_free(handle);
            else owner?.DangerousRelease();
        }
    }
}
