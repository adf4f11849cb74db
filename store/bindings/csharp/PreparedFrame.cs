using System;

namespace Waymark
{
    /// <summary>
    /// The calls of every frame, named once. They merge, and goals are checked after the last. Each method that adds a
    /// call throws for an id that the rules lack.
    /// </summary>
    public sealed class PreparedFrame
    {
        readonly Save save;
        Verb[] verbs = new Verb[0];
        Handle[] subjects = new Handle[0];

        internal PreparedFrame(Save save) { this.save = save; }

        public PreparedFrame Accrue(string currency) => Add(Verb.Accrue, Kind.Currency, currency);
        /// <summary>It stops at 0.</summary>
        public PreparedFrame Drain(string currency) => Add(Verb.Drain, Kind.Currency, currency);
        public PreparedFrame Balance(string currency) => Add(Verb.Balance, Kind.Currency, currency);
        public PreparedFrame Track(string stat) => Add(Verb.Track, Kind.Stat, stat);

        /// <summary>Moves the clock on by `elapsed` ms, and makes the calls with a number each.</summary>
        public Status Perform(Amount[] numbers, long elapsed = 0, string why = null) =>
            Calls.Frame(Save.HandleOf(save), verbs, subjects, numbers, CountOf(numbers), elapsed, why);

        public Status Perform(double[] numbers, long elapsed = 0, string why = null) =>
            Calls.FrameOfDoubles(Save.HandleOf(save), verbs, subjects, numbers, CountOf(numbers), elapsed, why);

        int CountOf(Array numbers) => numbers?.Length == verbs.Length
            ? verbs.Length
            : throw new ArgumentException("There must be one number for each call of the frame.", nameof(numbers));

        PreparedFrame Add(Verb verb, Kind kind, string id)
        {
            Handle subject = save.HandleOf(kind, id);
            Array.Resize(ref verbs, verbs.Length + 1);
            Array.Resize(ref subjects, verbs.Length);
            verbs[verbs.Length - 1] = verb;
            subjects[verbs.Length - 1] = subject;
            return this;
        }
    }
}
