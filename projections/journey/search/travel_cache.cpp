#include "projections/journey/search/travel_cache.hpp"

#include <algorithm>
#include <cstring>

namespace waymark::detail::journey {

void Reach::append_walk(std::int32_t to, Plan& plan) const {
    const std::size_t first = plan.size();
    plan.resize(first + distance[to]);
    for (std::size_t index = plan.size(); index > first; to = arrival[to].from) plan[--index] = {arrival[to].move};
}

TravelCache::TravelCache(const Model& model, Marks shut) : model_(model), shut_(std::move(shut)) {
    shut_.resize(model.moves.size());
    for (MoveId id = 0; id < model.moves.size(); ++id) {
        const Move& move = model.moves[id];
        if (move.verb != Verb::go || !move.enabled) continue;
        ends_.resize(id + 1, move.subject);
        place_dependent_.resize(id + 1, move.from == nowhere && move.predicate.reads_place() ? 1 : 0);
        watch(move.predicate);
        for (const Delta& delta : move.gives) watch(Predicate::at_least(delta.var));
    }
    for (const Goal& goal : model.goals) {
        if (!goal.predicate.reads_place()) continue;
        local_goals_.push_back(&goal);
        watch(Predicate::at_least(goal.var));
        watch(goal.predicate);
    }
    key_.resize(watched_.size() + levels_.size() * sizeof(std::int32_t));

    Marks read(model.variables.size());
    const auto mark = [&](const Predicate& leaf) { read[leaf.var] = read[leaf.other] = 1; };
    for (const Predicate& predicate : watched_) predicate.each_threshold(mark);
    for (const Goal& goal : model.goals) goal.predicate.each_threshold(mark);
    for (const Move& move : model.moves) {
        const auto is_read = [&](const Delta& delta) { return read[delta.var] != 0; };
        changes_network_.push_back(std::ranges::any_of(move.takes, is_read) ||
                                   std::ranges::any_of(move.gives, is_read) || !move.clears.empty());
    }
}

void TravelCache::watch(const Predicate& predicate) {
    const bool is_sum = predicate.form == Predicate::Form::weighted;
    if (predicate.reads_place() ||
        (predicate.form != Predicate::Form::at_least && !is_sum && predicate.parts.size() <= 1)) {
        if (is_sum) {
            predicate.each_threshold(
                [&](const Predicate& leaf) { levels_.insert(levels_.end(), {leaf.var, leaf.other}); });
        }
        for (const Predicate& part : predicate.parts) watch(part);
    } else if (std::ranges::find(watched_, predicate) == watched_.end()) {
        watched_.push_back(predicate);
    }
}

TravelCache::Network& TravelCache::network(const Values& values) {
    char* key = key_.data();
    for (const Predicate& predicate : watched_) {
        const bool is_leaf = predicate.form == Predicate::Form::at_least;
        const bool holds = is_leaf ? values[predicate.var] + values[predicate.other] >= predicate.number
                                   : predicate.holds_in_general(values);
        *key++ = holds ? 1 : 0;
    }
    for (const Variable var : levels_) {
        std::memcpy(key, &values[var], sizeof(std::int32_t));
        key += sizeof(std::int32_t);
    }
    const auto [entry, fresh] = networks_.try_emplace(key_);
    if (fresh) {
        entry->second.from.resize(model_.sites.size());
        entry->second.passages.resize(ends_.size());
        bytes_ += key_.size() + ends_.size() + model_.sites.size() * sizeof(void*);
    }
    return entry->second;
}

const Reach& TravelCache::reach(Network& network, const Values& values) {
    std::unique_ptr<Reach>& known = network.from[values[place_var]];
    if (!known) {
        known = std::make_unique<Reach>(explore(network, values));
        bytes_ +=
            sizeof(Reach) + (model_.sites.size() * 3 + known->effectful.size() + known->exits.size()) * sizeof(Hop);
    }
    return *known;
}

void TravelCache::trim() {
    constexpr std::size_t large = std::size_t{32} << 20U;
    if (bytes_ < large) return;
    networks_.clear();
    bytes_ = 0;
}

bool TravelCache::is_pure(Values& values, const Move& travel) const {
    if (model_.makes_progress(values, travel)) return false;
    const std::int32_t from = std::exchange(values[place_var], travel.subject);
    const bool completes = std::ranges::any_of(
        local_goals_, [&](const Goal* goal) { return values[goal->var] == 0 && goal->predicate.holds(values); });
    values[place_var] = from;
    return !completes;
}

TravelCache::Passage TravelCache::passage(Network& network, Values& values, MoveId id) const {
    const Move& travel = model_.moves[id];
    const Passage found = shut_[id] != 0 || !model_.allows(values, travel) ? Passage::shut
                          : is_pure(values, travel)                        ? Passage::pure
                                                                           : Passage::effectful;
    if (place_dependent_[id] == 0) network.passages[id] = found;
    return found;
}

Reach TravelCache::explore(Network& network, const Values& start) {
    values_ = start;
    Reach reach{.places = {start[place_var]}};
    reach.distance.assign(model_.sites.size(), -1);
    reach.arrival.resize(model_.sites.size());
    reach.distance[start[place_var]] = 0;
    walks_.clear();
    for (std::size_t next = 0; next < reach.places.size(); ++next) {
        const std::int32_t from = values_[place_var] = reach.places[next];
        for (const MoveId id : model_.sites[from].go_moves) {
            const Passage kind =
                network.passages[id] != Passage::unknown ? network.passages[id] : passage(network, values_, id);
            if (kind == Passage::effectful) reach.effectful.push_back({from, id});
            if (kind != Passage::pure) continue;
            walks_.push_back({from, id});
            const std::int32_t end = ends_[id];
            if (reach.distance[end] >= 0) continue;
            reach.distance[end] = reach.distance[from] + 1;
            reach.arrival[end] = {from, id};
            reach.places.push_back(end);
        }
    }
    find_component(reach);
    return reach;
}

void TravelCache::find_component(Reach& reach) const {
    Marks returns(model_.sites.size());
    returns[reach.places.front()] = 1;
    std::size_t away = reach.places.size() - 1;
    for (std::size_t before = 0; away > 0 && std::exchange(before, away) != away;) {
        for (const Hop& hop : walks_) {
            if (returns[hop.from] != 0 || returns[ends_[hop.move]] == 0) continue;
            returns[hop.from] = 1;
            --away;
        }
    }
    for (std::int32_t place = 0; place < std::ssize(returns); ++place) {
        if (returns[place] != 0) reach.component.push_back(place);
    }
    for (const Hop& hop : reach.effectful) {
        if (returns[hop.from] != 0) reach.exits.push_back(hop);
    }
    if (away == 0) return;
    for (const Hop& hop : walks_) {
        if (returns[hop.from] != 0 && returns[ends_[hop.move]] == 0) reach.exits.push_back(hop);
    }
}

}  // namespace waymark::detail::journey
