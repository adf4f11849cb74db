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
        public Guide(long states = 0, long bytes = 0) { handle = Calls.GuideNew(states, bytes); }

        /// <summary>The same rules with their chapters derived.</summary>
        public Rules Compile(Rules rules, CancellationToken cancellation = default(CancellationToken)) =>
            Search(cancellation, () => new Rules(Calls.RulesCompile(handle, Rules.HandleOf(rules))));

        /// <summary>Whether the game can be won, and where a player can get stuck.</summary>
        public CheckReport Check(Rules rules, CancellationToken cancellation = default(CancellationToken)) =>
            Search(cancellation, () => Calls.RulesCheck(handle, Rules.HandleOf(rules)));

        /// <summary>The distinct ways to win, perhaps while having every obtainable item at some time.</summary>
        public WaysReport Ways(Rules rules, bool allItems = false,
                               CancellationToken cancellation = default(CancellationToken)) =>
            Search(cancellation, () => Calls.RulesWays(handle, Rules.HandleOf(rules), allItems));

        /// <summary>What depends on what, or what one goal needs. Unless full, a large map is abridged.</summary>
        public WorldMap Map(Rules rules, string goal = null, bool full = false,
                            CancellationToken cancellation = default(CancellationToken)) =>
            Search(cancellation, () => Calls.RulesMap(handle, Rules.HandleOf(rules), goal, full));

        public Hint Hint(GameState state, CancellationToken cancellation = default(CancellationToken)) =>
            Search(cancellation, () => Calls.Hint(handle, GameState.HandleOf(state)));

        /// <summary>The last event on disk from which the game could be won. Null if none was found.</summary>
        public long? LastWinnable(string folder, CancellationToken cancellation = default(CancellationToken)) =>
            Search(cancellation, () => History.UnlessZero(Calls.LastWinnable(handle, folder)));

        /// <summary>Rewinds to the last moment from which the game can be won, on the save's thread.</summary>
        public Status RewindToWinnable(Save save) => Search(
            CancellationToken.None, () => Status.Of(waymark_rewind_to_winnable(handle, Save.HandleOf(save), out ulong _)));

        /// <summary>Plans a winning walkthrough from a state.</summary>
        public Ghost PlanGhost(GameState from, GhostOptions options = null,
                               CancellationToken cancellation = default(CancellationToken)) =>
            Plan(options, cancellation, native => Calls.GhostFromState(handle, GameState.HandleOf(from), native));

        /// <summary>Plans a winning walkthrough from a new game.</summary>
        public Ghost PlanGhost(Rules rules, GhostOptions options = null,
                               CancellationToken cancellation = default(CancellationToken)) =>
            Plan(options, cancellation, native => Calls.GhostFromRules(handle, Rules.HandleOf(rules), native));

        public void Dispose() => handle.Dispose();

        internal Status Replan(GhostHandle ghost, GameState now, CancellationToken cancellation) =>
            Search(cancellation, () => Status.Of(waymark_ghost_replan(handle, ghost, GameState.HandleOf(now))));

        Ghost Plan(GhostOptions options, CancellationToken cancellation, Func<NativeGhostOptions, GhostHandle> plan)
        {
            using (var texts = new PinnedTexts())
            {
                return Search(cancellation, () => new Ghost(plan((options ?? new GhostOptions()).ToNative(texts))));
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
