#include "store/bindings/c/calls.hpp"

namespace waymark::detail::c {
namespace {

template <class T>
std::optional<T> unless_unchanged(std::int64_t value) {
    return value == WAYMARK_UNCHANGED ? std::nullopt : std::optional{static_cast<T>(value)};
}

std::vector<std::string> texts_of(const char* const* list) {
    std::vector<std::string> texts;
    for (; list != nullptr && *list != nullptr; ++list) texts.emplace_back(*list);
    return texts;
}

}  // namespace

std::string_view bytes_of(const void* bytes, std::size_t size) {
    return {size == 0 ? "" : &required(static_cast<const char*>(bytes), "bytes"), size};
}

std::vector<Price> prices_of(const waymark_price* given, std::size_t count, std::string_view argument) {
    std::vector<Price> prices;
    for (std::size_t i = 0; i < count; ++i) {
        const waymark_price& price = (&required(given, argument))[i];
        prices.push_back({std::string(text_of(price.currency, "a price's currency")), from_c(price.amount)});
    }
    return prices;
}

Action generator_action(std::string_view id, std::int64_t owned, std::int32_t unlocked, std::int32_t available) {
    return {.verb = Verb::generator,
            .id = std::string(id),
            .owned = unless_unchanged<std::int64_t>(owned),
            .unlocked = unless_unchanged<bool>(unlocked),
            .available = unless_unchanged<bool>(available)};
}

Action action_of(Save& save, std::string_view line) {
    std::vector<Warning> warnings;
    Action action = or_throw(Action::parse(line, &warnings));
    for (Warning& warning : warnings) Handles::session_of(save).changes().collect(std::move(warning));
    return action;
}

std::vector<Action> actions_of(Save& save, const char* const* lines, std::size_t count) {
    std::vector<Action> actions;
    actions.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        const std::string_view line = text_of((&required(lines, "actions"))[i], "action");
        try {
            actions.push_back(action_of(save, line));
        } catch (const Failure& failure) {
            throw_error(failure.error.code, "action " + std::to_string(i + 1) + ": " + failure.error.message);
        }
    }
    return actions;
}

EventFilter filter_of(const waymark_event_filter* filter) {
    const auto given = options_of(filter, 0);
    return {texts_of(given.types), texts_of(given.ids), std::string(text_or_empty(given.why)), given.from,
            given.to != 0 ? given.to : EventFilter{}.to};
}

GhostOptions ghost_options_of(const waymark_guide* guide, const waymark_ghost_options* options) {
    const auto given = options_of(options, WAYMARK_GHOST_ALL_ITEMS | WAYMARK_GHOST_SIDE_GOALS);
    GhostOptions chosen{.all_items = (given.flags & WAYMARK_GHOST_ALL_ITEMS) != 0,
                        .goal = std::string(text_or_empty(given.goal)),
                        .budget = budget_of(guide)};
    if ((given.flags & WAYMARK_GHOST_SIDE_GOALS) != 0) chosen.seed = given.seed;
    if (given.step_time < 0) refuse("step_time", "is negative");
    if (given.step_time > 0) chosen.step_time = given.step_time;
    return chosen;
}

}  // namespace waymark::detail::c
