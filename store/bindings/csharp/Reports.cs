using System.Collections.Generic;
using System.Globalization;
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

        static string Json(SkillStep step) => "{" + string.Join(
            ",", "\"id\":" + Json(step.Id), "\"text\":" + Json(step.Text), "\"place\":" + Json(step.Place),
            "\"from\":" + Json(step.From), "\"item\":" + Json(step.Item), "\"recipe\":" + Json(step.Recipe),
            "\"count\":" + Json(step.Count), "\"duration\":" + Json(step.Duration),
            "\"done\":" + (step.Done ? "true" : "false")) + "}";

        static string Json(long? number) => number?.ToString(CultureInfo.InvariantCulture) ?? "null";

        static string Json(string text) => text == null ? "null" : GameAction.Quote(text);
    }

    public sealed partial class CheckReport
    {
        public IReadOnlyList<string> Warnings => RulesWarnings.Select(warning => warning.Message).ToArray();
        /// <summary>The actions of each of the <see cref="SoftlockCauses"/>.</summary>
        public IReadOnlyList<IReadOnlyList<GameAction>> Softlocks => SoftlockCauses.Select(one => one.Actions).ToArray();
    }
}
