#include "projections/journey/softlocks/terrain.hpp"

#include <algorithm>

namespace waymark::detail::journey {

namespace {

/// Whether a test can hold at one of `places`, if all else is in its favour.
bool can_hold_at(const Test& test, const Marks& places) {
    const auto can_hold = [&](const Test& part) { return can_hold_at(part, places); };
    if (test.form == Test::Form::at) return places[test.number] != 0;
    return test.form == Test::Form::any ? std::ranges::any_of(test.parts, can_hold)
                                        : std::ranges::all_of(test.parts, can_hold);
}

}  // namespace

Terrain::Terrain(const Model& model, const Facts& facts, Effort& effort)
    : model_(model), facts_(facts), effort_(effort), homes_(model.sites.size()) {
    const std::size_t places = model.sites.size();
    arcs_.fill(std::vector<std::vector<Arc>>(2 * places));
    const auto link = [&](std::size_t from, std::size_t to, MoveId id) {
        arcs_[forward][from].push_back({to, id});
        arcs_[backward][to].push_back({from, id});
    };
    for (std::size_t place = 0; place < places; ++place) {
        if (model.sites[place].region >= 0) link(place, places + model.sites[place].region, no_move);
    }
    for (MoveId id = 0; id < model.moves.size(); ++id) {
        const Move& way = model.moves[id];
        if (way.verb != Verb::go || !way.enabled) continue;
        link(way.from == nowhere ? places + model.sites[way.subject].region : way.from, way.subject, id);
    }
    find_eras();

    std::vector<std::int32_t> with_kit;
    for (std::int32_t place = 0; place < std::ssize(model.sites); ++place) {
        if (find_homes(place)) with_kit.push_back(place);
    }
    // A full hold leaves no hand free to swap a kit back out. That must not matter here, nor wherever the player
    // goes next.
    for (bool shrank = true; std::exchange(shrank, false);) {
        for (const std::int32_t place : with_kit) {
            const auto is_doubtful = [&](std::int32_t home) {
                return std::ranges::any_of(model.sites[place].ways, [&](MoveId id) {
                    const std::int32_t next = model.moves[id].subject;
                    return is_live(next) && !has_home(next, home);
                });
            };
            shrank |= std::erase_if(homes_[place], is_doubtful) > 0;
        }
    }
}

Marks Terrain::spread(std::int32_t place, Direction direction, const FactSet* known) const {
    Marks reached(arcs_[direction].size());
    std::vector<std::size_t> queue{static_cast<std::size_t>(place)};
    reached[place] = 1;
    for (std::size_t next = 0; next < queue.size(); ++next) {
        for (const Arc& arc : arcs_[direction][queue[next]]) {
            if (reached[arc.end] != 0) continue;
            if (known != nullptr && arc.move != no_move && !facts_.suffice(*known, arc.move)) continue;
            reached[arc.end] = 1;
            queue.push_back(arc.end);
        }
    }
    effort_.spend(0, queue.size() / 128);
    reached.resize(model_.sites.size());
    return reached;
}

Marks Terrain::walks_from(std::int32_t place, const FactSet& known) const { return spread(place, forward, &known); }

Marks Terrain::round_trips(std::int32_t place, const FactSet& known) const {
    Marks both = spread(place, forward, &known);
    const Marks back = spread(place, backward, &known);
    for (std::size_t other = 0; other < both.size(); ++other) both[other] &= back[other];
    return both;
}

void Terrain::find_eras() {
    std::map<Marks, std::size_t> numbers;
    Marks hopeful;
    for (std::int32_t place = 0; place < std::ssize(model_.sites); ++place) {
        const auto [entry, fresh] = numbers.try_emplace(spread(place, forward, nullptr), ahead_.size());
        eras_.push_back(entry->second);
        if (!fresh) continue;
        ahead_.push_back(entry->first);
        hopeful.push_back(may_bring_win(entry->first) ? 1 : 0);
    }
    for (std::int32_t place = 0; place < std::ssize(model_.sites); ++place) {
        if (hopeful[eras_[place]] != 0 && !facts_.at(place).empty()) continue;
        for (Marks& places : ahead_) places[place] = 0;
    }
}

/// The game is not won yet, so something that the win rests on has still to change.
bool Terrain::may_bring_win(const Marks& places) const {
    Marks rises(model_.meanings.size());
    for (const Move& move : model_.moves) {
        const std::int32_t place = move.verb == Verb::go ? move.subject : move.from;
        if (move.verb == Verb::uninstall || (place != nowhere && places[place] == 0)) continue;
        for (const Lot& lot : move.gives) rises[lot.cell] = 1;
    }
    Marks completes(model_.goals.size());
    for (bool grew = true; std::exchange(grew, false);) {
        for (std::size_t index = 0; index < completes.size(); ++index) {
            const Goal& goal = model_.goals[index];
            if (completes[index] != 0 || !can_hold_at(goal.test, places)) continue;
            bool changes = goal.test.reads_place();
            goal.test.each_threshold([&](const Test& leaf) { changes |= rises[leaf.cell] != 0; });
            if (!changes) continue;
            completes[index] = rises[goal.cell] = 1;
            for (const Cell cell : goal.unlocks) rises[cell] = 1;
            grew = true;
        }
    }
    return rises[model_.win] != 0;
}

bool Terrain::has_home(std::int32_t place, std::int32_t home) const {
    return std::ranges::binary_search(homes_[place], home);
}

bool Terrain::find_homes(std::int32_t place) {
    std::vector<std::int32_t>& homes = homes_[place];
    if (!model_.capacity) {
        homes = {nowhere};
        return false;
    }
    for (std::int32_t other = 0; other < std::ssize(model_.sites); ++other) {
        if (model_.sites[other].storage) homes.push_back(other);
    }
    bool needs_kit = false;
    for (const FactSet& known : facts_.at(place)) {
        const FactSet bare = facts_.handy(known);
        const Marks plain = round_trips(place, bare);
        const auto is_plain = [&](std::int32_t home) { return plain[home] != 0; };
        if (bare == known || std::ranges::any_of(homes, is_plain) || minds_kit(place)) {
            std::erase_if(homes, std::not_fn(is_plain));
            continue;
        }
        const Marks there = spread(place, forward, &bare);
        const Marks back = spread(place, backward, &known);
        std::erase_if(homes, [&](std::int32_t home) { return there[home] == 0 || back[home] == 0; });
        needs_kit = true;
    }
    return needs_kit;
}

/// Whether something that has to be done at a place may need another item in a socket than the kit that leads there.
bool Terrain::minds_kit(std::int32_t place) const {
    const auto clashes = [&](const Test& test) {
        return std::ranges::any_of(facts_.at(place), [&](const FactSet& known) { return facts_.clashes(known, test); });
    };
    const auto is_local = [&](const Test& test) { return test.reads_place() && clashes(test); };
    return std::ranges::any_of(model_.sites[place].deeds, [&](MoveId id) { return clashes(model_.moves[id].test); }) ||
           std::ranges::any_of(model_.anywhere, [&](MoveId id) { return is_local(model_.moves[id].test); }) ||
           std::ranges::any_of(model_.goals, is_local, &Goal::test);
}

}  // namespace waymark::detail::journey
