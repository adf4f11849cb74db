#include "store/bindings/c/reports.hpp"

#include "events/paths.hpp"
#include "migrate/report.hpp"
#include "projections/state/state_json.hpp"
#include "projections/text/parse.hpp"
#include "store/bindings/c/boundary.hpp"
#include "store/recovery/summary_node.hpp"

namespace waymark::detail::c {
namespace {

Node tree_of(const auto& printable) { return value_of(parse_json(printable.to_json())); }

}  // namespace

Node describe(const std::filesystem::path& path) { return utf8_of(path); }

Node describe(const Warning& warning) { return warning.to_string(); }

Node describe(const Rules& rules) {
    return Node::object(
        {{"game_id", rules.game_id()}, {"version", rules.version()}, {"warnings", describe_each(rules.warnings())}});
}

Node describe(const MigrationReport& migration) {
    Node node = report_to_node(migration);
    node.add("description", Node::array(migration.describe()));
    return node;
}

Node describe(const GoalProgress& goal) {
    Node requirements = Node::array();
    for (const Requirement& requirement : goal.requirements) requirements.push(requirement_to_node(requirement));
    return Node::object({{"id", goal.id},
                         {"name", goal.name},
                         {"completed", goal.completed},
                         {"fraction", Node::number(goal.fraction)},
                         {"log_fraction", Node::number(goal.log_fraction)},
                         {"data", goal.data.empty() ? Node{} : value_of(parse_json(goal.data))},
                         {"requirements", requirements}});
}

Node describe(const Chapter& chapter) {
    return Node::object({{"id", chapter.id}, {"name", chapter.name}, {"completed", chapter.completed}});
}

Node describe(const SaveSummary& summary) { return summary_node(summary); }

Node describe(const SlotInfo& slot) {
    if (!slot.problem) return Node::object({{"name", slot.name}, {"summary", describe(slot.summary)}});
    const Node problem =
        Node::object({{"code", static_cast<int>(slot.problem->code)}, {"message", slot.problem->message}});
    return Node::object({{"name", slot.name}, {"problem", problem}});
}

Node describe(const VerifyReport& verified) {
    return Node::object({{"problems", Node::array(verified.problems)},
                         {"summary", describe(verified.summary)},
                         {"digest", verified.digest}});
}

Node describe(const RepairReport& repair) {
    Node node = repair_node(repair, "");
    node.add("text", repair.to_string());
    return node;
}

Node describe(const Comparison& comparison) {
    return Node::object({{"relation", name_of(comparison.relation)},
                         {"common_seq", comparison.common_seq},
                         {"common_time", comparison.common_time},
                         {"file", describe(comparison.file)},
                         {"save", describe(comparison.save)}});
}

Node describe(const ImportReport& import) {
    return Node::object({{"outcome", name_of(import.outcome)},
                         {"comparison", describe(import.comparison)},
                         {"loser", describe(import.loser)},
                         {"repair", describe(import.repair)}});
}

Node describe(const Explanation& explanation) {
    Node node = value_of(parse_json(explanation.json));
    node.add("description", Node::array(explanation.lines));
    return node;
}

Node describe(const GameState& state) { return tree_of(state); }
Node describe(const Hint& hint) { return tree_of(hint); }

Node describe(const GhostMove& move) {
    return Node::object({{"action", tree_of(move.action)},
                         {"goal", move.goal},
                         {"purpose", move.purpose},
                         {"skill", move.skill},
                         {"steps", Node::array(move.steps)}});
}

Node describe(const GhostStep& step) {
    return Node::object({{"move", step.move},
                         {"step", step.step},
                         {"text", step.text},
                         {"start", step.start},
                         {"end", step.end},
                         {"action", step.action ? tree_of(*step.action) : Node{}}});
}

Node describe(const GhostFrame& frame) {
    return Node::object({{"due", describe_each(frame.due)},
                         {"current", frame.current ? describe(*frame.current) : Node{}},
                         {"fraction", Node::number(frame.fraction)}});
}

}  // namespace waymark::detail::c
