#include "store/replay/rows.hpp"

#include <algorithm>

#include "store/debugger/gaps.hpp"
#include "store/replay/rule_changes.hpp"

namespace waymark::replay {

using namespace detail;

RowWriter::RowWriter(const Survey& survey, std::vector<IncomeRun> runs, Standings& standings, Tracks& tracks,
                     Parts& parts)
    : survey_(survey),
      runs_(std::move(runs)),
      standings_(standings),
      tracks_(tracks),
      parts_(parts),
      blocks_(parts, tracks.values()) {
    std::ranges::reverse(runs_);
    static_cast<void>(tracks.take_changes());
}

void RowWriter::expect(const DecodedEvent& decoded) {
    using enum EventType;
    const EventType type = decoded.event.type;
    const bool is_cause = type == reset || type == rewound || (type == rules_adopted && decoded.past.seq > 1);
    // A goal that completes at once after a reset was still lost to it.
    if (cause_ && (is_cause || (cause_->type != rules_adopted && type == goal_completed))) add_effects(decoded.state);
    if (!is_cause) return;
    cause_ = {action_.size(), type};
    standings_.watch();
}

Row RowWriter::row_of(const DecodedEvent& decoded, Mark mark, Fate fate) const {
    const Event& event = decoded.event;
    const PastEvent& past = decoded.past;
    Row row{.seq = past.seq,
            .time = past.time,
            .type = past.type,
            .why = std::string(past.why),
            .mark = mark,
            .fate = fate};
    row.details.text = decoded.details([&](Amount amount) { return row.details.spell(amount); });
    if (const auto kind = subject_kind(event.type)) row.things.push_back(survey_.number(*kind, event.subject));
    if (const auto kind = object_kind(event.type); kind && event.object != no_ordinal) {
        row.things.push_back(survey_.number(*kind, event.object));
    }
    row.nested = in_group_ || (fate == Fate::restoring && event.type != EventType::rewound);
    if (event.type == EventType::rewound || event.type == EventType::goal_granted) {
        row.target = event.amount.to_integer().value_or(0);
    }
    if (event.type != EventType::rules_adopted) return row;

    const auto version = std::ranges::lower_bound(survey_.versions, past.seq, {}, &Version::from);
    if (version == survey_.versions.begin()) return row;
    const Catalog& before = *std::prev(version);
    if (!before.rules->version.empty()) row.details.text += ", after " + before.rules->version;
    const std::string changes = rule_changes_text(before, *version);
    if (!changes.empty()) row.details.add_numbers_in(": " + changes);
    return row;
}

void RowWriter::add_to_action(Row row) {
    if (row.mark != Mark::none) {
        lanes_[row.mark].seq.add_step(static_cast<std::int64_t>(row.seq));
        lanes_[row.mark].time.add_step(row.time);
    }
    row.changes = tracks_.take_changes();
    action_.push_back(std::move(row));
}

void RowWriter::add(const Skipped& skipped, GameTime time) {
    add_to_action(
        {.seq = skipped.last, .time = time, .type = "missing", .details = {gap_text(skipped)}, .mark = Mark::gap});
    blocks_.add(action_);
}

void RowWriter::add(const DecodedEvent& decoded, Mark mark, Fate fate) {
    Row row = row_of(decoded, mark, fate);
    if (!runs_.empty() && row.seq >= runs_.back().first) return add_to_run(decoded, std::move(row));
    add_to_action(std::move(row));

    const Event& event = decoded.event;
    const Boundary ends = event.ends;
    in_group_ = event.type == EventType::grouped ? ends == Boundary::member : in_group_ && !checks_goals(ends);
    if (cause_ && (ends == Boundary::action || (cause_->type != EventType::rules_adopted && ends != Boundary::none)))
        add_effects(decoded.state);
    if (ends == Boundary::action) blocks_.add(action_);
}

void RowWriter::add_to_run(const DecodedEvent& decoded, Row row) {
    income_.add(decoded, std::move(row));
    if (decoded.past.seq < runs_.back().last) return;
    runs_.pop_back();
    action_ = income_.take_rows();
    action_.back().changes = tracks_.take_changes();
    blocks_.add(action_);
}

void RowWriter::add_effects(const State& state) {
    standings_.add_changes(state.names, cause_->type == EventType::rules_adopted ? ". In the save: " : ": ",
                           action_[cause_->row].details);
    cause_.reset();
}

void RowWriter::finish(Node& index) {
    blocks_.finish(index);
    Node lanes = Node::array();
    for (const auto& [mark, lane] : lanes_) {
        const std::size_t part = parts_.add(Node::object({{"seq", lane.seq.to_node()}, {"time", lane.time.to_node()}}));
        lanes.push(Node::object({{"mark", name_of(mark)}, {"part", part}}));
    }
    index.add("lanes", std::move(lanes));
}

}  // namespace waymark::replay
