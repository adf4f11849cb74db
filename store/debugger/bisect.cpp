#include "store/debugger/bisect.hpp"

#include "projections/goals/conditions.hpp"
#include "projections/rules/reading/fields.hpp"
#include "projections/rules/reading/nesting.hpp"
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
    if (conditions.empty()) return bad_condition("it is empty");
    return conditions;
}

/// The last state, with `conditions` as the only named condition of its rules, and under their present ids.
Result<State> with_condition(const Archive& archive, Conditions conditions) {
    auto now = latest_state(archive);
    if (!now) return now;
    if (!expand_named_conditions(conditions, now->rules->conditions))
        return Error{ErrorCode::unknown_id, "the condition names a condition that the save's rules lack"};
    Names names = now->names;
    Status bound;
    const auto find = [&](Kind kind, Ref& ref) {
        if (names[kind].find(ref.id) != no_ordinal || !bound) return;
        const auto things = find_things(archive, *now, std::string(name_of(kind)) + ":" + ref.id);
        if (!things) {
            bound = things.error();
        } else if (things->front().ordinal != no_ordinal && things->front().kind == kind) {
            ref.id = things->front().id;
        } else {
            names[kind].assign(names[kind].size(), ref.id);
        }
    };
    const auto find_family = [&](Kind kind, const Ref& ref) {
        const auto is_member = [&](const std::string& id) { return in_family(id, ref.id); };
        if (std::ranges::none_of(names[kind].ids(), is_member) &&
            now->rules->entry(kind, no_ordinal, ref.id.substr(0, ref.id.size() - 1)) == nullptr) {
            bound = Error{ErrorCode::unknown_id, "no " + std::string(name_of(kind)) + " matches " + excerpt(ref.id)};
        }
    };
    visit_refs(conditions, {find, find_family});
    if (!bound) return bound.error();
    RuleSet rules = static_cast<const RuleSet&>(*now->rules);
    rules.conditions = {{{}, std::move(conditions)}};
    now->rules = BoundRules::bind(std::move(rules), names);
    now->names = std::move(names);
    return now;
}

/// The ends of the action that brought the wanted outcome, and of the next that undid it. 0 for none.
struct Stretch {
    bool at_start = false;
    Seq from = 0;
    Seq until = 0;
};

Result<Stretch> find_stretch(const Archive& archive, Hindsight past, const Conditions& conditions, bool wanted) {
    const State& state = past.state;
    // Before the first event nothing holds.
    bool held = state.seq > 0 && holds(state, conditions);
    Stretch stretch{held == wanted};
    Status folded;
    const Status scanned = archive.scan(state.seq, [&](std::span<const Event> events, const TextTable& texts, Seq) {
        for (const Event& event : events) {
            if (!past.fold(event, texts)) folded = senseless_event(state);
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
    auto parsed = parse_conditions(condition);
    if (!parsed) return parsed.error();
    const auto now = with_condition(archive, std::move(*parsed));
    if (!now) return now.error();
    const Conditions& conditions = now->rules->conditions.front().conditions;
    if (options.after > now->seq) return state_at(archive, options.after).error();
    auto start = in_hindsight(archive, *now, options.after);
    if (!start) return start.error();
    const auto stretch = find_stretch(archive, std::move(*start), conditions, !options.stopped);
    if (!stretch) return stretch.error();
    if (stretch->from == 0) {
        return BisectResult{{}, {{never_text(*stretch, options)}, Node::object({{"seq", Node{}}})}};
    }

    const auto describe = [&](Seq seq, bool came_to_hold) -> Result<Report> {
        auto context = EventContext::at(archive, seq);
        if (!context) return context.error();
        Report report = context->report(came_to_hold ? "It came to hold" : "It stopped holding");
        const auto then = in_hindsight(archive, *now, seq);
        if (!then) return then.error();
        report.add_section("requirements", "The values then:", checklist(then->state, conditions));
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
