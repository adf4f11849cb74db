#include "projections/journey/search/roads.hpp"

#include <algorithm>

namespace waymark::detail::journey {

void Reach::append_stroll(std::int32_t to, Plan& plan) const {
    const std::size_t first = plan.size();
    plan.resize(first + distance[to]);
    for (std::size_t index = plan.size(); index > first; to = arrival[to].from) plan[--index] = arrival[to].move;
}

Roads::Roads(const Model& model) : model_(model) {
    for (MoveId id = 0; id < model.moves.size(); ++id) {
        const Move& move = model.moves[id];
        if (move.verb != Verb::go || !move.enabled) continue;
        ends_.resize(id + 1, move.subject);
        local_ways_.resize(id + 1, move.from == nowhere && move.test.reads_place() ? 1 : 0);
        watch(move.test);
        for (const Lot& lot : move.gives) watch(Test::at_least(lot.cell));
    }
    for (const Goal& goal : model.goals) {
        if (!goal.test.reads_place()) continue;
        local_goals_.push_back(&goal);
        watch(Test::at_least(goal.cell));
        watch(goal.test);
    }
    key_.resize(watched_.size());

    Marks read(model.meanings.size());
    const auto mark = [&](const Test& leaf) { read[leaf.cell] = read[leaf.other] = 1; };
    for (const Test& test : watched_) test.each_threshold(mark);
    for (const Goal& goal : model.goals) goal.test.each_threshold(mark);
    for (const Move& move : model.moves) {
        const auto is_read = [&](const Lot& lot) { return read[lot.cell] != 0; };
        redraws_.push_back(std::ranges::any_of(move.takes, is_read) || std::ranges::any_of(move.gives, is_read));
    }
}

void Roads::watch(const Test& test) {
    if (test.reads_place() || (test.form != Test::Form::at_least && test.parts.size() <= 1)) {
        for (const Test& part : test.parts) watch(part);
    } else if (std::ranges::find(watched_, test) == watched_.end()) {
        watched_.push_back(test);
    }
}

Roads::Chart& Roads::chart(const Cells& cells) {
    char* key = key_.data();
    for (const Test& test : watched_) *key++ = test.holds(cells) ? 1 : 0;
    const auto [entry, fresh] = charts_.try_emplace(key_);
    if (fresh) {
        entry->second.from.resize(model_.sites.size());
        entry->second.passages.resize(ends_.size());
        bytes_ += key_.size() + ends_.size() + model_.sites.size() * sizeof(void*);
    }
    return entry->second;
}

const Reach& Roads::reach(Chart& chart, const Cells& cells) {
    std::unique_ptr<Reach>& known = chart.from[cells[place_cell]];
    if (!known) {
        known = std::make_unique<Reach>(explore(chart, cells));
        bytes_ +=
            sizeof(Reach) + (model_.sites.size() * 3 + known->eventful.size() + known->exits.size()) * sizeof(Hop);
    }
    return *known;
}

void Roads::trim() {
    constexpr std::size_t large = std::size_t{32} << 20U;
    if (bytes_ < large) return;
    charts_.clear();
    bytes_ = 0;
}

bool Roads::is_quiet(Cells& cells, const Move& way) const {
    if (model_.teaches(cells, way)) return false;
    const std::int32_t from = std::exchange(cells[place_cell], way.subject);
    const bool completes = std::ranges::any_of(
        local_goals_, [&](const Goal* goal) { return cells[goal->cell] == 0 && goal->test.holds(cells); });
    cells[place_cell] = from;
    return !completes;
}

Roads::Passage Roads::passage(Chart& chart, Cells& cells, MoveId id) const {
    const Move& way = model_.moves[id];
    const Passage found = !model_.allows(cells, way) ? Passage::shut
                          : is_quiet(cells, way)     ? Passage::quiet
                                                     : Passage::eventful;
    if (local_ways_[id] == 0) chart.passages[id] = found;
    return found;
}

Reach Roads::explore(Chart& chart, const Cells& start) {
    cells_ = start;
    Reach reach{.places = {start[place_cell]}};
    reach.distance.assign(model_.sites.size(), -1);
    reach.arrival.resize(model_.sites.size());
    reach.distance[start[place_cell]] = 0;
    strolls_.clear();
    for (std::size_t next = 0; next < reach.places.size(); ++next) {
        const std::int32_t from = cells_[place_cell] = reach.places[next];
        for (const MoveId id : model_.sites[from].ways) {
            const Passage way =
                chart.passages[id] != Passage::unknown ? chart.passages[id] : passage(chart, cells_, id);
            if (way == Passage::eventful) reach.eventful.push_back({from, id});
            if (way != Passage::quiet) continue;
            strolls_.push_back({from, id});
            const std::int32_t end = ends_[id];
            if (reach.distance[end] >= 0) continue;
            reach.distance[end] = reach.distance[from] + 1;
            reach.arrival[end] = {from, id};
            reach.places.push_back(end);
        }
    }
    find_zone(reach);
    return reach;
}

void Roads::find_zone(Reach& reach) const {
    Marks returns(model_.sites.size());
    returns[reach.places.front()] = 1;
    std::size_t away = reach.places.size() - 1;
    for (std::size_t before = 0; away > 0 && std::exchange(before, away) != away;) {
        for (const Hop& hop : strolls_) {
            if (returns[hop.from] != 0 || returns[ends_[hop.move]] == 0) continue;
            returns[hop.from] = 1;
            --away;
        }
    }
    for (std::int32_t place = 0; place < std::ssize(returns); ++place) {
        if (returns[place] != 0) reach.zone.push_back(place);
    }
    for (const Hop& hop : reach.eventful) {
        if (returns[hop.from] != 0) reach.exits.push_back(hop);
    }
    if (away == 0) return;
    for (const Hop& hop : strolls_) {
        if (returns[hop.from] != 0 && returns[ends_[hop.move]] == 0) reach.exits.push_back(hop);
    }
}

}  // namespace waymark::detail::journey
