#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "store/debugger/event_text.hpp"
#include "store/debugger/things.hpp"

namespace waymark::replay {

/// Folds `history` from its start to `end`, in a state that has room for all of the things of `end`.
[[nodiscard]] Status read_history(const detail::EventSource& history, const detail::State& end,
                                  const std::function<void(const detail::DecodedEvent&)>& visit);

/// Where and when an event happened: `Instant` in page/data.js.
struct Instant {
    Seq seq = 0;
    GameTime time = 0;

    [[nodiscard]] detail::Node to_node() const { return detail::Node::object({{"seq", seq}, {"time", time}}); }
};

/// What must be known of a whole history before its page is begun. It numbers the things through all kinds.
class Survey {
public:
    /// The page is to have the events from `first_seq` to `end`, to which the survey refers.
    [[nodiscard]] static Result<Survey> make(const detail::EventSource& history, Seq first_seq,
                                             const detail::State& end);

    [[nodiscard]] std::size_t number(Kind kind, detail::Ordinal ordinal) const {
        return first_numbers_[static_cast<std::size_t>(kind)] + ordinal;
    }

    const detail::State& end;
    Instant first{};
    /// By number, under their last ids.
    std::vector<detail::Thing> things{};
    /// By number, the latest first.
    std::vector<std::vector<std::string>> ids{};
    /// Each set of rules that the save adopted, in order.
    std::vector<detail::Catalog> versions{};
    /// The events that earned the goals that migrations granted.
    std::vector<Seq> granting{};
    /// How many events set one of the game's own values.
    std::uint64_t value_events = 0;
    /// The first and last events of each stretch that did not survive the rewinds.
    std::vector<std::pair<Instant, Instant>> abandoned{};

private:
    explicit Survey(const detail::State& last);
    void note_earlier_ids();

    std::array<std::size_t, detail::kind_count> first_numbers_{};
};

}  // namespace waymark::replay
