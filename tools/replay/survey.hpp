#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "migrate/timeline.hpp"
#include "store/debugger/event_text.hpp"
#include "store/debugger/things.hpp"

namespace waymark::replay {

/// As `EventSource::scan`, with one action at a time.
[[nodiscard]] Status scan_actions(const detail::EventSource& history, Seq after, const detail::BatchVisitor& visit);

/// Folds `history` from its start to `end`.
[[nodiscard]] Status read_history(const detail::EventSource& history, const detail::State& end,
                                  const std::function<void(const detail::DecodedEvent&)>& visit);

/// Where and when an event happened: `Instant` in page/data.js.
struct Instant {
    Seq seq = 0;
    GameTime time = 0;

    [[nodiscard]] detail::Node to_node() const { return detail::Node::object({{"seq", seq}, {"time", time}}); }
};

/// A goal's completion, by play or by a migration.
struct Completion {
    detail::Ordinal goal = 0;
    Seq seq = 0;
    /// When it was met: `seq`, unless a migration granted it.
    Seq met = 0;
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
    /// For each set of rules that the save adopted, the names, rules and seq of the last state that had them.
    std::vector<detail::State> versions{};
    std::vector<Completion> completions{};
    detail::Timeline timeline{};
    /// How many events set one of the game's own values.
    std::uint64_t value_events = 0;
    /// The first and last events of each stretch that did not survive the rewinds. In time, it lasts until one.
    std::vector<std::pair<Instant, Instant>> abandoned{};

private:
    explicit Survey(const detail::State& last);
    void notice(const detail::DecodedEvent& decoded);
    void note_earlier_ids();

    /// The last event that restores the target of the latest rewind.
    Seq restored_at_ = 0;
    std::array<std::size_t, detail::kind_count> first_numbers_{};
};

}  // namespace waymark::replay
