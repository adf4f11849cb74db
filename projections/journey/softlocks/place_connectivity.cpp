#include "projections/journey/softlocks/place_connectivity.hpp"

#include <algorithm>

namespace waymark::detail::journey {

PlaceConnectivity::PlaceConnectivity(const Model& model, const Invariants& invariants, Budget& budget)
    : model_(model), invariants_(invariants), budget_(budget), depots_(model.sites.size()) {
    can_store_ = invariants.polarity().can_store_freely();
    for (const Goal* goal : invariants.polarity().delicate_goals()) {
        goal->predicate.each_read(
            [&](Variable var, Sign sign) { can_store_ &= sign == Sign::more || !model.variables[var].is_held(); });
    }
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
        const Move& travel = model.moves[id];
        if (travel.verb != Verb::go || !travel.enabled) continue;
        link(travel.from == nowhere ? places + model.sites[travel.subject].region : travel.from, travel.subject, id);
    }
    find_classes();

    std::vector<std::int32_t> with_equipment;
    for (std::int32_t place = 0; place < std::ssize(model.sites); ++place) {
        if (find_depots(place)) with_equipment.push_back(place);
    }
    // A full inventory forbids swapping equipment, so the depot must also serve every place that can come next.
    for (bool shrank = true; std::exchange(shrank, false);) {
        for (const std::int32_t place : with_equipment) {
            const auto is_doubtful = [&](std::int32_t depot) {
                return std::ranges::any_of(model.sites[place].go_moves, [&](MoveId id) {
                    const std::int32_t next = model.moves[id].subject;
                    return is_live(next) && !has_depot(next, depot);
                });
            };
            shrank |= std::erase_if(depots_[place], is_doubtful) > 0;
        }
    }
}

Marks PlaceConnectivity::spread(std::int32_t place, Direction direction, const FactSet* known) const {
    Marks reached(arcs_[direction].size());
    std::vector<std::size_t> queue{static_cast<std::size_t>(place)};
    reached[place] = 1;
    for (std::size_t next = 0; next < queue.size(); ++next) {
        for (const Arc& arc : arcs_[direction][queue[next]]) {
            if (reached[arc.end] != 0) continue;
            if (known != nullptr && arc.move != no_move && !invariants_.suffice(*known, arc.move)) continue;
            reached[arc.end] = 1;
            queue.push_back(arc.end);
        }
    }
    budget_.spend(0, queue.size() / 128);
    reached.resize(model_.sites.size());
    return reached;
}

Marks PlaceConnectivity::walks_from(std::int32_t place, const FactSet& known) const {
    return spread(place, forward, &known);
}

Marks PlaceConnectivity::round_trips(std::int32_t place, const FactSet& known) const {
    Marks both = spread(place, forward, &known);
    const Marks back = spread(place, backward, &known);
    for (std::size_t other = 0; other < both.size(); ++other) both[other] &= back[other];
    return both;
}

void PlaceConnectivity::find_classes() {
    std::map<Marks, std::size_t> numbers;
    Marks may_reach;
    for (std::int32_t place = 0; place < std::ssize(model_.sites); ++place) {
        const auto [entry, fresh] = numbers.try_emplace(spread(place, forward, nullptr), ahead_.size());
        classes_.push_back(entry->second);
        if (!fresh) continue;
        ahead_.push_back(entry->first);
        may_reach.push_back(may_bring_win(entry->first) ? 1 : 0);
    }
    for (std::int32_t place = 0; place < std::ssize(model_.sites); ++place) {
        if (may_reach[classes_[place]] != 0 && !invariants_.at(place).empty()) continue;
        for (Marks& places : ahead_) places[place] = 0;
    }
}

/// The game is not won yet, so something that the win rests on has still to change.
bool PlaceConnectivity::may_bring_win(const Marks& places) const {
    Marks rises(model_.variables.size());
    for (const Move& move : model_.moves) {
        const std::int32_t place = move.verb == Verb::go ? move.subject : move.from;
        if (move.verb == Verb::uninstall || (place != nowhere && places[place] == 0)) continue;
        for (const Delta& delta : move.gives) rises[delta.var] = 1;
    }
    Marks completes(model_.goals.size());
    for (bool grew = true; std::exchange(grew, false);) {
        for (std::size_t index = 0; index < completes.size(); ++index) {
            const Goal& goal = model_.goals[index];
            if (completes[index] != 0 || !goal.predicate.may_hold_at(places)) continue;
            bool changes = goal.predicate.reads_place() || goal.predicate.forbids();
            goal.predicate.each_threshold([&](const Predicate& leaf) { changes |= rises[leaf.var] != 0; });
            if (!changes) continue;
            completes[index] = 1;
            for (const Delta& delta : goal.gains()) rises[delta.var] = 1;
            grew = true;
        }
    }
    return rises[model_.win] != 0;
}

bool PlaceConnectivity::has_depot(std::int32_t place, std::int32_t depot) const {
    return std::ranges::binary_search(depots_[place], depot);
}

bool PlaceConnectivity::find_depots(std::int32_t place) {
    std::vector<std::int32_t>& depots = depots_[place];
    if (!model_.capacity) {
        depots = {nowhere};
        return false;
    }
    for (std::int32_t other = 0; other < std::ssize(model_.sites) && can_store_; ++other) {
        if (model_.sites[other].storage) depots.push_back(other);
    }
    bool needs_items = false;
    for (const FactSet& known : invariants_.at(place)) {
        const FactSet bare = invariants_.without_swaps(known);
        const Marks plain = round_trips(place, bare);
        const auto is_plain = [&](std::int32_t depot) { return plain[depot] != 0; };
        if (bare == known || std::ranges::any_of(depots, is_plain) || conflicts_with_equipment(place)) {
            std::erase_if(depots, std::not_fn(is_plain));
            continue;
        }
        const Marks there = spread(place, forward, &bare);
        const Marks back = spread(place, backward, &known);
        std::erase_if(depots, [&](std::int32_t depot) { return there[depot] == 0 || back[depot] == 0; });
        needs_items = true;
    }
    return needs_items;
}

/// Whether something that has to be done at a place may need another item in a socket than the equipment that leads
/// there.
bool PlaceConnectivity::conflicts_with_equipment(std::int32_t place) const {
    const auto clashes = [&](const Predicate& predicate) {
        return std::ranges::any_of(invariants_.at(place),
                                   [&](const FactSet& known) { return invariants_.clashes(known, predicate); });
    };
    const auto is_local = [&](const Predicate& predicate) { return predicate.reads_place() && clashes(predicate); };
    return std::ranges::any_of(model_.sites[place].local_moves,
                               [&](MoveId id) { return clashes(model_.moves[id].predicate); }) ||
           std::ranges::any_of(model_.anywhere, [&](MoveId id) { return is_local(model_.moves[id].predicate); }) ||
           std::ranges::any_of(model_.goals, is_local, &Goal::predicate);
}

}  // namespace waymark::detail::journey
