using System.Collections.Generic;

namespace Waymark
{
    public enum HintStatus { Starting, Working, Stuck, Done, Unknown }

    /// <summary>What a hint points at, and so which sentence a translation needs.</summary>
    public enum HintTopic { None, Skill, Place, Chapter, Recipe, Need }

    /// <summary>What is proved about a game's rules.</summary>
    public sealed class CheckReport
    {
        internal CheckReport(Data data)
        {
            Winnable = data["winnable"].TextOrNull == null ? default(bool?) : data["winnable"].IsTrue;
            Warnings = data["warnings"].List(warning => warning["message"].Text);
            Chapters = data["chapters"].Texts;
            Unobtainable = data["unobtainable"].Texts;
            Unreachable = data["unreachable"].Texts;
            Missing = data["missing"].List(gift => gift.Texts);
            Cycles = data["cycles"].List(cycle => cycle.Texts);
            Softlocks = data["softlocks"].List(softlock => softlock["actions"].List(GameAction.Of));
            SoftlockCauses = data["softlocks"].List(softlock => new SoftlockCause(softlock));
            Assumptions = data["assumptions"].Texts;
            Unknown = data["unknown"].Texts;
        }

        /// <summary>Null if the budget ran out, or the rules have no win.</summary>
        public bool? Winnable { get; }
        public IReadOnlyList<string> Warnings { get; }
        public IReadOnlyList<string> Chapters { get; }
        /// <summary>Items that no play ever has.</summary>
        public IReadOnlyList<string> Unobtainable { get; }
        /// <summary>Places and goals that no play ever reaches, as "kind:id".</summary>
        public IReadOnlyList<string> Unreachable { get; }
        /// <summary>If the game cannot be won: the smallest gifts that would each let it be, as "kind:id".</summary>
        public IReadOnlyList<IReadOnlyList<string>> Missing { get; }
        /// <summary>Things as "kind:id", of which each needs the next, and the last the first.</summary>
        public IReadOnlyList<IReadOnlyList<string>> Cycles { get; }
        /// <summary>Each plays from a new game, and ends with the action that strands the player.</summary>
        public IReadOnlyList<IReadOnlyList<GameAction>> Softlocks { get; }
        /// <summary>One for each of the softlocks, in the same order.</summary>
        public IReadOnlyList<SoftlockCause> SoftlockCauses { get; }
        /// <summary>What only the game can bring about, as "kind:id".</summary>
        public IReadOnlyList<string> Assumptions { get; }
        /// <summary>The questions that the budget left open.</summary>
        public IReadOnlyList<string> Unknown { get; }
    }

    public sealed class SoftlockCause
    {
        internal SoftlockCause(Data data)
        {
            Lost = data["lost"].Texts;
            Intended = data["intended"].IsTrue;
        }

        /// <summary>The needed things that are then out of reach, as "kind:id".</summary>
        public IReadOnlyList<string> Lost { get; }
        /// <summary>The rules mark its route or recipe as fatal.</summary>
        public bool Intended { get; }
    }

    /// <summary>Ids and actions are null where they do not apply.</summary>
    public sealed class Hint
    {
        internal Hint(Data data)
        {
            Status = data["status"].Named<HintStatus>();
            Topic = data["topic"].Named<HintTopic>();
            Text = data["text"].Text;
            Chapter = data["chapter"].TextOrNull;
            Place = data["place"].TextOrNull;
            Teach = data["teach"].TextOrNull;
            Steps = data["steps"].Texts;
            Subject = data["subject"].OrNull(GameAction.Of);
            Next = data["next"].OrNull(GameAction.Of);
            Tiers = data["tiers"].Texts;
            Needs = data["needs"].Texts;
            First = data["first"].OrNull(GameAction.Of);
            Fatal = data["fatal"].IsTrue;
        }

        public HintStatus Status { get; }
        public HintTopic Topic { get; }
        /// <summary>In English.</summary>
        public string Text { get; }
        public string Chapter { get; }
        public string Place { get; }
        /// <summary>A skill that the player does not know.</summary>
        public string Teach { get; }
        public IReadOnlyList<string> Steps { get; }
        /// <summary>The step that the hint speaks of, which may be some way ahead.</summary>
        public GameAction Subject { get; }
        /// <summary>What to do right now.</summary>
        public GameAction Next { get; }
        /// <summary>Three ever plainer hints in English: the objective, the obstacle, the action.</summary>
        public IReadOnlyList<string> Tiers { get; }
        /// <summary>What stands in the way, as "kind:id".</summary>
        public IReadOnlyList<string> Needs { get; }
        /// <summary>The next step that is more than a walk, or else the subject.</summary>
        public GameAction First { get; }
        /// <summary>Finishing the begun recipe would leave the game unwinnable.</summary>
        public bool Fatal { get; }
    }

    public sealed class GhostMove
    {
        internal GhostMove(Data data)
        {
            Action = data["action"].OrNull(GameAction.Of);
            Goal = data["goal"].TextOrNull;
            Purpose = data["purpose"].Text;
            Skill = data["skill"].TextOrNull;
            Steps = data["steps"].Texts;
        }

        public GameAction Action { get; }
        /// <summary>The goal that it works toward.</summary>
        public string Goal { get; }
        /// <summary>In English.</summary>
        public string Purpose { get; }
        public string Skill { get; }
        public IReadOnlyList<string> Steps { get; }
    }

    /// <summary>One of a move's steps, or the whole of a move that has none.</summary>
    public sealed class GhostStep
    {
        internal GhostStep(Data data)
        {
            Move = (int)data["move"].Integer;
            Step = (int)data["step"].Integer;
            Text = data["text"].Text;
            Start = data["start"].Integer;
            End = data["end"].Integer;
            Action = data["action"].OrNull(GameAction.Of);
        }

        /// <summary>An index into the ghost's moves.</summary>
        public int Move { get; }
        public int Step { get; }
        public string Text { get; }
        public long Start { get; }
        public long End { get; }
        /// <summary>With the last step of a move: what to perform when it is due.</summary>
        public GameAction Action { get; }
    }

    public sealed class GhostFrame
    {
        internal GhostFrame(Data data)
        {
            Due = data["due"].List(each => new GhostStep(each));
            Current = data["current"].OrNull(step => new GhostStep(step));
            Fraction = (double)data["fraction"].Amount;
        }

        /// <summary>The steps that have ended since the last frame.</summary>
        public IReadOnlyList<GhostStep> Due { get; }
        /// <summary>The step under way. Null once the ghost has finished.</summary>
        public GhostStep Current { get; }
        /// <summary>How far along that step is, from 0 to 1.</summary>
        public double Fraction { get; }
    }
}
