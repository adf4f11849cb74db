#include "tools/replay/verdicts.hpp"

#include <algorithm>

#include "projections/goals/conditions.hpp"
#include "projections/goals/requirements.hpp"
#include "projections/rules/refs.hpp"
#include "store/debugger/status_text.hpp"

namespace waymark::replay {

using namespace detail;

namespace {

void add_verdicts(const State& state, const Conditions& conditions, Column& verdicts) {
    for (const Condition& condition : conditions) {
        verdicts.add(holds(state, condition) ? 1 : 0);
        if (is_list(condition)) add_verdicts(state, condition.parts, verdicts);
    }
}

}  // namespace

Verdicts::Verdicts(const Survey& survey, const Checks& checks, const std::vector<std::vector<Attempt>>& attempts,
                   const Standings& standings, Tracks& tracks)
    : survey_(survey),
      checks_(checks.all()),
      standings_(standings),
      tracks_(tracks),
      first_track_(tracks.add(checks_.size())),
      quantities_(survey.things.size()),
      ways_(survey.things.size()),
      had_(survey.things.size()) {
    for (std::size_t check = 0; check < checks_.size(); ++check) {
        Outline outline;
        add_lines(checks_[check].conditions, check, 0, outline);
        for (const std::size_t thing : checks_[check].things) ways_[thing].push_back(check);
        appointments_.emplace_back(1, check);
        if (!checks_[check].is_plain) unwatched_.push_back(check);

        Column list;
        for (const Attempt& attempt : attempts[check]) {
            Node best = Node::array();
            for (std::size_t i = 0; i < attempt.best.size(); ++i) {
                best.push(Node::array(std::array<Node, 2>{outline.leaves[i], attempt.best[i]}));
                appointments_.emplace_back(attempt.best[i], check);
            }
            appointments_.emplace_back(attempt.closest, check);
            list.add(to_json(Node::object({{"from", attempt.from}, {"closest", attempt.closest}, {"best", best}})));
        }
        descriptions_.push_back(
            Node::object({{"track", first_track_ + check}, {"lines", outline.lines}, {"attempts", list.to_node()}}));
    }
    std::ranges::sort(appointments_, std::greater{});
    for (std::vector<Quantity>& of_thing : quantities_) {
        for (Quantity& quantity : of_thing) std::ranges::sort(quantity.thresholds);
    }
}

void Verdicts::add_lines(const Conditions& conditions, std::size_t check, int depth, Outline& outline) {
    for (const Condition& condition : conditions) {
        Node line = Node::object({{"depth", depth}});
        Node amounts = Node::array();
        std::string text = std::string(name_of(condition.measure)) + " of";
        if (!is_list(condition) && !condition.is_plain()) {
            text = condition_text(condition);
            std::ranges::replace(text, Phrase::gap, ' ');
            outline.leaves.push_back(outline.lines.children.size());
        } else if (condition.is_plain()) {
            Quantity& quantity = quantity_of(condition);
            quantity.thresholds.emplace_back(condition.threshold, check);
            const std::string tally{' ', Phrase::gap, ' ', 'o', 'f', ' ', Phrase::gap};
            const std::string what(name_of(condition.measure));
            const bool counted = condition.measure <= Measure::value || condition.threshold != 1;
            text = condition.measure <= Measure::value ? condition.subject.id + " " + what
                                                       : what + " " + condition.subject.id;
            if (counted) {
                text += tally;
                amounts = Node::array(std::array<Node, 2>{quantity.track, condition.threshold});
            }
            line.add("thing", survey_.number(kind_measured_by(condition.measure), condition.subject.ordinal));
            outline.leaves.push_back(outline.lines.children.size());
        }
        line.add("text", pieces_of(text, amounts.children.size()));
        line.add("amounts", std::move(amounts));
        outline.lines.push(std::move(line));
        if (is_list(condition)) add_lines(condition.parts, check, depth + 1, outline);
    }
}

Verdicts::Quantity& Verdicts::quantity_of(const Condition& leaf) {
    const Kind kind = kind_measured_by(leaf.measure);
    const std::size_t thing = survey_.number(kind, leaf.subject.ordinal);
    std::vector<Quantity>& known = quantities_[thing];
    const auto found = std::ranges::find(known, leaf.measure, &Quantity::measure);
    if (found != known.end()) return *found;
    const Track track =
        kind == Kind::currency ? standings_.amounts_of(thing) + static_cast<Track>(leaf.measure) : tracks_.add();
    return known.emplace_back(Quantity{leaf.measure, leaf.subject.ordinal, track});
}

void Verdicts::notice(const DecodedEvent& decoded, std::span<const std::size_t> touched) {
    const State& state = decoded.state;
    for (const std::size_t number : touched) {
        for (Quantity& quantity : quantities_[number]) measure(state, quantity);
        const Thing& thing = survey_.things[number];
        const bool has = is_attained(state, thing.kind, thing.ordinal);
        if (had_[number] && !has) stale_.insert(stale_.end(), ways_[number].begin(), ways_[number].end());
        had_[number] = has;
    }
    if (decoded.event.ends == Boundary::action) stale_.insert(stale_.end(), unwatched_.begin(), unwatched_.end());
    for (const std::size_t check : stale_) {
        if (is_shown(state, checks_[check])) judge(state, check);
    }
    stale_.clear();
    for (; !appointments_.empty() && appointments_.back().first <= state.seq; appointments_.pop_back()) {
        judge(state, appointments_.back().second);
    }
}

void Verdicts::measure(const State& state, Quantity& quantity) {
    const auto now = level(state, quantity.measure, quantity.ordinal);
    const auto before = std::exchange(quantity.level, now);
    if (now == before) return;
    tracks_.set(quantity.track, {now});
    auto passed = quantity.thresholds.begin();
    const bool between = now && before;
    if (between) passed = std::ranges::lower_bound(quantity.thresholds, std::pair{std::min(*now, *before), Track{0}});
    for (; passed != quantity.thresholds.end() && (!between || passed->first <= std::max(*now, *before)); ++passed) {
        stale_.push_back(passed->second);
    }
}

bool Verdicts::is_shown(const State& state, const Check& check) const {
    // Before its time it may be shown too, for a goal that a migration grants from the history.
    if (state.seq < check.from) return true;
    return state.seq <= check.to &&
           (check.afterwards || std::ranges::any_of(check.things, [&](std::size_t thing) { return !had_[thing]; }));
}

void Verdicts::judge(const State& state, std::size_t check) {
    const Conditions& conditions = checks_[check].conditions;
    Column verdicts;
    add_verdicts(state, conditions, verdicts);
    verdicts.add(holds(state, conditions) ? 1 : 0);
    tracks_.set(first_track_ + check, {.json = verdicts.to_node().text});
}

}  // namespace waymark::replay
