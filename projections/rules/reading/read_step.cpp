#include <algorithm>

#include "projections/rules/reading/fields.hpp"
#include "projections/text/duration.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail {
namespace {

Result<std::int64_t> read_step_duration(const Node& node) {
    const auto spelt = node.is(Node::Type::string) ? read_duration(node.text) : std::nullopt;
    auto duration = read_count(spelt ? Node(*spelt) : node);
    if (duration && *duration <= limits::time) return duration;
    return wrong_type(R"(whole milliseconds, or a time such as "1.5s")", node);
}

Result<std::int64_t> read_each(const Node& node) {
    const std::int64_t index = std::ranges::find(each_names, node.text) - each_names.begin();
    if (index < std::ssize(each_names)) return index;
    return wrong_type(R"("takes", "gives" or "requires")", node);
}

}  // namespace

StepRule read_step(const Fields& skill, const Node& step) {
    if (!step.is(Node::Type::object)) return {.text = skill.convert("steps", step, read_string).value_or("")};
    const Fields fields(step, table_keys().at("step"), skill.draft());
    fields.require("id");
    StepRule rule{fields.read("id", read_id).value_or(""), fields.read("text", read_string).value_or(""),
                  fields.read("duration", read_step_duration)};
    if (const auto each = fields.read("each", read_each)) rule.each = static_cast<Each>(*each);

    const std::string rest = fill_placeholders(rule.text, {});
    const std::size_t open = rest.find('{');
    if (const std::size_t close = rest.find('}', open); close != std::string::npos) {
        skill.draft().notes.push_back(
            {step.line, excerpt(rest.substr(open, close + 1 - open)) +
                            " stays as it is: a step's text can hold {place}, {from}, {item}, {count} and {recipe}"});
    }
    return rule;
}

}  // namespace waymark::detail
