#include "projections/journey/softlocks/pooled_successors.hpp"

#include <algorithm>

namespace waymark::detail::journey {

using Role = VariableInfo::Role;

PooledSuccessors::PooledSuccessors(PooledInventory& inventory, Relaxation& relaxation, const Values& pool,
                                   const ReturnRegion& region, const Marks* idle, const Emit& emit)
    : inventory_(inventory),
      relaxation_(relaxation),
      model_(inventory.model()),
      counters_(inventory.counters()),
      regions_(inventory.regions()),
      pool_(pool),
      region_(region),
      hub_(model_.sites[pool[place_var]]),
      idle_(idle),
      emit_(emit),
      best_(regions_.best_case(pool)) {}

bool PooledSuccessors::run() {
    for (const Goal& goal : model_.goals) {
        if (pool_[goal.var] == 0 && !consider(no_move, goal.as_move(), region_.positions)) return false;
    }
    for (const auto& [id, positions] : region_.exits) {
        if (!consider(id, model_.moves[id], positions)) return false;
    }
    for (MoveId id = 0; id < model_.moves.size(); ++id) {
        const Move& move = model_.moves[id];
        if (!move.enabled || stays_inside(move)) continue;
        if (!consider(id, move, move.from == nowhere ? region_.positions : region_.positions_at[move.from]))
            return false;
    }
    return true;
}

/// Whether a move leads to the same pool, unless it is among the return region's exits.
bool PooledSuccessors::stays_inside(const Move& move) const {
    if (move.verb == Verb::go || move.verb == Verb::uninstall) return true;
    if (move.verb == Verb::install) return regions_.is_key(move.subject) || !model_.makes_progress(pool_, move);
    if (move.verb == Verb::take || move.verb == Verb::drop) return std::ranges::binary_search(region_.hubs, move.from);
    const auto is_unlimited = [&](const Delta& delta) {
        const VariableInfo& info = model_.variables[delta.var];
        return info.is_held() ? counters_.is_unlimited(pool_, hub_.piles[info.item])
                              : info.only_rises() && pool_[delta.var] >= info.ceiling;
    };
    return move.clears.empty() && std::ranges::all_of(move.takes, is_unlimited) &&
           std::ranges::all_of(move.gives, is_unlimited);
}

bool PooledSuccessors::may_make(const Values& best, const Move& move) const {
    const auto is_spent = [&](Variable var) { return model_.variables[var].only_rises() && best[var] != 0; };
    return move.is_supplied(best) && std::ranges::none_of(move.absent, is_spent) && model_.fits_capacity(move);
}

bool PooledSuccessors::consider(MoveId id, const Move& move, const Positions& positions) {
    if (positions.empty() || !may_make(best_, move)) return true;
    const bool reads_place = move.predicate.reads_place();
    if (!reads_place && !move.predicate.holds_between(pool_, best_)) return true;

    Positions possible;
    Values view = best_;
    Marks open_at(model_.sites.size(), 1);
    for (view[place_var] = 0; reads_place && view[place_var] < std::ssize(open_at); ++view[place_var]) {
        open_at[view[place_var]] = move.predicate.holds_between(pool_, view) ? 1 : 0;
    }
    if (std::ranges::find(open_at, 1) == open_at.end()) return true;
    std::vector<std::int8_t> suits(region_.keysets.size(), -1);
    for (const Position position : positions) {
        if (open_at[position.place] == 0) continue;
        std::int8_t& known = suits[position.keyset];
        if (known < 0 || reads_place) {
            view[place_var] = position.place;
            const std::int32_t load = regions_.set_key_items(view, region_.keysets[position.keyset]);
            const bool fits = !model_.capacity || load + move.load <= *model_.capacity;
            known = fits && may_make(view, move) && move.predicate.holds_between(pool_, view) ? 1 : 0;
        }
        if (known == 1) possible.push_back(position);
    }
    if (possible.empty()) return true;
    if (idle_ != nullptr && id != no_move && (*idle_)[id] != 0) {
        inexact_ = !move.takes.empty();
        return !inexact_;
    }

    // The outcome is the same from every position, but for goals, which are steps of their own.
    std::vector<Delta> sources;
    for (const Delta& delta : move.takes) {
        const VariableInfo& info = model_.variables[delta.var];
        const Variable source = info.is_held() ? hub_.piles[info.item] : delta.var;
        if (!info.is_held() || !counters_.is_unlimited(pool_, source)) sources.push_back({source, delta.count});
    }
    Values values = pool_;
    bool escapes = false;
    const bool goes_on = counters_.each_case(values, sources, [&](Values& after, bool least) {
        for (const Delta& delta : move.takes) {
            if (model_.variables[delta.var].is_held()) after[delta.var] = delta.count;
        }
        for (const Delta& delta : sources) {
            if (model_.variables[delta.var].place == pool_[place_var]) after[delta.var] -= delta.count;
        }
        after[place_var] = move.from;
        if (!model_.monotone && depends_on_inventory(after, move)) {
            escapes = true;
            return true;
        }
        counters_.make(after, move);
        return follow(id, move, possible, after, least);
    });
    return goes_on && (!escapes || escape(id, move, possible));
}

bool PooledSuccessors::depends_on_inventory(const Values& before, const Move& move) const {
    Values least = before;
    model_.apply(least, move, 1);
    Values most = regions_.best_case(pool_);
    for (Variable var = 0; var < most.size(); ++var) {
        const VariableInfo& info = model_.variables[var];
        most[var] = info.is_held() ? std::min(most[var] + least[var], var_limit / 2) : least[var];
    }
    const auto& delicate = inventory_.polarity().delicate_goals();
    for (auto goal = model_.goals.begin(); goal != model_.goals.end();) {
        const bool may_complete = least[goal->var] == 0 && goal->predicate.holds_between(least, most);
        if (may_complete && goal->predicate.holds_between(least, most, true)) {
            model_.complete(least, *goal);
            model_.complete(most, *goal);
            goal = model_.goals.begin();
        } else if (may_complete && std::ranges::count(delicate, &*goal) > 0) {
            return true;
        } else {
            ++goal;
        }
    }
    // What can no longer be installed stays in its socket, or out of it.
    return std::ranges::any_of(model_.items, [&](const ItemVariables& item) {
        return item.install != no_move && most[item.installed] != 0 &&
               !model_.moves[item.install].predicate.holds(least);
    });
}

bool PooledSuccessors::is_dead_end(const Values& best) const {
    if (model_.monotone) return relaxation_.is_dead_end(best);
    // The player may also have left things behind.
    Relaxation::Overrides overrides;
    for (const Relaxation::Threshold& threshold : relaxation_.thresholds()) {
        if (threshold.is_negated && model_.variables[threshold.var].is_held())
            overrides.granted.push_back(threshold.node);
    }
    return !relaxation_.may_reach(best, overrides);
}

Values PooledSuccessors::best_after(const Move& move) const {
    Values after = pool_;
    counters_.raise(after);
    for (std::size_t item = 0; item < model_.items.size(); ++item) {
        after[model_.items[item].carried] = std::exchange(after[hub_.piles[item]], 0);
    }
    for (const Delta& delta : move.takes) {
        if (model_.variables[delta.var].role != Role::installed) after[delta.var] -= delta.count;
    }
    for (const Delta& delta : move.gives) {
        const bool refits = move.verb == Verb::uninstall && model_.variables[delta.var].is_held();
        if (!refits) after[delta.var] = std::min(after[delta.var] + delta.count, model_.variables[delta.var].ceiling);
    }
    for (const Variable var : move.clears) after[var] = 0;
    return after;
}

bool PooledSuccessors::follow(MoveId id, const Move& move, const Positions& positions, Values& after, bool least) {
    if (model_.outcome(after) == Outcome::failed && after[avoid_var] == 0) {
        // The win has ended play, but what else is in the inventory might meet the target in the same move.
        Values best = regions_.best_case(pool_);
        for (Variable var = fixed_variables; var < best.size(); ++var) {
            const std::int32_t item = model_.variables[var].item;
            best[var] = item < 0 ? after[var] : std::min(best[var] + after[var], var_limit / 2);
        }
        best[place_var] = after[place_var];
        model_.settle(best);
        best[avoid_var] = 0;
        if (model_.outcome(best) == Outcome::reached && !emit_(id, pool_, best, false)) return false;
    }
    if (model_.outcome(after) != Outcome::open) return emit_for(id, move, positions, after, least);

    const ReturnRegion* next = inventory_.gather(after, pool_[place_var]);
    const KeyItemSet change = regions_.change(move);
    if (next == &region_ && change == 0 && move.verb != Verb::go) return emit_for(id, move, positions, after, least);
    Positions inside;
    Positions outside;
    for (const Position position : positions) {
        const std::int32_t place = move.verb == Verb::go ? move.subject : position.place;
        const bool stays = next != nullptr && next->contains(place, region_.keysets[position.keyset] + change);
        (stays ? inside : outside).push_back(position);
    }
    if (!inside.empty() && !emit_for(id, move, inside, after, least)) return false;
    return outside.empty() || escape(id, move, outside);
}

bool PooledSuccessors::emit_for(MoveId id, const Move& move, const Positions& positions, Values& after, bool least) {
    constexpr std::size_t most_attempts = 64;
    for (std::size_t index = 0; index < std::min(positions.size(), most_attempts); ++index) {
        if (const auto before = inventory_.prepare(pool_, region_, positions[index], move)) {
            return emit_(id, *before, after, least);
        }
    }
    return emit_(id, inventory_.at(pool_, region_, positions.front()), after, false);
}

bool PooledSuccessors::escape(MoveId id, const Move& move, const Positions& positions) {
    Values after = best_after(move);
    Marks tried(model_.sites.size());
    const bool may_reach = std::ranges::any_of(positions, [&](Position position) {
        after[place_var] = move.verb == Verb::go ? move.subject : position.place;
        return std::exchange(tried[after[place_var]], 1) == 0 && !is_dead_end(after);
    });
    if (!may_reach) {
        after[avoid_var] = 1;
        return emit_for(id, move, positions, after, true);
    }
    inexact_ = idle_ != nullptr;
    if (inexact_) return false;
    return std::ranges::all_of(positions, [&](Position position) {
        const auto make = [&](Values& before, bool least) {
            // No real state has a goal due, and the pool with that goal completed has steps of its own.
            if (!model_.allows(before, move) || (id != no_move && !model_.is_settled(before))) {
                return emit_(no_move, before, after = pool_, false);
            }
            const bool must = least && inventory_.can_bring(before, region_, position);
            const auto finish = [&](Values& outcome, bool minimal) {
                counters_.make(outcome, move);
                return emit_(id, before, outcome, must && minimal);
            };
            return counters_.each_case(after = before, move.takes, finish);
        };
        Values values = inventory_.at(pool_, region_, position);
        return each_inventory(values, 0, make, true);
    });
}

bool PooledSuccessors::each_inventory(Values& values, std::int32_t item,
                                      const std::function<bool(Values&, bool)>& visit, bool least) {
    while (item < std::ssize(model_.items) && (regions_.is_key(item) || pool_[hub_.piles[item]] == 0)) ++item;
    if (item == std::ssize(model_.items)) return visit(values, least);

    const ItemVariables& own = model_.items[item];
    const Variable pile = hub_.piles[item];
    const std::int32_t total = pool_[pile];
    const std::int32_t load = values[load_var];
    const bool saturated = counters_.is_saturated(pool_, pile);
    const bool any = counters_.is_unlimited(pool_, pile);
    const auto is_taken = [&](Variable var) { return values[var] != 0; };
    const bool fits = best_[own.installed] != 0 && std::ranges::none_of(model_.moves[own.install].absent, is_taken);
    const std::int32_t room = model_.capacity ? *model_.capacity - load : counters_.of(own.carried);
    bool goes_on = true;
    for (std::int32_t installed = 0; installed <= (fits ? 1 : 0); ++installed) {
        for (std::int32_t carried = 0; carried <= (saturated ? room : std::min(room, total - installed)) && goes_on;
             ++carried) {
            values[own.installed] = installed;
            values[own.carried] = carried;
            values[load_var] = model_.capacity ? load + carried : 0;
            const std::int32_t rest = any ? total : total - carried - installed;
            for (values[pile] = std::max(rest, 0); values[pile] <= (saturated ? total : rest) && goes_on;
                 ++values[pile]) {
                goes_on = each_inventory(values, item + 1, visit, least && values[pile] == rest);
            }
        }
    }
    values[own.installed] = values[own.carried] = 0;
    values[pile] = total;
    values[load_var] = load;
    return goes_on;
}

}  // namespace waymark::detail::journey
