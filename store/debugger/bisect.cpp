#include "store/debugger/bisect.hpp"

#include "projections/goals/conditions.hpp"
#include "projections/rules/reading/fields.hpp"
#include "projections/rules/refs.hpp"
#include "projections/state/apply.hpp"
#include "projections/text/parse.hpp"
#include "projections/text/values.hpp"
#include "store/debugger/closest_moment.hpp"
#include "store/debugger/event_context.hpp"
#include "store/debugger/moment.hpp"
#include "store/debugger/things.hpp"

namespace waymark::detail {
namespace {

Error bad_condition(const std::string& cause) {
    return {ErrorCode::invalid_input,
            "the condition cannot be read: " + cause + R"(; write it like { currency = "gold", amount = 50 })"};
}

/// A table whose `condition` is what `text` says in JSON or TOML. A TOML table may lack its braces.
Result<Node> parse_table(std::string_view text) {
    auto json = parse_json(text);
    if (json) return Node::object({{"condition", *json}});
    const std::size_t start = text.find_first_not_of(" \t\n");
    const bool bracketed = start != std::string_view::npos && (text[start] == '{' || text[start] == '[');
    auto toml =
        parse_toml("condition = " + (bracketed ? std::string(text.substr(start)) : "{" + std::string(text) + "}"));
    if (toml) return toml;
    return bad_condition((text.find("\":") != std::string_view::npos ? json : toml).error().message);
}

Result<Conditions> parse_conditions(std::string_view text) {
    const auto table = parse_table(text);
    if (!table) return table.error();
    const Keys keys{"condition"};
    Draft draft;
    Conditions conditions = read_conditions(Fields(*table, keys, draft), keys.front());
    if (draft.mistake) return bad_condition(draft.mistake->text);
    if (!draft.notes.empty()) return bad_condition("unknown key " + excerpt(draft.notes.front().unknown_key));
    if (conditions.empty()) return bad_condition("it is empty");
    return conditions;
}

/// Gives each mention its ordinal. Returns the names that a state needs room for.
Result<Names> bind(const Archive& archive, Conditions& conditions) {
    const auto now = latest_state(archive);
    if (!now) return now.error();
    Names names = now->names;
    Status bound;
    visit_refs(conditions, [&](Kind kind, Ref& ref) {
        ref.ordinal = names[kind].find(ref.id);
        if (ref.ordinal != no_ordinal || !bound) return;
        const auto things = find_things(archive, *now, std::string(name_of(kind)) + ":" + ref.id);
        if (!things) {
            bound = things.error();
        } else if (things->front().ordinal != no_ordinal && things->front().kind == kind) {
            ref.ordinal = things->front().ordinal;
        } else {
            ref.ordinal = names[kind].size();
            names[kind].assign(ref.ordinal, ref.id);
        }
    });
    if (!bound) return bound.error();
    return names;
}

/// The ends of the action that brought the wanted outcome, and of the next that undid it. 0 for none.
struct Stretch {
    bool at_start = false;
    Seq from = 0;
    Seq until = 0;
};

Result<Stretch> find_stretch(const Archive& archive, State state, const Conditions& conditions, bool wanted) {
    // Before the first event nothing holds.
    bool held = state.seq > 0 && holds(state, conditions);
    Stretch stretch{held == wanted};
    Status folded;
    const Status scanned = archive.scan(state.seq, [&](std::span<const Event> events, const TextTable& texts, Seq) {
        for (const Event& event : events) {
            if (!apply(state, event, texts)) folded = senseless_event(state);
            if (!folded) return false;
            if (event.ends != Boundary::action || holds(state, conditions) == held) continue;
            held = !held;
            if (held == wanted) stretch.from = state.seq;
            if (held != wanted && stretch.from != 0) stretch.until = state.seq;
            if (stretch.until != 0) return false;
        }
        return true;
    });
    if (!scanned || !folded) return (scanned ? folded : scanned).error();
    return stretch;
}

std::string never_text(const Stretch& stretch, const BisectOptions& options) {
    const std::string after = "event " + std::to_string(options.after);
    if (options.after == 0) return options.stopped ? "It never stopped holding, if it ever held." : "It never held.";
    const std::string already = stretch.at_start ? ", though that was so at " + after : "";
    return "No action after " + after + " made it " + (options.stopped ? "stop holding" : "hold") + already + ".";
}

}  // namespace

Result<BisectResult> bisect(const Archive& archive, std::string_view condition, const BisectOptions& options) {
    auto conditions = parse_conditions(condition);
    if (!conditions) return conditions.error();
    const auto names = bind(archive, *conditions);
    if (!names) return names.error();
    auto start = state_at(archive, options.after);
    if (!start) return start.error();
    start->make_room(*names);
    const auto stretch = find_stretch(archive, std::move(*start), *conditions, !options.stopped);
    if (!stretch) return stretch.error();
    if (stretch->from == 0) {
        return BisectResult{{}, {{never_text(*stretch, options)}, Node::object({{"seq", Node{}}})}};
    }

    const auto describe = [&](Seq seq, bool came_to_hold) -> Result<Report> {
        auto context = EventContext::at(archive, seq);
        if (!context) return context.error();
        Report report = context->report(came_to_hold ? "It came to hold" : "It stopped holding");
        context->state.make_room(*names);
        report.add_section("requirements", "The values then:", checklist(context->state, *conditions));
        return report;
    };
    auto report = describe(stretch->from, !options.stopped);
    if (!report) return report.error();
    auto undoing =
        stretch->until == 0 ? Report{{"That is still so."}, Node{}} : describe(stretch->until, options.stopped);
    if (!undoing) return undoing.error();
    report->say();
    report->json.add("until", report->absorb(std::move(*undoing)));
    return BisectResult{stretch->from, std::move(*report)};
}

}  // namespace waymark::detail
