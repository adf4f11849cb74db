using System;
using System.Threading;
using static Waymark.NativeMethods;

namespace Waymark
{
    /// <summary>
    /// Searches for hints and walkthroughs, and keeps its plan between hints. One thread at a time may use it; a copy
    /// of the state lets that be another than the game's. Cancelling throws OperationCanceledException.
    /// </summary>
    public sealed class Guide : IDisposable
    {
        readonly GuideHandle handle;

        /// <summary>The limits are what one search may spend. Zero is the default.</summary>
        public Guide(long states = 0, long bytes = 0)
        {
            Status.Check(waymark_guide_new(checked((ulong)states), checked((ulong)bytes), out handle));
        }

        /// <summary>The same rules with their chapters derived.</summary>
        public Rules Compile(Rules rules, CancellationToken cancellation = default(CancellationToken))
        {
            return Search(cancellation, () =>
                new Rules(waymark_rules_compile(handle, Rules.HandleOf(rules), out var compiled), compiled));
        }

        /// <summary>Whether the game can be won, and where a player can get stuck.</summary>
        public CheckReport Check(Rules rules, CancellationToken cancellation = default(CancellationToken))
        {
            return Search(cancellation, () => Data.Take(
                waymark_rules_check(handle, Rules.HandleOf(rules), out var root), root, data => new CheckReport(data)));
        }

        public Hint Hint(GameState state, CancellationToken cancellation = default(CancellationToken))
        {
            return Search(cancellation, () =>
                Data.Take(waymark_hint(handle, GameState.HandleOf(state), out var root), root, data => new Hint(data)));
        }

        /// <summary>The last event on disk from which the game could be won. Null if none was found.</summary>
        public long? LastWinnable(string folder, CancellationToken cancellation = default(CancellationToken))
        {
            return Search(cancellation, () =>
            {
                Status.Check(waymark_last_winnable(handle, Utf8.Text(folder), out ulong seq));
                return seq == 0 ? default(long?) : (long)seq;
            });
        }

        /// <summary>Rewinds to the last moment from which the game can be won, on the save's thread.</summary>
        public Status RewindToWinnable(Save save)
        {
            waymark_guide_cancel(handle, 0);
            return Status.Of(waymark_rewind_to_winnable(handle, Save.HandleOf(save), out ulong _));
        }

        /// <summary>Plans a winning walkthrough from a state.</summary>
        public Ghost PlanGhost(GameState from, GhostOptions options = null,
                               CancellationToken cancellation = default(CancellationToken))
        {
            return Plan(options, cancellation, native => new Ghost(
                waymark_ghost_from_state(handle, GameState.HandleOf(from), ref native, out var ghost), ghost));
        }

        /// <summary>Plans a winning walkthrough from a new game.</summary>
        public Ghost PlanGhost(Rules rules, GhostOptions options = null,
                               CancellationToken cancellation = default(CancellationToken))
        {
            return Plan(options, cancellation, native => new Ghost(
                waymark_ghost_from_rules(handle, Rules.HandleOf(rules), ref native, out var ghost), ghost));
        }

        public void Dispose() => handle.Dispose();

        Ghost Plan(GhostOptions options, CancellationToken cancellation, Func<NativeGhostOptions, Ghost> plan)
        {
            using (var texts = new PinnedTexts())
            {
                return Search(cancellation, () => plan((options ?? new GhostOptions()).ToNative(texts)));
            }
        }

        T Search<T>(CancellationToken cancellation, Func<T> search)
        {
            waymark_guide_cancel(handle, 0);
            using (cancellation.Register(() => waymark_guide_cancel(handle, 1)))
            {
                T found;
                try { found = search(); }
                catch (WaymarkException)
                {
                    cancellation.ThrowIfCancellationRequested();
                    throw;
                }
                if (!cancellation.IsCancellationRequested) return found;
                (found as IDisposable)?.Dispose();
                throw new OperationCanceledException(cancellation);
            }
        }
    }
}
