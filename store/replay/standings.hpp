#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "store/replay/packing.hpp"
#include "store/replay/survey.hpp"
#include "store/replay/tracks.hpp"
#include "store/replay/value_texts.hpp"

namespace waymark::replay {

class Checks;

/// Keeps the tracks that say how each thing stands: `Status`, `Summary` and `Checkpoints` in page/data.js.
class Standings {
public:
    /// `tracks` must be empty, as a thing's number is that of its track.
    Standings(const Survey& survey, const Checks& checks, Tracks& tracks);

    /// Call after each event, and with none after a gap. `touched` are the things that it may have changed.
    void notice(const detail::State& state, const detail::Event* event, std::span<const std::size_t> touched);
    /// Call when the checkpoint `name` has been set, and with no name after a gap.
    void notice_checkpoint(const detail::State& state, std::string_view name);

    /// From now on, remembers how things stood before they changed.
    void watch() { before_.emplace(); }
    /// Ends the watch, and adds "gold 60 → 0; press unlocked → locked" to `phrase`, after `lead` if anything changed.
    void add_changes(const detail::Names& names, std::string_view lead, Phrase& phrase);

    /// A stat's track, or the first of a currency's three: balance, earned and spent.
    [[nodiscard]] Track amounts_of(std::size_t thing) const { return standings_[thing].amounts; }
    /// `things` and `verbs` in the page's index.
    void finish(detail::Node& index) const;
    [[nodiscard]] const ValueTexts& values() const { return values_; }

private:
    struct Standing {
        Track amounts = 0;
        bool exists = false;
        /// Of a currency: whether it is not all zeros.
        bool is_used = false;
        std::string text{};
        std::size_t chapter = 0;
    };

    void update(const detail::State& state, const detail::Event* event, std::size_t number);
    void write(const detail::State& state, std::size_t number);
    void number_chapters(const detail::State& state);
    [[nodiscard]] std::string chapter_text() const;
    void write_summary(const detail::State& state);
    [[nodiscard]] Phrase brief(std::size_t number) const;

    const Survey& survey_;
    const Checks& checks_;
    Tracks& tracks_;
    std::vector<Standing> standings_;
    detail::Attainments attainments_;
    /// Their names, and the numbers of those that are not completed.
    std::vector<std::string> chapters_;
    std::set<std::size_t> open_chapters_;
    /// The latest first.
    std::vector<std::pair<Seq, std::string>> checkpoints_;
    std::optional<std::map<std::size_t, Phrase>> before_;
    ValueTexts values_;
};

}  // namespace waymark::replay
