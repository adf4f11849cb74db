#include "store/replay/verdicts.hpp"

#include <algorithm>

#include "projections/goals/conditions.hpp"
#include "projections/rules/refs.hpp"
#include "projections/text/canonical.hpp"
#include "store/debugger/closest_moments.hpp"
#include "store/debugger/status_text.hpp"

namespace waymark::replay {

using namespace detail;

namespace {

using Origins = std::map<const Requirement*, const Condition*>;

void note_origins(const Checklist& requirements, const Conditions& conditions, Origins& origins) {
    for (std::size_t index = 0; index < conditions.size(); ++index) {
        origins[&requirements[index]] = &conditions[index];
        note_origins(requirements[index].parts, conditions[index].parts, origins);
    }
}

}  // namespace

Verdicts::Verdicts(const Survey& survey, const Checks& checks, const Standings& standings, Tracks& tracks)
    : survey_(survey),
      checks_(checks),
      standings_(standings),
      tracks_(tracks),
      first_track_(tracks.add(checks.all().size())),
      descriptions_(checks.all().size()),
      had_(survey.things.size()) {}

void Verdicts::start_over(const State& state) {
    while (survey_.versions[version_].adopted_at != state.adopted_at) ++version_;
    watched_.clear();
    ways_.clear();
    for (const std::size_t number : checks_.of_version(version_)) {
        const Check& check = checks_.all()[number];
        for (const std::size_t thing : check.things) ways_.emplace(thing, watched_.size());
        Watched& one = watched_.emplace_back(Watched{first_track_ + number, check.conditions, number});
        bind_families(one.conditions, *state.rules);
        Node& description = descriptions_[number];
        description = Node::object({{"track", one.track}, {"lines", lines_of(state, one.conditions)}});
        if (check.trigger) description.add("on", trigger_text(*check.trigger));
    }
    for (auto& [track, level] : std::exchange(levels_, {})) watched_.push_back(std::move(level));
    watches_.emplace(watched_.size(), state.place);
    for (std::uint32_t number = 0; number < watched_.size(); ++number) watches_->woken.push_back(number);
}

Node Verdicts::lines_of(const State& state, const Conditions& conditions) {
    const Checklist requirements = checklist(state, conditions);
    Origins origins;
    note_origins(requirements, conditions, origins);
    Node lines = Node::array();
    Node amounts = Node::array();
    const auto spell = [&](const Figure& figure) {
        amounts.push(source_of(figure, *origins[&figure.of]));
        return std::string{Phrase::gap}.append(amounts.children.back().is(Node::Type::string) ? figure.unit : "");
    };
    visit_lines(requirements, spell, [&](const ChecklistLine& line) {
        Node node = Node::object({{"depth", line.depth}, {"text", pieces_of(line.text, amounts.children.size())}});
        node.add("amounts", std::exchange(amounts, Node::array()));
        const Condition* leaf = origins[&line.requirement];
        if (leaf->measure == Measure::negation && leaf->parts.size() == 1) leaf = leaf->parts.data();
        if (has_subject(leaf->measure) && !leaf->is_family())
            node.add("thing", survey_.number(kind_measured_by(leaf->measure), leaf->subject.ordinal));
        lines.push(std::move(node));
    });
    return verbatim_json(to_json(lines));
}

/// A fixed amount, or the track that has it.
Node Verdicts::source_of(const Figure& figure, const Condition& condition) {
    const Bound* bound = figure.limit && !condition.bounds.empty() ? &condition.bounds[*figure.limit] : nullptr;
    if (figure.limit && (bound == nullptr || bound->quantity.empty())) return *figure.amount;

    Condition quantity = bound != nullptr ? bound->quantity.front() : condition;
    quantity.bounds.clear();
    quantity.threshold = 1;
    const Amount factor = (bound != nullptr ? bound->amount : 1).scaled(condition.measure == Measure::time ? -3 : 0);
    Track track = 0;
    if (is_of_currency(quantity.measure) && quantity.since.id.empty() && factor == 1) {
        const std::size_t currency = survey_.number(Kind::currency, quantity.subject.ordinal);
        track = standings_.amounts_of(currency) + static_cast<Track>(quantity.measure);
    } else {
        const auto [entry, is_new] = level_tracks_.try_emplace(key_of(quantity) + factor.to_string());
        track = entry->second = is_new ? tracks_.add() : entry->second;
        levels_.try_emplace(track, Watched{track, {std::move(quantity)}, std::nullopt, factor});
    }
    return Node::object({{"track", track}, {"unit", figure.unit}, {"absent", figure.absent}});
}

void Verdicts::notice(const State& state, const Event* event, std::span<const std::size_t> touched) {
    using enum EventType;
    const EventType type = event != nullptr ? event->type : rules_adopted;
    if (type == rules_adopted || type == goals_suspended || type == goals_resumed) {
        start_over(state);
    } else {
        watches_->notice(state, *event);
        watches_->notice_time(state);
    }
    for (const std::size_t number : touched) {
        const Thing& thing = survey_.things[number];
        const bool has = is_attained(state, thing.kind, thing.ordinal);
        if (had_[number] && !has) {
            const auto [first, last] = ways_.equal_range(number);
            for (auto way = first; way != last; ++way) watches_->woken.push_back(way->second);
        }
        had_[number] = has;
    }
    for (const std::uint32_t number : watches_->woken) judge(state, number);
    watches_->woken.clear();
}

void Verdicts::judge(const State& state, std::uint32_t number) {
    const Watched& watched = watched_[number];
    const Ticket ticket = watches_->renew(number);
    if (!watched.check) {
        const auto now = level(state, watched.conditions.front());
        const Amount shown = now.value_or(0) * watched.factor;
        tracks_.set(watched.track, {now && shown.valid() ? std::optional(shown) : std::nullopt});
        return watches_->wait_for_change(state, watched.conditions.front(), ticket);
    }
    const Check& check = checks_.all()[*watched.check];
    const auto is_had = [&](std::size_t thing) { return had_[thing]; };
    if (!check.afterwards && std::ranges::all_of(check.things, is_had)) return;
    Column verdicts;
    add_verdicts(state, watched.conditions, ticket, verdicts);
    Node node = Node::object({{"met", verdicts.to_node()}});
    const std::string obstacle = check.goal != no_ordinal ? obstacle_text(state, watched.conditions) : "";
    if (!obstacle.empty()) {
        node.add("obstacle", obstacle);
        visit_leaves(watched.conditions, [&](const Condition& leaf) {
            if (!level(state, leaf)) watches_->wait_for_change(state, leaf, ticket);
        });
    }
    tracks_.set(watched.track, {.json = to_json(node)});
}

void Verdicts::add_verdicts(const State& state, const Conditions& conditions, Ticket ticket, Column& verdicts) {
    for (const Condition& condition : conditions) {
        const bool met = holds(state, condition);
        verdicts.add(met ? 1 : 0);
        watches_->wait(state, condition, !met, ticket);
        if (has_lines_for_parts(condition.measure)) add_verdicts(state, condition.parts, ticket, verdicts);
    }
}

}  // namespace waymark::replay
