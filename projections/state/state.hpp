#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>
#include <waymark/progress.hpp>

#include "projections/state/bound_rules.hpp"
#include "projections/state/counts.hpp"
#include "projections/state/names.hpp"
#include "projections/state/rates.hpp"
#include "projections/state/sharing.hpp"
#include "projections/state/tally.hpp"
#include "projections/text/json_value.hpp"

namespace waymark::detail {

struct Value {
    JsonValue json{};
    std::optional<Amount> number{};

    [[nodiscard]] static Value of(std::string_view canonical_json);
    [[nodiscard]] static Value of(Packed packed);
};

/// Values by ordinal. A removed key keeps its ordinal, so long stretches of them take no memory.
class ValueList {
public:
    const Value& operator[](Ordinal ordinal) const {
        const std::vector<Value>& page = pages_[ordinal / page_size];
        return page.empty() ? none() : page[ordinal % page_size];
    }
    [[nodiscard]] Value& edit(Ordinal ordinal);
    /// Of those that have a value.
    [[nodiscard]] std::vector<Ordinal> ordinals() const;
    [[nodiscard]] Ordinal size() const { return size_; }
    void resize(Ordinal size);

private:
    static constexpr Ordinal page_size = 64;
    static const Value& none();

    std::vector<std::vector<Value>> pages_;
    Ordinal size_ = 0;
};

/// The copies of one item at one place.
struct Pile {
    std::int64_t count = 0;
    /// Of those, how many the rules put there and the player has never taken.
    std::int64_t untouched = 0;
    /// How many the rules have put there in this save, taken since or not.
    std::int64_t allotted = 0;
};

/// One byte an ordinal, 0 or 1.
using Marks = std::vector<std::uint8_t>;

/// What the rules say of one stat, through its own entry or its family's.
struct StatInfo {
    bool is_active = false;
    Combine combine = Combine::sum;
    bool starts_at_zero = true;
    bool is_shared = false;

    [[nodiscard]] bool is_shared_sum() const { return is_shared && combine == Combine::sum; }
};

/// Nothing stands for no note so far.
[[nodiscard]] Amount combined(Combine combine, const std::optional<Amount>& so_far, const Amount& more);

/// What the rules define, and the id of each thing that the save has ever had.
struct Catalog {
    Names names{};
    /// Null only before the first event.
    std::shared_ptr<const BoundRules> rules{};
    /// The `rules_adopted` event that `rules` came from.
    Seq adopted_at = 0;

    // These follow from the names and the rules.
    std::vector<StatInfo> stat_infos{};
    /// By kind and ordinal, the narrowest of the rules' `families` that a thing is in. Empty for a kind that has none.
    std::array<std::vector<std::uint32_t>, kind_count> narrowest_families{};
    /// By position in the rules' `families`: the members that are not dormant.
    std::vector<std::vector<Ordinal>> members{};

    /// Whether the rules name this thing, so that it is not dormant. Values always are.
    [[nodiscard]] bool is_active(Kind kind, Ordinal ordinal) const;
    /// Whether the rules give it `rewind = false`.
    [[nodiscard]] bool survives_rewind(Kind kind, Ordinal ordinal) const;
    [[nodiscard]] bool is_shared(Kind kind, Ordinal ordinal) const;
    /// Also for a family member that has no ordinal yet.
    [[nodiscard]] StatInfo info_of_stat(Ordinal ordinal, std::string_view id) const;

    /// Calls `visit` with the position of each family that a thing is a member of.
    template <class Visitor>
    void each_family(Kind kind, Ordinal ordinal, const Visitor& visit) const {
        const std::vector<std::uint32_t>& narrowest = narrowest_families[static_cast<std::size_t>(kind)];
        if (ordinal >= narrowest.size()) return;
        for (std::uint32_t family = narrowest[ordinal]; family != no_family; family = rules->families[family].wider)
            visit(family);
    }
};

/// What the player has. Vectors are indexed by ordinal, and cover dormant content too. Currencies, stats and counts
/// are as they were last recorded: `State` adds what their rates have brought since.
struct Progress {
    std::vector<Currency> currencies{};
    std::vector<Generator> generators{};
    Marks flags{};
    Marks knowledge{};
    Marks goals{};
    /// The goals that an update has taken back after their `gives` was paid. Completing one pays nothing.
    Marks prepaid{};
    ValueList values{};
    std::vector<std::optional<Amount>> stats{};
    Counts counts{};
    Rates rates{};
    /// These follow from the lists above. By family, then by the reset that it is counted since, or `no_ordinal`.
    std::vector<std::map<Ordinal, Tally>> tallies{};

    Ordinal place = no_ordinal;
    Marks visited{};
    std::vector<std::int64_t> carried{};  ///< Without the installed copy.
    Marks installed{};
    /// By place, then item. The place `no_ordinal` records only what was allotted to the player's hands.
    std::map<std::pair<Ordinal, Ordinal>, Pile> piles{};
    Marks used{};
    Marks working{};

    /// Grows the vectors to have room for everything in `table`.
    void make_room(const Names& table);
    [[nodiscard]] std::int64_t lying(Ordinal at, Ordinal item) const;
};

/// The fold of a history: its catalog, the player's progress, and where the history stands.
struct State : Catalog, Progress {
    Seq seq = 0;
    GameTime time = 0;
    std::set<std::string, std::less<>> migrators{};
    bool goals_suspended = false;
    /// The last event that says that the goals were judged again, and how many events were missing then.
    Seq judged_at = 0;
    Seq judged_without = 0;
    /// False if `prepaid` may lack a goal, as earlier releases did not record it. It is a hint, and is never stored.
    bool knows_payments = false;
    std::map<std::string, Seq, std::less<>> checkpoints{};
    bool has_rewinds = false;
    /// What the wall clock is expected to show, less game time.
    std::optional<Amount> wall_clock{};
    Sharing sharing{};
    /// The first save format that can hold the history so far.
    std::uint32_t format = 1;

    /// Call after changing `rules`: works out what follows from them, and drops the counts that they do not read.
    void fit_to_rules();
    /// Gives the next ordinal of its kind to a family member or a value key, and takes that back.
    void add_name(Kind kind, std::string_view id);
    void drop_last_name(Kind kind);

    /// Each of these is the number at a time that is not before the state's, if no action comes first.
    [[nodiscard]] Currency currency(Ordinal ordinal, GameTime at) const {
        return rates.empty() ? currencies[ordinal] : currency_by_rate(ordinal, at);
    }
    [[nodiscard]] Currency currency(Ordinal ordinal) const { return currency(ordinal, time); }
    [[nodiscard]] std::optional<Amount> stat(Ordinal ordinal, GameTime at) const;
    [[nodiscard]] std::optional<Amount> stat(Ordinal ordinal) const { return stat(ordinal, time); }
    [[nodiscard]] std::optional<Amount> count(Measure measure, Ordinal subject, Ordinal since, GameTime at) const;
    [[nodiscard]] Amount family_sum(std::uint32_t family, Ordinal since, GameTime at) const;

    /// Calls `visit` with the rate of each member of a family that has one.
    template <class Visitor>
    void each_rate_in(std::uint32_t family, const Visitor& visit) const {
        for (auto entry = rates.lower_bound({Kind::stat, 0}); entry != rates.end(); ++entry) {
            each_family(Kind::stat, entry->first.second, [&](std::uint32_t one) {
                if (one == family) visit(entry->second);
            });
        }
    }
    /// The event that records what a thing's rate has brought. Nothing if no time has passed for it.
    [[nodiscard]] std::optional<Event> unrecorded_income(Kind kind, Ordinal ordinal) const;
    /// Calls `visit` with each such event that has to be folded before `event`.
    template <class Visitor>
    void each_income_before(const Event& event, const Visitor& visit) const {
        const auto offer = [&](Kind kind, Ordinal ordinal) {
            if (const auto income = unrecorded_income(kind, ordinal)) visit(*income, *rates.find(kind, ordinal));
        };
        // Even rates that a reset leaves alone: later rules may count their income since it.
        if (event.type == EventType::reset) {
            for (const auto& [thing, rate] : rates) offer(thing.first, thing.second);
        } else if (const auto kind = subject_kind(event.type); kind && !Counts::is_setting(event.type)) {
            offer(*kind, event.subject);
        }
    }
    /// A rate stands still while `catalog` lacks its subject, and goes on when that comes back.
    void pause_if_dormant(const Catalog& catalog, Kind kind, Ordinal ordinal);

    /// What a family's recorded numbers come to, by its position in the rules. `since` is `no_ordinal`, or one that
    /// they count it since.
    [[nodiscard]] Subtotal family_total(std::uint32_t family, Ordinal since = no_ordinal) const;
    /// Its members that are set or have a value, in order.
    [[nodiscard]] std::vector<Ordinal> held_members(std::uint32_t family, Ordinal since = no_ordinal) const;
    /// Call after changing a flag, knowledge, value, stat or a stat's count by other means than `apply`.
    void recount(Kind kind, Ordinal ordinal);
    /// The same for all of them.
    void recount();

private:
    [[nodiscard]] Currency currency_by_rate(Ordinal ordinal, GameTime at) const;
    void index_new_names(Kind kind);
    void enrol_new_members(Kind kind);
    void drop_last_member(Kind kind);
};

}  // namespace waymark::detail
