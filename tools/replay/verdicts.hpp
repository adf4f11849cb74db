#pragma once

#include <map>
#include <span>
#include <vector>

#include "tools/replay/checks.hpp"
#include "tools/replay/lines.hpp"
#include "tools/replay/standings.hpp"

namespace waymark::replay {

/// Keeps the tracks that say which requirements hold, and with what amounts: `Check` in page/data.js. A check is
/// judged again only when an amount passes one of its limits, so an event's cost does not grow with the goals.
class Verdicts {
public:
    Verdicts(const Survey& survey, const Checks& checks, const Standings& standings, Tracks& tracks);

    void notice(const detail::DecodedEvent& decoded, std::span<const std::size_t> touched);

    /// A `Check` for each, as yet without its `attempts`.
    [[nodiscard]] std::vector<detail::Node> finish() { return std::move(descriptions_); }

private:
    struct Quantity {
        const detail::Condition* condition = nullptr;
        /// None if no line shows its level.
        std::optional<Track> track{};
        std::optional<Amount> level{};
        /// With their checks, in order.
        std::vector<std::pair<Amount, std::size_t>> limits{};
        /// The checks that compare it to another quantity.
        std::vector<std::size_t> comparing{};
    };
    using Quantities = std::vector<Quantity*>;
    /// What follows from the rules in force.
    struct Index {
        std::map<std::string, Quantity> quantities{};
        Quantities times{};
        std::vector<Quantities> by_thing{}, by_kind{};
        /// By check.
        std::map<std::size_t, std::vector<Line>> lines{};
    };

    [[nodiscard]] detail::Node describe(const Check& check, Track track);
    [[nodiscard]] Track track_of(const detail::Condition& quantity);
    void adopt(std::size_t version);
    void watch(const detail::Condition& condition, std::size_t check);
    [[nodiscard]] Quantity& quantity_of(const detail::Condition& condition);
    void measure(const detail::State& state, Quantity& quantity);
    void judge(const detail::State& state, std::size_t check);

    const Survey& survey_;
    const Checks& checks_;
    const Standings& standings_;
    Tracks& tracks_;
    Track first_track_;
    /// By the text of their quantities.
    std::map<std::string, Track> level_tracks_;
    std::vector<detail::Node> descriptions_;
    /// By thing: the checks that lead to it, and whether it is had.
    std::vector<std::vector<std::size_t>> ways_;
    std::vector<bool> had_;
    std::size_t adoptions_ = 0;
    Index index_;
    std::vector<std::size_t> stale_;
};

}  // namespace waymark::replay
