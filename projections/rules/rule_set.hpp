#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>
#include <waymark/action.hpp>
#include <waymark/progress.hpp>
#include <waymark/result.hpp>

#include "projections/rules/measures.hpp"
#include "projections/rules/steps.hpp"

namespace waymark::detail {

/// A mention of a thing. `ordinal` is filled when the rules are bound to a save. An empty id mentions nothing.
struct Ref {
    std::string id{};
    Ordinal ordinal = no_ordinal;
};

/// Whether an id stands for all that start with what comes before its '*'.
[[nodiscard]] inline bool is_prefix(std::string_view id) { return id.ends_with('*'); }

struct Condition;

struct Bound {
    Compare comparison = Compare::at_least;
    /// With a `quantity`, its `times`.
    Amount amount{};
    /// At most one.
    std::vector<Condition> quantity;
};

/// A quantity and what it must be: at least `threshold`, which is 1 for what is simply true or false, or else within
/// all of `bounds` if there are any. Neither counts where it is a part of a `sum` or a bound.
/// `any`, `all` and `negation` have only `parts`.
struct Condition {
    Measure measure = Measure::all;
    /// The ordinal of a family is its position in `BoundRules::families`.
    Ref subject{};
    Amount threshold = 1;
    std::vector<Condition> parts{};
    std::vector<Bound> bounds{};
    Ref since{};
    /// Of `lying`.
    Ref place{};
    /// Of an `all` that is a copy of a named condition.
    std::string named{};

    [[nodiscard]] bool is_logical() const { return has_trait(measure, MeasureInfo::logical); }
    [[nodiscard]] bool is_family() const {
        return has_trait(measure, MeasureInfo::takes_family) && is_prefix(subject.id);
    }
    /// Whether `test` is true of each bound, or of the threshold as one.
    template <class Test>
    [[nodiscard]] bool all_bounds(const Test& test) const {
        return bounds.empty() ? test(Bound{Compare::at_least, threshold}) : std::ranges::all_of(bounds, test);
    }
};
using Conditions = std::vector<Condition>;

struct Unlocks {
    std::vector<Ref> generators{};
    std::vector<Ref> flags{};
    std::vector<Ref> knowledge{};
};

struct Stack {
    Ref item;
    std::int64_t count = 1;
};

struct Sum {
    Ref currency;
    Amount amount;
};

/// One side of a recipe. Like every list that comes from a table, each is sorted by id.
struct Goods {
    std::vector<Stack> items{};
    std::vector<Sum> currencies{};
};

struct Entry {
    Ref self{};
    std::string name{};
    std::vector<std::string> was{};
    int line = 0;        ///< In the rules file; 0 in a save's copy.
    std::string data{};  ///< JSON.
    /// The file's `rewind = false`, which only some kinds can have.
    bool survives_rewind = false;
    /// It belongs to the player, and only grows. It survives rewinds too.
    bool is_shared = false;

    [[nodiscard]] const std::string& shown_name() const { return name.empty() ? self.id : name; }
    /// For flags, knowledge, stats and values: "chest_*" declares every id that starts with "chest_", and has no
    /// ordinal itself.
    [[nodiscard]] bool is_family() const { return self.id.ends_with('*'); }
};

struct CurrencyRule : Entry {
    Amount start{};
    bool debt = false;
    /// If `conditions` has a quantity, this is its `times`.
    std::optional<Amount> max{};
    Conditions conditions{};
    /// The journey does not assume that the game provides any.
    bool finite = false;
};

struct GeneratorRule : Entry {
    bool starts_unlocked = true;
    bool starts_available = true;
};

struct FlagRule : Entry {};

/// A value needs an entry only for `was` and `rewind`.
struct ValueRule : Entry {};

struct KnowledgeRule : Entry {
    std::vector<StepRule> steps{};
};

enum class Combine : std::uint8_t { sum, max, min, last };

inline constexpr std::array<std::string_view, 4> combine_names{"sum", "max", "min", "last"};

[[nodiscard]] inline std::string_view name_of(Combine combine) {
    return combine_names.at(static_cast<std::size_t>(combine));
}

struct StatRule : Entry {
    Combine combine = Combine::sum;
};

/// Each mention of it holds a copy of its conditions, so nothing but the loader needs to look it up.
struct NamedCondition : Entry {
    Conditions conditions{};
};

/// A goal's `on`.
struct Trigger {
    Verb verb = Verb::earn;
    /// Empty: any. A prefix or a checkpoint has no ordinal.
    Ref subject{};
    /// On the action's amount or count.
    std::vector<Bound> bounds{};
};

struct GoalRule : Entry {
    Conditions conditions{};
    Unlocks unlocks{};
    std::optional<bool> chapter{};
    bool keep = false;
    std::optional<Trigger> on{};
    std::vector<Sum> gives{};
    // These are only handed back to the game.
    std::string description{};
    std::string icon{};
    bool hidden = false;
    /// The journey made it, as a chapter, and makes it anew each time.
    bool is_derived = false;

    void clear_presentation() {
        description = icon = {};
        hidden = false;
    }
};

struct ResetRule : Entry {
    std::vector<Ref> currencies{};
    std::vector<Ref> generators{};
    std::vector<Ref> goals{};
    Conditions conditions{};
    std::vector<Ref> includes{};
    // These five may hold prefixes, which have no ordinal.
    std::vector<Ref> flags{};
    std::vector<Ref> knowledge{};
    std::vector<Ref> stats{};
    std::vector<Ref> values{};
    std::vector<Ref> recipes{};
    bool world = false;
};

struct ItemRule : Entry {
    bool installable = false;
    std::string socket{};  ///< The file's `slot`.
    Conditions conditions{};
    Ref skill{};
};

struct PlaceRule : Entry {
    std::string region{};
    Conditions conditions{};
    std::vector<Stack> items{};
    bool storage = false;
    std::string area{};  ///< Only groups places on the map.
};

/// Its id may be empty, and it has no ordinal: no state refers to a route.
struct RouteRule : Entry {
    Ref from{};
    Ref to{};
    bool one_way = false;
    Conditions conditions{};
    Ref skill{};
    bool fatal = false;  ///< A softlock that it causes is intended.
};

struct RecipeRule : Entry {
    std::vector<Ref> at{};  ///< Empty: anywhere.
    Goods takes{};
    Goods gives{};
    Unlocks unlocks{};
    Conditions conditions{};
    bool once = false;
    Ref skill{};
    Unlocks locks{};     ///< After `unlocks`.
    bool fatal = false;  ///< A softlock that it causes is intended.
};

struct WorldRule {
    Ref start{};  ///< Empty in a game without places.
    std::vector<Stack> carrying{};
    std::optional<std::int64_t> capacity{};
    Ref skill{};
};

/// One of `game.summary`. The player's place has no id.
struct FieldRule {
    Kind kind = Kind::currency;
    std::string id{};

    /// As the rules file and a summary spell it.
    [[nodiscard]] std::string key() const { return std::string(name_of(kind)) + (id.empty() ? "" : ":") + id; }
};

/// The valid entries of a rules file, in file order.
struct RuleSet {
    std::string game_id{};
    std::string version{};
    Ref win{};
    WorldRule world{};
    std::vector<CurrencyRule> currencies{};
    std::vector<GeneratorRule> generators{};
    std::vector<FlagRule> flags{};
    std::vector<KnowledgeRule> knowledge{};
    std::vector<GoalRule> goals{};
    std::vector<ResetRule> resets{};
    std::vector<ItemRule> items{};
    std::vector<PlaceRule> places{};
    std::vector<RouteRule> routes{};
    std::vector<RecipeRule> recipes{};
    /// The chapters in order. Compiled rules and a save's copy have them; a file written by hand does not.
    std::optional<std::vector<Ref>> chapters{};
    std::vector<StatRule> stats{};
    std::vector<NamedCondition> conditions{};
    /// Left out: only if the win is the only written chapter.
    std::optional<bool> derives_chapters{};
    std::vector<ValueRule> values{};
    std::vector<FieldRule> summary{};
};

/// An entry that was left out for a mistake. A save keeps its own definition of it.
struct SkippedEntry {
    /// The file's key for it: "goal", "route" and so on, or "world", or "win" for `game.win`.
    std::string section;
    /// Empty if it could not be read. Any entry of the section that the file lacks may then be this one.
    std::string id{};
    std::vector<std::string> was{};
    /// How many valid entries of its section come before it.
    std::size_t position = 0;
    /// Of a route, as far as they could be read.
    std::string from{};
    std::string to{};
};

/// What is behind a `Rules`.
struct LoadedRules {
    std::string file{};
    /// A failure if the file is missing, unreadable or without `game.id`.
    Status status{};
    /// Every ref in it names one of its entries, a family member or a value key. Only a reset may list a skipped goal.
    RuleSet rules{};
    std::vector<Warning> warnings{};
    /// Not the repeats of an id whose first entry is valid.
    std::vector<SkippedEntry> skipped{};
    /// A `rename_conflict` if a `was` names another entry's id, or two entries claim one old id. It is among the
    /// warnings too. No save adopts such rules.
    Status renames{};
};

}  // namespace waymark::detail
