#include "store/debugger/why.hpp"

#include "store/debugger/event_context.hpp"
#include "store/debugger/event_reader.hpp"
#include "store/debugger/moment.hpp"
#include "store/debugger/status_text.hpp"
#include "store/debugger/why_scan.hpp"

namespace waymark::detail {
namespace {

/// Puts a scan into words, going back to the archive for the moments that it points to.
class WhyWriter {
public:
    WhyWriter(const Archive& archive, const State& now, const WhyScan& scan)
        : archive_(archive), now_(now), scan_(scan), thing_(scan.thing) {}

    Result<Report> write() && {
        introduce();
        if (scan_.flows) scan_.flows->add_to(report_, now_);
        Status done = write_gain();
        if (done) done = write_loss();
        if (done) done = write_ways();
        if (done) done = write_latest();
        if (!done) return done.error();
        return std::move(report_);
    }

private:
    [[nodiscard]] bool attained() const { return is_attained(now_, thing_.kind, thing_.ordinal); }

    void introduce() {
        const std::string status = status_text(now_, thing_.kind, thing_.ordinal);
        const bool dormant = thing_.ordinal != no_ordinal && !now_.is_active(thing_.kind, thing_.ordinal);
        report_.json = Node::object({{"kind", name_of(thing_.kind)},
                                     {"id", thing_.id},
                                     {"status", status},
                                     {"attained", attained()},
                                     {"dormant", dormant},
                                     {"was", Node::array(scan_.earlier_ids)}});
        report_.say("The " + label(thing_.kind, thing_.id) + (thing_.kind == Kind::item ? ": " : " is ") + status +
                    ".");
        for (const std::string& id : scan_.earlier_ids) report_.say("It was called " + in_quotes(id) + " before.");
        if (dormant) report_.say("It is dormant: the rules no longer name it. If it was renamed, they lack a `was`.");
    }

    Status write_gain() {
        if (scan_.gained == 0) return {};
        const auto gain = EventContext::at(archive_, scan_.gained);
        if (!gain) return gain.error();
        const std::string verb =
            gain->event.type == EventType::goal_granted ? "Granted" : verbs_for(thing_.kind).gained;
        Report part = gain->report(verb);
        if (scan_.completion != 0) {
            if (Status done = write_completion(*gain, part); !done) return done;
        }
        report_.say();
        report_.json.add("gained", report_.absorb(std::move(part)));
        return {};
    }

    /// Adds the goal behind a gain, the action that met it, and the values then.
    Status write_completion(const EventContext& gain, Report& part) const {
        const auto completion = EventContext::at(archive_, scan_.completion);
        if (!completion) return completion.error();
        const Event& event = completion->event;
        const std::string& id = now_.names[Kind::goal][event.subject];
        const std::string the_goal = "The goal " + in_quotes(id);
        const GoalRule* rule = completion->state.rules->goal(event.subject);
        part.json.add("goal", id);
        part.json.add("completion", name_of(event.type));
        if (event.type == EventType::goal_imported || rule == nullptr) {
            part.say(the_goal + " was completed already in the imported save.");
            return {};
        }

        const bool granted = event.type == EventType::goal_granted;
        auto met = granted ? EventContext::at(archive_, event.amount.to_integer().value_or(0)) : completion;
        if (!met) return met.error();
        Report meeting = met->report(the_goal + (granted ? " was judged against the history, and held" : " was met"));
        if (!granted && met->action.lines == gain.action.lines) meeting.lines.clear();
        auto values = values_at(completion->state, *rule, met->state);
        if (!values) return values.error();
        const std::string heading = meeting.lines.empty() && thing_.kind != Kind::goal
                                        ? "That met the goal " + in_quotes(id) + ", with:"
                                        : "The values then:";
        meeting.add_section("requirements", heading, std::move(*values));
        part.json.add("met", part.absorb(std::move(meeting)));
        return {};
    }

    /// The checklist of a goal of `judged`, at the moment that met it.
    [[nodiscard]] Result<Report> values_at(const State& judged, const GoalRule& goal, const State& met) const {
        if (!goal.on && met.adopted_at == judged.adopted_at) return checklist(met, goal.conditions);
        const auto first = action_start(archive_, met.seq);
        if (!first) return first.error();
        auto past = in_hindsight(archive_, judged, *first - 1);
        if (!past) return past.error();
        std::optional<Report> at_trigger;
        const Status read = archive_.scan(*first - 1, [&](std::span<const Event> events, const TextTable& texts, Seq) {
            State& state = past->state;
            for (std::size_t index = 0; index < events.size() && state.seq < met.seq; ++index) {
                const bool starts_action = goal.on && (index == 0 || events[index - 1].ends != Boundary::none);
                const auto action = starts_action ? recorded_action(events.subspan(index), texts) : std::nullopt;
                state.time = events[index].time;
                if (action && action->verb == goal.on->verb && action->has_subject(state, *goal.on)) {
                    at_trigger = checklist(state, goal.conditions, *goal.on, *action);
                    const auto is_met = [](const Node& line) { return line["met"].is_true(); };
                    if (std::ranges::all_of(at_trigger->json.children, is_met)) break;
                }
                if (!past->fold(events[index], texts)) break;
            }
            return false;
        });
        if (!read) return read.error();
        return at_trigger ? *at_trigger : checklist(past->state, goal.conditions);
    }

    Status write_loss() {
        if (attained() || scan_.lost == 0) return {};
        const auto loss = EventContext::at(archive_, scan_.lost);
        if (!loss) return loss.error();
        const bool revoked = loss->event.type == EventType::goal_revoked;
        report_.say();
        report_.json.add("lost", report_.absorb(loss->report(revoked ? "Revoked" : verbs_for(thing_.kind).lost)));
        if (revoked) report_.say("The history does not meet the goal as that version defines it.");
        return {};
    }

    Status write_ways() {
        Node ways = Node::array();
        for (const WhyScan::Way& way : scan_.ways) {
            auto part = describe(way);
            if (!part) return part.error();
            report_.say();
            ways.push(report_.absorb(std::move(*part)));
        }
        report_.json.add("ways", std::move(ways));
        report_.json.add("ways_left_out", scan_.ways_left_out);
        if (scan_.ways_left_out > 0) {
            report_.say("Ways left out, as they are further off: " + std::to_string(scan_.ways_left_out) + ".");
        }
        const Kind kind = thing_.kind;
        const bool unlockable =
            kind == Kind::generator || kind == Kind::flag || kind == Kind::knowledge || kind == Kind::place;
        if (unlockable && !attained() && scan_.ways.empty()) {
            report_.say(std::string("Nothing in the rules ") + (kind == Kind::place ? "leads there" : "unlocks it") +
                        ": only the game's own code can.");
        }
        return {};
    }

    [[nodiscard]] Result<Report> describe(const WhyScan::Way& way) const {
        const UnlockPath& path = way.path;
        Report part{.json = Node::object({{"kind", path.section}, {"id", path.id}})};
        if (path.conditions.empty()) part.say(path.sentence + (path.trigger != nullptr ? "." : ", and needs nothing."));
        part.add_section("requirements", path.sentence + ". As things stand:", checklist(now_, path.conditions));
        if (path.goal != no_ordinal && now_.goals[path.goal] != 0) {
            part.say("That goal is completed already, so it will not unlock anything again.");
            return part;
        }
        if (path.goal != no_ordinal && now_.goals_suspended) {
            part.say("No goal completes until the game opens this save with readable rules.");
        }
        if (path.conditions.empty() && path.trigger == nullptr) return part;

        const std::string span = way.since == 0 ? "ever" : "since it reopened at event " + std::to_string(way.since);
        const Seq seq = way.closest.nearest();
        const GameTime time = way.closest.nearest_time();
        if (seq == 0) {
            part.say(way.since == 0 ? "There has been no such action." : "There has been no such action " + span + ".");
            return part;
        }
        Report values = way.closest.at_trigger();
        if (path.trigger == nullptr) {
            const auto then = in_hindsight(archive_, now_, seq);
            if (!then) return then.error();
            values = checklist(then->state, path.conditions);
        }
        const bool abandoned =
            !scan_.timeline.survives(seq) && std::ranges::none_of(scan_.timeline.rewinds(), [&](const auto& rewind) {
                return rewind.first <= seq && seq <= rewind.last;
            });
        Report nearest{
            .json = Node::object({{"seq", seq}, {"time", time}, {"since", way.since}, {"abandoned", abandoned}})};
        nearest.add_section("requirements",
                            "The closest " + span + " was " + moment_text(seq, time) +
                                (abandoned ? ", in play that a rewind undid:" : ":"),
                            std::move(values));
        part.json.add("closest", part.absorb(std::move(nearest)));
        Report records = way.closest.records();
        if (records.lines.size() == 1) records.lines.clear();
        part.add_section("best", "The best of each on its own:", std::move(records));
        return part;
    }

    Status write_latest() {
        Report latest{.json = Node::array()};
        for (const Seq seq : scan_.latest) {
            auto reader = EventReader::start(archive_, {.from = seq, .to = seq});
            if (!reader) return reader.error();
            Status read = reader->read(archive_, archive_.last_seq(), [&](const DecodedEvent& decoded) {
                latest.say(decoded.line());
                latest.json.push(decoded.to_node());
                return true;
            });
            if (!read) return read;
        }
        report_.json.add("events", scan_.events);
        const bool all = scan_.events == scan_.latest.size();
        if (scan_.events > 0) report_.say();
        report_.add_section(
            "latest",
            all ? "Its events:" : "The last of its " + std::to_string(scan_.events) + " events:", std::move(latest));
        return {};
    }

    const Archive& archive_;
    const State& now_;
    const WhyScan& scan_;
    const Thing& thing_;
    Report report_;
};

/// What `id` named at the moment `then`, or what it came to name later.
Result<std::vector<Thing>> things_at(const Archive& archive, const State& then, std::string_view id) {
    auto things = find_things(archive, then, id);
    if (things || then.seq == archive.last_seq()) return things;
    const auto latest = latest_state(archive);
    if (!latest) return latest.error();
    things = find_things(archive, *latest, id);
    if (!things) return things;
    std::erase_if(*things, [&](const Thing& thing) { return thing.ordinal >= then.names[thing.kind].size(); });
    for (Thing& thing : *things) thing.id = then.names[thing.kind][thing.ordinal];
    if (!things->empty()) return things;
    return Error{ErrorCode::unknown_id, in_quotes(id) + " did not exist yet at " + moment_text(then.seq, then.time)};
}

}  // namespace

Result<Report> why(const Archive& archive, const State& now, std::string_view id) {
    const auto things = things_at(archive, now, id);
    if (!things) return things.error();
    Report report{.json = Node::object({{"seq", now.seq}, {"time", now.time}})};
    Node accounts = Node::array();
    for (const Thing& thing : *things) {
        const auto scan = WhyScan::make(archive, now, thing);
        if (!scan) return scan.error();
        auto account = WhyWriter(archive, now, *scan).write();
        if (!account) return account.error();
        if (!report.lines.empty()) report.lines.insert(report.lines.end(), {"", "---", ""});
        accounts.push(report.absorb(std::move(*account)));
    }
    report.json.add("things", std::move(accounts));
    return report;
}

}  // namespace waymark::detail
