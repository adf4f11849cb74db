#pragma once

#include <limits>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "events/event.hpp"

namespace waymark::detail {

/// Later than any time on the clock.
inline constexpr GameTime never = std::numeric_limits<GameTime>::max();

/// How a balance or a stat changes as the clock moves. The state keeps the number as it was last recorded, and each
/// read works it out from that, so nothing depends on how often the clock moves.
struct Rate {
    Amount per_second{};
    /// Where it stops: a cap if it rises, and 0 if it falls.
    std::optional<Amount> limit{};
    /// When the number was last recorded.
    GameTime since = 0;
    /// When its subject became dormant.
    GameTime paused_at = never;
    std::string why{};

    struct Step {
        Amount change;
        Amount result;
    };

    [[nodiscard]] bool is_paused() const { return paused_at != never; }
    /// For how long it has run unrecorded.
    [[nodiscard]] GameTime run_by(GameTime time) const { return std::min(time, paused_at) - since; }
    /// Whatever the limit.
    [[nodiscard]] Amount change_by(GameTime time) const { return per_second * Amount(run_by(time)).scaled(-3); }
    [[nodiscard]] bool is_past_limit(const Amount& level) const {
        return limit && (per_second.is_negative() ? level < *limit : level > *limit);
    }
    /// A number that is past the limit already stays where it is.
    [[nodiscard]] Step step(const Amount& recorded, GameTime time) const {
        const Amount change = change_by(time);
        const Amount result = recorded + change;
        if (!is_past_limit(result)) return {change, result};
        return is_past_limit(recorded) ? Step{0, recorded} : Step{*limit - recorded, *limit};
    }
};

/// The rates that are not 0, of currencies and then of stats.
class Rates : public std::map<std::pair<Kind, Ordinal>, Rate> {
public:
    /// Null if there is none.
    [[nodiscard]] Rate* find(Kind kind, Ordinal ordinal) {
        const auto found = empty() ? end() : map::find({kind, ordinal});
        return found != end() ? &found->second : nullptr;
    }
    [[nodiscard]] const Rate* find(Kind kind, Ordinal ordinal) const {
        return const_cast<Rates&>(*this).find(kind, ordinal);
    }
};

/// The event that sets a rate.
[[nodiscard]] inline Event rate_setting(Kind kind, Ordinal subject, const Amount& per_second) {
    return {.type = kind == Kind::stat ? EventType::stat_rate_set : EventType::rate_set,
            .subject = subject,
            .amount = per_second};
}

[[nodiscard]] inline Event limit_setting(Ordinal currency, const std::optional<Amount>& limit) {
    return {.type = EventType::rate_limited, .subject = currency, .amount = limit.value_or(0), .total = limit ? 1 : 0};
}

}  // namespace waymark::detail
