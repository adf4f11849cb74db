#pragma once

#include <span>
#include <string_view>
#include <waymark/action.hpp>

#include "events/batch.hpp"
#include "projections/state/state.hpp"

/// The parts that deciding ordinary actions and deciding world actions share.
namespace waymark::detail {

/// The ordinal of something that the rules define, or `unknown_id`.
[[nodiscard]] Result<Ordinal> resolve(const Catalog& catalog, Kind kind, std::string_view id);
[[nodiscard]] Error unknown_id(const Catalog& catalog, Kind kind, std::string_view id);

/// Fails unless `count` is at least 1, and `held` more than that is still within the limit.
[[nodiscard]] Status check_count(std::int64_t count, std::int64_t held);
[[nodiscard]] Error bad_amount(std::string_view id, Amount amount);
/// The most that a rate can bring before the clock ends. Numbers that have one keep so much room.
[[nodiscard]] Amount reach_of(const Amount& per_second);
[[nodiscard]] Amount reach_of(const State& state, Kind kind, Ordinal ordinal);
/// Whether it is so large that adding it could leave the range of amounts.
[[nodiscard]] inline bool is_near_overflow(const Amount& amount) {
    return AmountParts::exponent(amount) >= AmountParts::max_magnitude - 100;
}
/// Fails if adding `amount` would take one of the currency's numbers out of range.
[[nodiscard]] Status check_range(const State& state, Ordinal currency, Amount amount);
/// For `Error::unmet`.
[[nodiscard]] std::shared_ptr<const std::vector<Requirement>> unmet_requirements(const State& state,
                                                                                 const Conditions& conditions);
/// Fails as `locked`, and names the first that does not hold. `what` is the thing that requires them.
[[nodiscard]] Status check_requirements(const State& state, const Conditions& conditions, const std::string& what);
/// Fails with everything that is missing of `price`. A currency with `debt` never is.
[[nodiscard]] Status check_affordable(const State& state, const Goods& price);

/// Adds an event about a flag, knowledge, stat or value, which introduces the id if the save has not met it.
[[nodiscard]] Status add_named(const State& state, Event event, std::string_view id, EventBatch& out);

/// Adds events for whichever of `unlocks` do not hold.
void decide_unlocks(const Progress& state, const Unlocks& unlocks, Ordinal goal, std::vector<Event>& out);

/// Adds events for whichever of `locks` hold once `unlocks` do.
void decide_locks(const State& state, const Unlocks& locks, const Unlocks& unlocks, std::vector<Event>& out);

[[nodiscard]] Status decide_reset(const State& state, const Action& action, std::vector<Event>& out);
/// A `use` is decided as if its count were 1.
[[nodiscard]] Status decide_in_world(const State& state, const Action& action, std::vector<Event>& out);

}  // namespace waymark::detail
