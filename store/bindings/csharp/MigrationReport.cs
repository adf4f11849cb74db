using System.Collections.Generic;

namespace Waymark
{
    public sealed class GainedGoal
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

    public sealed class LostGoal
    {
        internal LostGoal(Data data)
        {
            Id = data["id"].Text;
            Name = data["name"].Text;
            Chapter = data["chapter"].IsTrue;
            Misses = data["misses"].List(each => new Requirement(each));
        }

        public string Id { get; }
        public string Name { get; }
        public bool Chapter { get; }
        /// <summary>The requirements that do not hold.</summary>
        public IReadOnlyList<Requirement> Misses { get; }
    }

    /// <summary>What opening did to a save, for a "what changed" screen.</summary>
    public sealed class MigrationReport
    {
        internal MigrationReport(Data data)
        {
            Changed = data["changed"].IsTrue;
            Created = data["created"].IsTrue;
            Imported = data["imported"].IsTrue;
            Stranded = data["stranded"].IsTrue;
            VersionBefore = data["version_before"].Text;
            VersionAfter = data["version_after"].Text;
            GoalsGained = data["gained"].List(each => new GainedGoal(each));
            GoalsLost = data["lost"].List(each => new LostGoal(each));
            Unlocked = data["unlocked"].Texts;
            ChaptersBefore = data["chapter_ids_before"].Texts;
            ChaptersAfter = data["chapter_ids_after"].Texts;
            MigratorsRun = data["migrators_run"].Texts;
            FieldsLeftOut = data["fields_left_out"].Texts;
            Warnings = data["warnings"].Texts;
            Description = data["description"].Texts;
        }

        public bool Changed { get; }
        public bool Created { get; }
        /// <summary>The new save started from the game's old one.</summary>
        public bool Imported { get; }
        /// <summary>The save cannot be won under the new rules. Found only if asked for.</summary>
        public bool Stranded { get; }
        public string VersionBefore { get; }
        public string VersionAfter { get; }
        public IReadOnlyList<GainedGoal> GoalsGained { get; }
        public IReadOnlyList<LostGoal> GoalsLost { get; }
        /// <summary>Each as "kind:id".</summary>
        public IReadOnlyList<string> Unlocked { get; }
        /// <summary>The completed ones.</summary>
        public IReadOnlyList<string> ChaptersBefore { get; }
        public IReadOnlyList<string> ChaptersAfter { get; }
        public IReadOnlyList<string> MigratorsRun { get; }
        /// <summary>The fields of an imported save that its map does not read.</summary>
        public IReadOnlyList<string> FieldsLeftOut { get; }
        public IReadOnlyList<string> Warnings { get; }
        /// <summary>In English, a line for each change.</summary>
        public IReadOnlyList<string> Description { get; }
    }
}
