#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>
#include <waymark/action.hpp>
#include <waymark/game_state.hpp>

namespace waymark {

/// One event of a history, with the ids that its things have now. The views last until the visitor returns.
struct PastEvent {
    Seq seq = 0;
    GameTime time = 0;
    /// As `waymark log` shows it: "earned", "spent", "bought" and so on.
    std::string_view type{};
    std::string_view id{};
    /// The generator that was paid for or sold, the goal behind an unlock or a reward, the place of a `took` or
    /// `dropped`, or the path of a `value_patched`.
    std::string_view related{};
    /// What was earned, accrued, spent, noted, counted or set; the event that a `rewound` goes back to.
    Amount amount{};
    /// The value of a `value_set`, a `value_packed` or a `value_patched`.
    std::string_view json{};
    std::string_view why{};
};

/// What a migrator may look at.
class MigratorContext {
public:
    /// The save under the new rules, after the migrators before this one.
    [[nodiscard]] virtual const GameState& state() const = 0;
    /// True if the save is being created, or imported from a game's old save.
    [[nodiscard]] virtual bool is_new_save() const = 0;
    /// The game version that the save had before this opening.
    [[nodiscard]] virtual const std::string& previous_version() const = 0;
    /// The events that `for_each_event` has to leave out, because the save has lost part of its history. Usually none.
    [[nodiscard]] virtual std::vector<Gap> gaps() const = 0;
    /// Streams everything that led to `state()`, and so nothing that a rewind undid. If the history cannot be read, the
    /// migration fails.
    virtual void for_each_event(const std::function<void(const PastEvent&)>& visit) const = 0;

protected:
    ~MigratorContext() = default;
};

/// A step of the game's own, such as a refund. It runs once per save, and is remembered by its name. A rewind to before
/// it makes it run again, so in a game that rewinds, what it refers to must outlive the `Save`. What it did to things
/// with `rewind = false` is then not done twice, and it sees those things as it first found them.
/// If it returns an error, throws, or answers with an action that is refused, the save stays as it was.
struct Migrator {
    std::string name;
    std::function<Result<std::vector<Action>>(const MigratorContext&)> run;
};

struct GainedGoal {
    std::string id;
    std::string name;
    bool chapter = false;
    /// The end of the action that earned it.
    Seq seq = 0;
    GameTime time = 0;
};

struct MissedRequirement {
    /// As it stands now.
    Requirement requirement;
    /// Needed less current.
    Amount missing;
    /// The most the player ever had.
    Amount best;
};

struct LostGoal {
    std::string id;
    std::string name;
    bool chapter = false;
    std::vector<MissedRequirement> misses{};
};

struct Unlock {
    Kind kind = Kind::flag;
    std::string id;
};

/// What adopting rules did to a save, for a "what changed" screen. Ids are the new ones.
struct MigrationReport {
    /// Whether anything was added to the save.
    bool changed = false;
    /// Whether the save is new, and whether it started from `OpenOptions::old_save`.
    bool created = false;
    bool imported = false;
    /// Whether the goals had to be judged against the history.
    bool replayed = false;
    /// The save cannot be won under the new rules, and was not known to be stuck before. Found only if asked for.
    bool stranded = false;
    std::string version_before{};
    std::string version_after{};
    std::vector<GainedGoal> goals_gained{};
    std::vector<LostGoal> goals_lost{};
    std::vector<Unlock> unlocked{};
    /// The completed chapters, in order.
    std::vector<std::string> chapters_before{};
    std::vector<std::string> chapters_after{};
    std::vector<std::string> migrators_run{};
    /// JSON Pointers to the fields of an imported save that its map does not read.
    std::vector<std::string> fields_left_out{};
    std::vector<Warning> warnings{};

    /// One object, as `waymark migrate --json` prints it.
    [[nodiscard]] std::string to_json() const;
    /// In English, a line for each change.
    [[nodiscard]] std::vector<std::string> describe() const;
};

}  // namespace waymark
