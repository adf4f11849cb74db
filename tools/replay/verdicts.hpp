#pragma once

#include <map>
#include <span>
#include <vector>

#include "tools/replay/attempts.hpp"
#include "tools/replay/standings.hpp"

namespace waymark::replay {

/// Keeps the tracks that say which requirements hold, and with what amounts: `Check` in page/data.js. A check is
/// judged again only when an amount passes one of its thresholds, so an event's cost does not grow with the goals.
class Verdicts {
public:
    /// `attempts` are by check.
    Verdicts(const Survey& survey, const Checks& checks, const std::vector<std::vector<Attempt>>& attempts,
             const Standings& standings, Tracks& tracks);

    void notice(const detail::DecodedEvent& decoded, std::span<const std::size_t> touched);

    /// A `Check` for each.
    [[nodiscard]] std::vector<detail::Node> finish() { return std::move(descriptions_); }

private:
    struct Quantity {
        Measure measure;
        detail::Ordinal ordinal;
        Track track;
        std::optional<Amount> level{};
        /// With their checks, in order.
        std::vector<std::pair<Amount, std::size_t>> thresholds{};
    };
    /// A check's lines, and which of them are simple conditions.
    struct Outline {
        detail::Node lines = detail::Node::array();
        std::vector<std::size_t> leaves{};
    };

    void add_lines(const detail::Conditions& conditions, std::size_t check, int depth, Outline& outline);
    [[nodiscard]] Quantity& quantity_of(const detail::Condition& leaf);
    void measure(const detail::State& state, Quantity& quantity);
    [[nodiscard]] bool is_shown(const detail::State& state, const Check& check) const;
    void judge(const detail::State& state, std::size_t check);

    const Survey& survey_;
    const std::vector<Check>& checks_;
    const Standings& standings_;
    Tracks& tracks_;
    Track first_track_;
    std::vector<detail::Node> descriptions_;
    /// By thing: what is measured of it, the checks that lead to it, and whether it was had.
    std::vector<std::vector<Quantity>> quantities_;
    std::vector<std::vector<std::size_t>> ways_;
    std::vector<bool> had_;
    /// The checks that the page shows at an event in any case, the latest first.
    std::vector<std::pair<Seq, std::size_t>> appointments_;
    std::vector<std::size_t> stale_;
    /// The checks that are judged after every action.
    std::vector<std::size_t> unwatched_;
};

}  // namespace waymark::replay
