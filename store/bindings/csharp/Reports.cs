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

    public sealed partial class CheckReport
    {
        public IReadOnlyList<string> Warnings => RulesWarnings.Select(warning => warning.Message).ToArray();
        /// <summary>The actions of each of the <see cref="SoftlockCauses"/>.</summary>
        public IReadOnlyList<IReadOnlyList<GameAction>> Softlocks => SoftlockCauses.Select(one => one.Actions).ToArray();
    }
}
