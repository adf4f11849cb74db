#include "migrate/payments.hpp"

namespace waymark::detail {

Payments::Payments(const Hindsight& past, const Timeline& timeline)
    : past_(past), timeline_(timeline), paid_(past.state.goals.size()) {}

void Payments::set(Ordinal goal, bool paid, Seq seq) {
    if ((paid_[goal] != 0) != paid && timeline_.stands(seq, Kind::goal, goal)) paid_[goal] = paid ? 1 : 0;
}

void Payments::notice(const Event& event) {
    using enum EventType;
    const Seq seq = past_.state.seq;
    if (event.type == earned && event.object != no_ordinal && timeline_.stands(seq, Kind::currency, event.subject))
        paid_[event.object] = 1;
    if (event.type == goal_imported || event.type == goal_reopened)
        set(event.subject, event.type == goal_imported, seq);
    if (event.type == goal_revoked && !event.amount.is_zero() && !timeline_.gaps().empty())
        set(event.subject, true, seq);
    if (event.type != reset) return;
    // A goal that an update had taken back is reopened too, though that leaves no event in an older release's history.
    for (const BoundRules* rules : {past_.then().rules.get(), past_.state.rules.get()}) {
        if (rules == nullptr) continue;
        for (const ResetRule* one : rules->with_included(event.subject)) {
            for (const Ref& goal : one->goals) set(goal.ordinal, false, seq);
        }
    }
}

bool Payments::is_paid_in_state(Ordinal goal) const {
    const State& state = past_.state;
    if (state.goals[goal] == 0) return state.prepaid[goal] != 0;
    if (state.sharing.unpaid.contains(goal)) return false;
    const GoalRule* rule = past_.then().rules->goal(goal);
    return paid_[goal] != 0 || rule == nullptr || !rule->gives.empty();
}

void Payments::take_from_state() {
    for (Ordinal goal = 0; goal < paid_.size(); ++goal) set(goal, is_paid_in_state(goal), past_.state.seq);
}

void Payments::take_from_rewind() {
    for (Ordinal goal = 0; goal < paid_.size(); ++goal) {
        if (timeline_.stands(past_.rewind(), Kind::goal, goal)) paid_[goal] = is_paid_in_state(goal) ? 1 : 0;
    }
}

}  // namespace waymark::detail
