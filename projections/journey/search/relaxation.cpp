#include "projections/journey/search/relaxation.hpp"

#include <algorithm>

namespace waymark::detail::journey {

namespace {

/// Prices are whole numbers, so that plans are the same on every machine.
constexpr std::int64_t price_unit = 256;

/// Raises `cells` to values that every state meeting `test` has.
void raise_to(const Test& test, Cells& cells) {
    if (test.form == Test::Form::at) cells[place_cell] = test.number;
    if (test.form == Test::Form::at_least && test.other == zero_cell) {
        cells[test.cell] = std::max(cells[test.cell], test.number);
    }
    if (test.form != Test::Form::all) return;
    for (const Test& part : test.parts) raise_to(part, cells);
}

}  // namespace

Relaxation::Relaxation(const Model& model)
    : model_(model),
      least_(model.meanings.size()),
      thresholds_on_(model.meanings.size()),
      stock_(model.meanings.size()) {
    for (const Goal& goal : model.goals) {
        if (goal.cell == avoid_cell) avoid_ = &goal.test;
    }
    const auto places = static_cast<NodeId>(model.sites.size());
    for (NodeId node = 0; node < 2 * places; ++node) add_node(1);
    for (NodeId place = 0; place < places; ++place) {
        if (model.sites[place].region >= 0) links_[place].push_back({places + model.sites[place].region, 1});
    }
    target_ = node_for(Test::at_least(target_cell));

    // Dropping is left out: it never brings anything that the player did not have.
    std::vector<std::pair<NodeId, const Move*>> effects;
    for (MoveId id = 0; id < model.moves.size(); ++id) {
        const Move& move = model.moves[id];
        if (!move.enabled || move.verb == Verb::drop || is_avoided(move)) continue;
        effects.emplace_back(add_move(id), &move);
    }
    std::vector<Move> completions;
    completions.reserve(model.goals.size());
    for (const Goal& goal : model.goals) {
        const Move& completion = completions.emplace_back(goal.as_move());
        if (goal.cell == avoid_cell || is_avoided(completion)) continue;
        effects.emplace_back(add_all({node_for(goal.test)}), &completion);
    }
    for (const auto& [node, effect] : effects) link_effects(node, *effect);
    price_renewables();
}

void Relaxation::price_renewables() {
    for (bool grew = true; std::exchange(grew, false);) {
        for (const Move& move : model_.moves) {
            const auto is_priced = [&](const Lot& lot) { return prices_.contains(lot.cell); };
            if (!move.is_repeatable_recipe() || !std::ranges::all_of(move.takes, is_priced)) continue;
            std::int64_t cost = price_unit;
            for (const Lot& lot : move.takes)
                cost = std::min<std::int64_t>(cost + prices_[lot.cell] * lot.count, cell_limit);
            for (const Lot& lot : move.gives) {
                if (model_.meanings[lot.cell].only_rises()) continue;
                const auto [price, fresh] = prices_.try_emplace(lot.cell, cell_limit);
                price->second = std::min(price->second, cost / lot.count);
                grew |= fresh;
            }
        }
    }
}

std::int64_t Relaxation::cost_of_shortfalls(const Cells& cells, const Advice& advice) {
    for (const auto& [cell, price] : prices_) stock_[cell] = cells[cell];
    for (const auto& [id, times] : advice.uses) {
        const auto count = [&](const Lot& lot, std::int64_t sign) {
            stock_[lot.cell] =
                std::clamp<std::int64_t>(stock_[lot.cell] + sign * lot.count * times, -cell_limit, cell_limit);
        };
        for (const Lot& lot : model_.moves[id].takes) count(lot, -1);
        for (const Lot& lot : model_.moves[id].gives) count(lot, 1);
    }
    std::int64_t moves = 0;
    for (const auto& [cell, price] : prices_) moves += std::max<std::int64_t>(-stock_[cell], 0) * price / price_unit;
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

Relaxation::NodeId Relaxation::node_for(const Test& test) {
    if (test.form == Test::Form::at) return static_cast<NodeId>(test.number);
    if (test.form == Test::Form::at_least) {
        const auto [entry, fresh] = threshold_nodes_.try_emplace({test.cell, test.other, test.number});
        if (!fresh) return entry->second;
        const Threshold threshold{entry->second = add_node(test.number), test.cell, test.other, test.number};
        thresholds_.push_back(threshold);
        // A level that would meet what is avoided is never risen to.
        if (avoid_ != nullptr && test.other == zero_cell &&
            is_avoided({.verb = Verb::use, .gives = {{test.cell, test.number}}}))
            return threshold.node;
        thresholds_on_[test.cell].push_back(threshold);
        if (test.other != zero_cell) thresholds_on_[test.other].push_back(threshold);
        return threshold.node;
    }
    std::vector<NodeId> inputs;
    inputs.reserve(test.parts.size());
    for (const Test& part : test.parts) inputs.push_back(node_for(part));
    if (inputs.size() == 1) return inputs.front();
    if (test.form == Test::Form::all) return add_all(inputs);
    const NodeId node = add_node(1);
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
    for (const Test& part : move.test.parts) inputs.push_back(node_for(part));
    for (const Lot& lot : move.takes) inputs.push_back(node_for(Test::at_least(lot.cell, lot.count)));
    const NodeId node = add_all(inputs, id);
    if (move.verb == Verb::go) links_[node].push_back({static_cast<NodeId>(move.subject), 1});
    return node;
}

void Relaxation::link_effects(NodeId node, const Move& move) {
    for (const Lot& given : move.gives) {
        for (const Threshold& threshold : thresholds_on_[given.cell]) {
            std::int32_t gain = given.count;
            for (const Lot& taken : move.takes) {
                if (taken.cell == threshold.cell || taken.cell == threshold.other) gain -= taken.count;
            }
            if (gain > 0) links_[node].push_back({threshold.node, gain});
        }
    }
}

bool Relaxation::is_avoided(const Move& move) {
    if (avoid_ == nullptr) return false;
    least_[place_cell] = move.from;
    raise_to(move.test, least_);
    for (const Lot& lot : move.takes) least_[lot.cell] = std::max(least_[lot.cell], lot.count);
    const bool before = avoid_->holds(least_);
    for (const Lot& lot : move.takes) least_[lot.cell] -= lot.count;
    for (const Lot& lot : move.gives) least_[lot.cell] = std::min(least_[lot.cell] + lot.count, cell_limit);
    if (move.verb == Verb::go) least_[place_cell] = move.subject;
    const bool after = avoid_->holds(least_);

    move.test.each_threshold([&](const Test& leaf) { least_[leaf.cell] = 0; });
    for (const Lot& lot : move.takes) least_[lot.cell] = 0;
    for (const Lot& lot : move.gives) least_[lot.cell] = 0;
    return before || after;
}

Relaxation::Supply Relaxation::supply_of(const Move& move) {
    if (move.verb == Verb::take || move.verb == Verb::uninstall) return {0, move.takes.front().cell, 1};
    if (move.verb == Verb::use && !move.absent.empty()) return {1, move.absent.front(), -1};
    return {cell_limit};
}

bool Relaxation::hopeful(const Cells& cells) {
    missing_ = needs_;
    first_support_.assign(needs_.size(), none);
    supports_.clear();
    queue_ = free_;
    queue_.push_back(static_cast<NodeId>(cells[place_cell]));
    missing_[queue_.back()] = 0;
    for (const Threshold& threshold : thresholds_) {
        missing_[threshold.node] -= cells[threshold.cell] + cells[threshold.other];
        if (missing_[threshold.node] <= 0) queue_.push_back(threshold.node);
    }
    for (std::size_t next = 0; next < queue_.size() && missing_[target_] > 0; ++next) {
        const NodeId node = queue_[next];
        const Supply& supply = supplies_[node];
        const std::int32_t times = supply.base + supply.sign * cells[supply.cell];
        if (times <= 0) continue;
        for (const Link& link : links_[node]) {
            std::int32_t& missing = missing_[link.to];
            if (missing <= 0) continue;
            const std::int32_t used = missing <= link.gain ? 1 : std::min(times, (missing - 1) / link.gain + 1);
            missing -= used * link.gain;
            supports_.push_back({node, used, first_support_[link.to]});
            first_support_[link.to] = static_cast<std::uint32_t>(supports_.size() - 1);
            if (missing <= 0) queue_.push_back(link.to);
        }
    }
    return missing_[target_] <= 0;
}

void Relaxation::advise(const Cells& cells, Advice& advice) {
    times_.assign(needs_.size(), 0);
    queue_ = {target_};
    for (std::size_t next = 0; next < queue_.size(); ++next) {
        for (std::uint32_t at = first_support_[queue_[next]]; at != none; at = supports_[at].next) {
            const Support& support = supports_[at];
            if (times_[support.from] == 0) queue_.push_back(support.from);
            times_[support.from] = std::max(times_[support.from], support.times);
        }
    }
    advice.moves = 0;
    advice.uses.clear();
    advice.relies_on.clear();
    for (const NodeId node : queue_) {
        if (move_of_[node] == no_move) continue;
        advice.uses.emplace_back(move_of_[node], times_[node]);
        if (model_.moves[move_of_[node]].verb != Verb::go) advice.moves += times_[node];
    }
    advice.moves += cost_of_shortfalls(cells, advice);
    for (const Threshold& threshold : thresholds_) {
        if (times_[threshold.node] == 0) continue;
        advice.relies_on.push_back(threshold.cell);
        // What only rises counts as a move of its own, so that a first visit or a goal is progress.
        if (first_support_[threshold.node] != none && model_.meanings[threshold.cell].only_rises()) ++advice.moves;
    }
}

}  // namespace waymark::detail::journey
