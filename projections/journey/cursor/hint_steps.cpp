#include <algorithm>
#include <waymark/journey.hpp>

namespace waymark {

std::optional<SkillStep> Hint::step() const {
    const auto open = std::ranges::find(details, false, &SkillStep::done);
    return open == details.end() ? std::nullopt : std::optional(*open);
}

bool Hint::follow(std::string_view id, std::string_view item) {
    const auto is_it = [&](const SkillStep& one) { return one.id == id && (item.empty() || one.item == item); };
    const auto is_due = [&](const SkillStep& one) { return !one.done && (id.empty() || is_it(one)); };
    auto made = std::ranges::find_if(details, is_due);
    if (made == details.end() && !id.empty()) made = std::ranges::find_if(details, is_it);
    if (made == details.end()) return false;

    // The repeats of one step may come in any order.
    const auto is_other = [&](const SkillStep& one) { return one.id != made->id || one.id.empty(); };
    const auto start = std::find_if(std::make_reverse_iterator(made), details.rend(), is_other).base();
    const auto end = std::find_if(made + 1, details.end(), is_other);
    std::for_each(details.begin(), start, [](SkillStep& one) { one.done = true; });
    std::for_each(end, details.end(), [](SkillStep& one) { one.done = false; });
    made->done = true;
    return true;
}

}  // namespace waymark
