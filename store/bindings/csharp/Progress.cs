using System.Collections.Generic;

namespace Waymark
{
    public enum Measure
    {
        Balance, Earned, Spent, Owned, Value, Flag, Knows, Goal, Has, Installed, At, Visited, Any, All,
        Purchased, Stat, Resets, Time, Flags, Lying, Of, Sum, Not, Action,
    }

    public enum Compare { AtLeast, Above, AtMost, Below, Exactly }

    /// <summary>How far the player is toward one condition.</summary>
    public sealed class Requirement
    {
        internal Requirement(Data data)
        {
            Measure = data["measure"].Named<Measure>();
            Id = data["id"].Text;
            Needed = data["needed"].Amount;
            Current = data["current"].Amount;
            Met = data["met"].IsTrue;
            Fraction = (double)data["fraction"].Amount;
            LogFraction = (double)data["log_fraction"].Amount;
            Comparison = data["comparison"].Named<Compare>();
            HasValue = data["has_value"].IsTrue;
            Since = data["since"].TextOrNull;
            Detail = data["detail"].TextOrNull;
            Text = data["text"].Text;
            Parts = data["parts"].List(each => new Requirement(each));
        }

        public Measure Measure { get; }
        public string Id { get; }
        public Amount Needed { get; }
        public Amount Current { get; }
        public bool Met { get; }
        /// <summary>From 0 to 1, for a progress bar.</summary>
        public double Fraction { get; }
        /// <summary>The same on a log scale: 1e300 of 1e308 is 0.97.</summary>
        public double LogFraction { get; }
        /// <summary>How Current must compare to Needed, which is the first bound that is not met.</summary>
        public Compare Comparison { get; }
        /// <summary>False for a stat or a value that has none.</summary>
        public bool HasValue { get; }
        /// <summary>The reset that it counts from, or null.</summary>
        public string Since { get; }
        /// <summary>Of Lying, the place; of Action, its verb.</summary>
        public string Detail { get; }
        /// <summary>In English, with every bound.</summary>
        public string Text { get; }
        /// <summary>Of Any, All, Of, Sum and Not.</summary>
        public IReadOnlyList<Requirement> Parts { get; }
    }

    public sealed class GoalProgress
    {
        internal GoalProgress(Data data)
        {
            Id = data["id"].Text;
            Name = data["name"].Text;
            Completed = data["completed"].IsTrue;
            Fraction = (double)data["fraction"].Amount;
            LogFraction = (double)data["log_fraction"].Amount;
            Requirements = data["requirements"].List(each => new Requirement(each));
        }

        public string Id { get; }
        public string Name { get; }
        public bool Completed { get; }
        /// <summary>The mean over the requirements, or 1 once completed.</summary>
        public double Fraction { get; }
        public double LogFraction { get; }
        public IReadOnlyList<Requirement> Requirements { get; }
    }

    public sealed class Chapter
    {
        internal Chapter(Data data)
        {
            Id = data["id"].Text;
            Name = data["name"].Text;
            Completed = data["completed"].IsTrue;
        }

        public string Id { get; }
        public string Name { get; }
        public bool Completed { get; }
    }
}
