#include "projections/journey/search/saturation.hpp"

#include <algorithm>

namespace waymark::detail::journey {

Saturation::Saturation(const Dominance& dominance, TravelCache& travel, SaturationOptions options)
    : dominance_(dominance),
      model_(dominance.model()),
      travel_(travel),
      options_(std::move(options)),
      table_(model_.variables.size()) {}

std::optional<bool> Saturation::run(const Values& start, Budget& budget) {
    constexpr std::uint64_t work_a_state = 64;
    is_exact_ = model_.exact && !model_.capacity && !model_.is_out_of_range(start);
    start_ = start;
    start_[load_var] = -var_limit;
    values_ = start_;
    if (budget.left() == 0) return std::nullopt;
    if (options_.on_state) options_.on_state(values_);
    bool is_reached = add_node({});
    while (budget.spend(bytes(), 1 + std::exchange(work_, 0) / work_a_state) && !is_reached && !branches_.empty()) {
        const Branch branch = branches_.top();
        branches_.pop();
        if (!nodes_[branch.parent].is_maximal) continue;
        table_.unpack(branch.parent, values_);
        values_[load_var] = -var_limit;
        Node node{branch.parent, static_cast<std::uint32_t>(entries_.size()), 0, nodes_[branch.parent].choices};
        if (!make({branch.hop.from, {branch.hop.move}})) continue;
        entries_.back().is_safe = model_.moves[branch.hop.move].verb == Verb::go &&
                                  dominance_.is_calm(branch.hop.move) && dominance_.agree(before_, values_);
        node.choices += entries_.back().is_safe ? 0 : 1;
        is_reached = add_node(node);
    }
    if (is_reached) return true;
    return branches_.empty() && is_complete_ && model_.exact ? std::optional(false) : std::nullopt;
}

bool Saturation::make(const Trace::Entry& entry) {
    before_ = values_;
    values_[place_var] = entry.place;
    dominance_.apply(values_, entry.step);
    work_ += model_.goals.size() + values_.size() / 16;
    const auto is_broken = [&](const Limit& limit) {
        const std::int32_t value = values_[limit.var];
        if (limit.var == place_var) return value == limit.least;
        return value != before_[limit.var] && (value < limit.least || value > limit.most);
    };
    if (std::ranges::any_of(options_.limits, is_broken)) {
        values_ = before_;
        return false;
    }
    model_.settle(values_);
    for (const Delta& delta : model_.moves[entry.step.move].gives) {
        const bool overflows = values_[delta.var] == unlimited && before_[delta.var] != unlimited;
        if (overflows && entry.step.times != unlimited) is_exact_ = false;
    }
    entries_.push_back(entry);
    if (options_.on_state) options_.on_state(values_);
    return true;
}

bool Saturation::is_useless(MoveId id) const {
    if (!dominance_.is_lever(id)) return dominance_.is_idle(id);
    return std::ranges::none_of(options_.limits, [&](const Limit& limit) {
        return dominance_.is_door(limit.var) && model_.moves[id].net(limit.var) > 0;
    });
}

void Saturation::each_local_move(const Reach& reach, const std::function<void(Hop)>& visit) {
    const std::int32_t here = values_[place_var];
    const auto offer = [&](std::int32_t place, MoveId id) {
        values_[place_var] = place;
        if (!is_useless(id) && model_.allows(values_, model_.moves[id])) visit({place, id});
    };
    for (const MoveId id : model_.anywhere) {
        if (is_useless(id)) continue;
        // Where a choice is made matters if it may shut a route or complete a goal.
        const bool is_local = model_.moves[id].predicate.reads_place() ||
                              (travel_.may_change_network(id) && dominance_.safe_times(values_, id) == 0);
        if (!is_local) offer(here, id);
        for (std::size_t at = 0; is_local && at < reach.component.size(); ++at) offer(reach.component[at], id);
        work_ += is_local ? reach.component.size() : 1;
    }
    for (const std::int32_t place : reach.component) {
        for (const MoveId id : model_.sites[place].local_moves) offer(place, id);
        work_ += model_.sites[place].local_moves.size() / 4;
    }
    values_[place_var] = here;
}

bool Saturation::make_safe_steps() {
    const Reach& reach = travel_.reach(values_);
    work_ += 2 * reach.places.size() + model_.sites.size();
    // They are listed first and made afterwards, so that each thing comes from its shallowest source.
    std::vector<Hop> offered;
    each_local_move(reach, [&](Hop hop) { offered.push_back(hop); });
    const std::size_t made = entries_.size();
    for (const auto [from, id] : offered) {
        const Move& move = model_.moves[id];
        const auto is_gain = [&](const Delta& delta) {
            return values_[delta.var] < model_.variables[delta.var].ceiling && move.net(delta.var) > 0;
        };
        const std::int32_t here = values_[place_var];
        const std::int32_t place = move.from == nowhere && !move.predicate.reads_place() ? here : from;
        // What has been gained may complete a goal on the way there, and that is a branch.
        if (place != here && travel_.has_local_goals() && travel_.reach(values_).distance[place] < 0) continue;
        values_[place_var] = place;
        const bool is_gainful = std::ranges::any_of(move.gives, is_gain) && model_.allows(values_, move);
        values_[place_var] = here;
        std::int32_t times = is_gainful ? dominance_.safe_times(values_, id) : 0;
        for (const Limit& limit : options_.limits) {
            if (move.verb == Verb::take && limit.var == move.takes.front().var)
                times = std::min(times, values_[limit.var] - limit.least);
        }
        if (times > 0) make({place, {id, times}, true});
        if (model_.outcome(values_) != Outcome::open) return false;
    }
    return entries_.size() > made;
}

bool Saturation::add_node(Node node) {
    travel_.trim();
    const auto is_home = [&] {
        return options_.home != nowhere && node.choices == 0 && travel_.reach(values_).distance[options_.home] >= 0;
    };
    const bool is_in_range = !dominance_.is_out_of_range(values_);
    is_complete_ = is_complete_ && is_in_range;
    while (is_in_range && model_.outcome(values_) == Outcome::open && !is_home() && make_safe_steps()) {
    }
    const Outcome outcome = model_.outcome(values_);
    if (is_in_range && (outcome == Outcome::reached || (outcome == Outcome::open && is_home()))) {
        nodes_.push_back(node);
        return true;
    }
    const auto forget = [&] {
        entries_.resize(node.first_entry);
        return false;
    };
    if (!is_in_range || outcome == Outcome::failed) return forget();

    const Reach& reach = travel_.reach(values_);
    node.place = values_[place_var] = reach.component.front();
    values_[load_var] = 0;
    const auto [id, fresh] = table_.insert(values_);
    values_[load_var] = -var_limit;
    work_ += values_.size() / 8;
    supersede_ancestors(node, id, reach);
    if (!fresh) return forget();
    nodes_.push_back(node);
    if (options_.relaxation != nullptr) {
        work_ += options_.relaxation->size() / 2;
        if (options_.relaxation->is_dead_end(values_)) return false;
    }
    add_branches(id, reach);
    return false;
}

void Saturation::supersede_ancestors(const Node& node, NodeId id, const Reach& reach) {
    NodeId earliest = no_node;
    for (NodeId at = node.parent; at != no_node && nodes_[at].choices == node.choices; at = nodes_[at].parent) {
        if (at == id) return;
        if (reach.distance[nodes_[at].place] >= 0) earliest = at;
        ++work_;
    }
    for (NodeId at = node.parent; earliest != no_node; at = nodes_[at].parent) {
        nodes_[at].is_maximal = false;
        if (at == earliest) break;
    }
}

Marks Saturation::distinct_storage(const Reach& reach) {
    if (!stable_travel_) stable_travel_ = std::make_unique<TravelCache>(model_, dominance_.unstable_routes());
    stable_travel_->trim();
    Marks chosen(model_.sites.size());
    Marks covered(model_.sites.size());
    Values there = values_;
    TravelCache::Network& network = stable_travel_->network(there);
    for (const std::int32_t place : reach.component) {
        const Site& site = model_.sites[place];
        if (!site.storage || covered[place] != 0) continue;
        chosen[there[place_var] = place] = 1;
        // A pile that a condition reads is like no other.
        if (std::ranges::any_of(site.piles, [&](Variable pile) { return dominance_.is_read(pile); })) continue;
        for (const std::int32_t other : stable_travel_->reach(network, there).component) covered[other] = 1;
    }
    work_ += reach.component.size();
    return chosen;
}

void Saturation::add_branches(NodeId id, const Reach& reach) {
    std::int32_t progress = 0;
    for (Variable var = fixed_variables; var < values_.size(); ++var) {
        if (values_[var] != 0 && model_.variables[var].only_rises()) ++progress;
    }
    const std::int32_t choices = nodes_[id].choices;
    std::vector<Hop> offered;
    each_local_move(reach, [&](Hop hop) {
        if (dominance_.safe_times(values_, hop.move) == 0) offered.push_back(hop);
    });
    Marks storage;
    for (const Hop& hop : offered) {
        const Move& move = model_.moves[hop.move];
        if (move.verb == Verb::drop && !dominance_.is_read(move.gives.front().var)) {
            if (storage.empty()) storage = distinct_storage(reach);
            if (storage[hop.from] == 0) continue;
        }
        branches_.push({progress, choices + 1, serials_++, id, hop});
    }
    for (const Hop& hop : reach.exits) branches_.push({progress, choices, serials_++, id, hop});
}

Values Saturation::values_of(NodeId id) const {
    Values values;
    table_.unpack(id, values);
    return values;
}

Trace Saturation::trace_to(NodeId id) const {
    Trace trace{start_, {}};
    for (; id != no_node; id = nodes_[id].parent) {
        const std::size_t end = id + std::size_t{1} < nodes_.size() ? nodes_[id + 1].first_entry : entries_.size();
        for (std::size_t at = end; at > nodes_[id].first_entry; --at) trace.entries.push_back(entries_[at - 1]);
    }
    std::ranges::reverse(trace.entries);
    return trace;
}

std::size_t Saturation::bytes() const {
    return table_.bytes() + nodes_.capacity() * sizeof(Node) + entries_.capacity() * sizeof(Trace::Entry) +
           2 * branches_.size() * sizeof(Branch);
}

}  // namespace waymark::detail::journey
