#include "projections/journey/story/landmarks.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace waymark::detail::journey {

namespace {

class LandmarkFinder {
public:
    LandmarkFinder(const Problem& problem, Solver& solver, const Plan& winning, Budget& budget)
        : problem_(problem),
          model_(solver.model()),
          relaxation_(solver.relaxation()),
          winning_(winning),
          budget_(budget) {}

    std::vector<Landmark> run() {
        std::vector<Landmark> candidates = things_and_regions();
        std::ranges::move(alternatives(), std::back_inserter(candidates));
        find_moves(candidates);
        for (Landmark& candidate : candidates) test(std::move(candidate));
        for (Landmark& landmark : found_) {
            const Relaxation::Nodes own = nodes_of(landmark);
            for (const Marks& reached : reached_without_) {
                const bool is_cut_off = std::ranges::none_of(own, [&](auto node) { return reached[node] != 0; });
                landmark.needs.push_back(is_cut_off ? 1 : 0);
            }
        }
        return in_plan_order();
    }

private:
    /// Having an item, however the predicate reads it; or a flag or knowledge. Nothing for any other variable.
    [[nodiscard]] std::optional<Predicate> thing_for(const Predicate& leaf, bool counts) const {
        const VariableInfo& info = model_.variables[leaf.var];
        if (leaf.form != Predicate::Form::at_least) return std::nullopt;
        if (info.is_held()) {
            const ItemVariables& item = model_.items[info.item];
            return Predicate::at_least(item.carried, counts ? leaf.number : 1, item.installed);
        }
        const bool is_fact = info.role == VariableInfo::Role::monotone || info.role == VariableInfo::Role::assumed;
        if (is_fact && !info.condition && info.ordinal != no_ordinal &&
            (info.measure == Measure::flag || info.measure == Measure::knows))
            return Predicate::at_least(leaf.var);
        return std::nullopt;
    }

    [[nodiscard]] std::vector<Landmark> things_and_regions() const {
        std::map<std::pair<Variable, std::int32_t>, Predicate> things;
        const auto add = [&](const Predicate& predicate, bool counts) {
            predicate.each_threshold([&](const Predicate& leaf) {
                if (const auto thing = thing_for(leaf, counts)) things.try_emplace({thing->var, thing->number}, *thing);
            });
        };
        // A count is worth naming only where it opens a door or completes a goal.
        for (const Move& move : model_.moves) add(move.precondition(), move.verb == Verb::go);
        for (const Goal& goal : model_.goals) add(goal.predicate, true);
        std::vector<Landmark> candidates;
        candidates.reserve(things.size());
        for (const auto& [key, thing] : things) candidates.push_back({{thing}});

        std::map<std::string, std::vector<Predicate>> regions;
        for (std::int32_t place = 0; place < std::ssize(problem_.rules().places); ++place)
            regions[region_of(problem_.rules().places[place])].push_back(Predicate::at(place));
        regions.erase("");
        for (auto& [region, places] : regions) candidates.push_back({std::move(places), region});
        return candidates;
    }

    /// The choices of things that the plan meets.
    [[nodiscard]] std::vector<Landmark> alternatives() const {
        std::vector<Landmark> candidates;
        const auto add = [&](const Predicate& part) {
            std::vector<Predicate> things;
            for (const Predicate& leaf : part.parts) {
                if (const auto thing = thing_for(leaf, true)) things.push_back(*thing);
            }
            if (part.form == Predicate::Form::any && things.size() > 1 && things.size() == part.parts.size() &&
                std::ranges::count(candidates, things, &Landmark::alternatives) == 0)
                candidates.push_back({std::move(things)});
            return false;
        };
        for (const PlanStep step : winning_) (void)model_.moves[step.move].predicate.any_part(add);
        for (const Goal& goal : model_.goals) (void)goal.predicate.any_part(add);
        return candidates;
    }

    /// Keeps the candidates that a move of the plan brings about.
    void find_moves(std::vector<Landmark>& candidates) const {
        constexpr std::size_t unmet = SIZE_MAX;
        Values values = problem_.values;
        const auto holds = [&](const Landmark& candidate) {
            return std::ranges::any_of(candidate.alternatives, [&](const Predicate& one) { return one.holds(values); });
        };
        std::erase_if(candidates, holds);
        for (Landmark& candidate : candidates) candidate.move = unmet;
        for (std::size_t at = 0; at < winning_.size(); ++at) {
            problem_.game.make(values, winning_[at]);
            for (Landmark& candidate : candidates) {
                if (candidate.move == unmet && holds(candidate)) candidate.move = at;
            }
        }
        std::erase_if(candidates, [](const Landmark& candidate) { return candidate.move == unmet; });
    }

    /// The facts of the relaxed game that imply it.
    [[nodiscard]] Relaxation::Nodes nodes_of(const Landmark& landmark) const {
        Relaxation::Nodes nodes;
        for (const Predicate& one : landmark.alternatives) {
            if (one.form == Predicate::Form::at) nodes.push_back(relaxation_.node_of(one));
            for (const Relaxation::Threshold& threshold : relaxation_.thresholds()) {
                if (one.form == Predicate::Form::at_least && !threshold.is_negated && threshold.number >= one.number &&
                    (threshold.var == one.var || (threshold.var == one.other && one.other != zero_var)))
                    nodes.push_back(threshold.node);
            }
        }
        return nodes;
    }

    void test(Landmark candidate) {
        const auto is_part = [&](const Landmark& known) {
            return known.alternatives.size() == 1 &&
                   std::ranges::count(candidate.alternatives, known.alternatives.front()) > 0;
        };
        if (std::ranges::any_of(found_, is_part) || !budget_.spend(0, 1 + relaxation_.size() / 128)) return;
        relaxation_.explore(model_.project(problem_.values), {.withheld = nodes_of(candidate)});
        if (relaxation_.is_reached(relaxation_.node_of(Predicate::at_least(target_var)))) return;

        Marks& reached = reached_without_.emplace_back(relaxation_.size());
        for (const Relaxation::NodeId node : relaxation_.reached()) reached[node] = 1;
        const auto door = std::ranges::find_if(winning_, [&](PlanStep step) {
            const Move& move = model_.moves[step.move];
            return move.verb == Verb::go && reached[move.subject] == 0 && candidate.is_read_by(model_, move.predicate);
        });
        if (door != winning_.end()) candidate.opens = model_.moves[door->move].subject;
        found_.push_back(std::move(candidate));
    }

    [[nodiscard]] std::vector<Landmark> in_plan_order() const {
        std::set<std::pair<std::size_t, std::size_t>> order;
        for (std::size_t index = 0; index < found_.size(); ++index) order.emplace(found_[index].move, index);
        std::vector<Landmark> landmarks;
        for (const auto& [move, index] : order) {
            Marks& needs = landmarks.emplace_back(found_[index]).needs;
            needs.clear();
            for (const auto& [earlier, other] : order) needs.push_back(earlier < move ? found_[index].needs[other] : 0);
        }
        return landmarks;
    }

    const Problem& problem_;
    const Model& model_;
    Relaxation& relaxation_;
    const Plan& winning_;
    Budget& budget_;
    std::vector<Landmark> found_;
    /// By landmark, then by node of the relaxed game.
    std::vector<Marks> reached_without_;
};

}  // namespace

bool Landmark::is_read_by(const Model& game, const Predicate& predicate) const {
    return predicate.any_threshold([&](const Predicate& leaf) {
        return std::ranges::any_of(alternatives, [&](const Predicate& one) {
            return one.form == Predicate::Form::at_least && one.var == game.owner(leaf.var) &&
                   (one.number == leaf.number || alternatives.size() > 1);
        });
    });
}

const std::string& region_of(const PlaceRule& place) { return place.area.empty() ? place.region : place.area; }

std::vector<Landmark> find_landmarks(const Problem& problem, Solver& solver, const Plan& winning, Budget& budget) {
    if (!solver.model().exact) return {};
    return LandmarkFinder(problem, solver, winning, budget).run();
}

}  // namespace waymark::detail::journey
