#include "projections/journey/causes/losses.hpp"

#include <algorithm>
#include <bit>

#include "projections/journey/model/words.hpp"

namespace waymark::detail::journey {
namespace {

using Threshold = Relaxation::Threshold;
using Thresholds = std::vector<Threshold>;

class LossFinder {
public:
    LossFinder(const Problem& problem, Solver& solver, const Values& before, MoveId fatal)
        : problem_(problem),
          model_(solver.model()),
          relaxation_(solver.relaxation()),
          fatal_(fatal),
          before_(before),
          after_(model_.after(before, {{fatal}})) {}

    std::vector<Loss> run() {
        relaxation_.explore(before_, {});
        Thresholds facts;
        for (const Relaxation::NodeId node : relaxation_.reached()) {
            const auto fact = std::ranges::lower_bound(relaxation_.thresholds(), node, {}, &Threshold::node);
            if (fact != relaxation_.thresholds().end() && fact->node == node) facts.push_back(*fact);
        }
        if (!relaxation_.may_reach(before_)) return {};
        note_plan(before_);
        if (!relaxation_.may_reach(after_)) explain(std::move(facts));
        if (losses_.empty()) blame_effects();
        if (losses_.empty()) blame_places();
        return std::move(losses_);
    }

private:
    bool restores(const Thresholds& facts) {
        Relaxation::Overrides overrides;
        for (const Threshold& fact : facts) overrides.granted.push_back(fact.node);
        return relaxation_.may_reach(after_, overrides);
    }

    /// After the relaxation has reached the win from `values`.
    void note_plan(const Values& values) {
        const Relaxation::Nodes reached = relaxation_.reached();
        relaxation_.extract_plan(values, relaxed_);
        steps_.clear();
        for (const Relaxation::NodeId node : reached) {
            for (const auto& [id, times] : relaxed_.uses) {
                if (id != fatal_ && relaxation_.node_of(id) == node) steps_.push_back(id);
            }
        }
    }

    /// Leaves out what it can, the last first, in runs that halve.
    Thresholds minimal(Thresholds facts) {
        for (std::size_t run = std::bit_floor(facts.size()); run > 0; run /= 2) {
            for (std::size_t end = facts.size(); end >= run; end -= run) {
                Thresholds fewer = facts;
                fewer.erase(fewer.begin() + std::ptrdiff_t(end - run), fewer.begin() + std::ptrdiff_t(end));
                if (restores(fewer)) facts = std::move(fewer);
            }
        }
        return facts;
    }

    void explain(Thresholds facts) {
        std::erase_if(facts, [&](const Threshold& fact) {
            const VariableInfo& info = model_.variables[fact.var];
            const bool is_source = info.role == VariableInfo::Role::pile && fact.number == 1 && before_[fact.var] > 0;
            return relaxation_.is_reached(fact.node) || fact.var < fixed_variables || is_source ||
                   info.measure == Measure::goal;
        });
        if (!restores(facts)) return;
        // Items say more than flags do, and what has no substitute says more than what has.
        std::vector<Thresholds> ranks(3);
        for (const Threshold& fact : facts) {
            const bool is_item = model_.variables[fact.var].item >= 0 || fact.is_negated;
            const bool is_landmark = is_item && std::ranges::count(relaxed_.relies_on, fact.var) > 0 &&
                                     !relaxation_.may_reach(before_, {.withheld = {fact.node}});
            ranks[is_landmark ? 0 : is_item ? 1 : 2].push_back(fact);
        }
        const auto cause = [&](bool is_latest) {
            Thresholds ordered;
            for (Thresholds rank : ranks) {
                if (is_latest) std::ranges::reverse(rank);
                ordered.insert(ordered.end(), rank.begin(), rank.end());
            }
            return minimal(std::move(ordered));
        };
        // The first things to be missed are what the player left behind. The last are what those were for.
        constexpr std::size_t few = 3;
        const Thresholds first = cause(false);
        const Thresholds last = cause(true);
        add_all(last.size() < first.size() && first.size() > few ? last : first);
        if (std::max(first.size(), last.size()) <= few && model_.variables[last.front().var].item >= 0) add_all(last);
    }

    void add_all(const Thresholds& facts) {
        if (restores(facts)) note_plan(after_);
        for (const Threshold& fact : facts) add(fact);
    }

    void add(const Threshold& fact) {
        const VariableInfo& info = model_.variables[fact.var];
        std::string why = fact.is_negated                        ? "is there to stay"
                          : before_[fact.var] > after_[fact.var] ? "is used up"
                                                                 : "is out of reach";
        for (std::int32_t place = 0; info.item >= 0 && !fact.is_negated && place < std::ssize(problem_.rules().places);
             ++place) {
            if (after_[model_.sites[place].piles[info.item]] > 0 && before_[fact.var] <= after_[fact.var])
                why = "is out of reach at " + problem_.rules().places[place].shown_name();
        }
        if (const std::string use = use_of(fact.var); !use.empty())
            why += (fact.is_negated ? ", and makes it impossible to " : ", and is needed to ") + use;
        add(label_of(model_, problem_.state, fact.var), std::move(why));
    }

    void add(std::string subject, std::string why) {
        if (!subject.empty() && std::ranges::count(losses_, subject, &Loss::subject) == 0)
            losses_.push_back({std::move(subject), std::move(why)});
    }

    /// The step of the relaxed plan nearest the start that reads a variable, or else a goal that does.
    [[nodiscard]] std::string use_of(Variable var) const {
        const auto reads = [&](const Predicate& predicate) {
            return predicate.any_threshold([&](const Predicate& leaf) { return leaf.var == var; });
        };
        for (const MoveId id : steps_) {
            if (reads(model_.moves[id].precondition())) return phrase_for(model_, {id});
        }
        for (const Goal& goal : model_.goals) {
            const VariableInfo& info = model_.variables[goal.var];
            if (info.measure == Measure::goal && after_[goal.var] == 0 && reads(goal.predicate))
                return "complete " + problem_.rules().goal(info.ordinal)->shown_name();
        }
        return {};
    }

    void blame_effects() {
        for (const Threshold& fact : relaxation_.thresholds()) {
            const bool has_fallen = after_[fact.var] + after_[fact.other] < before_[fact.var] + before_[fact.other];
            const bool has_risen = after_[fact.var] + after_[fact.other] > before_[fact.var] + before_[fact.other];
            if (model_.variables[fact.var].role != VariableInfo::Role::pile &&
                (fact.is_negated ? has_risen : has_fallen))
                add(fact);
        }
    }

    /// The first thing that the relaxed plan does elsewhere, since all that changed is the place or the room left.
    void blame_places() {
        relaxation_.explore(after_, {});
        const bool is_full = model_.capacity && after_[load_var] >= *model_.capacity;
        for (const MoveId id : steps_) {
            const Move& move = model_.moves[id];
            if (!losses_.empty() || (is_full ? move.load <= 0 : move.verb != Verb::go)) continue;
            if (is_full)
                add(label_of(model_, problem_.state, move.gives.front().var), "finds no room in the inventory");
            if (!is_full && !relaxation_.is_reached(move.subject))
                add("place:" + problem_.rules().places[move.subject].self.id, "is out of reach");
        }
    }

    const Problem& problem_;
    const Model& model_;
    Relaxation& relaxation_;
    MoveId fatal_;
    const Values& before_;
    Values after_;
    RelaxedPlan relaxed_;
    std::vector<MoveId> steps_;  ///< Of that plan, the earliest first.
    std::vector<Loss> losses_;
};

}  // namespace

std::vector<Loss> find_losses(const Problem& problem, Solver& solver, const Values& before, MoveId fatal) {
    return LossFinder(problem, solver, before, fatal).run();
}

}  // namespace waymark::detail::journey
