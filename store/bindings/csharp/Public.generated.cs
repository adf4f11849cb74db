// Written by `tools/dev declare` from the tables. Do not edit.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Waymark.NativeMethods;

namespace Waymark
{
    /// <summary>Why something was refused or failed.</summary>
    public enum ErrorCode
    {
        InvalidInput = 1,
        UnknownId = 2,
        Insufficient = 3,
        Locked = 4,
        NotAllowed = 5,
        NotFound = 6,
        AlreadyExists = 7,
        InUse = 8,
        Damaged = 9,
        IO = 10,
        QueueFull = 11,
        NewerFormat = 12,
        OtherGame = 13,
        NewerGame = 14,
        RenameConflict = 15,
        MigratorFailed = 16,
        Diverged = 17,
        TooLarge = 18,
        Cancelled = 19,
        Closed = 20,
        Displaced = 21,
        None = 0,
        OutOfMemory = -1,
        Internal = -2,
    }

    /// <summary>What an id names.</summary>
    public enum Kind
    {
        Currency = 0,
        Generator = 1,
        Flag = 2,
        Knowledge = 3,
        Goal = 4,
        Reset = 5,
        Item = 6,
        Place = 7,
        Recipe = 8,
        Value = 9,
        Stat = 10,
    }

    /// <summary>What an action does.</summary>
    public enum Verb
    {
        Go = 0,
        Take = 1,
        Drop = 2,
        Install = 3,
        Uninstall = 4,
        Begin = 5,
        Cancel = 6,
        Use = 7,
        Earn = 8,
        Accrue = 9,
        Spend = 10,
        Drain = 11,
        Refund = 12,
        Buy = 13,
        Sell = 14,
        Generator = 15,
        Flag = 16,
        Learn = 17,
        Set = 18,
        Note = 19,
        Track = 20,
        Tick = 21,
        Reset = 22,
        Group = 23,
        Checkpoint = 24,
        Rewind = 25,
        Give = 26,
        Lose = 27,
        Store = 28,
        Rate = 29,
        StatRate = 30,
        Balance = 31,
    }

    /// <summary>What a condition looks at.</summary>
    public enum Measure
    {
        Balance = 0,
        Earned = 1,
        Spent = 2,
        Owned = 3,
        Value = 4,
        Flag = 5,
        Knows = 6,
        Goal = 7,
        Has = 8,
        Installed = 9,
        At = 10,
        Visited = 11,
        Any = 12,
        All = 13,
        Purchased = 14,
        Stat = 15,
        Resets = 16,
        Time = 17,
        Flags = 18,
        Lying = 19,
        Of = 20,
        Sum = 21,
        Not = 22,
        Action = 23,
    }

    /// <summary>What a notice is about. After an overflow, read the state again.</summary>
    internal enum Topic
    {
        Currency = 0,
        Generator = 1,
        Flag = 2,
        Knowledge = 3,
        Goal = 4,
        Chapter = 5,
        Warning = 6,
        Health = 7,
        Overflow = 8,
        Stat = 9,
        Value = 10,
        Place = 11,
        Item = 12,
        Progress = 13,
    }

    /// <summary>How an amount must compare to a bound.</summary>
    public enum Compare
    {
        AtLeast = 0,
        Above = 1,
        AtMost = 2,
        Below = 3,
        Exactly = 4,
    }

    /// <summary>How the history in a file stands to that of a save.</summary>
    public enum Relation
    {
        Same = 0,
        FileAhead = 1,
        FileBehind = 2,
        Forked = 3,
    }

    /// <summary>What importing a file came to.</summary>
    public enum ImportOutcome
    {
        Created = 0,
        CaughtUp = 1,
        Unchanged = 2,
        KeptSave = 3,
        KeptFile = 4,
        Restored = 5,
        Mended = 6,
        Joined = 7,
    }

    /// <summary>Where a player stands.</summary>
    public enum HintStatus
    {
        Starting = 0,
        Working = 1,
        Stuck = 2,
        Done = 3,
        Unknown = 4,
    }

    /// <summary>What a hint points at, and so which sentence a translation needs.</summary>
    public enum HintTopic
    {
        None = 0,
        Skill = 1,
        Place = 2,
        Chapter = 3,
        Recipe = 4,
        Need = 5,
    }

    /// <summary>What a game says of the step that a ghost gave it.</summary>
    public enum StepReport
    {
        None = 0,
        Done = 1,
        Refused = 2,
    }

    /// <summary>Whether a ghost has a step to do, needs a new plan, has found none, or is done.</summary>
    public enum GhostStatus
    {
        Playing = 0,
        Astray = 1,
        Stuck = 2,
        Finished = 3,
    }

    /// <summary>How a game and its rules disagree on a move.</summary>
    public enum DisagreementKind
    {
        Refused = 0,
        NotMade = 1,
        Differs = 2,
    }

    /// <summary>Where news comes from.</summary>
    public enum Origin
    {
        /// <summary>An action that has just been done.</summary>
        Play = 0,
        /// <summary>A migration, or a new game's first goals.</summary>
        Opening = 1,
        /// <summary>It was so before the save was opened, or before listening began.</summary>
        Earlier = 2,
    }

    /// <summary>What a new listener is told at once.</summary>
    internal enum Hear
    {
        FromNow = 0,
        /// <summary>What the opening changed, if it is still so.</summary>
        SinceOpening = 1,
        /// <summary>That, and each currency, and all else that the player has.</summary>
        Everything = 2,
    }

    /// <summary>How a new save is kept.</summary>
    public enum Store
    {
        /// <summary>A folder, or one file in a library without RocksDB.</summary>
        Standard = 0,
        Folder = 1,
        File = 2,
    }

    /// <summary>Which side wins when a file and the save have each gone their own way.</summary>
    public enum Keep
    {
        /// <summary>Neither: importing fails.</summary>
        Undecided = 0,
        Save = 1,
        File = 2,
        /// <summary>The file, even if it is behind.</summary>
        Restore = 3,
    }

    /// <summary>How an amount is written.</summary>
    internal enum Style
    {
        /// <summary>"1234.5", which can be read back.</summary>
        Exact = 0,
        /// <summary>"1.23K", for balances.</summary>
        ShortDown = 1,
        /// <summary>"1.24K", for prices.</summary>
        ShortUp = 2,
    }

    /// <summary>How large amounts are shown to players.</summary>
    public enum Notation
    {
        /// <summary>45.6K, and from 1e15 on scientific.</summary>
        Standard = 0,
        /// <summary>45.6K, 12Dc.</summary>
        Suffixes = 1,
        /// <summary>45.6K, 12ag.</summary>
        Letters = 2,
        /// <summary>4.56e4.</summary>
        Scientific = 3,
        /// <summary>45.6e3.</summary>
        Engineering = 4,
    }

    /// <summary>How a value that is bytes is shown as JSON, to conditions and in the debugger.</summary>
    public enum ValueEncoding
    {
        /// <summary>The value is missing, or is not bytes.</summary>
        None = 0,
        /// <summary>In hexadecimal.</summary>
        Bytes = 1,
        /// <summary>It is JSON text, in the game's own order and spelling.</summary>
        Json = 2,
        /// <summary>It is what Godot 4's var_to_bytes wrote.</summary>
        Godot = 3,
    }

    /// <summary>What a part of a report is.</summary>
    internal enum DataType
    {
        Null = 0,
        Boolean = 1,
        /// <summary>waymark_data_text gives its spelling.</summary>
        Number = 2,
        /// <summary>Amounts too.</summary>
        String = 3,
        Array = 4,
        Object = 5,
    }

    /// <summary>Something about one id that is 0 or 1, or a number of copies.</summary>
    internal enum Fact
    {
        FlagSet = 0,
        Known = 1,
        Completed = 2,
        Visited = 3,
        Carried = 4,
        Installed = 5,
        Used = 6,
        Working = 7,
    }

    /// <summary>The flags of waymark_open_options.</summary>
    [Flags] internal enum OpenFlags : uint
    {
        /// <summary>Start no new game.</summary>
        Existing = 1,
        /// <summary>Accept rules of a lower version than the save has.</summary>
        AllowDowngrade = 2,
        /// <summary>After a migration, search for a way to win.</summary>
        CheckWinnable = 4,
        /// <summary>Also queue a notice for each currency and all that the player has.</summary>
        HearEverything = 8,
        /// <summary>Open a damaged save even if play is lost by mending it.</summary>
        Repair = 16,
        /// <summary>A new save is one file.</summary>
        OneFile = 32,
        /// <summary>Queue no notices until waymark_listen asks for them.</summary>
        ListenLater = 64,
        /// <summary>Neither merge nor drop notices, as you poll after each action.</summary>
        EveryChange = 128,
        /// <summary>An old save's values keep their order and spelling, as JSON bytes.</summary>
        OldValuesAsWritten = 256,
        /// <summary>The save is the profile. It and the slots that use it belong to one thread.</summary>
        AsProfile = 512,
    }

    /// <summary>The flags of waymark_ghost_options.</summary>
    [Flags] internal enum GhostFlags : uint
    {
        /// <summary>Also get every item that one winning run can.</summary>
        AllItems = 1,
        /// <summary>Also complete some side goals, which the seed picks.</summary>
        SideGoals = 2,
    }

    /// <summary>A game's rules, which can be used.</summary>
    public sealed partial class RulesReport
    {
        internal RulesReport(Data data)
        {
            GameId = data["game_id"].Text;
            Version = data["version"].Text;
            Shares = data["shares"].IsTrue;
            Warnings = data["warnings"].List(each0 => each0.Text);
        }

        public string GameId { get; }
        public string Version { get; }
        /// <summary>Whether they share anything between slots.</summary>
        public bool Shares { get; }
        /// <summary>Skipped entries and unknown keys.</summary>
        public IReadOnlyList<string> Warnings { get; }
    }

    /// <summary>A goal that every winning run completes.</summary>
    public sealed partial class Chapter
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

    /// <summary>One bound of a requirement.</summary>
    public sealed partial class Limit
    {
        internal Limit(Data data)
        {
            Comparison = data["comparison"].Named<Compare>();
            Amount = data["amount"].IsNull ? default(Amount?) : data["amount"].Amount;
            Met = data["met"].IsTrue;
            Quantity = data["quantity"].Text;
        }

        public Compare Comparison { get; }
        /// <summary>Null if it is a quantity that has no value.</summary>
        public Amount? Amount { get; }
        public bool Met { get; }
        /// <summary>If it is a quantity, that in English.</summary>
        public string Quantity { get; }
    }

    /// <summary>How far the player is toward one condition.</summary>
    public partial class Requirement
    {
        internal Requirement(Data data)
        {
            Measure = data["measure"].Named<Measure>();
            Id = data["id"].Text;
            Name = data["name"].Text;
            Needed = data["needed"].Amount;
            Current = data["current"].Amount;
            Met = data["met"].IsTrue;
            Fraction = (double)data["fraction"].Amount;
            LogFraction = (double)data["log_fraction"].Amount;
            Comparison = data["comparison"].Named<Compare>();
            HasValue = data["has_value"].IsTrue;
            Text = data["text"].Text;
            Since = data["since"].IsNull ? default(string) : data["since"].Text;
            Detail = data["detail"].IsNull ? default(string) : data["detail"].Text;
            Limits = data["limits"].List(each0 => new Limit(each0));
            Parts = data["parts"].List(each0 => new Requirement(each0));
        }

        public Measure Measure { get; }
        public string Id { get; }
        /// <summary>What the rules call the thing, or else its id.</summary>
        public string Name { get; }
        /// <summary>The first bound that is not met, or else the first.</summary>
        public Amount Needed { get; }
        public Amount Current { get; }
        public bool Met { get; }
        /// <summary>From 0 to 1, for a progress bar.</summary>
        public double Fraction { get; }
        /// <summary>The same on a log scale: 1e300 of 1e308 is 0.97.</summary>
        public double LogFraction { get; }
        /// <summary>How the current amount must compare to the one needed.</summary>
        public Compare Comparison { get; }
        /// <summary>False for a stat or a value that has none.</summary>
        public bool HasValue { get; }
        /// <summary>In English, with every bound.</summary>
        public string Text { get; }
        /// <summary>The reset that it counts from.</summary>
        public string Since { get; }
        /// <summary>Of "lying", the place. Of "action", its verb.</summary>
        public string Detail { get; }
        /// <summary>Every bound.</summary>
        public IReadOnlyList<Limit> Limits { get; }
        /// <summary>Of "any", "all", "of", "sum" and "not".</summary>
        public IReadOnlyList<Requirement> Parts { get; }
    }

    /// <summary>How far the player is toward a goal, or toward what something requires.</summary>
    public sealed partial class GoalProgress
    {
        internal GoalProgress(Data data)
        {
            Id = data["id"].Text;
            Name = data["name"].Text;
            Completed = data["completed"].IsTrue;
            Fraction = (double)data["fraction"].Amount;
            LogFraction = (double)data["log_fraction"].Amount;
            Data = data["data"].IsNull ? default(string) : data["data"].Json();
            Description = data["description"].TextOrNull;
            Icon = data["icon"].TextOrNull;
            Hidden = data["hidden"].IsTrue;
            Requirements = data["requirements"].List(each0 => new Requirement(each0));
            TimeUntil = data["time_until"].IsNull ? default(long?) : data["time_until"].Integer;
        }

        public string Id { get; }
        public string Name { get; }
        public bool Completed { get; }
        /// <summary>The mean over the requirements, or 1 once completed.</summary>
        public double Fraction { get; }
        public double LogFraction { get; }
        /// <summary>The goal's data in the rules.</summary>
        public string Data { get; }
        /// <summary>What the rules tell players about a goal.</summary>
        public string Description { get; }
        /// <summary>The game's own name for its picture.</summary>
        public string Icon { get; }
        /// <summary>Whether the game should keep it from players until it is completed.</summary>
        public bool Hidden { get; }
        public IReadOnlyList<Requirement> Requirements { get; }
        /// <summary>In how many ms it is met at the present rates, unless time alone will not do.</summary>
        public long? TimeUntil { get; }
    }

    /// <summary>One of a skill's steps, as it applies to one move.</summary>
    public sealed partial class SkillStep
    {
        internal SkillStep(Data data)
        {
            Id = data["id"].IsNull ? default(string) : data["id"].Text;
            Text = data["text"].Text;
            Place = data["place"].IsNull ? default(string) : data["place"].Text;
            From = data["from"].IsNull ? default(string) : data["from"].Text;
            Item = data["item"].IsNull ? default(string) : data["item"].Text;
            Count = data["count"].Integer;
            Recipe = data["recipe"].IsNull ? default(string) : data["recipe"].Text;
            Duration = data["duration"].IsNull ? default(long?) : data["duration"].Integer;
            Done = data["done"].IsTrue;
        }

        /// <summary>Null for plain text. A move without steps has one, named after its verb.</summary>
        public string Id { get; }
        public string Text { get; }
        /// <summary>Where the move is made, or where travel leads.</summary>
        public string Place { get; }
        /// <summary>Where travel starts.</summary>
        public string From { get; }
        public string Item { get; }
        /// <summary>Of the item.</summary>
        public long Count { get; }
        public string Recipe { get; }
        /// <summary>In milliseconds.</summary>
        public long? Duration { get; }
        /// <summary>The player has been followed past it.</summary>
        public bool Done { get; }
    }

    /// <summary>How far a player has come through the steps of a hint.</summary>
    public sealed partial class Lesson
    {
        internal Lesson(Data data)
        {
            Details = data["details"].List(each0 => new SkillStep(each0));
            Step = data["step"].IsNull ? default(SkillStep) : new SkillStep(data["step"]);
        }

        public IReadOnlyList<SkillStep> Details { get; }
        /// <summary>The first that is not done.</summary>
        public SkillStep Step { get; }
    }

    /// <summary>What a player could do next. Ids and actions are null where they do not apply.</summary>
    public sealed partial class Hint
    {
        internal Hint(Data data)
        {
            Status = data["status"].Named<HintStatus>();
            Topic = data["topic"].Named<HintTopic>();
            Chapter = data["chapter"].IsNull ? default(string) : data["chapter"].Text;
            Text = data["text"].Text;
            Place = data["place"].IsNull ? default(string) : data["place"].Text;
            Teach = data["teach"].IsNull ? default(string) : data["teach"].Text;
            Steps = data["steps"].List(each0 => each0.Text);
            Details = data["details"].List(each0 => new SkillStep(each0));
            Step = data["step"].IsNull ? default(SkillStep) : new SkillStep(data["step"]);
            Subject = data["subject"].IsNull ? default(GameAction) : GameAction.Of(data["subject"]);
            Next = data["next"].IsNull ? default(GameAction) : GameAction.Of(data["next"]);
            Tiers = data["tiers"].List(each0 => each0.Text);
            Needs = data["needs"].List(each0 => each0.Text);
            First = data["first"].IsNull ? default(GameAction) : GameAction.Of(data["first"]);
            Fatal = data["fatal"].IsTrue;
            LastWinnable = data["last_winnable"].IsNull ? default(long?) : data["last_winnable"].Integer;
        }

        public HintStatus Status { get; }
        /// <summary>What the hint points at, and so which sentence a translation needs.</summary>
        public HintTopic Topic { get; }
        public string Chapter { get; }
        /// <summary>In English.</summary>
        public string Text { get; }
        public string Place { get; }
        /// <summary>A skill that the player does not know.</summary>
        public string Teach { get; }
        /// <summary>Of that skill.</summary>
        public IReadOnlyList<string> Steps { get; }
        /// <summary>The same steps as data.</summary>
        public IReadOnlyList<SkillStep> Details { get; }
        /// <summary>The first of them that is not done.</summary>
        public SkillStep Step { get; }
        /// <summary>The step that the hint speaks of, which may be some way ahead.</summary>
        public GameAction Subject { get; }
        /// <summary>What to do right now.</summary>
        public GameAction Next { get; }
        /// <summary>Three ever plainer hints in English: the objective, the obstacle and the action.</summary>
        public IReadOnlyList<string> Tiers { get; }
        /// <summary>What stands in the way, as "kind:id".</summary>
        public IReadOnlyList<string> Needs { get; }
        /// <summary>The next step that is more than a walk, or else the subject.</summary>
        public GameAction First { get; }
        /// <summary>Finishing the begun recipe would leave the game unwinnable.</summary>
        public bool Fatal { get; }
        /// <summary>When stuck: the last event from which the game could be won, if looked for.</summary>
        public long? LastWinnable { get; }
    }

    /// <summary>One move of a walkthrough.</summary>
    public sealed partial class GhostMove
    {
        internal GhostMove(Data data)
        {
            Action = GameAction.Of(data["action"]);
            Goal = data["goal"].TextOrNull;
            Purpose = data["purpose"].Text;
            Skill = data["skill"].TextOrNull;
            Steps = data["steps"].List(each0 => each0.Text);
            Details = data["details"].List(each0 => new SkillStep(each0));
        }

        public GameAction Action { get; }
        /// <summary>The goal that it works toward.</summary>
        public string Goal { get; }
        /// <summary>In English.</summary>
        public string Purpose { get; }
        public string Skill { get; }
        /// <summary>Of that skill.</summary>
        public IReadOnlyList<string> Steps { get; }
        /// <summary>The same steps as data. There is at least one.</summary>
        public IReadOnlyList<SkillStep> Details { get; }
    }

    /// <summary>A winning walkthrough.</summary>
    public sealed partial class GhostPlan
    {
        internal GhostPlan(Data data)
        {
            Moves = data["moves"].List(each0 => new GhostMove(each0));
            Warnings = data["warnings"].List(each0 => each0.Text);
        }

        public IReadOnlyList<GhostMove> Moves { get; }
        /// <summary>Items that had to be left out.</summary>
        public IReadOnlyList<string> Warnings { get; }
    }

    /// <summary>One of a move's steps, or the whole of a move that has none.</summary>
    public sealed partial class GhostStep
    {
        internal GhostStep(Data data)
        {
            Move = (int)data["move"].Integer;
            Step = (int)data["step"].Integer;
            Text = data["text"].Text;
            Start = data["start"].Integer;
            End = data["end"].Integer;
            Action = data["action"].IsNull ? default(GameAction) : GameAction.Of(data["action"]);
            Detail = new SkillStep(data["detail"]);
        }

        /// <summary>An index into the ghost's moves.</summary>
        public int Move { get; }
        public int Step { get; }
        public string Text { get; }
        public long Start { get; }
        public long End { get; }
        /// <summary>With the last step of a move: what to perform when it is due.</summary>
        public GameAction Action { get; }
        /// <summary>The step as data.</summary>
        public SkillStep Detail { get; }
    }

    /// <summary>Something that is not as the rules say.</summary>
    public sealed partial class StateDifference
    {
        internal StateDifference(Data data)
        {
            What = data["what"].Text;
            Expected = data["expected"].Text;
            Found = data["found"].Text;
        }

        /// <summary>Such as "place" or "carried:lamp".</summary>
        public string What { get; }
        public string Expected { get; }
        public string Found { get; }
    }

    /// <summary>A move on which a game and its rules disagree.</summary>
    public sealed partial class Disagreement
    {
        internal Disagreement(Data data)
        {
            Kind = data["kind"].Named<DisagreementKind>();
            Move = (int)data["move"].Integer;
            Action = GameAction.Of(data["action"]);
            Step = new SkillStep(data["step"]);
            Differences = data["differences"].List(each0 => new StateDifference(each0));
            Text = data["text"].Text;
        }

        public DisagreementKind Kind { get; }
        /// <summary>How many moves the ghost had made before it.</summary>
        public int Move { get; }
        public GameAction Action { get; }
        public SkillStep Step { get; }
        public IReadOnlyList<StateDifference> Differences { get; }
        /// <summary>In English.</summary>
        public string Text { get; }
    }

    /// <summary>Where a ghost stands, after some game time or a report from the game.</summary>
    public sealed partial class GhostFrame
    {
        internal GhostFrame(Data data)
        {
            Due = data["due"].List(each0 => new GhostStep(each0));
            Current = data["current"].IsNull ? default(GhostStep) : new GhostStep(data["current"]);
            Fraction = (double)data["fraction"].Amount;
            Status = data["status"].Named<GhostStatus>();
            Cause = data["cause"].TextOrNull;
            Disagreement = data["disagreement"].IsNull ? default(Disagreement) : new Disagreement(data["disagreement"]);
        }

        /// <summary>The steps that have ended since the last frame.</summary>
        public IReadOnlyList<GhostStep> Due { get; }
        /// <summary>The step under way. Null unless the ghost is playing.</summary>
        public GhostStep Current { get; }
        /// <summary>How far along that step is, from 0 to 1.</summary>
        public double Fraction { get; }
        public GhostStatus Status { get; }
        /// <summary>When stuck: why, in English.</summary>
        public string Cause { get; }
        /// <summary>The first so far.</summary>
        public Disagreement Disagreement { get; }
    }

    /// <summary>A problem in the rules that stopped nothing.</summary>
    public sealed partial class RulesWarning
    {
        internal RulesWarning(Data data)
        {
            Id = data["id"].Text;
            Line = (int)data["line"].Integer;
            Message = data["message"].Text;
        }

        public string Id { get; }
        public int Line { get; }
        public string Message { get; }
    }

    /// <summary>A way in which a player can get stuck.</summary>
    public sealed partial class SoftlockCause
    {
        internal SoftlockCause(Data data)
        {
            Actions = data["actions"].List(each0 => GameAction.Of(each0));
            Fatal = GameAction.Of(data["fatal"]);
            Lost = data["lost"].List(each0 => each0.Text);
            Intended = data["intended"].IsTrue;
        }

        /// <summary>They play from a new game, and end with the fatal one.</summary>
        public IReadOnlyList<GameAction> Actions { get; }
        public GameAction Fatal { get; }
        /// <summary>The needed things that are then out of reach, as "kind:id".</summary>
        public IReadOnlyList<string> Lost { get; }
        /// <summary>The rules mark its route or recipe as fatal.</summary>
        public bool Intended { get; }
    }

    /// <summary>A chapter that was derived from the world.</summary>
    public sealed partial class DerivedChapter
    {
        internal DerivedChapter(Data data)
        {
            Id = data["id"].Text;
            Name = data["name"].Text;
        }

        public string Id { get; }
        /// <summary>In English.</summary>
        public string Name { get; }
    }

    /// <summary>What is proved about a game's rules.</summary>
    public sealed partial class CheckReport
    {
        internal CheckReport(Data data)
        {
            RulesWarnings = data["warnings"].List(each0 => new RulesWarning(each0));
            Winnable = data["winnable"].IsNull ? default(bool?) : data["winnable"].IsTrue;
            Chapters = data["chapters"].List(each0 => each0.Text);
            Derived = data["derived"].List(each0 => new DerivedChapter(each0));
            Unobtainable = data["unobtainable"].List(each0 => each0.Text);
            Unreachable = data["unreachable"].List(each0 => each0.Text);
            Missing = data["missing"].List(each0 => each0.List(each1 => each1.Text));
            Cycles = data["cycles"].List(each0 => each0.List(each1 => each1.Text));
            SoftlockCauses = data["softlocks"].List(each0 => new SoftlockCause(each0));
            Assumptions = data["assumptions"].List(each0 => each0.Text);
            Unknown = data["unknown"].List(each0 => each0.Text);
            Exhaustive = data["exhaustive"].IsTrue;
        }

        public IReadOnlyList<RulesWarning> RulesWarnings { get; }
        /// <summary>Null if the budget ran out, or the rules have no win.</summary>
        public bool? Winnable { get; }
        public IReadOnlyList<string> Chapters { get; }
        /// <summary>Those of them that nobody wrote.</summary>
        public IReadOnlyList<DerivedChapter> Derived { get; }
        /// <summary>Items that no play ever has.</summary>
        public IReadOnlyList<string> Unobtainable { get; }
        /// <summary>Places and goals that no play ever reaches, as "kind:id".</summary>
        public IReadOnlyList<string> Unreachable { get; }
        /// <summary>If the game cannot be won: the smallest gifts that would each let it be.</summary>
        public IReadOnlyList<IReadOnlyList<string>> Missing { get; }
        /// <summary>Things as "kind:id", of which each needs the next, and the last the first.</summary>
        public IReadOnlyList<IReadOnlyList<string>> Cycles { get; }
        public IReadOnlyList<SoftlockCause> SoftlockCauses { get; }
        /// <summary>What only the game can bring about, as "kind:id".</summary>
        public IReadOnlyList<string> Assumptions { get; }
        /// <summary>The questions that the budget left open.</summary>
        public IReadOnlyList<string> Unknown { get; }
        public bool Exhaustive { get; }
    }

    /// <summary>One way to win: the recipes used and the items taken, in file order.</summary>
    public sealed partial class Way
    {
        internal Way(Data data)
        {
            Recipes = data["recipes"].List(each0 => each0.Text);
            Items = data["items"].List(each0 => each0.Text);
            Minimal = data["minimal"].IsTrue;
        }

        public IReadOnlyList<string> Recipes { get; }
        public IReadOnlyList<string> Items { get; }
        /// <summary>False if the budget ran out before each part was proved necessary.</summary>
        public bool Minimal { get; }
    }

    /// <summary>The distinct ways to win.</summary>
    public sealed partial class WaysReport
    {
        internal WaysReport(Data data)
        {
            Ways = data["ways"].List(each0 => new Way(each0));
            Exhaustive = data["exhaustive"].IsTrue;
        }

        public IReadOnlyList<Way> Ways { get; }
        /// <summary>Whether there is no other.</summary>
        public bool Exhaustive { get; }
    }

    /// <summary>A picture of what depends on what.</summary>
    public sealed partial class WorldMap
    {
        internal WorldMap(Data data)
        {
            Dot = data["dot"].Text;
            Mermaid = data["mermaid"].Text;
            Nodes = data["nodes"].Integer;
            Arrows = data["arrows"].Integer;
            Abridged = data["abridged"].IsTrue;
            Warnings = data["warnings"].List(each0 => each0.Text);
        }

        /// <summary>For Graphviz.</summary>
        public string Dot { get; }
        public string Mermaid { get; }
        public long Nodes { get; }
        public long Arrows { get; }
        /// <summary>It leaves out what no goal needs, and later alternatives.</summary>
        public bool Abridged { get; }
        /// <summary>Goals that the budget could not settle.</summary>
        public IReadOnlyList<string> Warnings { get; }
    }

    /// <summary>Old events that are gone from the middle of a history.</summary>
    public sealed partial class Gap
    {
        internal Gap(Data data)
        {
            First = data["first"].Integer;
            Last = data["last"].Integer;
        }

        public long First { get; }
        public long Last { get; }
    }

    /// <summary>A goal that the history earns under the new rules.</summary>
    public sealed partial class GainedGoal
    {
        internal GainedGoal(Data data)
        {
            Id = data["id"].Text;
            Name = data["name"].Text;
            Chapter = data["chapter"].IsTrue;
            Seq = data["seq"].Integer;
            Time = data["time"].Integer;
        }

        public string Id { get; }
        public string Name { get; }
        public bool Chapter { get; }
        /// <summary>The end of the action that earned it.</summary>
        public long Seq { get; }
        public long Time { get; }
    }

    /// <summary>A requirement that does not hold, as it stands now.</summary>
    public sealed partial class MissedRequirement : Requirement
    {
        internal MissedRequirement(Data data) : base(data)
        {
            Missing = data["missing"].Amount;
            Best = data["best"].Amount;
        }

        /// <summary>What is needed, less what the player has.</summary>
        public Amount Missing { get; }
        /// <summary>The most that the player ever had.</summary>
        public Amount Best { get; }
    }

    /// <summary>A goal that the history does not earn under the new rules.</summary>
    public sealed partial class LostGoal
    {
        internal LostGoal(Data data)
        {
            Id = data["id"].Text;
            Name = data["name"].Text;
            Chapter = data["chapter"].IsTrue;
            Misses = data["misses"].List(each0 => new MissedRequirement(each0));
        }

        public string Id { get; }
        public string Name { get; }
        public bool Chapter { get; }
        public IReadOnlyList<MissedRequirement> Misses { get; }
    }

    /// <summary>What opening did to a save, for a screen that says what changed.</summary>
    public sealed partial class MigrationReport
    {
        internal MigrationReport(Data data)
        {
            GoalIdsGained = data["goals_gained"].List(each0 => each0.Text);
            GoalIdsLost = data["goals_lost"].List(each0 => each0.Text);
            Unlocked = data["unlocked"].List(each0 => each0.Text);
            ChapterCountBefore = data["chapters_before"].Integer;
            ChapterCountAfter = data["chapters_after"].Integer;
            ChaptersBefore = data["chapter_ids_before"].List(each0 => each0.Text);
            ChaptersAfter = data["chapter_ids_after"].List(each0 => each0.Text);
            GoalsGained = data["gained"].List(each0 => new GainedGoal(each0));
            GoalsLost = data["lost"].List(each0 => new LostGoal(each0));
            VersionBefore = data["version_before"].Text;
            VersionAfter = data["version_after"].Text;
            Changed = data["changed"].IsTrue;
            Created = data["created"].IsTrue;
            Imported = data["imported"].IsTrue;
            Replayed = data["replayed"].IsTrue;
            Stranded = data["stranded"].IsTrue;
            FieldsLeftOut = data["fields_left_out"].List(each0 => each0.Text);
            MigratorsRun = data["migrators_run"].List(each0 => each0.Text);
            Warnings = data["warnings"].List(each0 => each0.Text);
            Description = data["description"].List(each0 => each0.Text);
        }

        public IReadOnlyList<string> GoalIdsGained { get; }
        public IReadOnlyList<string> GoalIdsLost { get; }
        /// <summary>Each as "kind:id".</summary>
        public IReadOnlyList<string> Unlocked { get; }
        /// <summary>How many were completed.</summary>
        public long ChapterCountBefore { get; }
        public long ChapterCountAfter { get; }
        /// <summary>The completed chapters, in order.</summary>
        public IReadOnlyList<string> ChaptersBefore { get; }
        public IReadOnlyList<string> ChaptersAfter { get; }
        public IReadOnlyList<GainedGoal> GoalsGained { get; }
        public IReadOnlyList<LostGoal> GoalsLost { get; }
        public string VersionBefore { get; }
        public string VersionAfter { get; }
        /// <summary>Whether anything was added to the save.</summary>
        public bool Changed { get; }
        /// <summary>Whether the save is new.</summary>
        public bool Created { get; }
        /// <summary>Whether the new save started from the game's old one.</summary>
        public bool Imported { get; }
        /// <summary>Whether the goals had to be judged against the history.</summary>
        public bool Replayed { get; }
        /// <summary>The save cannot be won under the new rules. Found only if asked for.</summary>
        public bool Stranded { get; }
        /// <summary>The fields of an imported save that its map does not read.</summary>
        public IReadOnlyList<string> FieldsLeftOut { get; }
        public IReadOnlyList<string> MigratorsRun { get; }
        public IReadOnlyList<string> Warnings { get; }
        /// <summary>In English, a line for each change.</summary>
        public IReadOnlyList<string> Description { get; }
    }

    /// <summary>The game that last wrote a save.</summary>
    public sealed partial class GameVersion
    {
        internal GameVersion(Data data)
        {
            Id = data["id"].Text;
            Version = data["version"].Text;
        }

        public string Id { get; }
        public string Version { get; }
    }

    /// <summary>A chapter's id, and the name to show.</summary>
    public sealed partial class NamedChapter
    {
        internal NamedChapter(Data data)
        {
            Id = data["id"].Text;
            Name = data["name"].Text;
        }

        public string Id { get; }
        public string Name { get; }
    }

    /// <summary>How far a save has come.</summary>
    public sealed partial class SaveSummary
    {
        internal SaveSummary(Data data)
        {
            Game = new GameVersion(data["game"]);
            Seq = data["seq"].Integer;
            PlayTime = data["time"].Integer;
            CurrentChapter = data["chapter"].IsNull ? default(NamedChapter) : new NamedChapter(data["chapter"]);
            ChaptersCompleted = (int)data["chapters_completed"].Integer;
            ChaptersTotal = (int)data["chapters_total"].Integer;
            LastPlayed = data["last_played"].Date;
            HistoryHash = data["history_hash"].Text;
            Fields = data["fields"].Map(each0 => each0.Json());
            Trimmed = data["trimmed"].IsNull ? default(long?) : data["trimmed"].Integer;
        }

        public GameVersion Game { get; }
        /// <summary>The last event.</summary>
        public long Seq { get; }
        /// <summary>The play time, in milliseconds.</summary>
        public long PlayTime { get; }
        /// <summary>The first that is not completed.</summary>
        public NamedChapter CurrentChapter { get; }
        public int ChaptersCompleted { get; }
        public int ChaptersTotal { get; }
        /// <summary>By the clock of the device that recorded the last event.</summary>
        public DateTimeOffset LastPlayed { get; }
        /// <summary>Equal for equal histories.</summary>
        public string HistoryHash { get; }
        /// <summary>What `game.summary` lists in the rules, by its keys. Amounts are text.</summary>
        public IReadOnlyDictionary<string, string> Fields { get; }
        /// <summary>The event up to which the history has been trimmed, if it has.</summary>
        public long? Trimmed { get; }
    }

    /// <summary>What trimming a save did.</summary>
    public sealed partial class TrimReport
    {
        internal TrimReport(Data data)
        {
            BytesBefore = data["bytes_before"].Integer;
            Bytes = data["bytes"].Integer;
            Summary = new SaveSummary(data["summary"]);
        }

        /// <summary>The size of an export of the save.</summary>
        public long BytesBefore { get; }
        public long Bytes { get; }
        public SaveSummary Summary { get; }
    }

    /// <summary>One save in a folder of them.</summary>
    public partial class SlotInfo
    {
        internal SlotInfo(Data data)
        {
            Name = data["name"].Text;
            Summary = data["summary"].IsNull ? default(SaveSummary) : new SaveSummary(data["summary"]);
            Problem = data["problem"].Problem;
            Picture = data["picture"].TextOrNull;
        }

        public string Name { get; }
        /// <summary>Unless there is a problem.</summary>
        public SaveSummary Summary { get; }
        /// <summary>Why there is no summary. A repair may bring the save back.</summary>
        public Status Problem { get; }
        /// <summary>The file that holds its picture, if it has one.</summary>
        public string Picture { get; }
    }

    /// <summary>A slot in the bin.</summary>
    public sealed partial class DeletedSlot : SlotInfo
    {
        internal DeletedSlot(Data data) : base(data)
        {
            Id = data["id"].Text;
            DeletedAt = data["deleted_at"].Date;
        }

        /// <summary>Tells it from others of the same name, for restoring or removing it.</summary>
        public string Id { get; }
        /// <summary>0 if it was its file that was deleted, by another program.</summary>
        public DateTimeOffset DeletedAt { get; }
    }

    /// <summary>What reading all of a save found.</summary>
    public sealed partial class VerifyReport
    {
        internal VerifyReport(Data data)
        {
            Problems = data["problems"].List(each0 => each0.Text);
            Summary = new SaveSummary(data["summary"]);
            Digest = data["digest"].Text;
        }

        /// <summary>Empty if the save is sound.</summary>
        public IReadOnlyList<string> Problems { get; }
        public SaveSummary Summary { get; }
        public string Digest { get; }
    }

    /// <summary>Another device's history, found among a save's files.</summary>
    public sealed partial class Fork
    {
        internal Fork(Data data)
        {
            Seq = data["seq"].Integer;
            File = data["file"].TextOrNull;
        }

        /// <summary>Its last event.</summary>
        public long Seq { get; }
        /// <summary>An export of it, unless too little of it is left.</summary>
        public string File { get; }
    }

    /// <summary>What a repair or an opening did. A file that it names can be restored by importing.</summary>
    public sealed partial class RepairReport
    {
        internal RepairReport(Data data)
        {
            Repaired = data["repaired"].IsTrue;
            Complete = data["complete"].IsTrue;
            Problems = data["problems"].List(each0 => each0.Text);
            LostEvents = data["lost_events"].Integer;
            LostTime = data["lost_time"].Integer;
            Gaps = data["gaps"].List(each0 => new Gap(each0));
            Forks = data["forks"].List(each0 => new Fork(each0));
            SetAside = data["set_aside"].TextOrNull;
            Gathered = data["gathered"].List(each0 => each0.Text);
            Taken = data["taken"].TextOrNull;
            PassedOver = data["passed_over"].TextOrNull;
            Binned = data["binned"].TextOrNull;
            Digest = data["digest"].Text;
            Summary = new SaveSummary(data["summary"]);
            Text = data["text"].Text;
        }

        public bool Repaired { get; }
        /// <summary>Whether it is certain that the save has all that was ever played in it.</summary>
        public bool Complete { get; }
        /// <summary>What was damaged or out of place. If nothing was, nothing has been changed.</summary>
        public IReadOnlyList<string> Problems { get; }
        /// <summary>What is known to be gone from the end.</summary>
        public long LostEvents { get; }
        public long LostTime { get; }
        public IReadOnlyList<Gap> Gaps { get; }
        public IReadOnlyList<Fork> Forks { get; }
        /// <summary>The folder that holds the files as they were, if they were rewritten.</summary>
        public string SetAside { get; }
        /// <summary>Where the rescue files and conflicted copies now are.</summary>
        public IReadOnlyList<string> Gathered { get; }
        /// <summary>The one among those whose play the save took.</summary>
        public string Taken { get; }
        /// <summary>An older file that had been put in the save's place.</summary>
        public string PassedOver { get; }
        /// <summary>The game whose file had been deleted or renamed, if opening started a new one.</summary>
        public string Binned { get; }
        public string Digest { get; }
        /// <summary>The save as it is now.</summary>
        public SaveSummary Summary { get; }
        /// <summary>All of this in English.</summary>
        public string Text { get; }
    }

    /// <summary>How the history in a file stands to that of a save.</summary>
    public sealed partial class SaveComparison
    {
        internal SaveComparison(Data data)
        {
            Relation = data["relation"].Named<Relation>();
            CommonSeq = data["common_seq"].Integer;
            CommonTime = data["common_time"].Integer;
            File = new SaveSummary(data["file"]);
            Save = new SaveSummary(data["save"]);
        }

        public Relation Relation { get; }
        /// <summary>The last event that both have, or 0.</summary>
        public long CommonSeq { get; }
        public long CommonTime { get; }
        public SaveSummary File { get; }
        public SaveSummary Save { get; }
    }

    /// <summary>What importing a file did.</summary>
    public sealed partial class ImportReport
    {
        internal ImportReport(Data data)
        {
            Outcome = data["outcome"].Named<ImportOutcome>();
            Comparison = new SaveComparison(data["comparison"]);
            Loser = data["loser"].TextOrNull;
            Repair = new RepairReport(data["repair"]);
        }

        public ImportOutcome Outcome { get; }
        /// <summary>As it was before.</summary>
        public SaveComparison Comparison { get; }
        /// <summary>Where a history is kept whose events the save now lacks, as after a fork.</summary>
        public string Loser { get; }
        /// <summary>The save is first put in order as by opening, with the file as a third copy.</summary>
        public RepairReport Repair { get; }
    }

    /// <summary>An answer of the debugger: what the command of the same name prints with --json.</summary>
    public sealed partial class Explanation
    {
        internal Explanation(Data data)
        {
            Lines = data["description"].List(each0 => each0.Text);
            Json = data.Json();
        }

        /// <summary>In English, a line at a time.</summary>
        public IReadOnlyList<string> Lines { get; }
        /// <summary>The whole report.</summary>
        public string Json { get; }
    }

    /// <summary>A web page that replays a save.</summary>
    public sealed partial class ReplayPage
    {
        internal ReplayPage(Data data)
        {
            Html = data["html"].Text;
            Events = data["events"].Integer;
            Thinning = data["thinning"].List(each0 => each0.Text);
        }

        /// <summary>One file, which works offline.</summary>
        public string Html { get; }
        public long Events { get; }
        /// <summary>What the page leaves out or could not, a sentence each.</summary>
        public IReadOnlyList<string> Thinning { get; }
    }

    public sealed partial class Save
    {
        /// <summary>Picks up copies of an item that lie at this place.</summary>
        public Status Take(string item, long count = 1, string why = null) =>
            Act(Verb.Take, Kind.Item, item, count, why);
        /// <summary>Leaves carried copies of an item at this place, which must have storage.</summary>
        public Status Drop(string item, long count = 1, string why = null) =>
            Act(Verb.Drop, Kind.Item, item, count, why);
        /// <summary>Installs a carried item.</summary>
        public Status Install(string item, string why = null) =>
            Act(Verb.Install, Kind.Item, item, 1, why);
        /// <summary>Takes an installed item back into the player's hands.</summary>
        public Status Uninstall(string item, string why = null) =>
            Act(Verb.Uninstall, Kind.Item, item, 1, why);
        /// <summary>Starts work on a recipe, so that hints speak of it. It holds nothing back.</summary>
        public Status Begin(string recipe, string why = null) =>
            Act(Verb.Begin, Kind.Recipe, recipe, 1, why);
        /// <summary>Gives up a recipe that was begun.</summary>
        public Status Cancel(string recipe, string why = null) =>
            Act(Verb.Cancel, Kind.Recipe, recipe, 1, why);
        /// <summary>Uses a recipe so many times over, or not at all.</summary>
        public Status Use(string recipe, long count = 1, string why = null) =>
            Act(Verb.Use, Kind.Recipe, recipe, count, why);
        /// <summary>Raises the balance, and what has been earned.</summary>
        public Status Earn(string currency, Amount amount, string why = null) =>
            Act(Verb.Earn, Kind.Currency, currency, amount, why);
        /// <summary>Earns every frame. The calls merge, so the save stays small.</summary>
        public Status Accrue(string currency, Amount amount, string why = null) =>
            Act(Verb.Accrue, Kind.Currency, currency, amount, why);
        /// <summary>Lowers the balance. It is refused if that is short.</summary>
        public Status Spend(string currency, Amount amount, string why = null) =>
            Act(Verb.Spend, Kind.Currency, currency, amount, why);
        /// <summary>Spends every frame. The calls merge, so the save stays small.</summary>
        public Status Drain(string currency, Amount amount, string why = null) =>
            Act(Verb.Drain, Kind.Currency, currency, amount, why);
        /// <summary>Gives back what was spent. It does not count as earned.</summary>
        public Status Refund(string currency, Amount amount, string why = null) =>
            Act(Verb.Refund, Kind.Currency, currency, amount, why);
        /// <summary>Gives the player a piece of knowledge.</summary>
        public Status Learn(string knowledge, string why = null) =>
            Act(Verb.Learn, Kind.Knowledge, knowledge, 1, why);
        /// <summary>Combines an amount into a stat.</summary>
        public Status Note(string stat, Amount? amount = null, string why = null) =>
            Act(Verb.Note, Kind.Stat, stat, amount ?? 1, why);
        /// <summary>Notes a stat every frame. The calls merge, so the save stays small.</summary>
        public Status Track(string stat, Amount? amount = null, string why = null) =>
            Act(Verb.Track, Kind.Stat, stat, amount ?? 1, why);
        /// <summary>Records the clock, so that goals on time are checked. The calls merge.</summary>
        public Status Tick() =>
            Calls.Move(handle, Verb.Tick, "", 1);
        /// <summary>Does one of the rules' resets, such as a prestige.</summary>
        public Status Reset(string reset, string why = null) =>
            Act(Verb.Reset, Kind.Reset, reset, 1, why);
        /// <summary>Names this moment, in place of an earlier one of that name.</summary>
        public Status Checkpoint(string name) =>
            Calls.Move(handle, Verb.Checkpoint, name, 1);
        /// <summary>Puts new copies of an item in the player's hands, wherever that is. It is for loot.</summary>
        public Status Give(string item, long count = 1, string why = null) =>
            Act(Verb.Give, Kind.Item, item, count, why);
        /// <summary>Makes carried copies of an item vanish.</summary>
        public Status Lose(string item, long count = 1, string why = null) =>
            Act(Verb.Lose, Kind.Item, item, count, why);
        /// <summary>Makes a balance change by so much a second as the clock moves. 0 stops it.</summary>
        public Status SetRate(string currency, Amount perSecond, string why = null) =>
            Act(Verb.Rate, Kind.Currency, currency, perSecond, why);
        /// <summary>Makes a stat that is a sum change by so much a second. 0 stops it.</summary>
        public Status SetStatRate(string stat, Amount perSecond, string why = null) =>
            Act(Verb.StatRate, Kind.Stat, stat, perSecond, why);
        /// <summary>Makes the balance exactly this: a rise is earned, and a fall spent. The calls merge.</summary>
        public Status SetBalance(string currency, Amount amount, string why = null) =>
            Act(Verb.Balance, Kind.Currency, currency, amount, why);
    }

    public sealed partial class GameAction
    {
        /// <summary>Picks up copies of an item that lie at this place.</summary>
        public static GameAction Take(string item, long count = 1, bool force = false) =>
            Line("take", "item", item, force, CountMember(count));
        /// <summary>Leaves carried copies of an item at this place, which must have storage.</summary>
        public static GameAction Drop(string item, long count = 1, bool force = false) =>
            Line("drop", "item", item, force, CountMember(count));
        /// <summary>Installs a carried item.</summary>
        public static GameAction Install(string item, bool force = false) =>
            Line("install", "item", item, force);
        /// <summary>Takes an installed item back into the player's hands.</summary>
        public static GameAction Uninstall(string item, bool force = false) =>
            Line("uninstall", "item", item, force);
        /// <summary>Starts work on a recipe, so that hints speak of it. It holds nothing back.</summary>
        public static GameAction Begin(string recipe, bool force = false) =>
            Line("begin", "recipe", recipe, force);
        /// <summary>Gives up a recipe that was begun.</summary>
        public static GameAction Cancel(string recipe, bool force = false) =>
            Line("cancel", "recipe", recipe, force);
        /// <summary>Uses a recipe so many times over, or not at all.</summary>
        public static GameAction Use(string recipe, long count = 1, bool force = false) =>
            Line("use", "recipe", recipe, force, CountMember(count));
        /// <summary>Raises the balance, and what has been earned.</summary>
        public static GameAction Earn(string currency, Amount amount) =>
            Line("earn", "currency", currency, false, AmountMember("amount", amount));
        /// <summary>Earns every frame. The calls merge, so the save stays small.</summary>
        public static GameAction Accrue(string currency, Amount amount) =>
            Line("accrue", "currency", currency, false, AmountMember("amount", amount));
        /// <summary>Lowers the balance. It is refused if that is short.</summary>
        public static GameAction Spend(string currency, Amount amount) =>
            Line("spend", "currency", currency, false, AmountMember("amount", amount));
        /// <summary>Spends every frame. The calls merge, so the save stays small.</summary>
        public static GameAction Drain(string currency, Amount amount) =>
            Line("drain", "currency", currency, false, AmountMember("amount", amount));
        /// <summary>Gives back what was spent. It does not count as earned.</summary>
        public static GameAction Refund(string currency, Amount amount) =>
            Line("refund", "currency", currency, false, AmountMember("amount", amount));
        /// <summary>Gives the player a piece of knowledge.</summary>
        public static GameAction Learn(string knowledge) =>
            Line("learn", "knowledge", knowledge, false);
        /// <summary>Combines an amount into a stat.</summary>
        public static GameAction Note(string stat, Amount? amount = null) =>
            Line("note", "stat", stat, false, AmountMember("amount", amount ?? 1));
        /// <summary>Notes a stat every frame. The calls merge, so the save stays small.</summary>
        public static GameAction Track(string stat, Amount? amount = null) =>
            Line("track", "stat", stat, false, AmountMember("amount", amount ?? 1));
        /// <summary>Records the clock, so that goals on time are checked. The calls merge.</summary>
        public static GameAction Tick() =>
            Line("tick", "", "", false);
        /// <summary>Does one of the rules' resets, such as a prestige.</summary>
        public static GameAction Reset(string reset) =>
            Line("reset", "reset", reset, false);
        /// <summary>Names this moment, in place of an earlier one of that name.</summary>
        public static GameAction Checkpoint(string name) =>
            Line("checkpoint", "name", name, false);
        /// <summary>Puts new copies of an item in the player's hands, wherever that is. It is for loot.</summary>
        public static GameAction Give(string item, long count = 1, bool force = false) =>
            Line("give", "item", item, force, CountMember(count));
        /// <summary>Makes carried copies of an item vanish.</summary>
        public static GameAction Lose(string item, long count = 1, bool force = false) =>
            Line("lose", "item", item, force, CountMember(count));
        /// <summary>Makes a balance change by so much a second as the clock moves. 0 stops it.</summary>
        public static GameAction SetRate(string currency, Amount perSecond) =>
            Line("rate", "currency", currency, false, AmountMember("per_second", perSecond));
        /// <summary>Makes a stat that is a sum change by so much a second. 0 stops it.</summary>
        public static GameAction SetStatRate(string stat, Amount perSecond) =>
            Line("rate", "stat", stat, false, AmountMember("per_second", perSecond));
        /// <summary>Makes the balance exactly this: a rise is earned, and a fall spent. The calls merge.</summary>
        public static GameAction SetBalance(string currency, Amount amount) =>
            Line("balance", "currency", currency, false, AmountMember("amount", amount));
    }
}
