#pragma once

#include "projections/goals/requirements.hpp"
#include "projections/journey/adoption.hpp"
#include "projections/journey/reports.hpp"
#include "projections/state/handles.hpp"
#include "store/bindings/c/callbacks.hpp"
#include "store/bindings/c/objects.hpp"
#include "store/recovery/reports.hpp"
#include "store/replay/reports.hpp"
#include "store/session/session.hpp"

/// What the rows of store/bindings/tables/calls.inl use, where a call takes more than one expression.
namespace waymark::detail::c {

// arguments.cpp
[[nodiscard]] std::string_view bytes_of(const void* bytes, std::size_t size);
[[nodiscard]] std::vector<Price> prices_of(const waymark_price* given, std::size_t count, std::string_view argument);
[[nodiscard]] Action generator_action(std::string_view id, std::int64_t owned, std::int32_t unlocked,
                                      std::int32_t available);
/// An unknown key becomes a warning of the save.
[[nodiscard]] Action action_of(Save& save, std::string_view line);
[[nodiscard]] std::vector<Action> actions_of(Save& save, const char* const* lines, std::size_t count);
[[nodiscard]] EventFilter filter_of(const waymark_event_filter* filter);
[[nodiscard]] GhostOptions ghost_options_of(const waymark_guide* guide, const waymark_ghost_options* options);

// opening.cpp
[[nodiscard]] Save open_listening(const Path& folder, const Rules* rules, const waymark_open_options* options);
[[nodiscard]] Result<MigrationReport> preview_with(const Path& folder, const Rules& rules,
                                                   const waymark_open_options* options);

/// In a file of its own, which a build without the planner replaces.
[[nodiscard]] OptionalParts optional_parts(const OpenOptions& options);

// notices.cpp
std::size_t listen_to(Save& save, Topic topic, Hear hear);
[[nodiscard]] const waymark_notice* next_notice(waymark_save& object);

template <class Number>
Status perform_frame(waymark_save& object, const waymark_verb* calls, const waymark_handle* subjects,
                     const Number* numbers, std::size_t count, GameTime elapsed, std::string_view why) {
    object.calls.clear();
    object.numbers.clear();
    for (std::size_t i = 0; i < count; ++i) {
        object.calls.push_back({Verb((&required(calls, "verbs"))[i]), Handle((&required(subjects, "subjects"))[i])});
        const Number& number = (&required(numbers, "numbers"))[i];
        if constexpr (std::same_as<Number, double>) {
            object.numbers.emplace_back(number);
        } else {
            object.numbers.push_back(from_c(number));
        }
    }
    return object.save.perform_frame(object.calls, object.numbers, elapsed, why);
}

inline std::int64_t fact_of(const GameState& state, waymark_fact fact, std::string_view id) {
    switch (fact) {
        case WAYMARK_FACT_FLAG_SET: return state.flag(id);
        case WAYMARK_FACT_KNOWN: return state.knows(id);
        case WAYMARK_FACT_COMPLETED: return state.completed(id);
        case WAYMARK_FACT_VISITED: return state.visited(id);
        case WAYMARK_FACT_CARRIED: return state.carried(id);
        case WAYMARK_FACT_INSTALLED: return state.installed(id);
        case WAYMARK_FACT_USED: return state.used(id);
        case WAYMARK_FACT_WORKING: return state.working(id);
        default: return 0;
    }
}

inline Seq stamp_of(const GameState& view, std::string_view goal) {
    const State& state = inside(view);
    const Seq levels = full_progress_stamp(state, *state.rules->goal(or_throw(resolve(state, Kind::goal, goal))));
    // Under rates, any action or move of the clock may change `time_until`.
    return (levels >> 11U) ^ (state.rates.empty() ? 0 : state.seq + static_cast<Seq>(state.time));
}

/// A negative limit is none.
inline std::optional<std::uint64_t> limit_of(std::int64_t limit) {
    return limit < 0 ? std::nullopt : std::optional(static_cast<std::uint64_t>(limit));
}

inline std::uint64_t required_limit(std::int64_t limit) {
    if (limit < 0) throw_error(ErrorCode::invalid_input, "a limit on the history cannot be negative");
    return static_cast<std::uint64_t>(limit);
}

inline ExportOptions export_options_of(std::int64_t limit, bool text, bool overwrite) {
    return {limit_of(limit), text, overwrite ? Overwrite::always : Overwrite::unless_play_is_lost};
}

inline std::string found(std::optional<std::string> json, const char* otherwise, std::string_view id) {
    if (!json) throw_error(ErrorCode::not_found, otherwise + in_quotes(id));
    return std::move(*json);
}

}  // namespace waymark::detail::c
