using System.Collections.Generic;
using System.Linq;

// Short ways to parts of the reports, whose keys are in Public.generated.cs.
namespace Waymark
{
    public sealed partial class SaveSummary
    {
        public string GameId => Game.Id;
        public string GameVersion => Game.Version;
        /// <summary>The first that is not completed, or null.</summary>
        public string Chapter => CurrentChapter?.Id;
        public string ChapterName => CurrentChapter?.Name;
    }

    public sealed partial class Hint
    {
        /// <summary>Notes that the player did a step, or else the current one. Follow the lesson from then on.</summary>
        public Lesson Follow(string step = null, string item = null) => Lesson.Follow(Details, step, item);
    }

    public sealed partial class Lesson
    {
        /// <summary>Notes that the player did a step, or else the current one.</summary>
        public Lesson Follow(string step = null, string item = null) => Follow(Details, step, item);

        internal static Lesson Follow(IEnumerable<SkillStep> details, string step, string item) =>
            Calls.HintFollow("{\"details\":[" + string.Join(",", details.Select(Json)) + "]}", step, item);

        static string Json(SkillStep step) => System.FormattableString.Invariant(
            $@"{{""id"":{Json(step.Id)},""text"":{Json(step.Text)},""place"":{Json(step.Place)},""from"":{Json(step.From)},
                ""item"":{Json(step.Item)},""count"":{step.Count},""recipe"":{Json(step.Recipe)},
                ""duration"":{(object)step.Duration ?? "null"},""done"":{(step.Done ? "true" : "false")}}}");

        static string Json(string text) => text == null ? "null" : GameAction.Quote(text);
    }

    public sealed partial class CheckReport
    {
        public IReadOnlyList<string> Warnings => RulesWarnings.Select(warning => warning.Message).ToArray();
        /// <summary>The actions of each of the <see cref="SoftlockCauses"/>.</summary>
        public IReadOnlyList<IReadOnlyList<GameAction>> Softlocks => SoftlockCauses.Select(one => one.Actions).ToArray();
    }
}
