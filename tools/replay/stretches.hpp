#pragma once

#include <map>
#include <set>
#include <vector>

#include "store/debugger/closest_moment.hpp"
#include "tools/replay/checks.hpp"
#include "tools/replay/look_back.hpp"

namespace waymark::replay {

/// The stretch that an action belongs to, by its last event.
[[nodiscard]] inline Seq stretch_of(Seq seq) { return seq / 1024; }

/// Whether income, spending and the passing of time only bring the player nearer, as long as no balance falls.
[[nodiscard]] bool only_gains_by_income(const Check& check);

/// Finds the stretches that hold the closest moments of checks that `only_gains_by_income`. Such a check is at its
/// best just before something that it reads falls, or at the end of a stretch, so it is looked at only there.
class StretchFinder final : public PastObserver {
public:
    StretchFinder(const Survey& survey, const std::vector<Check>& checks, const std::vector<std::size_t>& numbers);

    void between_actions(const detail::State& state, std::span<const detail::Event> next) override;
    void after(const detail::State& state, const detail::Event& event) override;

    /// By stretch, the numbers of the checks to search it for.
    [[nodiscard]] std::map<Seq, std::set<std::size_t>> finish();

private:
    struct Search {
        std::size_t number;
        const Check* check;
        detail::ClosestMoment closest;
        Seq looked_at = 0;
        /// All of it has held, and nothing is closer than that.
        bool settled = false;
    };
    using Searches = std::vector<std::size_t>;

    void look(const detail::State& state, const Searches& searches);
    void look_before(const detail::State& state, const detail::Event& event);
    void end_attempt(Search& search);

    const Survey& survey_;
    std::vector<Search> searches_;
    Searches all_;
    /// Those that read a thing, a currency's balance, or any thing of a kind; and those of each goal.
    std::vector<Searches> by_thing_, by_balance_, by_kind_, by_goal_;
    std::map<Seq, std::set<std::size_t>> stretches_;
};

}  // namespace waymark::replay
