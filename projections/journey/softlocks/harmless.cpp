#include "projections/journey/softlocks/harmless.hpp"

#include <algorithm>
#include <tuple>

#include "projections/journey/softlocks/relevance.hpp"
#include "projections/journey/softlocks/terrain.hpp"

namespace waymark::detail::journey {

namespace {

/// Each proof shows that a player who has made the move can still copy any winning run of one who has not. They undo
/// it, or keep what it gave at home until that run comes to the same move.
class Prover {
public:
    Prover(const Model& model, Roads& roads, Relaxation& relaxation, const Facts& facts, Effort& effort)
        : model_(model),
          roads_(roads),
          relaxation_(relaxation),
          facts_(facts),
          effort_(effort),
          terrain_(model, facts, effort),
          relevance_(model, [](Cell) { return false; }),
          users_(model.meanings.size()),
          safe_(model.sites.size()) {
        for (MoveId id = 0; id < model.moves.size(); ++id) note_uses(id);
    }

    Marks run() {
        Marks harmless(model_.moves.size(), 1);
        for (std::int32_t place = 0; place < std::ssize(model_.sites); ++place) {
            if (!terrain_.is_live(place)) continue;
            const Site& site = model_.sites[place];
            for (const auto* offered : {&site.ways, &site.deeds, &model_.anywhere}) {
                effort_.spend(0, offered->size() / 64);
                for (const MoveId id : *offered) {
                    if (harmless[id] != 0 && (effort_.left() == 0 || !is_harmless(place, id))) harmless[id] = 0;
                }
            }
        }
        return harmless;
    }

private:
    void note_uses(MoveId id) {
        const Move& move = model_.moves[id];
        if (!move.enabled) return;
        move.test.each_threshold([&](const Test& leaf) { users_[model_.owner(leaf.cell)].push_back(id); });
        const bool is_lesson = move.verb == Verb::install && move.gives.size() > 1;
        if (move.verb != Verb::use && !is_lesson) return;
        for (const Lot& lot : move.takes) users_[lot.cell].push_back(id);
    }

    bool is_harmless(std::int32_t place, MoveId id) {
        const Move& move = model_.moves[id];
        return loses_nothing(place, id) || is_safe(move.verb == Verb::go ? move.subject : place);
    }

    /// Whether even a player who has nothing, and no room for more, can win from a place.
    bool is_safe(std::int32_t place) {
        if (safe_[place]) return *safe_[place];
        Cells poorest(model_.meanings.size());
        poorest[place_cell] = place;
        poorest[load_cell] = model_.capacity.value_or(0);
        for (Cell cell = fixed_cells; cell < poorest.size(); ++cell) {
            if (model_.meanings[cell].role == Meaning::Role::used) poorest[cell] = 1;
        }
        safe_[place] = std::ranges::all_of(facts_.at(place), [&](const FactSet& known) {
            Cells cells = poorest;
            facts_.raise(cells, known);
            Effort glance(effort_, relaxation_.size());
            return find_plan(model_, roads_, relaxation_, model_.adopt(std::move(cells)), glance).yes();
        });
        return *safe_[place];
    }

    bool loses_nothing(std::int32_t place, MoveId id) {
        const Move& move = model_.moves[id];
        const std::vector<std::int32_t>& homes = terrain_.homes(place);
        switch (move.verb) {
            case Verb::go:
                return std::ranges::all_of(facts_.at(place),
                                           [&](const FactSet& known) { return can_return(place, known, id); });
            case Verb::take: return !homes.empty();
            case Verb::uninstall: return model_.lasts(model_.moves[model_.items[move.subject].install].test);
            case Verb::use:
                if (move.takes.empty() && move.load == 0) return true;
                return std::ranges::any_of(homes, [&](std::int32_t home) { return is_affordable(place, id, home); });
            default: return true;
        }
    }

    [[nodiscard]] bool can_return(std::int32_t place, const FactSet& known, MoveId id) const {
        const std::int32_t end = model_.moves[id].subject;
        const auto is_shared = [&](std::int32_t home) { return terrain_.has_home(end, home); };
        if (model_.capacity && terrain_.is_live(end) && std::ranges::any_of(terrain_.homes(place), is_shared))
            return true;
        const auto then = facts_.after(facts_.handy(known), id);
        if (!then) return true;
        const Marks reached = terrain_.walks_from(end, *then);
        if (reached[place] != 0) return true;
        if (!model_.capacity) return terrain_.walks_from(end, known)[place] != 0;
        return std::ranges::any_of(terrain_.homes(place), [&](std::int32_t home) { return reached[home] != 0; });
    }

    /// Whether all that a recipe takes can be replaced, or is good for nothing else.
    bool is_affordable(std::int32_t place, MoveId id, std::int32_t home) {
        const Move& move = model_.moves[id];
        const auto is_replaced = [&](const Lot& lot) { return can_renew(place, id, home, lot.cell); };
        if (move.absent.empty() && std::ranges::all_of(move.takes, is_replaced)) return true;
        const auto is_spare = [&](const Lot& lot) {
            return is_replaced(lot) || is_reserved(place, id, home, lot.cell);
        };
        return is_made_near(place, id, home) && std::ranges::all_of(move.takes, is_spare);
    }

    /// Whether `holds` for each place, ahead of `place`, that offers a move.
    template <class Predicate>
    [[nodiscard]] bool wherever_offered(std::int32_t place, const Move& move, const Predicate& holds) const {
        const Marks& ahead = terrain_.ahead(place);
        if (move.from != nowhere) return ahead[move.from] == 0 || holds(move.from);
        for (std::int32_t other = 0; other < std::ssize(ahead); ++other) {
            const bool offers =
                move.verb != Verb::go || model_.sites[other].region == model_.sites[move.subject].region;
            if (ahead[other] != 0 && offers && !holds(other)) return false;
        }
        return true;
    }

    /// Whether every place ahead has this home, so that room in the hold never matters again.
    bool is_roomy(std::int32_t place, std::int32_t home) {
        const auto [entry, fresh] = roomy_.try_emplace({terrain_.era(place), home});
        const auto is_near = [&](std::int32_t other) { return terrain_.has_home(other, home); };
        if (fresh) entry->second = wherever_offered(place, Move{.verb = Verb::use}, is_near);
        return entry->second;
    }

    /// Whether each place where a run may yet use the same recipe has this home.
    bool is_made_near(std::int32_t place, MoveId id, std::int32_t home) {
        if (is_roomy(place, home)) return true;
        const auto is_near = [&](std::int32_t other) { return terrain_.has_home(other, home); };
        const std::int32_t recipe = model_.moves[id].subject;
        return std::ranges::all_of(model_.moves, [&](const Move& move) {
            return move.verb != Verb::use || move.subject != recipe || wherever_offered(place, move, is_near);
        });
    }

    /// Whether a player who can make a move at `place` can also fill `cell` from nothing, and come back.
    bool can_renew(std::int32_t place, MoveId id, std::int32_t home, Cell cell) {
        return std::ranges::all_of(facts_.at(place), [&](const FactSet& known) {
            const auto now = facts_.before(known, id);
            if (!now) return true;
            // Under a capacity these errands start from home, with empty hands.
            FactSet usable = facts_.lasting(*now);
            if (home == nowhere) usable |= known;
            return renewable_from(home == nowhere ? place : home, usable)[cell] != 0;
        });
    }

    const Marks& renewable_from(std::int32_t origin, const FactSet& known) {
        constexpr std::size_t most_bytes = std::size_t{16} << 20U;
        if (renewable_.size() * (model_.meanings.size() + model_.sites.size()) > most_bytes) renewable_.clear();
        std::vector<Errands>& found = renewable_[known];
        const auto covers = [&](const Errands& errands) { return errands.places[origin] != 0; };
        if (const auto same = std::ranges::find_if(found, covers); same != found.end()) return same->renewable;

        Errands& errands = found.emplace_back(Errands{terrain_.round_trips(origin, known)});
        effort_.spend(0, 1 + model_.moves.size() / 256);
        errands.renewable = renewable_cells(model_, [&](MoveId id) {
            const Move& move = model_.moves[id];
            return (move.from == nowhere || errands.places[move.from] != 0) && facts_.suffice(known, id) &&
                   model_.fits_in_hold(move);
        });
        return errands.renewable;
    }

    /// Whether no winning run from `place` needs the contents of `cell` for anything but the recipe of `id`.
    bool is_reserved(std::int32_t place, MoveId id, std::int32_t home, Cell cell) {
        const auto [entry, fresh] = reserved_.try_emplace({terrain_.era(place), id, home, cell});
        if (!fresh) return entry->second;
        const Move& move = model_.moves[id];
        const bool roomy = is_roomy(place, home);
        const Test given = move.precondition();
        const auto may_need_it = [&](const Goal& goal) {
            bool reads = false;
            goal.test.each_threshold([&](const Test& leaf) { reads |= model_.owner(leaf.cell) == cell; });
            return reads && (!roomy || relevance_.matters(goal.cell)) && !entails(given, goal.test);
        };
        const auto is_no_rival = [&](MoveId user) {
            const Move& other = model_.moves[user];
            if ((other.verb == Verb::use && other.subject == move.subject) || (roomy && relevance_.is_idle(user)))
                return true;
            if (other.verb == Verb::use && other.gives.empty() && other.takes == std::vector<Lot>{{cell}}) return true;
            return wherever_offered(place, other, [&](std::int32_t there) { return is_needless(there, user, home); });
        };
        return entry->second =
                   std::ranges::none_of(model_.goals, may_need_it) && std::ranges::all_of(users_[cell], is_no_rival);
    }

    /// Whether a move is a recipe whose gains can all be had another way.
    bool is_needless(std::int32_t place, MoveId id, std::int32_t home) {
        const Move& move = model_.moves[id];
        if (move.verb != Verb::use || !terrain_.has_home(place, home)) return false;
        return std::ranges::all_of(move.gives, [&](const Lot& lot) {
            return model_.meanings[lot.cell].role == Meaning::Role::used || can_renew(place, id, home, lot.cell);
        });
    }

    /// Places that all reach each other, and what can be made there from nothing.
    struct Errands {
        Marks places;
        Marks renewable{};
    };

    const Model& model_;
    Roads& roads_;
    Relaxation& relaxation_;
    const Facts& facts_;
    Effort& effort_;
    Terrain terrain_;
    Relevance relevance_;
    /// By owning cell: the moves that read it, use it up, or learn something by installing it.
    std::vector<std::vector<MoveId>> users_;
    std::vector<std::optional<bool>> safe_;  ///< By place.
    std::map<FactSet, std::vector<Errands>> renewable_;
    std::map<std::pair<std::size_t, std::int32_t>, bool> roomy_;
    std::map<std::tuple<std::size_t, MoveId, std::int32_t, Cell>, bool> reserved_;
};

}  // namespace

Marks find_harmless(const Model& model, Roads& roads, Relaxation& relaxation, const Cells& start, Effort& effort) {
    // From a hold that is over its capacity, not even a drop can be undone.
    if (model.faithful && model.more_is_better() && start[load_cell] <= model.capacity.value_or(0)) {
        const Facts facts(model, start, effort);
        if (facts.settled()) return Prover(model, roads, relaxation, facts, effort).run();
    }
    return Marks(model.moves.size());
}

}  // namespace waymark::detail::journey
