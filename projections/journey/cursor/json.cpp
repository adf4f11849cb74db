// Hints and ghosts as JSON, and back.
#include <algorithm>
#include <array>
#include <cstdlib>

#include "events/limits.hpp"
#include "projections/journey/reports.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail::journey {

namespace {

std::optional<std::int64_t> count_in(const Node& node) {
    const auto count = read_count(node);
    return count ? std::optional(*count) : std::nullopt;
}

/// What is missing or of the wrong type keeps its default.
SkillStep step_in(const Node& step) {
    return {step["id"].text,     step["text"].text,          step["place"].text,
            step["from"].text,   step["item"].text,          count_in(step["count"]).value_or(1),
            step["recipe"].text, count_in(step["duration"]), step["done"].is_true()};
}

std::vector<SkillStep> steps_in(const Node& list) {
    std::vector<SkillStep> steps;
    steps.reserve(list.children.size());
    for (const Node& step : list.children) steps.push_back(step_in(step));
    return steps;
}

}  // namespace

Result<Lesson> follow_lesson(std::string_view json, std::string_view id, std::string_view item) {
    const auto hint = parse_json(json);
    if (!hint) return hint.error();
    if (!(*hint)["details"].is(Node::Type::array)) return invalid_input("this is no hint: it has no `details`");
    Lesson lesson{{.details = steps_in((*hint)["details"])}};
    lesson.hint.follow(id, item);
    return lesson;
}

}  // namespace waymark::detail::journey

namespace waymark {

using detail::Node;
using detail::report_of;
using namespace detail::journey;

namespace {

constexpr std::array<std::string_view, 4> ghost_statuses{"playing", "astray", "stuck", "finished"};
constexpr std::array<std::string_view, 3> disagreement_kinds{"refused", "not_made", "differs"};

template <class Enum>
Enum named(const Node& name, const auto& names) {
    return static_cast<Enum>((std::ranges::find(names, name.text) - names.begin()) % std::ssize(names));
}

}  // namespace

std::string_view name_of(HintStatus status) {
    constexpr std::array<std::string_view, 5> names{"starting", "working", "stuck", "done", "unknown"};
    return names.at(static_cast<std::size_t>(status));
}

std::string_view name_of(HintTopic topic) {
    constexpr std::array<std::string_view, 6> names{"none", "skill", "place", "chapter", "recipe", "need"};
    return names.at(static_cast<std::size_t>(topic));
}

std::string_view name_of(StepReport report) {
    constexpr std::array<std::string_view, 3> names{"none", "done", "refused"};
    return names.at(static_cast<std::size_t>(report));
}

std::string_view name_of(GhostStatus status) { return ghost_statuses.at(static_cast<std::size_t>(status)); }
std::string_view name_of(DisagreementKind kind) { return disagreement_kinds.at(static_cast<std::size_t>(kind)); }

std::string Hint::to_json() const { return detail::to_json(report_of(*this)); }

std::string GhostMove::to_json() const {
    Node line = report_of(action);
    line.add("goal", goal.empty() ? Node() : Node(goal));
    line.add("purpose", purpose);
    line.add("steps", Node::array(steps));
    line.add("details", report_of(*this)["details"]);
    return detail::to_json(line);
}

std::string Ghost::to_json() const {
    Node moves = Node::array();
    for (const GhostMove& move : moves_) {
        moves.push(report_of(move));
        moves.children.back().add("wait", move.wait);
    }
    Node warnings = Node::array();
    for (const Warning& warning : warnings_)
        warnings.push(Node::object({{"message", warning.message}, {"id", warning.id}}));
    Node refusals = Node::array();
    for (const auto& [action, place] : refusals_)
        refusals.push(Node::object({{"action", report_of(action)}, {"place", place}}));
    return detail::to_json(Node::object({{"moves", moves},
                                         {"warnings", warnings},
                                         {"refusals", refusals},
                                         {"all_items", options_.all_items},
                                         {"goal", options_.goal},
                                         {"seed", options_.seed ? Node(std::to_string(*options_.seed)) : Node()},
                                         {"step_time", options_.step_time},
                                         {"start", steps_.empty() ? now_ : steps_.front().start},
                                         {"now", now_},
                                         {"next", next_},
                                         {"status", name_of(status_)},
                                         {"cause", cause_},
                                         {"moves_made", moves_made_},
                                         {"replanned_at", replanned_at_ ? Node(*replanned_at_) : Node()},
                                         {"disagreement", disagreement_ ? report_of(*disagreement_) : Node()}}));
}

Result<Ghost> Ghost::parse(std::string_view json) {
    const auto parsed = detail::parse_json(json);
    if (!parsed) return parsed.error();
    const Node& root = *parsed;
    bool is_whole = root["moves"].is(Node::Type::array);
    const auto number = [&](const Node& node) {
        const std::optional<std::int64_t> count = count_in(node);
        is_whole = is_whole && count && *count <= detail::limits::time;
        return is_whole ? *count : 0;
    };
    const auto action_of = [&](const Node& holder) {
        auto action = Action::parse(detail::to_json(holder["action"]));
        is_whole = is_whole && action.ok();
        return action ? std::move(*action) : Action();
    };

    Ghost ghost;
    for (const Node& node : root["moves"].children) {
        GhostMove& move = ghost.moves_.emplace_back(GhostMove{action_of(node),
                                                              node["goal"].text,
                                                              node["purpose"].text,
                                                              node["skill"].text,
                                                              {},
                                                              steps_in(node["details"]),
                                                              number(node["wait"])});
        for (const Node& step : node["steps"].children) move.steps.push_back(step.text);
        is_whole = is_whole && !move.details.empty();
    }
    for (const Node& node : root["warnings"].children)
        ghost.warnings_.push_back({.message = node["message"].text, .id = node["id"].text});
    for (const Node& node : root["refusals"].children) ghost.refusals_.push_back({action_of(node), node["place"].text});
    ghost.options_ = {root["all_items"].is_true(), root["goal"].text};
    if (!root["seed"].text.empty()) ghost.options_.seed = std::strtoull(root["seed"].text.c_str(), nullptr, 10);
    ghost.options_.step_time = number(root["step_time"]);
    if (const Node& node = root["disagreement"]; node.is(Node::Type::object)) {
        Disagreement& first = ghost.disagreement_.emplace(
            Disagreement{named<DisagreementKind>(node["kind"], disagreement_kinds),
                         static_cast<std::size_t>(number(node["move"])), action_of(node), step_in(node["step"])});
        for (const Node& one : node["differences"].children)
            first.differences.push_back({one["what"].text, one["expected"].text, one["found"].text});
        first.text = node["text"].text;
    }
    if (is_whole) ghost.schedule(number(root["start"]));
    ghost.now_ = number(root["now"]);
    ghost.next_ = static_cast<std::size_t>(std::min<std::int64_t>(number(root["next"]), std::ssize(ghost.steps_)));
    ghost.status_ = named<GhostStatus>(root["status"], ghost_statuses);
    ghost.cause_ = root["cause"].text;
    ghost.moves_made_ = static_cast<std::size_t>(number(root["moves_made"]));
    ghost.replanned_at_ = count_in(root["replanned_at"]);
    if (!is_whole) return detail::invalid_input("this is not the text of a ghost");
    return ghost;
}

}  // namespace waymark
