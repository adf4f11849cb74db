#include "store/replay/standings.hpp"

#include <algorithm>
#include <utility>

#include "events/utf8.hpp"
#include "projections/goals/conditions.hpp"
#include "store/debugger/gaps.hpp"
#include "store/debugger/status_text.hpp"
#include "store/replay/checks.hpp"

namespace waymark::replay {

using namespace detail;

namespace {

constexpr std::size_t most_checkpoints = 20;

std::size_t amount_count(Kind kind) { return kind == Kind::currency ? 3 : kind == Kind::stat ? 1 : 0; }

}  // namespace

Standings::Standings(const Survey& survey, const Checks& checks, Tracks& tracks)
    : survey_(survey),
      checks_(checks),
      tracks_(tracks),
      standings_(survey.things.size()),
      attainments_(survey.timeline),
      values_(survey) {
    tracks.add(standings_.size() + 2);
    for (std::size_t number = 0; number < standings_.size(); ++number) {
        standings_[number].amounts = tracks.add(amount_count(survey.things[number].kind));
    }
}

void Standings::notice(const State& state, const Event* event, std::span<const std::size_t> touched) {
    using enum EventType;
    const EventType type = event != nullptr ? event->type : rules_adopted;
    if (type == rules_adopted) number_chapters(state);
    if (event != nullptr) {
        for (const auto& [kind, ordinal] : attainments_.notice(*event, state.seq))
            write(state, survey_.number(kind, ordinal));
    }
    for (const std::size_t number : touched) update(state, event, number);
    const bool of_chapter = subject_kind(type) == Kind::goal && standings_[touched.front()].chapter != 0;
    if (of_chapter || type == rules_adopted || type == moved || type == place_set) write_summary(state);
}

void Standings::update(const State& state, const Event* event, std::size_t number) {
    const Thing& thing = survey_.things[number];
    Standing& standing = standings_[number];
    if (before_ && standing.exists && !before_->contains(number)) before_->emplace(number, brief(number));
    bool is_routine =
        std::exchange(standing.exists, true) && event != nullptr && event->type != EventType::rules_adopted;
    if (is_routine && amount_count(thing.kind) > 0 && thing.is_subject_of(*event))
        is_routine = !has_trait(event->type, EventInfo::sets_rate) && event->type != EventType::rate_limited;

    if (thing.kind == Kind::currency) {
        const Currency currency = state.currency(thing.ordinal);
        tracks_.set(standing.amounts, {currency.balance});
        tracks_.set(standing.amounts + 1, {currency.earned});
        tracks_.set(standing.amounts + 2, {currency.spent});
        const bool had = std::exchange(standing.is_used, currency != Currency{});
        if (had == standing.is_used && is_routine) return;
    } else if (thing.kind == Kind::stat) {
        tracks_.set(standing.amounts, {level(state, Measure::stat, thing.ordinal)});
        if (!attainments_.update(state, thing, event) && is_routine) return;
    } else {
        standing.text = status_text(state, thing.kind, thing.ordinal);
        if (thing.kind == Kind::value && (event == nullptr || thing.is_subject_of(*event)))
            values_.notice(state, event, thing.ordinal);
        attainments_.update(state, thing, event);
        if (standing.chapter != 0 && state.goals[thing.ordinal] == 0) open_chapters_.insert(standing.chapter);
        if (standing.chapter != 0 && state.goals[thing.ordinal] != 0) open_chapters_.erase(standing.chapter);
    }
    write(state, number);
}

void Standings::write(const State& state, std::size_t number) {
    const Thing& thing = survey_.things[number];
    const Standing& standing = standings_[number];
    const auto [has, gained, lost, completion] = attainments_.of({thing.kind, thing.ordinal});
    Node status = Node::object({{"id", state.names[thing.kind][thing.ordinal]}});
    if (thing.kind == Kind::value && has) {
        values_.add_to(thing.ordinal, status);
    } else {
        status.add("text", standing.text);
    }
    if (const std::string rate = rate_text(state, thing.kind, thing.ordinal); !rate.empty())
        status.add("rate", rate.substr(2));
    if (has || standing.is_used) status.add("has", true);
    if (!state.is_active(thing.kind, thing.ordinal)) status.add("dormant", true);
    if (standing.chapter != 0) status.add("chapter", standing.chapter);
    if (gained != 0) status.add("gained", gained);
    if (has && thing.kind == Kind::goal && gap_at(survey_.timeline, gained) != nullptr) {
        if (const auto* done = trimmed_completion(survey_.timeline, state.seq, thing.ordinal))
            status.add("trimmed", Instant{done->seq, done->time}.to_node());
    }
    if (lost != 0) status.add("lost", lost);
    if (completion) {
        const auto [goal, seq, met, is_imported, met_at] = *completion;
        status.add("met", Node::object({{"goal", survey_.number(Kind::goal, goal)}, {"completed", seq}, {"seq", met}}));
        if (const auto check = checks_.of_goal(goal, seq); check && !is_imported)
            status.children.back().add("check", *check);
    }
    tracks_.set(number, {.json = to_json(status)});
}

void Standings::number_chapters(const State& state) {
    for (Standing& standing : standings_) standing.chapter = 0;
    chapters_.clear();
    open_chapters_.clear();
    if (!state.rules->chapters) return;
    for (const Ref& ref : *state.rules->chapters) {
        const GoalRule* goal = state.rules->goal(ref.ordinal);
        if (goal == nullptr) continue;
        chapters_.push_back(goal->shown_name());
        standings_[survey_.number(Kind::goal, ref.ordinal)].chapter = chapters_.size();
    }
}

/// The chapter being played is the first that is not completed.
std::string Standings::chapter_text() const {
    if (chapters_.empty()) return {};
    if (open_chapters_.empty()) return "Every chapter completed, ending with: " + chapters_.back();
    const std::size_t open = *open_chapters_.begin();
    return "Chapter " + std::to_string(open) + " of " + std::to_string(chapters_.size()) + ": " + chapters_[open - 1] +
           " (" + std::to_string(chapters_.size() - open_chapters_.size()) + " completed)";
}

void Standings::write_summary(const State& state) {
    Node summary = Node::object({{"version", state.rules->version}, {"chapter", chapter_text()}});
    if (state.place != no_ordinal) summary.add("place", survey_.number(Kind::place, state.place));
    tracks_.set(standings_.size(), {.json = to_json(summary)});
}

void Standings::notice_checkpoint(const State& state, std::string_view name) {
    std::erase_if(checkpoints_, [&](const auto& one) { return name.empty() || one.second == name; });
    const auto [first, last] = name.empty() ? std::pair(state.checkpoints.begin(), state.checkpoints.end())
                                            : state.checkpoints.equal_range(name);
    for (auto one = first; one != last; ++one) checkpoints_.emplace_back(one->second, one->first);
    std::ranges::sort(checkpoints_, std::greater{});
    checkpoints_.resize(std::min(most_checkpoints, checkpoints_.size()));
    Node list = Node::array();
    for (const auto& [seq, its_name] : checkpoints_) list.push(Node::object({{"name", its_name}, {"seq", seq}}));
    tracks_.set(standings_.size() + 1, {.json = to_json(list)});
}

Phrase Standings::brief(std::size_t number) const {
    const Standing& standing = standings_[number];
    if (amount_count(survey_.things[number].kind) == 0) return {shortened(standing.text, 80)};
    const auto& amount = tracks_.values()[standing.amounts].amount;
    return amount ? Phrase{{Phrase::gap}, {*amount}} : Phrase{"unset"};
}

void Standings::add_changes(const Names& names, std::string_view lead, Phrase& phrase) {
    constexpr std::size_t most = 200;
    std::size_t count = 0;
    for (const auto& [number, before] : *before_) {
        const Phrase after = brief(number);
        if ((after.text == before.text && after.amounts == before.amounts) || ++count > most) continue;
        const Thing& thing = survey_.things[number];
        phrase.text.append(count == 1 ? lead : "; ").append(names[thing.kind][thing.ordinal]);
        phrase.text.append(" ").append(before.text).append(" \xE2\x86\x92 ").append(after.text);
        for (const Phrase* side : {&before, &after})
            std::ranges::copy(side->amounts, std::back_inserter(phrase.amounts));
    }
    if (count > most) phrase.text += "; and " + std::to_string(count - most) + " more";
    before_.reset();
}

void Standings::finish(Node& index) const {
    Column things;
    for (std::size_t number = 0; number < standings_.size(); ++number) {
        const Thing& thing = survey_.things[number];
        const Entry* entry = survey_.end.rules->entry(thing.kind, thing.ordinal, thing.id);
        Node amounts = Node::array();
        for (std::size_t i = 0; i < amount_count(thing.kind); ++i) amounts.push(standings_[number].amounts + i);
        things.add(to_json(Node::array(std::array<Node, 5>{
            name_of(thing.kind), Node::array(survey_.ids[number]), entry != nullptr ? entry->name : "", amounts,
            survey_.timeline.always_outlasts(thing.kind, thing.ordinal)})));
    }
    index.add("things", things.to_node());

    Node verbs = Node::object();
    for (std::size_t number = 0; number < kind_count; ++number) {
        const auto kind = static_cast<Kind>(number);
        verbs.add(name_of(kind), Node::object({{"gained", verbs_for(kind).gained}, {"lost", verbs_for(kind).lost}}));
    }
    index.add("verbs", std::move(verbs));
}

}  // namespace waymark::replay
