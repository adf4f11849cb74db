#include "tools/replay/verdicts.hpp"

#include <algorithm>

#include "projections/goals/conditions.hpp"
#include "projections/goals/requirements.hpp"
#include "projections/rules/refs.hpp"
#include "store/debugger/status_text.hpp"

namespace waymark::replay {

using namespace detail;

namespace {

/// Equal for quantities that have the same level.
std::string quantity_key(const Condition& quantity) {
    return std::string(name_of(quantity.measure)) + " " + quantity_text(quantity);
}

bool is_total(const Condition& quantity) { return quantity.measure <= Measure::spent && quantity.since.id.empty(); }

}  // namespace

Verdicts::Verdicts(const Survey& survey, const Checks& checks, const Standings& standings, Tracks& tracks)
    : survey_(survey),
      checks_(checks),
      standings_(standings),
      tracks_(tracks),
      first_track_(tracks.add(checks.all().size())),
      ways_(survey.things.size()),
      had_(survey.things.size()) {
    for (const Check& check : checks.all()) {
        for (const std::size_t thing : check.things) ways_[thing].push_back(descriptions_.size());
        descriptions_.push_back(describe(check, first_track_ + descriptions_.size()));
    }
}

Node Verdicts::describe(const Check& check, Track track) {
    Node lines = Node::array();
    for (const Line& line : lines_of(check.conditions)) {
        Node amounts = Node::array();
        for (const auto& amount : line.amounts) {
            const auto* fixed = std::get_if<Amount>(&amount);
            amounts.push(fixed != nullptr ? Node(*fixed) : Node(track_of(*std::get<const Condition*>(amount))));
        }
        Node node = Node::object(
            {{"depth", line.depth}, {"text", pieces_of(line.text, line.amounts.size())}, {"amounts", amounts}});
        if (line.leaf != nullptr)
            node.add("thing", survey_.number(kind_measured_by(line.leaf->measure), line.leaf->subject.ordinal));
        lines.push(std::move(node));
    }
    Node description = Node::object({{"track", track}, {"lines", lines}});
    if (check.trigger != nullptr) description.add("on", trigger_text(*check.trigger));
    return description;
}

Track Verdicts::track_of(const Condition& quantity) {
    if (is_total(quantity)) {
        const std::size_t currency = survey_.number(Kind::currency, quantity.subject.ordinal);
        return standings_.amounts_of(currency) + static_cast<Track>(quantity.measure);
    }
    const auto [entry, is_new] = level_tracks_.try_emplace(quantity_key(quantity));
    if (is_new) entry->second = tracks_.add();
    return entry->second;
}

void Verdicts::adopt(std::size_t version) {
    index_ = {.by_thing = std::vector<Quantities>(survey_.things.size()),
              .by_kind = std::vector<Quantities>(kind_count)};
    for (const auto& [check, conditions] : checks_.of_version(version)) {
        for (const Line& line : index_.lines[check] = lines_of(conditions)) watch(*line.condition, check);
        stale_.push_back(check);
    }
    for (auto& [key, quantity] : index_.quantities) std::ranges::sort(quantity.limits);
}

void Verdicts::watch(const Condition& condition, std::size_t check) {
    // What has parts changes only with them, and they have lines of their own, unless it denies a single one.
    if (condition.measure == Measure::negation && condition.parts.size() == 1) watch(condition.parts.front(), check);
    if (condition.is_logical()) return;
    Quantity* quantity = condition.measure == Measure::of ? nullptr : &quantity_of(condition);
    static_cast<void>(condition.all_bounds([&](const Bound& bound) {
        if (!bound.quantity.empty()) quantity_of(bound.quantity.front()).comparing.push_back(check);
        if (quantity != nullptr && !bound.quantity.empty()) quantity->comparing.push_back(check);
        if (quantity != nullptr && bound.quantity.empty()) quantity->limits.emplace_back(bound.amount, check);
        return true;
    }));
}

Verdicts::Quantity& Verdicts::quantity_of(const Condition& condition) {
    const auto [entry, is_new] = index_.quantities.try_emplace(quantity_key(condition), Quantity{&condition});
    Quantity& quantity = entry->second;
    if (!is_new) return quantity;
    const auto shown = level_tracks_.find(entry->first);
    if (shown != level_tracks_.end()) quantity.track = shown->second;
    visit_leaves(condition, [&](const Condition& leaf) {
        if (leaf.measure == Measure::time) return index_.times.push_back(&quantity);
        const Kind kind = kind_measured_by(leaf.measure);
        if (leaf.is_family()) return index_.by_kind[static_cast<std::size_t>(kind)].push_back(&quantity);
        index_.by_thing[survey_.number(kind, leaf.subject.ordinal)].push_back(&quantity);
    });
    return quantity;
}

void Verdicts::notice(const DecodedEvent& decoded, std::span<const std::size_t> touched) {
    const State& state = decoded.state;
    const EventType type = decoded.event.type;
    if (type == EventType::rules_adopted) adopt(adoptions_++);
    if (type == EventType::rules_adopted || subject_kind(type) == Kind::reset) {
        for (auto& [key, quantity] : index_.quantities) measure(state, quantity);
    }
    for (Quantity* quantity : index_.times) measure(state, *quantity);
    for (const std::size_t number : touched) {
        const Thing& thing = survey_.things[number];
        for (Quantity* quantity : index_.by_thing[number]) measure(state, *quantity);
        if (type != EventType::rules_adopted) {
            for (Quantity* family : index_.by_kind[static_cast<std::size_t>(thing.kind)]) measure(state, *family);
        }
        const bool has = is_attained(state, thing.kind, thing.ordinal);
        if (had_[number] && !has) stale_.insert(stale_.end(), ways_[number].begin(), ways_[number].end());
        had_[number] = has;
    }
    for (const std::size_t check : stale_) judge(state, check);
    stale_.clear();
}

void Verdicts::measure(const State& state, Quantity& quantity) {
    const auto now = level(state, *quantity.condition);
    const auto before = std::exchange(quantity.level, now);
    if (quantity.track) {
        tracks_.set(*quantity.track, {now && quantity.condition->measure == Measure::time ? now->scaled(-3) : now});
    }
    if (now == before) return;
    stale_.insert(stale_.end(), quantity.comparing.begin(), quantity.comparing.end());
    auto passed = quantity.limits.begin();
    const bool between = now && before;
    if (between) passed = std::ranges::lower_bound(quantity.limits, std::pair{std::min(*now, *before), std::size_t{0}});
    for (; passed != quantity.limits.end() && (!between || passed->first <= std::max(*now, *before)); ++passed) {
        stale_.push_back(passed->second);
    }
}

void Verdicts::judge(const State& state, std::size_t number) {
    const Check& check = checks_.all()[number];
    const auto is_had = [&](std::size_t thing) { return had_[thing]; };
    if (!check.afterwards && std::ranges::all_of(check.things, is_had)) return;
    const auto lines = index_.lines.find(number);
    if (lines == index_.lines.end()) return;
    Column verdicts;
    for (const Line& line : lines->second) {
        const Condition& condition = *line.condition;
        verdicts.add(holds(state, condition) ? 1 : 0);
        if (condition.measure == Measure::of) tracks_.set(track_of(condition), {level(state, condition)});
    }
    tracks_.set(first_track_ + number, {.json = verdicts.to_node().text});
}

}  // namespace waymark::replay
