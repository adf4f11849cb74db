#include "tools/replay/frames.hpp"

#include <algorithm>
#include <utility>

#include "events/utf8.hpp"
#include "projections/goals/conditions.hpp"
#include "store/debugger/event_text.hpp"
#include "store/debugger/status_text.hpp"

namespace waymark::replay {

using namespace detail;

namespace {

constexpr std::size_t most_goals_spelled_out = 5;

/// What is still missing. It names thresholds rather than present values, so that it seldom changes.
std::string lacking(const State& state, const GoalRule& goal) {
    std::string text;
    for (const Requirement& need : progress(state, goal).requirements) {
        if (need.met) continue;
        const bool counted = need.measure <= Measure::value;
        text += (text.empty() ? "needs " : "; ") +
                (counted ? need.id + " " + std::string(name_of(need.measure)) + " " + need.needed.to_string() + " (" +
                               std::to_string(static_cast<int>(need.fraction * 100)) + "%)"
                         : need.to_string());
    }
    return text.empty() ? "open" : text;
}

std::string summary(const State& state) {
    std::string text = state.rules->version.empty() ? "" : "version " + shortened(state.rules->version, 100);
    const auto add = [&](const std::string& part) { text += (text.empty() ? "" : ", ") + part; };
    if (const auto& chapters = state.rules->chapters; chapters && !chapters->empty()) {
        const auto done =
            std::ranges::count_if(*chapters, [&](const Ref& ref) { return state.goals[ref.ordinal] != 0; });
        add(std::to_string(done) + " of " + std::to_string(chapters->size()) + " chapters");
    }
    if (state.place != no_ordinal) add("at " + shortened(state.names[Kind::place][state.place], 100));
    return text;
}

}  // namespace

Cast::Cast(const State& end, std::size_t bytes) {
    std::size_t used = 0;
    // Flags, knowledge and values can multiply without limit, so they take what room is left.
    for (const Kind kind : {Kind::currency, Kind::generator, Kind::item, Kind::place, Kind::goal, Kind::recipe,
                            Kind::knowledge, Kind::value, Kind::flag}) {
        const NameTable& ids = end.names[kind];
        Ordinal& count = counts_[static_cast<std::size_t>(kind)];
        first_rows_[static_cast<std::size_t>(kind)] = size_;
        std::string list;
        for (; count < ids.size() && used < bytes; ++count) {
            used += append_element(list, embeddable(shortened(ids[count], 120)));
            used += embeddable(status_text(end, kind, count)).size();
        }
        append_element(json_, "[\"" + std::string(name_of(kind)) + "\",[" + list + "]]");
        size_ += count;
        left_out_ += ids.size() - count;
    }
}

Frames::Frames(const Cast& cast) : cast_(cast), is_touched_(cast.size()), shown_(cast.size()) {}

void Frames::touch(Kind kind, Ordinal ordinal) {
    if (ordinal >= cast_.count(kind) || is_touched_[cast_.row(kind, ordinal)]) return;
    is_touched_[cast_.row(kind, ordinal)] = true;
    touched_.emplace_back(kind, ordinal);
}

void Frames::touch_all(const State& state) {
    for (std::size_t number = 0; number < kind_count; ++number) {
        const auto kind = static_cast<Kind>(number);
        for (Ordinal ordinal = 0; ordinal < state.names[kind].size(); ++ordinal) touch(kind, ordinal);
    }
}

void Frames::notice(const State& state, const Event& event) {
    if (const auto kind = subject_kind(event.type)) touch(*kind, event.subject);
    if (event.type == EventType::rules_adopted) touch_all(state);
}

void Frames::watch_next_goals(const State& state) {
    for (const Ordinal ordinal : next_goals_) touch(Kind::goal, ordinal);
    next_goals_.clear();
    for (const GoalRule& goal : state.rules->goals) {
        if (state.goals[goal.self.ordinal] != 0) continue;
        next_goals_.push_back(goal.self.ordinal);
        touch(Kind::goal, goal.self.ordinal);
        if (next_goals_.size() == most_goals_spelled_out) break;
    }
}

Node Frames::describe(const State& state, Kind kind, Ordinal ordinal) const {
    // page/data.js: 0 not attained, 1 attained, 2 dormant.
    const int level = !state.is_active(kind, ordinal)                               ? 2
                      : kind == Kind::currency || is_attained(state, kind, ordinal) ? 1
                                                                                    : 0;
    if (kind == Kind::currency) {
        const Currency& currency = state.currencies[ordinal];
        return Node::array(std::array<Node, 4>{level, currency.balance, currency.earned, currency.spent});
    }
    const bool spelled_out = kind == Kind::goal && std::ranges::count(next_goals_, ordinal) > 0;
    const std::string text =
        spelled_out ? lacking(state, *state.rules->goal(ordinal)) : status_text(state, kind, ordinal);
    return Node::array(std::array<Node, 2>{level, shortened(text, 240)});
}

void Frames::add(const State& state, Seq first, Budget& budget) {
    if (size_ == 0) touch_all(state);
    touch(Kind::place, std::exchange(place_, state.place));
    watch_next_goals(state);

    std::string changes;
    for (const auto& [kind, ordinal] : touched_) {
        const std::size_t row = cast_.row(kind, ordinal);
        is_touched_[row] = false;
        std::string now = embeddable(describe(state, kind, ordinal));
        if (now == shown_[row]) continue;
        append_element(changes, "[" + std::to_string(row) + "," + now.substr(1));
        shown_[row] = std::move(now);
    }
    touched_.clear();

    std::string frame = std::to_string(first) + "," + std::to_string(state.seq) + "," + std::to_string(state.time) +
                        ",[" + changes + "]";
    if (const std::string now = summary(state); now != std::exchange(summary_, now)) frame += "," + embeddable(now);
    budget.spend(append_element(json_, "[" + frame + "]"));
    ++size_;
}

}  // namespace waymark::replay
