#pragma once

#include <array>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "store/debugger/attainment.hpp"
#include "store/debugger/currency_flows.hpp"

namespace waymark::replay {

using detail::Instant;

/// Walks `history` from its start to `end`. `resume` gets each gap with the state after it.
[[nodiscard]] Status read_history(const detail::EventSource& history, const detail::State& end,
                                  const std::function<void(const detail::DecodedEvent&)>& visit,
                                  const std::function<void(const detail::Skipped&, const detail::State&)>& resume);

/// One set of rules that a save adopted, with the names of the last state that had them.
struct Version : detail::Catalog {
    /// Its first and last events that are known.
    Seq from = 0;
    Seq until = 0;
};

/// What must be known of a whole history before its page is begun. It numbers the things through all kinds.
class Survey {
public:
    using Stretch = std::pair<Instant, Instant>;

    /// The page is to have the events from `first_seq` to `end`, to which the survey refers.
    [[nodiscard]] static Result<Survey> make(const detail::Archive& archive, Seq first_seq, const detail::State& end);

    [[nodiscard]] std::size_t number(Kind kind, detail::Ordinal ordinal) const {
        return first_numbers_[static_cast<std::size_t>(kind)] + ordinal;
    }
    /// How many the page has.
    [[nodiscard]] std::uint64_t events() const { return events_; }

    const detail::State& end;
    Instant first{};
    /// Of all the history, so that a page that ends before a rewind knows of it.
    detail::Timeline timeline;
    detail::CurrencyFlows flows;
    /// By number, under their last ids.
    std::vector<detail::Thing> things{};
    /// By number, the latest first.
    std::vector<std::vector<std::string>> ids{};
    std::vector<Version> versions{};
    std::vector<detail::Completion> completions{};
    /// How many of the page's events set one of the game's own values as a whole.
    std::uint64_t values_set = 0;
    /// By value, its last event before the page begins.
    std::map<detail::Ordinal, Seq> opening_values{};
    /// The first and last events of each stretch that did not survive the rewinds. In time, it lasts until one.
    std::vector<Stretch> abandoned{};
    /// From the first event of each gap, at the time before it, to where the history goes on.
    std::vector<Stretch> gaps{};

private:
    Survey(const detail::State& last, Seq first_seq, const detail::Timeline& whole);
    void notice(const detail::DecodedEvent& decoded);
    void resume(const detail::Skipped& skipped, const detail::State& state);
    void follow(const detail::State& state);
    void note_earlier_ids();

    std::uint64_t events_ = 0;
    GameTime time_ = 0;
    std::array<std::size_t, detail::kind_count> first_numbers_{};
};

}  // namespace waymark::replay
