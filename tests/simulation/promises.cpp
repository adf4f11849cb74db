// The promises about progress. Each compares a moment with the one that it went on from, or with the control.
#include <algorithm>

#include "tests/simulation/kinds.hpp"
#include "tests/simulation/life.hpp"

namespace waymark::test::simulation {
namespace {

bool is_present(const Moment& moment, const std::string& key) { return moment.version->things.at(key).present; }

/// Whether an action does a reset, by itself or through `includes`.
bool does_reset(const Action& action, const std::string& reset) {
    if (action.verb == Verb::reset) return action.id == reset || (action.id == "r1" && reset == "r0");
    return std::ranges::any_of(action.actions, [&](const Action& member) { return does_reset(member, reset); });
}

Paid paid_before(const Moment& now, const Goal& goal) {
    if (now.parent == nullptr) return Paid::no;
    const Moment& before = now.before(goal.key);
    const Paid paid = before.paid.at(goal.key);
    const bool has_ever_paid = before.earned(goal.purse()) > 0;
    // A reset that lists the goal only in hindsight did not reopen it, and yet is judged to have.
    if (now.action && does_reset(*now.action, goal.reset))
        return is_present(now, goal.key) || paid == Paid::no ? Paid::no : Paid::either;
    return has_ever_paid && before.version->goals.at(goal.key).reset != goal.reset ? Paid::either : paid;
}

void rewards_are_paid_once(Life& life, Moment& now) {
    for (const auto& [key, goal] : now.version->goals) {
        const Paid paid = paid_before(now, goal);
        const Amount before = now.parent != nullptr ? now.before(key).earned(goal.purse()) : 0;
        const Amount payments = now.earned(goal.purse()) - before;
        const bool completed = now.completed(key) && is_present(now, key);
        const auto found = [&, &name = key] {
            return name + (completed ? " is completed" : " is not completed") + ", and its payments went from " +
                   before.to_string() + " to " + (before + payments).to_string();
        };
        life.expect(payments >= 0, "a reward is never taken back", found);
        life.expect(payments <= (completed && paid != Paid::yes ? 1 : 0), "a reward is not paid twice", found);
        life.expect(payments > 0 || !completed || paid != Paid::no, "a completed goal has paid", found);
        now.paid[key] = payments > 0 || (completed && paid == Paid::no) ? Paid::yes : paid;
    }
}

void gifts_are_paid_once(Life& life, Moment& now) {
    for (const auto& [key, thing] : now.version->things) {
        if (thing.role != Role::gift || !thing.present) continue;
        const Amount given = now.earned(key);
        const auto found = [&, &name = key] { return name + " has been given " + given.to_string() + " times"; };
        life.expect(given <= 1, "a migrator's gift is not paid twice", found);
        life.expect(given > 0 || !now.has_migrators, "a migrator's gift is paid", found);
    }
}

/// All that the state says of a thing, with nothing that depends on its id.
std::string reading(const Moment& moment, const GameState& state, Kind kind, const std::string& key) {
    const std::string id = moment.version->id(key);
    const auto yes_or_no = [](bool yes) -> std::string { return yes ? "yes" : "no"; };
    switch (kind) {
        case Kind::currency: {
            const auto [balance, earned, spent] = state.currency(id);
            return balance.to_string() + ", earned " + earned.to_string() + ", spent " + spent.to_string() + ", rate " +
                   state.rate(id).to_string();
        }
        case Kind::generator: {
            const Generator generator = state.generator(id);
            return std::to_string(generator.owned) + ", bought " + std::to_string(generator.purchased_count);
        }
        case Kind::flag: return yes_or_no(state.flag(id));
        case Kind::knowledge: return yes_or_no(state.knows(id));
        case Kind::stat: return state.stat(id).value_or(0).to_string();
        case Kind::item: return std::to_string(state.carried(id)) + ", installed " + yes_or_no(state.installed(id));
        case Kind::place: return yes_or_no(state.place() == id) + ", visited " + yes_or_no(state.visited(id));
        case Kind::recipe: return yes_or_no(state.used(id)) + ", begun " + yes_or_no(state.working(id));
        case Kind::value: return state.json(id).value_or("nothing");
        default: return {};
    }
}

/// An opening changes nothing that play made. A rewind gives it as it was, unless it survives rewinds.
void play_is_neither_lost_nor_doubled(Life& life, Moment& now) {
    if (now.parent == nullptr || (now.action && now.target == nullptr)) return;
    const GameState gone_on = now.parent->state_at(now.state.time());
    const auto compare = [&](Kind kind, const std::string& key, const std::string& thing_key) {
        const Moment& before = now.before(thing_key);
        const bool is_restored = now.target != nullptr && !now.lasts(thing_key);
        const std::string found = reading(now, now.state, kind, key);
        const std::string wanted = reading(before, is_restored ? before.state : gone_on, kind, key);
        life.expect(found == wanted,
                    now.target == nullptr ? "an opening changes nothing that play made"
                    : is_restored         ? "a rewind restores what does not survive it"
                                          : "what survives rewinds is neither lost nor doubled",
                    [&] { return key + " is " + found + ", and should be " + wanted; });
    };
    for (const auto& [key, thing] : now.version->things) {
        if (thing.role != Role::content && thing.role != Role::spare && thing.role != Role::guard) continue;
        if (!key.ends_with('*')) compare(thing.kind, key, key);
        for (const char* member : {"a", "b"}) {
            if (key.ends_with('*')) compare(thing.kind, key.substr(0, key.size() - 1) + member, key);
        }
    }
    for (const std::string key : {"v", "bag"}) compare(Kind::value, key, key);
}

void completed_goals_have_their_unlocks(Life& life, Moment& now) {
    for (const auto& [key, goal] : now.version->goals) {
        life.expect(!is_present(now, key) || !now.completed(key) || now.state.flag(now.version->id(goal.unlock())),
                    "a completed goal keeps its unlocks",
                    [&name = key] { return "the flag of " + name + " is not set"; });
    }
}

bool is_earned(const Moment& moment, const std::string& goal) {
    return detail::live_view_of(moment.control->folded()).completed(control_prefix(*moment.version) + goal);
}

void nothing_unearned_is_granted(Life& life, Moment& now) {
    for (const auto& [key, goal] : now.version->goals) {
        if (!is_present(now, key) || !now.completed(key) || is_earned(now, key)) continue;
        // A guard is judged only from when the save knew its flag. So the goal may be open, and triggered, at the very
        // action whose reset reopens it in the control.
        if (goal.guarded && !goal.reset.empty() && (goal.on["do"].text == "group" || goal.on["do"].text == "reset"))
            continue;
        // Where the past cannot be judged, what earlier rules completed stays, and play goes on from that.
        const bool may_stay = goal.keep || now.has_gap || now.suspended;
        if (may_stay && now.parent != nullptr && now.before(key).completed(key)) continue;
        const auto rests_on_such = [&after = goal.after](const Moment* moment) {
            return moment != nullptr && moment->completed(after) && !is_earned(*moment, after);
        };
        if (now.has_gap && !goal.after.empty() && (rests_on_such(&now) || rests_on_such(now.parent))) continue;
        life.breach(now.has_gap ? "nothing unearned is granted across a gap" : "nothing unearned is granted",
                    key + " is completed, and the control never met it");
    }
}

/// Whether a goal asks the same of a player who has not cheated.
bool is_unchanged(const Version& before, const Version& now, const std::string& key) {
    Goal old = before.goals.at(key);
    const Goal& goal = now.goals.at(key);
    old.guarded = goal.guarded;
    const Thing& thing = before.things.at(key);
    return thing.present && thing.lasts == now.things.at(key).lasts && old.reset == goal.reset &&
           detail::to_json(before.entry_of(old)) == detail::to_json(now.entry_of(goal)) &&
           (goal.after.empty() || is_unchanged(before, now, goal.after));
}

void earned_goals_are_completed(Life& life, Moment& now) {
    for (const auto& [key, goal] : now.version->goals) {
        if (!is_present(now, key) || now.completed(key) || !is_earned(now, key)) continue;
        const bool was_reset = now.action && does_reset(*now.action, goal.reset);
        if (now.parent != nullptr && !was_reset && now.before(key).completed(key) &&
            is_unchanged(*now.before(key).version, *now.version, key)) {
            life.breach("an unchanged goal is never lost", key + " is open again");
            continue;
        }
        // A guard is judged only from when the save knew its flag, and the control always has.
        const bool is_guarded = goal.guarded || (!goal.after.empty() && now.version->goals.at(goal.after).guarded);
        life.expect(now.blurred || now.has_gap || now.suspended || is_guarded, "what a whole history earned is granted",
                    [&name = key] { return name + " is open, and the control has met it"; });
    }
}

}  // namespace

const std::vector<Promise> promises{
    rewards_are_paid_once,
    gifts_are_paid_once,
    play_is_neither_lost_nor_doubled,
    completed_goals_have_their_unlocks,
    nothing_unearned_is_granted,
    earned_goals_are_completed,
};

}  // namespace waymark::test::simulation
