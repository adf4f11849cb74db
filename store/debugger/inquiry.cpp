#include "store/debugger/inquiry.hpp"

#include <algorithm>
#include <map>

#include "migrate/narrate.hpp"
#include "projections/goals/conditions.hpp"
#include "store/debugger/standing.hpp"

namespace waymark::detail {
namespace {

constexpr std::size_t most_ways = 10;
constexpr std::size_t most_latest = 5;

void choose_ways(Inquiry& inquiry, const State& now) {
    const Thing& thing = inquiry.thing;
    std::vector<Gate> gates = gates_to(now, thing);
    // An item in hand may still need installing.
    if (is_attained(now, thing.kind, thing.ordinal)) {
        const bool to_install = thing.kind == Kind::item && now.installed[thing.ordinal] == 0;
        std::erase_if(gates, [&](const Gate& gate) { return !to_install || gate.section != "item"; });
    }
    std::multimap<double, const Gate*, std::greater<>> nearest_first;
    for (const Gate& gate : gates)
        nearest_first.emplace(progress(now, Condition{.parts = gate.conditions}).fraction, &gate);
    for (const auto& [fraction, gate] : nearest_first) {
        if (inquiry.ways.size() < most_ways) inquiry.ways.push_back({*gate, Approach(gate->conditions)});
    }
    inquiry.ways_left_out = gates.size() - inquiry.ways.size();
}

class Watcher {
public:
    Watcher(Inquiry& inquiry, const State& now) : inquiry_(inquiry), completions_(now.goals.size()) {}

    void notice(const Told& told) {
        const Event& event = told.event;
        const bool completes = event.type >= EventType::goal_completed && event.type <= EventType::goal_imported;
        if (completes) completions_[event.subject] = told.past.seq;
        if (event.type == EventType::rules_adopted || event.name != 0) notice_id(told.state);
        if (inquiry_.thing.is_subject_of(event)) notice_own(told);
        if (inquiry_.ledger) inquiry_.ledger->notice(told);
        for (Inquiry::Way& way : inquiry_.ways) {
            if (event.type == EventType::goal_reopened && event.subject == way.gate.goal) {
                way.approach.restart();
                way.since = told.past.seq;
            }
            way.approach.notice(told.state, event);
        }
    }

private:
    void notice_id(const State& state) {
        const Thing& thing = inquiry_.thing;
        if (thing.ordinal >= state.names[thing.kind].size()) return;
        const std::string& id = state.names[thing.kind][thing.ordinal];
        if (id != thing.id && std::ranges::count(inquiry_.earlier_ids, id) == 0) inquiry_.earlier_ids.push_back(id);
    }

    void notice_own(const Told& told) {
        const Thing& thing = inquiry_.thing;
        ++inquiry_.events;
        if (inquiry_.latest.size() == most_latest) inquiry_.latest.erase(inquiry_.latest.begin());
        inquiry_.latest.push_back(told.past.seq);

        if (is_attained(told.state, thing.kind, thing.ordinal) == attained_) return;
        attained_ = !attained_;
        (attained_ ? inquiry_.gained : inquiry_.lost) = told.past.seq;
        if (!attained_) return;
        const Ordinal behind = object_kind(told.event.type) == Kind::goal ? told.event.object : no_ordinal;
        const Ordinal goal = thing.kind == Kind::goal ? thing.ordinal : behind;
        inquiry_.completion = goal == no_ordinal ? 0 : completions_[goal];
    }

    Inquiry& inquiry_;
    /// By goal, its last completion so far.
    std::vector<Seq> completions_;
    bool attained_ = false;
};

}  // namespace

Result<Inquiry> Inquiry::make(const EventSource& history, const State& now, Thing thing) {
    Inquiry inquiry{std::move(thing)};
    if (inquiry.thing.kind == Kind::currency) inquiry.ledger.emplace(inquiry.thing.ordinal);
    choose_ways(inquiry, now);

    // Today's conditions are tried on the past, where some of what they mention did not exist yet.
    State state;
    state.make_room(now.names);
    Watcher watcher(inquiry, now);
    const Status read = narrate(state, history, [&](const PastEvent& past, const Event& event) {
        watcher.notice({past, event, state});
        return past.seq < now.seq;
    });
    if (!read) return read.error();
    return inquiry;
}

}  // namespace waymark::detail
