using System.Collections.Generic;

namespace Waymark
{
    public enum Measure
    {
        Balance, Earned, Spent, Owned, Value, Flag, Knows, Goal, Has, Installed, At, Visited, Any, All,
    }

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
            Parts = data["parts"].List(each => new Requirement(each));
        }

        public Measure Measure { get; }
        public string Id { get; }
        public Amount Needed { get; }
        public Amount Current { get; }
        public bool Met { get; }
        /// <summary>From 0 to 1, for a progress bar.</summary>
        public double Fraction { get; }
        /// <summary>Of Any and All.</summary>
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
            Requirements = data["requirements"].List(each => new Requirement(each));
        }

        public string Id { get; }
        public string Name { get; }
        public bool Completed { get; }
        /// <summary>The mean over the requirements, or 1 once completed.</summary>
        public double Fraction { get; }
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
