#pragma once

#include <string>
#include <string_view>

#include "migrate/timeline.hpp"
#include "projections/text/node.hpp"
#include "store/log/archive.hpp"

namespace waymark::detail {

/// A point in a history, as people give it.
struct Moment {
    enum class Scale { event, time };
    Scale scale = Scale::event;
    std::int64_t position = 0;

    /// "120" is an event. "1500ms", "90s", "1h30m", "2d", "1:30" and "1:02:03.450" are game times.
    [[nodiscard]] static Result<Moment> parse(std::string_view text);
};

/// Where and when an event happened.
struct Instant {
    Seq seq = 0;
    GameTime time = 0;

    [[nodiscard]] Node to_node() const { return Node::object({{"seq", seq}, {"time", time}}); }
};

/// "1:02:03.450"
[[nodiscard]] std::string clock_text(GameTime time);
/// "event 12 (0:00:09.000)"
[[nodiscard]] std::string moment_text(Seq seq, GameTime time);

/// The end of the last action that began at or before `time`; 0 if none did.
[[nodiscard]] Result<Seq> seq_at(const Archive& archive, GameTime time);

/// The state after the action that holds `moment`. Past the end it is `not_found`, and says how long the history is.
[[nodiscard]] Result<State> state_at(const Archive& archive, Moment moment);
[[nodiscard]] Result<State> state_at(const Archive& archive, Seq seq);
[[nodiscard]] Result<State> latest_state(const Archive& archive);

/// The timeline of all of `archive`, which knows what later rewinds did to the play up to `moment`. If what follows
/// that is damaged, it ends there.
[[nodiscard]] Result<Timeline> whole_timeline(const Archive& archive, const State& moment);
/// Whether the moment after event `seq` is in play that a rewind undid.
[[nodiscard]] bool is_abandoned(const Timeline& timeline, Seq seq);

/// The same archive without its snapshots. It refers to `archive`.
[[nodiscard]] std::unique_ptr<Archive> without_snapshots(const Archive& archive);

}  // namespace waymark::detail
