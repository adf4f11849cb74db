#include "store/debugger/bisect.hpp"

#include "migrate/hindsight.hpp"
#include "projections/goals/conditions.hpp"
#include "projections/goals/forecast.hpp"
#include "projections/rules/reading/fields.hpp"
#include "projections/rules/reading/nesting.hpp"
#include "projections/rules/refs.hpp"
#include "projections/text/parse.hpp"
#include "projections/text/values.hpp"
#include "store/debugger/checklist.hpp"
#include "store/debugger/event_context.hpp"
#include "store/debugger/gaps.hpp"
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

/// Finds the action that brought the wanted outcome, and the next that undid it.
class TurnFinder final : public Visitor {
public:
    struct Turn {
        Seq seq;
        Checklist values;
        /// If rates brought it about on the way to event `seq`: when.
        std::optional<GameTime> time{};
    };

    TurnFinder(State& state, const Conditions& conditions, bool wanted)
        : state_(state), conditions_(conditions), wanted_(wanted), held_(state.seq > 0 && holds(state, conditions)) {}

    [[nodiscard]] bool is_as_wanted() const { return held_ == wanted_; }
    void while_steady(GameTime until, const Event&) {
        for (GameTime time = state_.time; turns.size() < 2;) {
            time = first_time(state_, conditions_, !held_, time + 1, until);
            if (time == never) break;
            state_.time = time;
            look(true);
        }
    }
    bool after(const Event& event, const TextTable&) { return event.ends != Boundary::action || look(); }
    void after_gap(const Skipped&) { look(); }

    std::vector<Turn> turns;

private:
    bool look(bool is_between_actions = false) {
        if (turns.size() < 2 && holds(state_, conditions_) != held_) {
            held_ = !held_;
            if (is_as_wanted() || !turns.empty()) {
                turns.push_back({state_.seq + (is_between_actions ? 1 : 0), checklist(state_, conditions_),
                                 is_between_actions ? std::optional(state_.time) : std::nullopt});
            }
        }
        return turns.size() < 2;
    }

    State& state_;
    const Conditions& conditions_;
    bool wanted_;
    bool held_;
};

/// Brings `past` to the end of the action that holds event `seq`, from a snapshot if its rules count nothing.
Status advance(Hindsight& past, const Archive& archive, Seq seq) {
    const BoundRules& rules = *past.state.rules;
    const bool counts = !rules.counted.empty() ||
                        std::ranges::any_of(rules.families, [](const Family& family) { return !family.since.empty(); });
    Visitor nobody;
    if (counts || seq == 0) return walk(archive, past, nobody, seq);
    const auto moment = archive.state_at(seq);
    if (moment) past.skip_to(*moment);
    return moment ? Status() : moment.error();
}

std::string never_text(bool was_so, const BisectOptions& options, bool has_gaps) {
    const std::string after = "event " + std::to_string(options.after);
    const std::string end = has_gaps ? ", as far as can be told." : ".";
    if (options.after == 0)
        return (options.stopped ? "It never stopped holding, if it ever held" : "It never held") + end;
    const std::string already = was_so ? ", though that was so at " + after : "";
    return "No action after " + after + " made it " + (options.stopped ? "stop holding" : "hold") + already + end;
}

}  // namespace

Result<BisectResult> bisect(const Archive& archive, std::string_view condition, const BisectOptions& options) {
    auto parsed = parse_conditions(condition);
    if (!parsed) return parsed.error();
    const auto now = with_condition(archive, std::move(*parsed));
    if (!now) return now.error();
    if (options.after > now->seq) return state_at(archive, options.after).error();
    const auto timeline = Hindsight::timeline_for(*now, archive);
    if (!timeline) return timeline.error();
    Hindsight past(*now, *timeline);
    if (const Status read = advance(past, archive, options.after); !read) return read.error();
    TurnFinder finder(past.state, now->rules->conditions.front().conditions, !options.stopped);
    const bool was_so = finder.is_as_wanted();
    if (const Status read = walk(archive, past, finder); !read) return read.error();

    BisectResult result{{}, {{never_text(was_so, options, archive.missing() > 0)}, Node::object({{"seq", Node{}}})}};
    std::vector<Report> turns;
    for (const auto& [seq, values, time] : finder.turns) {
        const auto context = EventContext::at(archive, *timeline, seq);
        if (!context) return context.error();
        turns.push_back(
            context->report(turns.empty() != options.stopped ? "It came to hold" : "It stopped holding", time));
        turns.back().add_section("requirements", "The values then:", checklist_report(values));
    }
    if (turns.size() == 1) turns.push_back({{"That is still so."}, Node{}});
    if (!turns.empty()) {
        result = {finder.turns.front().seq, std::move(turns.front())};
        result.report.say();
        result.report.json.add("until", result.report.absorb(std::move(turns.back())));
    }
    add_gaps(*timeline, past.state.seq, result.report);
    return result;
}

}  // namespace waymark::detail
