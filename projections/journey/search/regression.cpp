#include "projections/journey/search/regression.hpp"

#include <algorithm>

#include "projections/journey/search/shorten_plan.hpp"

namespace waymark::detail::journey {
namespace {

class Regressor {
public:
    Regressor(const Dominance& dominance, TravelCache& travel, const Trace& trace, RegressionOptions options)
        : dominance_(dominance),
          model_(dominance.model()),
          travel_(travel),
          trace_(trace),
          is_given_(std::move(options.is_given)),
          needs_(std::move(options.wanted)),
          destination_(options.destination) {}

    std::optional<Regression> run() {
        constexpr std::size_t most_values = std::size_t{1} << 24U;
        if (trace_.entries.size() * trace_.start.size() > most_values) return std::nullopt;
        states_.push_back(trace_.start);
        for (std::size_t index = 0; index < trace_.entries.size(); ++index) {
            states_.push_back(unsettled_after(index));
            model_.settle(states_.back());
        }
        for (std::size_t index = trace_.entries.size(); index-- > 0 && fits_;) regress_entry(index);
        walk_from(states_.front());
        if (!fits_) return std::nullopt;
        std::ranges::reverse(plan_);
        return Regression{std::move(plan_), std::move(needs_)};
    }

private:
    [[nodiscard]] Values unsettled_after(std::size_t index) const {
        Values values = states_[index];
        values[place_var] = trace_.entries[index].place;
        dominance_.apply(values, trace_.entries[index].step);
        return values;
    }

    void set_need(Variable var, std::int64_t need) {
        fits_ = fits_ && need < var_limit;
        needs_[var] = static_cast<std::int32_t>(std::clamp<std::int64_t>(need, 0, var_limit));
    }

    /// How much of the trace it takes for a condition to hold; nothing if it is needed anyway.
    [[nodiscard]] std::int32_t cost_of(const Predicate& predicate) const {
        if (predicate.holds(needs_)) return -1;
        const auto first = std::ranges::find_if(states_, [&](const Values& values) { return predicate.holds(values); });
        return static_cast<std::int32_t>(first - states_.begin());
    }

    /// `predicate` holds in `values`. What it reads from above is sensitive, and so stays as it is in the trace.
    void require(const Predicate& predicate, const Values& values) {
        using Form = Predicate::Form;
        if ((is_given_ && is_given_(predicate)) || predicate.is_prohibition()) return;
        if (predicate.form == Form::at_least)
            return set_need(predicate.var, std::max(needs_[predicate.var], predicate.number - values[predicate.other]));
        if (predicate.form == Form::all) {
            for (const Predicate& part : predicate.parts) require(part, values);
            return;
        }
        Values costs;
        costs.reserve(predicate.parts.size());
        for (const Predicate& part : predicate.parts) costs.push_back(part.holds(values) ? cost_of(part) : var_limit);
        for (std::int32_t left = predicate.form == Form::count ? predicate.number : 1; left > 0 && !costs.empty();
             --left) {
            const auto cheapest = std::ranges::min_element(costs);
            require(predicate.parts[cheapest - costs.begin()], values);
            *cheapest = var_limit;
        }
    }

    /// Adds the walk to the destination.
    void walk_from(Values values) {
        if (destination_ == nowhere) return;
        const Reach& reach = travel_.reach(values);
        fits_ = fits_ && reach.distance[destination_] >= 0;
        for (std::int32_t place = destination_; reach.distance[place] > 0; place = reach.arrival[place].from) {
            const Hop& hop = reach.arrival[place];
            values[place_var] = hop.from;
            require(model_.moves[hop.move].predicate, values);
            plan_.push_back({hop.move});
        }
    }

    /// Regresses over the goals that an entry completes.
    void regress_goals(std::size_t index) {
        std::vector<std::pair<const Goal*, Values>> completed;
        for (Values values = unsettled_after(index); values != states_[index + 1];) {
            const auto due = std::ranges::find_if(
                model_.goals, [&](const Goal& goal) { return values[goal.var] == 0 && goal.predicate.holds(values); });
            if (due == model_.goals.end()) break;
            completed.emplace_back(&*due, values);
            model_.complete(values, *due);
        }
        for (; !completed.empty(); completed.pop_back()) {
            const auto& [goal, before] = completed.back();
            const Move completion = goal->as_move();
            if (times_needed(completion, before) == 0) continue;
            for (const Delta& delta : completion.gives) set_need(delta.var, needs_[delta.var] - delta.count);
            require(goal->predicate, before);
        }
    }

    /// How often a move must be made for what is needed beyond `before`.
    [[nodiscard]] std::int64_t times_needed(const Move& move, const Values& before) const {
        std::int64_t times = 0;
        for (const Delta& delta : move.gives) {
            const std::int64_t gain = move.net(delta.var);
            if (gain > 0) times = std::max(times, (needs_[delta.var] - before[delta.var] + gain - 1) / gain);
        }
        return times;
    }

    void regress_entry(std::size_t index) {
        const Trace::Entry& entry = trace_.entries[index];
        const Move& move = model_.moves[entry.step.move];
        Values before = states_[index];
        const bool opens_the_way = destination_ != nowhere && travel_.reach(before).distance[destination_] < 0;
        before[place_var] = entry.place;

        if (entry.is_safe && !opens_the_way && !gains_matter(index)) return;

        const auto is_completed_here = [&](const Goal& goal) {
            return before[goal.var] != states_[index + 1][goal.var] && goal.predicate.reads_place();
        };
        const bool is_local = opens_the_way || move.verb == Verb::go || move.from != nowhere ||
                              move.predicate.reads_place() || std::ranges::any_of(model_.goals, is_completed_here) ||
                              (!entry.is_safe && travel_.may_change_network(entry.step.move));
        if (is_local) {
            walk_from(states_[index + 1]);
            destination_ = entry.place;
        }
        regress_goals(index);
        add_step(entry.step, before);
    }

    /// Whether something is needed that the entry, or a goal that it completes, is the first to supply.
    [[nodiscard]] bool gains_matter(std::size_t index) const {
        for (Variable var = target_var; var < needs_.size(); ++var) {
            if (needs_[var] > states_[index][var]) return true;
        }
        return false;
    }

    void add_step(PlanStep step, const Values& before) {
        constexpr std::int64_t most_single_takes = 16;
        constexpr std::int64_t most_single_steps = 100'000;
        const Move& move = model_.moves[step.move];
        const std::int64_t times = std::clamp<std::int64_t>(times_needed(move, before), 1, step.times);
        for (const Delta& delta : move.gives) {
            if (move.net(delta.var) > 0) set_need(delta.var, needs_[delta.var] - move.net(delta.var) * times);
        }
        // The last time, the move needs its conditions and all that it takes, after the other times have had theirs.
        for (const Delta& delta : move.takes)
            set_need(delta.var, needs_[delta.var] - std::min<std::int64_t>(move.net(delta.var), 0));
        require(move.predicate, before);
        for (const Delta& delta : move.takes) {
            const std::int64_t used = -std::min<std::int64_t>(move.net(delta.var), 0) * (times - 1);
            set_need(delta.var, std::max(needs_[delta.var], delta.count) + used);
        }
        // The game has to supply an assumed price anew each time.
        const bool is_singly =
            move.verb != Verb::use ? times <= most_single_takes : model_.reads_assumption(move.predicate);
        if (!is_singly) return plan_.push_back({step.move, static_cast<std::int32_t>(times)});
        fits_ = fits_ && times <= most_single_steps;
        if (fits_) plan_.insert(plan_.end(), static_cast<std::size_t>(times), PlanStep{step.move});
    }

    const Dominance& dominance_;
    const Model& model_;
    TravelCache& travel_;
    const Trace& trace_;
    std::function<bool(const Predicate&)> is_given_;
    std::vector<Values> states_;  ///< Before each entry, and after the last.
    Values needs_;
    std::int32_t destination_;
    Plan plan_;  ///< Last step first.
    bool fits_ = true;
};

}  // namespace

std::optional<Regression> regress(const Dominance& dominance, TravelCache& travel, const Trace& trace,
                                  RegressionOptions options) {
    return Regressor(dominance, travel, trace, std::move(options)).run();
}

Verdict plan_by_saturation(const Dominance& dominance, TravelCache& travel, Relaxation& relaxation, const Values& start,
                           Budget& budget, bool needs_plan) {
    const Model& model = dominance.model();
    Saturation saturation(dominance, travel, {.relaxation = &relaxation});
    const std::optional<bool> is_reached = saturation.run(start, budget);
    if (is_reached != true || (saturation.is_exact() && !needs_plan)) return {is_reached};

    Values wanted(start.size());
    wanted[target_var] = 1;
    const Trace trace = saturation.trace_to(static_cast<Saturation::NodeId>(saturation.size() - 1));
    budget.spend(0, trace.entries.size() * (1 + start.size() / 256));
    if (const auto found = regress(dominance, travel, trace, {std::move(wanted)})) {
        // With fewer things in the way, it may get there before its last step.
        Plan plan;
        Values now = start;
        for (const PlanStep step : found->plan) {
            if (model.outcome(now) != Outcome::open) break;
            if (model.moves[step.move].is_assumption() && !model.allows(now, model.moves[step.move])) continue;
            model.make(now, plan.emplace_back(step));
        }
        if (reaches_target(model, start, plan)) return {true, with_late_batches(model, start, plan)};
    }
    return saturation.is_exact() ? Verdict{true} : Verdict{};
}

}  // namespace waymark::detail::journey
