#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>
#include <waymark/progress.hpp>
#include <waymark/result.hpp>

#include "events/event.hpp"

namespace waymark::detail {

/// A mention of a thing. `ordinal` is filled when the rules are bound to a save. An empty id mentions nothing.
struct Ref {
    std::string id{};
    Ordinal ordinal = no_ordinal;
};

/// Holds when the measure of `subject` is at least `threshold`, which is 1 for what is simply true or false.
/// `any` and `all` have only `parts`.
struct Condition {
    Measure measure = Measure::all;
    Ref subject{};
    Amount threshold = 1;
    std::vector<Condition> parts{};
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
    int line = 0;  ///< In the rules file; 0 in a save's copy.

    [[nodiscard]] const std::string& shown_name() const { return name.empty() ? self.id : name; }
    /// For flags and knowledge: "chest_*" declares every id that starts with "chest_", and has no ordinal itself.
    [[nodiscard]] bool is_family() const { return self.id.ends_with('*'); }
};

struct CurrencyRule : Entry {
    Amount start{};
};

struct GeneratorRule : Entry {
    bool starts_unlocked = true;
    bool starts_available = true;
};

struct FlagRule : Entry {};

struct KnowledgeRule : Entry {
    std::vector<std::string> steps{};
};

struct GoalRule : Entry {
    Conditions conditions{};
    Unlocks unlocks{};
    std::optional<bool> chapter{};
    bool keep = false;
};

struct ResetRule : Entry {
    std::vector<Ref> currencies{};
    std::vector<Ref> generators{};
    std::vector<Ref> goals{};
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
};

/// Its id may be empty, and it has no ordinal: no state refers to a route.
struct RouteRule : Entry {
    Ref from{};
    Ref to{};
    bool one_way = false;
    Conditions conditions{};
    Ref skill{};
};

struct RecipeRule : Entry {
    std::vector<Ref> at{};  ///< Empty: anywhere.
    Goods takes{};
    Goods gives{};
    Unlocks unlocks{};
    Conditions conditions{};
    bool once = false;
    Ref skill{};
};

struct WorldRule {
    Ref start{};  ///< Empty in a game without places.
    std::vector<Stack> carrying{};
    std::optional<std::int64_t> capacity{};
    Ref skill{};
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
