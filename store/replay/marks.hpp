#pragma once

#include <array>
#include <cstdint>

#include "migrate/timeline.hpp"
#include "store/debugger/event_text.hpp"

namespace waymark::replay {

/// What kind of milestone an event is. page/style.css has a colour for each.
enum class Mark : std::uint8_t { none, unlock, goal, chapter, reset, rewind, migration, gap };

[[nodiscard]] std::string_view name_of(Mark mark);

/// Tells milestones from ordinary events. It must be shown every event in order.
class Marker {
public:
    [[nodiscard]] Mark mark(const detail::DecodedEvent& decoded, detail::Fate fate);
    /// Call with the state after each gap.
    void resume(const detail::State& state);

private:
    void learn_rules(const detail::State& state);
    [[nodiscard]] bool is_first_time(Kind kind, detail::Ordinal ordinal);

    detail::Marks chapters_;
    /// By kind: what has been attained before.
    std::array<detail::Marks, detail::kind_count> attained_;
    bool in_first_action_ = true;
};

}  // namespace waymark::replay
