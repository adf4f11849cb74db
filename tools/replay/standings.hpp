#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "tools/replay/packing.hpp"
#include "tools/replay/survey.hpp"
#include "tools/replay/tracks.hpp"

namespace waymark::replay {

class Checks;

/// Keeps the tracks that say how each thing stands: `Status`, `Summary` and `Checkpoints` in page/data.js.
class Standings {
public:
    /// `tracks` must be empty, as a thing's number is that of its track.
    Standings(const Survey& survey, Tracks& tracks);

    void notice(const detail::DecodedEvent& decoded, std::span<const std::size_t> touched, const Checks& checks);

    /// From now on, remembers how things stood before they changed.
    void watch() { before_.emplace(); }
    /// Ends the watch, and adds "gold 60 → 0; press unlocked → locked" to `phrase`, after `lead` if anything changed.
    void add_changes(const detail::Names& names, std::string_view lead, Phrase& phrase);

    /// A stat's track, or the first of a currency's three: balance, earned and spent.
    [[nodiscard]] Track amounts_of(std::size_t thing) const { return standings_[thing].amounts; }
    /// `things` and `verbs` in the page's index.
    void finish(detail::Node& index) const;
    [[nodiscard]] bool cut_a_value() const { return cut_a_value_; }
    [[nodiscard]] std::size_t value_bytes() const { return value_bytes_; }

private:
    struct Met {
        std::size_t goal = 0;
        /// The event that completed it, and when its requirements held.
        Seq completed = 0;
        Seq seq = 0;
        /// None for an imported goal.
        std::optional<std::size_t> check{};
    };
    struct Standing {
        Track amounts = 0;
        bool exists = false;
        bool has = false;
        std::string text{};
        std::size_t chapter = 0;
        Seq gained = 0;
        Seq lost = 0;
        std::optional<Met> met{};
    };

    void note_completion(const detail::DecodedEvent& decoded, const Checks& checks);
    void update(const detail::DecodedEvent& decoded, std::size_t number);
    void note_gain_or_loss(const detail::DecodedEvent& decoded, std::size_t number);
    [[nodiscard]] std::string text_of(const detail::State& state, const detail::Thing& thing);
    void write(const detail::State& state, std::size_t number);
    void number_chapters(const detail::State& state);
    void write_summary(const detail::State& state);
    void write_checkpoints(const detail::State& state);
    [[nodiscard]] Phrase brief(std::size_t number) const;

    const Survey& survey_;
    Tracks& tracks_;
    std::vector<Standing> standings_;
    /// By goal, from each event that completed or restored it.
    std::vector<std::map<Seq, Met>> completions_;
    detail::Timeline::Rewind rewind_;
    std::optional<std::map<std::size_t, Phrase>> before_;
    std::size_t value_bytes_;
    bool cut_a_value_ = false;
};

}  // namespace waymark::replay
