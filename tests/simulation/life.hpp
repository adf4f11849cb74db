#pragma once

#include <deque>
#include <set>

#include "events/codec/chunk.hpp"
#include "tests/simulation/moment.hpp"

namespace waymark::test::simulation {

struct Breach {
    /// The part of a promise that was broken, in the same words for every seed.
    std::string promise;
    /// The lines of the story up to it.
    std::vector<std::string> story;
};

/// A life's changes to the rules, and after them its steps, are numbered so that some can be left out.
inline constexpr std::size_t changes_in_life = 15;
inline constexpr std::size_t parts_of_life = changes_in_life + steps_in_life;
using Parts = std::bitset<parts_of_life>;

/// Lives the life of a seed, and returns the first breach of each promise. Each part has dice of its own, so leaving
/// one out changes little else.
[[nodiscard]] std::vector<Breach> live(std::uint64_t seed, const Parts& left_out = {});

/// Ends a life whose save has opened, rightly, to a state that no moment has.
struct BetweenMoments {};

/// What the two devices of a life share: the game's versions, every moment so far, and the story.
class Life {
public:
    std::vector<Version> versions;
    std::size_t step = 0;
    /// Every action has a time of its own, which tells whose events a file holds.
    GameTime clock = 0;
    /// The actions that either device has been told are on disk.
    Steps acknowledged;

    void tell(std::string line) { story_.push_back(std::move(line)); }
    void add_to_last_line(const std::string& more) { story_.back() += more; }
    /// `detail` is a function that says what was found.
    template <class Detail>
    void expect(bool kept, std::string_view promise, const Detail& detail) {
        if (!kept) breach(promise, detail());
    }
    void breach(std::string_view promise, const std::string& detail);
    [[nodiscard]] const std::vector<Breach>& breaches() const { return breaches_; }

    /// A moment that follows `parent`, for the caller to fill in and then `check`.
    [[nodiscard]] Moment& add_moment(const Moment* parent, const GameState& state);
    void check(Moment& moment);
    /// The action that was done at a time, if any was.
    [[nodiscard]] const Moment* action_at(GameTime time) const;
    /// The actions that led to an event of that time.
    [[nodiscard]] Steps played_by(GameTime time) const;
    /// The openings that added to a history, and where it then ended.
    std::vector<std::pair<const Moment*, detail::Position>> migrations;
    /// The actions that a record holds, by its frame.
    std::map<std::string, Steps, std::less<>> known_records;

private:
    std::deque<Moment> moments_;
    std::map<GameTime, const Moment*> actions_;
    std::vector<std::string> story_;
    std::vector<Breach> breaches_;
};

}  // namespace waymark::test::simulation
