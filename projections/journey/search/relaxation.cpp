#include "projections/journey/search/relaxation.hpp"

#include <algorithm>

namespace waymark::detail::journey {

namespace {

/// Prices are whole numbers, so that plans are the same on every machine.
constexpr std::int64_t price_unit = 256;

/// Raises `values` to the lower bounds that `predicate` implies.
void raise_to(const Predicate& predicate, Values& values) {
    if (predicate.form == Predicate::Form::at) values[place_var] = predicate.number;
    if (predicate.form == Predicate::Form::at_least && predicate.other == zero_var) {
        values[predicate.var] = std::max(values[predicate.var], predicate.number);
    }
    if (predicate.form != Predicate::Form::all) return;
    for (const Predicate& part : predicate.parts) raise_to(part, values);
}

}  // namespace

Relaxation::Relaxation(const Model& model)
    : model_(model),
      least_(model.variables.size()),
      move_nodes_(model.moves.size(), none),
      thresholds_on_(model.variables.size()),
      stock_(model.variables.size()) {
    for (const Goal& goal : model.goals) {
        if (goal.var == avoid_var && goal.predicate.is_monotone()) avoid_ = &goal.predicate;
    }
    const auto places = static_cast<NodeId>(model.sites.size());
    for (NodeId node = 0; node < 2 * places; ++node) add_node(1);
    for (NodeId place = 0; place < places; ++place) {
        if (model.sites[place].region >= 0) links_[place].push_back({places + model.sites[place].region, 1});
    }
    target_ = node_for(Predicate::at_least(target_var));

    never_ = add_node(1);

    std::vector<std::pair<NodeId, const Move*>> effects;
    const auto add_effects = [&](MoveId id) {
        if (model.moves[id].enabled && !is_avoided(model.moves[id]))
            effects.emplace_back(add_move(id), &model.moves[id]);
    };
    for (MoveId id = 0; id < model.moves.size(); ++id) {
        if (model.moves[id].verb != Verb::drop) add_effects(id);
    }
    std::vector<Move> completions;
    completions.reserve(model.goals.size());
    for (const Goal& goal : model.goals) {
        const Move& completion = completions.emplace_back(goal.as_move());
        if (goal.var == avoid_var || is_avoided(completion)) continue;
        effects.emplace_back(add_all({node_for(goal.predicate)}), &completion);
    }
    // Dropping brings nothing that the player did not have, unless a condition reads the pile or forbids the item.
    Marks is_read(model.variables.size());
    model.each_predicate([&](const Predicate& predicate) {
        predicate.each_threshold([&](const Predicate& leaf) { is_read[leaf.var] = 1; });
    });
    for (MoveId id = 0; id < model.moves.size() && !model.monotone; ++id) {
        const Move& move = model.moves[id];
        if (move.verb != Verb::drop) continue;
        if (is_read[move.gives.front().var] != 0 ||
            std::ranges::any_of(thresholds_on_[move.takes.front().var], &Threshold::is_negated))
            add_effects(id);
    }
    for (const auto& [node, effect] : effects) link_effects(node, *effect);
    price_renewables();
}

void Relaxation::price_renewables() {
    for (bool grew = true; std::exchange(grew, false);) {
        for (const Move& move : model_.moves) {
            const auto is_priced = [&](const Delta& delta) { return prices_.contains(delta.var); };
            if (!move.is_repeatable_recipe() || !std::ranges::all_of(move.takes, is_priced)) continue;
            std::int64_t cost = price_unit;
            for (const Delta& delta : move.takes)
                cost = std::min<std::int64_t>(cost + prices_[delta.var] * delta.count, var_limit);
            for (const Delta& delta : move.gives) {
                if (model_.variables[delta.var].only_rises()) continue;
                const auto [price, fresh] = prices_.try_emplace(delta.var, var_limit);
                price->second = std::min(price->second, cost / delta.count);
                grew |= fresh;
            }
        }
    }
}

std::int64_t Relaxation::cost_of_shortfalls(const Values& values, const RelaxedPlan& relaxed) {
    for (const auto& [var, price] : prices_) stock_[var] = values[var];
    for (const auto& [id, times] : relaxed.uses) {
        const auto count = [&](const Delta& delta, std::int64_t sign) {
            stock_[delta.var] =
                std::clamp<std::int64_t>(stock_[delta.var] + sign * delta.count * times, -var_limit, var_limit);
        };
        for (const Delta& delta : model_.moves[id].takes) count(delta, -1);
        for (const Delta& delta : model_.moves[id].gives) count(delta, 1);
    }
    std::int64_t moves = 0;
    for (const auto& [var, price] : prices_) moves += std::max<std::int64_t>(-stock_[var], 0) * price / price_unit;
    return moves;
}

Relaxation::NodeId Relaxation::add_node(std::int32_t needs, MoveId move) {
    needs_.push_back(needs);
    move_of_.push_back(move);
    supplies_.push_back(move == no_move ? Supply{1} : supply_of(model_.moves[move]));
    links_.emplace_back();
    return static_cast<NodeId>(needs_.size() - 1);
}

Relaxation::NodeId Relaxation::add_all(const std::vector<NodeId>& inputs, MoveId move) {
    const NodeId node = add_node(static_cast<std::int32_t>(inputs.size()), move);
    for (const NodeId input : inputs) links_[input].push_back({node, 1});
    if (inputs.empty()) free_.push_back(node);
    return node;
}

Relaxation::NodeId Relaxation::node_of(const Predicate& leaf) const {
    if (leaf.form == Predicate::Form::at) return static_cast<NodeId>(leaf.number);
    const auto found = threshold_nodes_.find({leaf.var, leaf.other, leaf.number, false});
    return found == threshold_nodes_.end() ? none : found->second;
}

Relaxation::NodeId Relaxation::node_for_threshold(const Predicate& leaf, bool is_negated) {
    const auto [entry, fresh] = threshold_nodes_.try_emplace({leaf.var, leaf.other, leaf.number, is_negated});
    if (!fresh) return entry->second;
    entry->second = add_node(is_negated ? 1 : leaf.number);
    const Threshold threshold{entry->second, leaf.var, leaf.other, leaf.number, is_negated};
    thresholds_.push_back(threshold);
    // A threshold that implies what is avoided stays unreachable.
    if (avoid_ != nullptr && !is_negated && leaf.other == zero_var &&
        is_avoided({.verb = Verb::use, .gives = {{leaf.var, leaf.number}}}))
        return threshold.node;
    thresholds_on_[leaf.var].push_back(threshold);
    if (leaf.other != zero_var) thresholds_on_[leaf.other].push_back(threshold);
    return threshold.node;
}

Relaxation::NodeId Relaxation::node_for(const Predicate& predicate) {
    if (predicate.form == Predicate::Form::at) return static_cast<NodeId>(predicate.number);
    if (predicate.form == Predicate::Form::at_least) return node_for_threshold(predicate, false);
    if (predicate.form == Predicate::Form::none && predicate.parts.front().form == Predicate::Form::at_least)
        return node_for_threshold(predicate.parts.front(), true);
    if (predicate.is_prohibition()) return add_all({});
    std::vector<NodeId> inputs;
    inputs.reserve(predicate.parts.size());
    for (const Predicate& part : predicate.parts) inputs.push_back(node_for(part));
    if (inputs.size() == 1) return inputs.front();
    if (predicate.form == Predicate::Form::all) return add_all(inputs);
    const NodeId node = add_node(predicate.form == Predicate::Form::count ? predicate.number : 1);
    for (const NodeId input : inputs) links_[input].push_back({node, 1});
    return node;
}

Relaxation::NodeId Relaxation::add_move(MoveId id) {
    const Move& move = model_.moves[id];
    std::vector<NodeId> inputs;
    if (move.from != nowhere) {
        inputs.push_back(static_cast<NodeId>(move.from));
    } else if (move.verb == Verb::go) {
        inputs.push_back(static_cast<NodeId>(model_.sites.size()) + model_.sites[move.subject].region);
    }
    for (const Predicate& part : move.predicate.parts) inputs.push_back(node_for(part));
    for (const Delta& delta : move.takes) inputs.push_back(node_for(Predicate::at_least(delta.var, delta.count)));
    const NodeId node = move_nodes_[id] = add_all(inputs, id);
    if (move.verb == Verb::go) links_[node].push_back({static_cast<NodeId>(move.subject), 1});
    return node;
}

void Relaxation::link_effects(NodeId node, const Move& move) {
    for (const Delta& given : move.gives) {
        for (const Threshold& threshold : thresholds_on_[given.var]) {
            std::int32_t gain = given.count;
            for (const Delta& taken : move.takes) {
                if (taken.var == threshold.var || taken.var == threshold.other) gain -= taken.count;
            }
            if (gain > 0 && !threshold.is_negated) links_[node].push_back({threshold.node, gain});
        }
    }
    const auto link_fall = [&](Variable var, bool is_cleared) {
        for (const Threshold& threshold : thresholds_on_[var]) {
            if (threshold.is_negated && (is_cleared || move.net(threshold.var) + move.net(threshold.other) < 0))
                links_[node].push_back({threshold.node, 1});
        }
    };
    for (const Delta& taken : move.takes) link_fall(taken.var, false);
    for (const Variable var : move.clears) link_fall(var, true);
}

bool Relaxation::is_avoided(const Move& move) {
    if (avoid_ == nullptr) return false;
    least_[place_var] = move.from;
    raise_to(move.predicate, least_);
    for (const Delta& delta : move.takes) least_[delta.var] = std::max(least_[delta.var], delta.count);
    const bool before = avoid_->holds(least_);
    for (const Delta& delta : move.takes) least_[delta.var] -= delta.count;
    for (const Delta& delta : move.gives) least_[delta.var] = std::min(least_[delta.var] + delta.count, var_limit);
    for (const Variable var : move.clears) least_[var] = 0;
    if (move.verb == Verb::go) least_[place_var] = move.subject;
    const bool after = avoid_->holds(least_);

    move.predicate.each_threshold([&](const Predicate& leaf) { least_[leaf.var] = 0; });
    for (const Delta& delta : move.takes) least_[delta.var] = 0;
    for (const Delta& delta : move.gives) least_[delta.var] = 0;
    return before || after;
}

Relaxation::Supply Relaxation::supply_of(const Move& move) {
    if (move.verb == Verb::take || move.verb == Verb::uninstall) return {0, move.takes.front().var, 1};
    if (move.verb == Verb::use && !move.absent.empty()) return {1, move.absent.front(), -1};
    return {var_limit};
}

bool Relaxation::may_reach(const Values& values, const Overrides& overrides) {
    spread(values, overrides, target_, true);
    return is_reached(target_);
}

bool Relaxation::is_dead_end(const Values& values) {
    spread(values, {}, target_, false);
    return !is_reached(target_);
}

void Relaxation::explore(const Values& values, const Overrides& overrides) { spread(values, overrides, never_, false); }

void Relaxation::spread(const Values& values, const Overrides& overrides, NodeId until, bool notes_supports) {
    missing_ = needs_;
    if (notes_supports) first_support_.assign(needs_.size(), none);
    supports_.clear();
    queue_ = free_;
    queue_.push_back(static_cast<NodeId>(values[place_var]));
    missing_[queue_.back()] = 0;
    for (const Threshold& threshold : thresholds_) {
        const std::int32_t level = values[threshold.var] + values[threshold.other];
        missing_[threshold.node] -= level;
        if (threshold.is_negated) [[unlikely]]
            missing_[threshold.node] = level < threshold.number ? 0 : 1;
        if (missing_[threshold.node] <= 0) queue_.push_back(threshold.node);
    }
    for (const NodeId node : overrides.granted) {
        if (std::exchange(missing_[node], 0) > 0) queue_.push_back(node);
    }
    for (const NodeId node : overrides.withheld) {
        if (std::exchange(missing_[node], withheld) <= 0) std::erase(queue_, node);
    }
    for (std::size_t next = 0; next < queue_.size() && missing_[until] > 0; ++next) {
        const NodeId node = queue_[next];
        const Supply& supply = supplies_[node];
        const std::int32_t times = supply.base + supply.sign * values[supply.var];
        if (times <= 0) continue;
        for (const Link& link : links_[node]) {
            std::int32_t& missing = missing_[link.to];
            if (missing <= 0) continue;
            const std::int32_t used = missing <= link.gain ? 1 : std::min(times, (missing - 1) / link.gain + 1);
            missing -= used * link.gain;
            if (missing <= 0) queue_.push_back(link.to);
            if (!notes_supports) continue;
            supports_.push_back({node, used, first_support_[link.to]});
            first_support_[link.to] = static_cast<std::uint32_t>(supports_.size() - 1);
        }
    }
}

void Relaxation::extract_plan(const Values& values, RelaxedPlan& relaxed) {
    times_.assign(needs_.size(), 0);
    queue_ = {target_};
    for (std::size_t next = 0; next < queue_.size(); ++next) {
        for (std::uint32_t at = first_support_[queue_[next]]; at != none; at = supports_[at].next) {
            const Support& support = supports_[at];
            if (times_[support.from] == 0) queue_.push_back(support.from);
            times_[support.from] = std::max(times_[support.from], support.times);
        }
    }
    relaxed.moves = 0;
    relaxed.uses.clear();
    relaxed.relies_on.clear();
    for (const NodeId node : queue_) {
        if (move_of_[node] == no_move) continue;
        relaxed.uses.emplace_back(move_of_[node], times_[node]);
        if (model_.moves[move_of_[node]].verb != Verb::go) relaxed.moves += times_[node];
    }
    relaxed.moves += cost_of_shortfalls(values, relaxed);
    for (const Threshold& threshold : thresholds_) {
        if (times_[threshold.node] == 0 || threshold.is_negated) continue;
        relaxed.relies_on.push_back(threshold.var);
        // What only rises counts as a move of its own, so that a first visit or a goal is progress.
        if (first_support_[threshold.node] != none && model_.variables[threshold.var].only_rises()) ++relaxed.moves;
    }
    relaxed.conflicts.clear();
    for (auto threshold = thresholds_.begin(); !model_.monotone && threshold != thresholds_.end(); ++threshold) {
        if (threshold->is_negated && times_[threshold->node] != 0 && first_support_[threshold->node] != none &&
            std::ranges::count(relaxed.relies_on, threshold->var) > 0)
            relaxed.conflicts.push_back(threshold->node);
    }
}

}  // namespace waymark::detail::journey
