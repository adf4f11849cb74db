#include "projections/journey/model/model.hpp"

#include <algorithm>

#include "projections/goals/conditions.hpp"

namespace waymark::detail::journey {

namespace {

using Role = Meaning::Role;

std::int32_t capped(std::int64_t count) { return static_cast<std::int32_t>(std::min<std::int64_t>(count, cell_limit)); }

std::int32_t read_cell(const Model& model, const Meaning& meaning, const State& state) {
    switch (meaning.role) {
        case Role::fixed:
        case Role::got: return 0;
        case Role::carried: return capped(state.carried[meaning.ordinal]);
        case Role::installed: return state.installed[meaning.ordinal];
        case Role::pile: return capped(state.lying(model.rules->places[meaning.place].self.ordinal, meaning.ordinal));
        case Role::used: return state.used[meaning.ordinal];
        case Role::assumed: {
            const auto now = level(state, meaning.measure, meaning.ordinal);
            return now && *now >= meaning.amount ? 1 : 0;
        }
        case Role::balance:
        case Role::tally: break;
    }
    const Amount now = level(state, meaning.measure, meaning.ordinal).value_or(0);
    if (now >= meaning.amount * meaning.ceiling) return meaning.ceiling;
    Amount units = (now / meaning.amount).floor();
    if (units * meaning.amount > now) units -= 1;  // The division rounded up to a whole number.
    return capped(units.to_integer().value_or(0));
}

bool has_cells_for_piles(const Model& model, const State& state) {
    const BoundRules& rules = *model.rules;
    return std::ranges::all_of(state.piles, [&](const auto& pile) {
        const PlaceRule* place = rules.place(pile.first.first);
        const ItemRule* item = rules.item(pile.first.second);
        if (pile.second.count == 0 || place == nullptr || item == nullptr) return true;
        return model.sites[place - rules.places.data()].piles[item - rules.items.data()] != zero_cell;
    });
}

}  // namespace

Test Move::precondition() const {
    Test all = Test::all({test});
    if (from != nowhere) all.parts.push_back(Test::at(from));
    for (const Lot& lot : takes) all.parts.push_back(Test::at_least(lot.cell, lot.count));
    return all;
}

Move Goal::as_move() const {
    Move completion{.verb = Verb::use, .test = test, .gives = {{cell}}};
    for (const Cell unlocked : unlocks) completion.gives.push_back({unlocked});
    return completion;
}

std::optional<Cells> Model::read(const State& state) const {
    if (state.rules != rules || !has_cells_for_piles(*this, state)) return std::nullopt;
    Cells cells(meanings.size());
    std::int64_t load = 0;
    for (Cell cell = 0; cell < cells.size(); ++cell) {
        cells[cell] = read_cell(*this, meanings[cell], state);
        if (meanings[cell].role == Role::carried) load += cells[cell];
    }
    if (capacity) cells[load_cell] = capped(load);
    if (const PlaceRule* place = rules->place(state.place)) {
        cells[place_cell] = static_cast<std::int32_t>(place - rules->places.data());
    }
    return adopt(std::move(cells));
}

Cells Model::adopt(Cells cells) const {
    cells[target_cell] = cells[avoid_cell] = 0;
    for (const Cell cell : forgotten) cells[cell] = 0;
    settle(cells);
    return cells;
}

bool Model::allows(const Cells& cells, const Move& move) const {
    for (const Lot& lot : move.takes) {
        if (cells[lot.cell] < lot.count) return false;
    }
    for (const Cell cell : move.absent) {
        if (cells[cell] != 0) return false;
    }
    if (move.load > 0 && cells[load_cell] + move.load > *capacity) return false;
    if (!move.test.holds(cells)) return false;
    if (move.verb != Verb::go) return true;
    const auto open = [&](const Test& way) { return way.holds(cells); };
    return move.subject != cells[place_cell] && !(move.yields && std::ranges::any_of(move.earlier_ways, open));
}

bool Model::offers_and_allows(const Cells& cells, const Move& move) const {
    const std::int32_t here = cells[place_cell];
    if (!move.enabled || (move.from != nowhere && move.from != here)) return false;
    if (move.verb == Verb::go && move.route < 0 && sites[here].region != sites[move.subject].region) return false;
    return allows(cells, move);
}

bool Model::fits_in_hold(const Move& move) const {
    if (!capacity) return true;
    std::int64_t hands = std::max(move.load, 0);
    for (const Lot& lot : move.takes) {
        if (meanings[lot.cell].role == Role::carried) hands += lot.count;
    }
    return hands <= *capacity;
}

void Model::make(Cells& cells, const Move& move) const {
    for (const Lot& lot : move.takes) cells[lot.cell] -= lot.count;
    for (const Lot& lot : move.gives) {
        cells[lot.cell] = std::min(cells[lot.cell] + lot.count, meanings[lot.cell].ceiling);
    }
    cells[load_cell] += move.load;
    if (move.verb == Verb::go) cells[place_cell] = move.subject;
    settle(cells);
}

Cells Model::after(Cells cells, const Plan& plan) const {
    for (const MoveId id : plan) make(cells, moves[id]);
    return cells;
}

void Model::complete(Cells& cells, const Goal& goal) const {
    cells[goal.cell] = 1;
    for (const Cell cell : goal.unlocks) cells[cell] = 1;
}

void Model::settle(Cells& cells) const {
    for (bool changed = true; changed;) {
        changed = false;
        for (const Goal& goal : goals) {
            if (cells[goal.cell] != 0 || !goal.test.holds(cells)) continue;
            complete(cells, goal);
            changed = true;
        }
    }
}

bool Model::is_settled(const Cells& cells) const {
    return std::ranges::none_of(goals,
                                [&](const Goal& goal) { return cells[goal.cell] == 0 && goal.test.holds(cells); });
}

void Model::assume_all(Cells& cells) const {
    for (const MoveId id : anywhere) {
        if (moves[id].is_assumption()) make(cells, moves[id]);
    }
}

bool Model::teaches(const Cells& cells, const Move& move) const {
    return std::ranges::any_of(move.gives, [&](const Lot& lot) {
        return meanings[lot.cell].only_rises() && cells[lot.cell] < meanings[lot.cell].ceiling;
    });
}

bool Model::lasts(const Test& test) const {
    bool lasting = !test.reads_place();
    test.each_threshold([&](const Test& leaf) { lasting &= meanings[leaf.cell].only_rises(); });
    return lasting;
}

bool Model::more_is_better() const {
    return std::ranges::none_of(moves, [&](const Move& move) {
        const auto is_lesson = [&](const Lot& lot) { return meanings[lot.cell].measure == Measure::knows; };
        return move.enabled && move.yields && !move.earlier_ways.empty() && std::ranges::any_of(move.gives, is_lesson);
    });
}

void Model::drop_disabled() {
    const auto disabled = [&](MoveId id) { return !moves[id].enabled; };
    std::erase_if(anywhere, disabled);
    for (Site& site : sites) {
        std::erase_if(site.ways, disabled);
        std::erase_if(site.deeds, disabled);
    }
}

}  // namespace waymark::detail::journey
