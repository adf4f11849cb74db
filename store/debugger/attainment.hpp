#pragma once

#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "migrate/timeline.hpp"
#include "store/debugger/things.hpp"

namespace waymark::detail {

/// A goal's completion, by play, a migration or an import.
struct Completion {
    Ordinal goal = 0;
    Seq seq = 0;
    /// When it was met: `seq`, unless a migration granted it.
    Seq met = 0;
    bool is_imported = false;
    /// If rates met it on the way to event `met`: when.
    std::optional<GameTime> met_at{};

    /// Nothing for an event of another type.
    [[nodiscard]] static std::optional<Completion> by(const Event& event, Seq seq);
};

/// When one thing was last attained and lost.
struct Attainment {
    bool has = false;
    Seq gained = 0;
    Seq lost = 0;
    /// Of the goal behind `gained`.
    std::optional<Completion> completion{};
};

/// Follows the attainment of the things that it is told of, through rewinds.
class Attainments {
public:
    using Key = std::pair<Kind, Ordinal>;

    explicit Attainments(Timeline timeline) : timeline_(std::move(timeline)) {}

    /// Call with every event. A rewind records nothing of a thing that is had at both of its ends, yet that goes back
    /// to the gain that it had at the target: those are returned.
    std::vector<Key> notice(const Event& event, Seq seq);
    /// Call after each event about a thing, and with none after a gap. Returns whether `has` turned.
    bool update(const State& state, const Thing& thing, const Event* event);

    [[nodiscard]] Attainment of(const Key& thing, Seq at = ~Seq{0}) const;

private:
    void set(const Key& thing, Seq seq, const Attainment& attainment);

    Timeline timeline_;
    /// By thing, from each event that changed it. Only the last is kept where there is no rewind.
    std::map<Key, std::map<Seq, Attainment>> history_;
    /// The things that are had, by their last changes.
    std::set<std::pair<Seq, Key>> held_;
    /// By goal, the last.
    std::map<Ordinal, Completion> completions_;
    Seq rewound_to_ = 0;
};

}  // namespace waymark::detail
