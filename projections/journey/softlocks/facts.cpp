#include "projections/journey/softlocks/facts.hpp"

#include <algorithm>

namespace waymark::detail::journey {

namespace {

using Form = Test::Form;

/// The `installed` cells of one socket, given one of them.
const std::vector<Cell>& rivals_of(const Model& model, Cell installed) {
    return model.moves[model.items[model.meanings[installed].item].install].absent;
}

}  // namespace

bool entails(const Test& given, const Test& wanted) {
    const auto follows = [&](const Test& part) { return entails(given, part); };
    const auto is_enough = [&](const Test& part) { return entails(part, wanted); };
    if (wanted.form == Form::all) return std::ranges::all_of(wanted.parts, follows);
    if (given.form == Form::any) return std::ranges::all_of(given.parts, is_enough);
    if (given.form == Form::all && std::ranges::any_of(given.parts, is_enough)) return true;
    if (wanted.form == Form::any) return std::ranges::any_of(wanted.parts, follows);
    if (given.form != Form::at_least || wanted.form != Form::at_least) return given == wanted;
    const auto counts = [&](Cell cell) { return cell == zero_cell || cell == wanted.cell || cell == wanted.other; };
    return given.number >= wanted.number && counts(given.cell) && counts(given.other);
}

Facts::Facts(const Model& model, const Cells& start, Effort& effort)
    : model_(model), facts_on_(model.meanings.size()), cases_(model.sites.size()), behind_(model.meanings.size()) {
    for (const Goal& goal : model.goals) completions_.push_back(goal.as_move());
    for (const Move& move : model.moves) steps_.push_back({&move, number(move.test)});
    for (const Move& move : completions_) steps_.push_back({&move});
    classify();
    for (Step& step : steps_) describe(step);
    for (std::int32_t place = 0; place < std::ssize(model.sites); ++place) kept_.push_back(kept_at(place));

    FactSet known(tests_.size());
    for (Cell cell = fixed_cells; cell < start.size(); ++cell) {
        if (start[cell] > 0 && model.owner(cell) == cell) behind_[cell] = known;
    }
    for (Fact fact = 0; fact < tests_.size(); ++fact) {
        if (tests_[fact]->holds(start)) known.add(fact);
    }
    arrive(start[place_cell], known);
    for (bool affordable = effort.left() > 0; affordable && !settled_;) {
        settled_ = true;
        affordable = effort.spend(0, 1 + sweep(start) * (1 + tests_.size() / 1024) / 16);
    }
}

std::optional<std::vector<Fact>> Facts::number(const Test& test) {
    if (test.form == Form::all) {
        std::optional<std::vector<Fact>> all(std::in_place);
        for (const Test& part : test.parts) {
            const auto facts = number(part);
            if (!facts) all.reset();
            if (all) all->insert(all->end(), facts->begin(), facts->end());
        }
        return all;
    }
    std::vector<Cell> owners;
    test.each_threshold([&](const Test& leaf) { owners.push_back(model_.owner(leaf.cell)); });
    if (owners.empty() || test.reads_place()) return std::nullopt;
    for (const Fact fact : facts_on_[owners.front()]) {
        if (*tests_[fact] == test) return std::vector{fact};
    }
    const auto fact = static_cast<Fact>(tests_.size());
    tests_.push_back(&test);
    for (const Cell owner : owners) facts_on_[owner].push_back(fact);
    return std::vector{fact};
}

void Facts::classify() {
    lasting_ = handy_ = FactSet(tests_.size());
    for (Fact fact = 0; fact < tests_.size(); ++fact) {
        const std::vector<Cell> ordinals = ordinals_read(*tests_[fact]);
        for (const Cell ordinal : ordinals) kits_in_[ordinal].push_back(fact);
        const auto will_do = [&](Cell installed) { return entails(Test::at_least(installed), *tests_[fact]); };
        const auto needs_no_swap = [&](Cell ordinal) {
            const std::vector<Cell>& rivals = rivals_of(model_, ordinal);
            return rivals.size() == 1 || std::ranges::all_of(rivals, will_do);
        };
        if (!model_.capacity || std::ranges::all_of(ordinals, needs_no_swap)) handy_.add(fact);
        if (model_.lasts(*tests_[fact])) lasting_.add(fact);
    }
}

void Facts::describe(Step& step) const {
    step.shows = entailed_by(step.move->test);
    for (const Fact shown : step.shows) {
        for (const Cell ordinal : ordinals_read(*tests_[shown])) {
            step.ousts.insert(step.ousts.end(), kits_in_.at(ordinal).begin(), kits_in_.at(ordinal).end());
        }
    }
    for (const Lot& lot : step.move->gives) {
        if (!model_.meanings[lot.cell].only_rises()) continue;
        for (const Fact fact : entailed_by(Test::at_least(lot.cell, lot.count))) step.gains.push_back(fact);
    }
}

std::vector<Cell> Facts::ordinals_read(const Test& test) const {
    std::vector<Cell> ordinals;
    test.each_threshold([&](const Test& leaf) {
        if (model_.meanings[leaf.cell].role == Meaning::Role::installed)
            ordinals.push_back(rivals_of(model_, leaf.cell).front());
    });
    return ordinals;
}

std::vector<Fact> Facts::entailed_by(const Test& test) const {
    std::vector<Fact> facts;
    test.each_threshold([&](const Test& leaf) {
        for (const Fact fact : facts_on_[model_.owner(leaf.cell)]) {
            if (entails(test, *tests_[fact])) facts.push_back(fact);
        }
    });
    return facts;
}

FactSet Facts::kept_at(std::int32_t place) const {
    FactSet kept(tests_.size());
    for (Fact fact = 0; fact < tests_.size(); ++fact) kept.add(fact);
    const auto lose = [&](const std::vector<Fact>& facts) {
        for (const Fact fact : facts) kept.remove(fact);
    };
    for (const auto* offered : {&model_.anywhere, &model_.sites[place].deeds}) {
        for (const MoveId id : *offered) {
            const Move& move = model_.moves[id];
            if (move.verb == Verb::use || move.verb == Verb::drop) {
                for (const Lot& lot : move.takes) lose(facts_on_[lot.cell]);
            } else if (move.verb == Verb::install && !model_.lasts(move.test)) {
                // What was swapped out of such a socket may never go back in.
                if (const auto kits = kits_in_.find(move.absent.front()); kits != kits_in_.end()) lose(kits->second);
            }
        }
    }
    return kept;
}

std::optional<FactSet> Facts::behind(const Test& test) const {
    if (test.form == Form::at_least) return behind_[model_.owner(test.cell)];
    std::optional<FactSet> known;
    if (test.form != Form::any) known.emplace(tests_.size());
    for (const Test& part : test.parts) {
        std::optional<FactSet> own = behind(part);
        if (test.form == Form::all) {
            if (!own) return std::nullopt;
            *known |= *own;
        } else if (own) {
            if (known) *own &= *known;
            known = std::move(own);
        }
    }
    return known;
}

std::optional<FactSet> Facts::before(FactSet known, const Step& step) const {
    if (step.move->test != Test{}) {
        const std::optional<FactSet> earlier = behind(step.move->test);
        if (!earlier) return std::nullopt;
        known |= *earlier;
    }
    for (const Lot& lot : step.move->takes) {
        if (model_.meanings[lot.cell].role == Meaning::Role::pile) continue;
        const std::optional<FactSet>& earlier = behind_[model_.owner(lot.cell)];
        if (!earlier) return std::nullopt;
        known |= *earlier;
    }
    for (const Fact fact : step.ousts) known.remove(fact);
    for (const Fact fact : step.shows) known.add(fact);
    return known;
}

std::optional<FactSet> Facts::before(FactSet known, MoveId id) const { return before(std::move(known), steps_[id]); }

std::optional<FactSet> Facts::after(const FactSet& known, MoveId id) const { return after(known, steps_[id]); }

std::optional<FactSet> Facts::after(const FactSet& known, const Step& step) const {
    std::optional<FactSet> then = before(known, step);
    if (!then) return then;
    for (const Fact fact : step.gains) then->add(fact);
    return then;
}

bool Facts::suffice(const FactSet& known, MoveId id) const {
    const auto& needs = steps_[id].needs;
    return needs && std::ranges::all_of(*needs, [&](Fact fact) { return known.has(fact); });
}

void Facts::raise(Cells& cells, const FactSet& known) const {
    for (Fact fact = 0; fact < tests_.size(); ++fact) {
        const Test& test = *tests_[fact];
        if (!known.has(fact) || !lasting_.has(fact) || test.form != Form::at_least) continue;
        cells[test.cell] = std::max(cells[test.cell], test.number);
    }
}

bool Facts::clashes(const FactSet& known, const Test& test) const {
    return std::ranges::any_of(ordinals_read(test), [&](Cell ordinal) {
        const auto kits = kits_in_.find(ordinal);
        return kits != kits_in_.end() && std::ranges::any_of(kits->second, [&](Fact kit) { return known.has(kit); });
    });
}

void Facts::arrive(std::int32_t place, FactSet known) {
    constexpr std::size_t most_cases = 8;
    std::vector<FactSet>& cases = cases_[place];
    known &= kept_[place];
    if (std::ranges::any_of(cases, [&](const FactSet& other) { return known.includes(other); })) return;
    std::erase_if(cases, [&](const FactSet& other) { return other.includes(known); });
    if (cases.size() == most_cases) {
        for (const FactSet& other : std::exchange(cases, {})) known &= other;
    }
    cases.push_back(std::move(known));
    settled_ = false;
}

void Facts::produce(const FactSet& known, const Step& step) {
    if (step.move->gives.empty()) return;
    std::optional<FactSet> then = after(known, step);
    if (!then) return;
    *then &= lasting_;
    for (const Lot& lot : step.move->gives) {
        std::optional<FactSet>& earlier = behind_[model_.owner(lot.cell)];
        if (earlier && then->includes(*earlier)) continue;
        if (!earlier) earlier = then;
        *earlier &= *then;
        settled_ = false;
    }
}

std::uint64_t Facts::sweep(const Cells& start) {
    const FactSet nothing(tests_.size());
    std::uint64_t followed = model_.anywhere.size() + completions_.size();
    for (const MoveId id : model_.anywhere) produce(nothing, steps_[id]);
    for (std::size_t index = model_.moves.size(); index < steps_.size(); ++index) produce(nothing, steps_[index]);
    for (std::size_t place = 0; place < cases_.size(); ++place) {
        const Site& site = model_.sites[place];
        for (const FactSet& known : cases_[place]) {
            for (const MoveId id : site.deeds) {
                // Storage only hands back what came from elsewhere.
                const Move& move = model_.moves[id];
                if (move.verb == Verb::drop || (move.verb == Verb::take && start[move.takes.front().cell] == 0))
                    continue;
                produce(known, steps_[id]);
                ++followed;
            }
            for (const MoveId id : site.ways) {
                produce(known, steps_[id]);
                if (auto then = after(known, id)) arrive(model_.moves[id].subject, std::move(*then));
            }
            followed += site.ways.size();
        }
    }
    return followed;
}

}  // namespace waymark::detail::journey
