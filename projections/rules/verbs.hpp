#pragma once

#include <algorithm>
#include <array>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <variant>
#include <waymark/action.hpp>

#include "events/event.hpp"

/// The table of verbs. Action lines are read and written by it, and the bindings' methods are declared from it.
namespace waymark::detail {

/// A key of an action line.
struct ActionField {
    enum Trait : std::uint8_t {
        required = 1,
        /// It is 1 unless given.
        one_by_default = 2,
        /// Serializers write null for what is left out. Here the default would be a guess, so null is refused.
        never_null = 4,
        /// Ignoring a misspelling of it would make a purchase free, or replace a whole value.
        guards_spelling = 8,
        /// The member is the text of any JSON value.
        holds_json = 16,
        /// The member is any bytes, which a line has in hexadecimal.
        holds_bytes = 32,
    };
    template <class... Types>
    using MemberOf = std::variant<Types Action::*...>;

    std::string_view key;
    MemberOf<Amount, std::int64_t, bool, std::string, std::optional<std::int64_t>, std::optional<bool>,
             std::optional<Seq>, std::vector<Price>, std::vector<Action>, Encoding>
        member;
    unsigned traits = 0;

    [[nodiscard]] constexpr bool is(Trait trait) const { return (traits & trait) != 0; }
};

namespace field {
using enum ActionField::Trait;
inline constexpr ActionField amount{"amount", &Action::amount, required | never_null};
inline constexpr ActionField amount_or_one{"amount", &Action::amount, one_by_default | never_null | guards_spelling};
inline constexpr ActionField per_second{"per_second", &Action::amount, required | never_null};
inline constexpr ActionField count{"count", &Action::count, one_by_default | never_null};
inline constexpr ActionField cost{"cost", &Action::cost, guards_spelling};
inline constexpr ActionField refund{"refund", &Action::cost, guards_spelling};
inline constexpr ActionField owned{"owned", &Action::owned};
inline constexpr ActionField unlocked{"unlocked", &Action::unlocked};
inline constexpr ActionField available{"available", &Action::available};
inline constexpr ActionField on{"value", &Action::on, never_null};
inline constexpr ActionField json{"value", &Action::json, required | holds_json};
inline constexpr ActionField path{"path", &Action::path, guards_spelling};
inline constexpr ActionField via{"via", &Action::via};
inline constexpr ActionField force{"force", &Action::force};
inline constexpr ActionField actions{"actions", &Action::actions, required};
inline constexpr ActionField name{"name", &Action::id};
inline constexpr ActionField seq{"seq", &Action::seq};
inline constexpr ActionField bytes{"bytes", &Action::bytes, required | holds_bytes};
inline constexpr ActionField encoding{"encoding", &Action::encoding, guards_spelling};
}  // namespace field

/// Up to four things, in a constant.
template <class T>
class Few {
public:
    constexpr Few(std::initializer_list<T> items = {}) : size_(items.size()) {
        std::ranges::copy(items, items_.begin());
    }
    [[nodiscard]] constexpr const T* begin() const { return items_.data(); }
    [[nodiscard]] constexpr const T* end() const { return items_.data() + size_; }
    [[nodiscard]] constexpr bool contains(const T& item) const { return std::find(begin(), end(), item) != end(); }

private:
    std::array<T, 4> items_{};
    std::size_t size_;
};

struct VerbInfo {
    enum Trait : std::uint8_t {
        /// Calls are made every frame, and merge into one event.
        merges = 1,
        /// It changes one currency by its amount, and is so frequent that its event is built in place.
        transfers = 2,
        /// It is refused if the balance is short.
        debits = 4,
        /// No group may hold it.
        stands_alone = 8,
        sets_rate = 16,
    };

    Verb verb;
    std::string_view name;
    /// The key of `Action::id`, if that must be given, and what it names.
    std::string_view subject;
    std::optional<Kind> kind;
    /// In the order in which they are written.
    Few<const ActionField*> fields;
    /// The events by which the action is known in a history.
    Few<EventType> events;
    /// One or two sentences for the bindings' help.
    std::string_view help;
    unsigned traits = 0;
    /// What a binding calls it, where that is not its name.
    std::string_view method = name;
    /// The first save format whose rules can have a goal `on` it.
    std::uint8_t format = 2;

    [[nodiscard]] constexpr bool is(Trait trait) const { return (traits & trait) != 0; }
    [[nodiscard]] constexpr const ActionField* find(std::string_view key) const {
        const auto* found = std::ranges::find(fields, key, &ActionField::key);
        return found != fields.end() ? *found : nullptr;
    }
    [[nodiscard]] constexpr bool has(std::string_view key) const {
        return std::ranges::find(fields, key, &ActionField::key) != fields.end();
    }
    /// The field that gives `Action::amount`, or null.
    [[nodiscard]] constexpr const ActionField* amount_field() const {
        return find(has("amount") ? "amount" : "per_second");
    }
    /// Whether a subject and at most one number say all of it but `force`. Each binding's method for such a verb comes
    /// from this table.
    [[nodiscard]] constexpr bool is_simple() const {
        return std::ranges::all_of(fields, [](const ActionField* one) {
            return one->key == "amount" || one->key == "per_second" || one->key == "count" || one->key == "force";
        });
    }
};

/// In the order of `Verb`.
inline constexpr auto verbs = [] {
    using enum VerbInfo::Trait;
    using namespace field;
    using Told = EventType;
    // clang-format off
    return std::to_array<VerbInfo>({
        {Verb::go, "go", "place", Kind::place, {&via, &force}, {Told::moved},
         "Goes to a place that is one hop away, by a region or a route."},
        {Verb::take, "take", "item", Kind::item, {&count, &force}, {Told::took},
         "Picks up copies of an item that lie at this place."},
        {Verb::drop, "drop", "item", Kind::item, {&count, &force}, {Told::dropped},
         "Leaves carried copies of an item at this place, which must have storage."},
        {Verb::install, "install", "item", Kind::item, {&force}, {Told::installed},
         "Installs a carried item."},
        {Verb::uninstall, "uninstall", "item", Kind::item, {&force}, {Told::uninstalled},
         "Takes an installed item back into the player's hands."},
        {Verb::begin, "begin", "recipe", Kind::recipe, {&force}, {Told::began},
         "Starts work on a recipe, so that hints speak of it. It holds nothing back."},
        {Verb::cancel, "cancel", "recipe", Kind::recipe, {&force}, {Told::cancelled},
         "Gives up a recipe that was begun."},
        {Verb::use, "use", "recipe", Kind::recipe, {&count, &force}, {Told::used},
         "Uses a recipe so many times over, or not at all."},
        {Verb::earn, "earn", "currency", Kind::currency, {&amount}, {Told::earned},
         "Raises the balance, and what has been earned.", transfers},
        {Verb::accrue, "accrue", "currency", Kind::currency, {&amount}, {},
         "Earns every frame. The calls merge, so the save stays small.", transfers | merges},
        {Verb::spend, "spend", "currency", Kind::currency, {&amount}, {Told::spent},
         "Lowers the balance. It is refused if that is short.", transfers | debits},
        {Verb::drain, "drain", "currency", Kind::currency, {&amount}, {},
         "Spends every frame. The calls merge, so the save stays small.", transfers | debits | merges},
        {Verb::refund, "refund", "currency", Kind::currency, {&amount}, {Told::refunded},
         "Gives back what was spent. It does not count as earned."},
        {Verb::buy, "buy", "generator", Kind::generator, {&count, &cost}, {Told::bought},
         "Buys copies of a generator. The cost is that of all of them together."},
        {Verb::sell, "sell", "generator", Kind::generator, {&count, &refund}, {Told::sold},
         "Sells copies of a generator. The refund is that of all of them together."},
        {Verb::generator, "generator", "generator", Kind::generator, {&owned, &unlocked, &available},
         {Told::owned_set, Told::unlocked_set, Told::available_set},
         "Sets how many of a generator are owned, or whether it is unlocked or available.", 0, "set_generator"},
        {Verb::flag, "flag", "flag", Kind::flag, {&on}, {Told::flag_set, Told::flag_cleared},
         "Sets or clears a flag.", 0, "set_flag"},
        {Verb::learn, "learn", "knowledge", Kind::knowledge, {}, {Told::learned},
         "Gives the player a piece of knowledge."},
        {Verb::set, "set", "key", Kind::value, {&path, &json},
         {Told::value_set, Told::value_patched, Told::value_packed, Told::value_edited},
         "Stores a value of the game's own, or a part of one."},
        {Verb::note, "note", "stat", Kind::stat, {&amount_or_one}, {Told::noted},
         "Combines an amount into a stat."},
        {Verb::track, "track", "stat", Kind::stat, {&amount_or_one}, {},
         "Notes a stat every frame. The calls merge, so the save stays small.", merges},
        {Verb::tick, "tick", "", std::nullopt, {}, {},
         "Records the clock, so that goals on time are checked. The calls merge.", merges},
        {Verb::reset, "reset", "reset", Kind::reset, {}, {Told::reset},
         "Does one of the rules' resets, such as a prestige."},
        {Verb::group, "group", "", std::nullopt, {&actions}, {Told::grouped},
         "Does all of some actions or none. Goals are checked once, at the end.", stands_alone},
        {Verb::checkpoint, "checkpoint", "name", std::nullopt, {}, {Told::checkpoint_set},
         "Names this moment, in place of an earlier one of that name.", stands_alone},
        {Verb::rewind, "rewind", "", std::nullopt, {&name, &seq}, {Told::rewound},
         "Makes the state that of a checkpoint or an event, and erases nothing.", stands_alone},
        {Verb::give, "give", "item", Kind::item, {&count, &force}, {Told::produced},
         "Puts new copies of an item in the player's hands, wherever that is. It is for loot.", 0, "give", 3},
        {Verb::lose, "lose", "item", Kind::item, {&count, &force}, {Told::consumed},
         "Makes carried copies of an item vanish.", 0, "lose", 3},
        {Verb::store, "store", "key", Kind::value, {&bytes, &encoding}, {},
         "Stores a value that the game has turned into bytes itself. A history knows it as a set."},
        {Verb::rate, "rate", "currency", Kind::currency, {&per_second}, {Told::rate_set},
         "Makes a balance change by so much a second as the clock moves. 0 stops it.", sets_rate, "set_rate", 3},
        {Verb::stat_rate, "stat_rate", "stat", Kind::stat, {&per_second}, {Told::stat_rate_set},
         "Makes a stat that is a sum change by so much a second. 0 stops it.", sets_rate, "set_stat_rate", 3},
        {Verb::balance, "balance", "currency", Kind::currency, {&amount}, {},
         "Makes the balance exactly this: a rise is earned, and a fall spent. The calls merge.", merges, "set_balance"},
    });
    // clang-format on
}();

static_assert(std::ranges::all_of(verbs, [](const VerbInfo& row) {
    return &verbs[static_cast<std::size_t>(row.verb)] == &row;
}));

/// A game may cast any number to a `Verb`.
[[nodiscard]] constexpr bool is_known(Verb verb) { return static_cast<std::size_t>(verb) < verbs.size(); }

[[nodiscard]] constexpr const VerbInfo& info_of(Verb verb) { return verbs[static_cast<std::size_t>(verb)]; }

/// Null if no verb has this name.
[[nodiscard]] constexpr const VerbInfo* find_verb(std::string_view name) {
    const auto found = std::ranges::find(verbs, name, &VerbInfo::name);
    return found != verbs.end() ? &*found : nullptr;
}

/// The verb that a line means by `do`, which for a rate depends on the key of its subject.
[[nodiscard]] constexpr Verb with_subject(Verb verb, bool names_stat) {
    return verb == Verb::rate && names_stat ? Verb::stat_rate : verb;
}
[[nodiscard]] constexpr std::string_view spelling_of(Verb verb) {
    return info_of(verb == Verb::stat_rate ? Verb::rate : verb).name;
}

/// Such as ` (did you mean "earn"?)`, or nothing.
[[nodiscard]] std::string nearest_verb(std::string_view name);

}  // namespace waymark::detail
