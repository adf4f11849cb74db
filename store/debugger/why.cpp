#include "store/debugger/why.hpp"

#include <map>

#include "migrate/past_notes.hpp"
#include "store/debugger/event_context.hpp"
#include "store/debugger/event_reader.hpp"
#include "store/debugger/flow_report.hpp"
#include "store/debugger/gaps.hpp"
#include "store/debugger/moment.hpp"
#include "store/debugger/status_text.hpp"
#include "store/debugger/why_scan.hpp"

namespace waymark::detail {
namespace {

const char* fate_tag(Fate fate) {
    return fate == Fate::abandoned ? "  (abandoned)" : fate == Fate::kept ? "  (kept through a rewind)" : "";
}

/// Puts a scan into words, going back to the archive for the moments that it points to.
class WhyWriter {
public:
    WhyWriter(const Archive& archive, const Retrospect& past, const WhyScan& scan)
        : archive_(archive), now_(past.now), timeline_(past.timeline), scan_(scan), thing_(scan.thing) {}

    Result<Report> write() && {
        introduce();
        add_trimmed_peak();
        if (scan_.flows) add_flows(now_.currency(thing_.ordinal), *scan_.flows, report_);
        Status done = write_gain();
        if (done) done = write_loss();
        if (done) write_ways();
        if (done) done = write_latest();
        if (!done) return done.error();
        return std::move(report_);
    }

private:
    [[nodiscard]] bool attained() const { return is_attained(now_, thing_.kind, thing_.ordinal); }

    [[nodiscard]] Result<EventContext> context_at(Seq seq) const { return EventContext::at(archive_, timeline_, seq); }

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
        write_origins();
    }

    /// Which slot or device a shared thing came from.
    void write_origins() {
        if (const std::string origin(now_.sharing.origin(thing_.kind, thing_.ordinal)); !origin.empty() && attained()) {
            report_.say("It came " + origin + ".");
            report_.json.add("origin", origin);
        }
        if (thing_.kind != Kind::stat || now_.sharing.sources.empty()) return;
        std::map<SourceRef, Amount> by_source;
        for (const Contribution& part : counted_once(contributions_to(now_, thing_.ordinal)))
            by_source[part.source] += part.amount;
        Node origins = Node::array();
        for (const auto& [source, amount] : by_source) {
            const std::string origin(now_.sharing.source(source));
            report_.say("  " + amount.to_string() + (source == 0 ? " was noted in this save" : " came " + origin) +
                        ".");
            origins.push(Node::object({{"origin", source == 0 ? Node{} : Node(origin)}, {"amount", amount}}));
        }
        if (!by_source.empty()) report_.json.add("origins", std::move(origins));
    }

    Status write_gain() {
        if (scan_.attainment.gained == 0) return {};
        const auto gain = context_at(scan_.attainment.gained);
        if (!gain) return gain.error();
        const std::string verb =
            gain->event.type == EventType::goal_granted ? "Granted" : verbs_for(thing_.kind).gained;
        Report part = gain->report(verb);
        if (gain->cause == EventContext::Cause::gap && thing_.kind == Kind::goal) add_trimmed_completion(part);
        if (scan_.attainment.completion) {
            if (Status done = write_completion(*gain, part); !done) return done;
        }
        report_.say();
        report_.json.add("gained", report_.absorb(std::move(part)));
        return {};
    }

    void add_trimmed_completion(Report& part) const {
        const auto* done = trimmed_completion(timeline_, now_.seq, thing_.ordinal);
        if (done == nullptr) return;
        part.lines = {"Completed at " + moment_text(done->seq, done->time) + ", in the history that was trimmed."};
        part.json =
            Node::object({{"seq", done->seq}, {"time", done->time}, {"cause", "gap"}, {"action", Node::array()}});
    }

    void add_trimmed_peak() {
        const TrimNote* note = trim_note_until(timeline_, now_.seq);
        for (const auto& [kind, subject, amount] :
             note != nullptr ? std::span(note->peaks) : std::span<const TrimNote::Peak>()) {
            if (kind != thing_.kind || subject != thing_.ordinal) continue;
            report_.say("In the history that was trimmed, it reached " + amount.to_string() + ".");
            report_.json.add("trimmed_peak", amount);
        }
    }

    /// Adds the goal behind a gain, the action that met it, and the values then.
    Status write_completion(const EventContext& gain, Report& part) const {
        const auto completion = context_at(scan_.attainment.completion->seq);
        if (!completion) return completion.error();
        const Event& event = completion->event;
        const std::string& id = now_.names[Kind::goal][event.subject];
        const std::string the_goal = "The goal " + in_quotes(id);
        const GoalRule* rule = completion->state.rules->goal(event.subject);
        part.json.add("goal", id);
        part.json.add("completion", name_of(event.type));
        if (event.type == EventType::goal_taken) {
            const bool is_unpaid =
                rule != nullptr && !rule->gives.empty() && now_.sharing.unpaid.contains(event.subject);
            part.say(the_goal + " is shared, and was earned in another save." +
                     (is_unpaid ? " Its reward is paid only there." : ""));
            return {};
        }
        if (event.type == EventType::goal_imported || rule == nullptr) {
            part.say(the_goal + " was completed already in the imported save.");
            return {};
        }

        const bool granted = event.type == EventType::goal_granted;
        auto met = granted ? context_at(scan_.attainment.completion->met) : completion;
        if (!met) return met.error();
        Report meeting = met->report(the_goal + (granted ? " was judged against the history, and held" : " was met"),
                                     scan_.attainment.completion->met_at);
        if (!granted && met->action.lines == gain.action.lines) meeting.lines.clear();
        auto values = values_at(completion->state, *rule, *scan_.attainment.completion);
        if (!values) return values.error();
        const std::string heading = meeting.lines.empty() && thing_.kind != Kind::goal
                                        ? "That met the goal " + in_quotes(id) + ", with:"
                                        : "The values then:";
        meeting.add_section("requirements", heading, std::move(*values));
        part.json.add("met", part.absorb(std::move(meeting)));
        return {};
    }

    /// The checklist of a goal of `judged`, at the moment that met it.
    [[nodiscard]] Result<Report> values_at(const State& judged, const GoalRule& goal, const Completion& done) const {
        if (!goal.on && done.met == judged.seq && !done.met_at)
            return checklist_report(checklist(judged, goal.conditions));
        const Question question{{goal.conditions, goal.on ? &*goal.on : nullptr}, done.met, true, done.met_at};
        const auto answers = checklists_at({archive_, judged, timeline_}, {&question, 1});
        if (!answers) return answers.error();
        return checklist_report(answers->front());
    }

    Status write_loss() {
        if (attained() || scan_.attainment.lost == 0) return {};
        const auto loss = context_at(scan_.attainment.lost);
        if (!loss) return loss.error();
        const bool revoked = loss->event.type == EventType::goal_revoked;
        report_.say();
        report_.json.add("lost", report_.absorb(loss->report(revoked ? "Revoked" : verbs_for(thing_.kind).lost)));
        if (revoked) report_.say("The history does not meet the goal as that version defines it.");
        return {};
    }

    void write_ways() {
        Node ways = Node::array();
        for (const WhyScan::Way& way : scan_.ways) {
            report_.say();
            ways.push(report_.absorb(describe(way)));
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
    }

    [[nodiscard]] Report describe(const WhyScan::Way& way) const {
        const UnlockPath& path = way.path;
        Report part{.json = Node::object({{"kind", path.section}, {"id", path.id}})};
        if (path.conditions.empty()) part.say(path.sentence + (path.trigger != nullptr ? "." : ", and needs nothing."));
        part.add_section("requirements",
                         path.sentence + ". As things stand:", checklist_report(checklist(now_, path.conditions)));
        if (path.goal != no_ordinal && now_.goals[path.goal] != 0) {
            part.say("That goal is completed already, so it will not unlock anything again.");
            return part;
        }
        if (const std::string obstacle = obstacle_text(now_, path.conditions);
            path.goal != no_ordinal && !obstacle.empty()) {
            part.say(obstacle);
            part.json.add("obstacle", obstacle);
            part.json.add("suspended", now_.goals_suspended);
        }
        if (!path.conditions.empty() || path.trigger != nullptr) add_attempt(way.attempt, part);
        return part;
    }

    void add_attempt(const Attempt& attempt, Report& part) const {
        if (const std::string bar = attempt.bar_text(); !bar.empty()) part.say(bar);
        if (!attempt.taken_back.empty()) part.json.add("taken_back", attempt.taken_back);
        if (attempt.start == Attempt::Start::new_id) {
            part.json.add("judged_from",
                          Node::object({{"seq", attempt.from}, {"kind", name_of(attempt.kind)}, {"id", attempt.id}}));
        }
        const std::string since =
            attempt.from == 0 ? "" : " " + attempt.since_text() + " event " + std::to_string(attempt.from);
        if (attempt.closest.seq == 0) return part.say("There has been no such action" + since + ".");

        const bool abandoned = attempt.is_abandoned;
        Report closest{.json = attempt.closest.to_node()};
        closest.json.add("since", attempt.from);
        closest.json.add("abandoned", abandoned);
        closest.add_section("requirements",
                            "The closest" + (since.empty() ? " ever" : since) + " was " +
                                moment_text(attempt.closest.seq, attempt.closest.time) +
                                fate_text(abandoned ? Fate::abandoned : Fate::survived) + ":",
                            checklist_report(attempt.checklist));
        part.json.add("closest", part.absorb(std::move(closest)));

        Report records{.json = Node::array()};
        for (const auto& [best, when, ever] : attempt.best) {
            records.say((best.met ? "[x] " : "[ ] ") + best.to_string() +
                        (ever ? ", at " + moment_text(when.seq, when.time) : ", throughout"));
            records.json.push(Node::object({{"measure", name_of(best.measure)},
                                            {"id", best.id},
                                            {"text", best.to_string()},
                                            {"needed", best.needed},
                                            {"best", best.has_value ? Node(best.current) : Node{}},
                                            {"met", best.met},
                                            {"seq", when.seq},
                                            {"time", when.time}}));
        }
        if (records.lines.size() == 1) records.lines.clear();
        part.add_section("best", "The best of each on its own:", std::move(records));
    }

    Status write_latest() {
        Report latest{.json = Node::array()};
        for (const Seq seq : scan_.latest) {
            auto reader = EventReader::start(archive_, {.from = seq, .to = seq});
            if (!reader) return reader.error();
            Status read = reader->read(archive_, archive_.last_seq(), [&](const DecodedEvent& decoded) {
                latest.say(decoded.line() + fate_tag(timeline_.fate(seq, decoded.event)));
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
    const Timeline& timeline_;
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
    const auto timeline = whole_timeline(archive, now);
    if (!timeline) return timeline.error();
    const Retrospect past{archive, now, *timeline};
    Report report{.json = Instant{now.seq, now.time}.to_node()};
    Node accounts = Node::array();
    for (const Thing& thing : *things) {
        const auto scan = WhyScan::make(past, thing);
        if (!scan) return scan.error();
        auto account = WhyWriter(archive, past, *scan).write();
        if (!account) return account.error();
        if (!report.lines.empty()) report.lines.insert(report.lines.end(), {"", "---", ""});
        accounts.push(report.absorb(std::move(*account)));
    }
    report.json.add("things", std::move(accounts));
    add_gaps(*timeline, now.seq, report);
    return report;
}

}  // namespace waymark::detail
