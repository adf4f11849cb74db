#pragma once

#include <array>
#include <string>
#include <vector>

#include "projections/state/state.hpp"
#include "tools/replay/budget.hpp"

namespace waymark::replay {

/// The things that the page shows the state of, under their last ids: `things` in page/data.js.
class Cast {
public:
    /// Takes as many of each kind as fit in `bytes`, currencies first.
    Cast(const detail::State& end, std::size_t bytes);

    [[nodiscard]] detail::Ordinal count(Kind kind) const { return counts_[static_cast<std::size_t>(kind)]; }
    /// The position of a thing among all.
    [[nodiscard]] std::size_t row(Kind kind, detail::Ordinal ordinal) const {
        return first_rows_[static_cast<std::size_t>(kind)] + ordinal;
    }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t left_out() const { return left_out_; }
    [[nodiscard]] std::string to_json() const { return "[" + json_ + "]"; }

private:
    std::array<detail::Ordinal, detail::kind_count> counts_{};
    std::array<std::size_t, detail::kind_count> first_rows_{};
    std::size_t size_ = 0;
    std::size_t left_out_ = 0;
    std::string json_;
};

/// States as the fold gives them, in words: `frames` in page/data.js. Each lists the rows that differ from the one
/// before, so the page only has to lay them over each other.
class Frames {
public:
    explicit Frames(const Cast& cast);

    /// Call after folding each event.
    void notice(const detail::State& state, const detail::Event& event);
    /// Adds `state`, which ends the action that began with event `first`.
    void add(const detail::State& state, Seq first, Budget& budget);

    [[nodiscard]] std::uint64_t size() const { return size_; }
    [[nodiscard]] std::string to_json() const { return "[" + json_ + "]"; }

private:
    void touch(Kind kind, detail::Ordinal ordinal);
    void touch_all(const detail::State& state);
    void watch_next_goals(const detail::State& state);
    [[nodiscard]] detail::Node describe(const detail::State& state, Kind kind, detail::Ordinal ordinal) const;

    const Cast& cast_;
    std::vector<std::pair<Kind, detail::Ordinal>> touched_;
    std::vector<bool> is_touched_;
    /// By row, what the page has so far.
    std::vector<std::string> shown_;
    /// The open goals whose progress is spelled out.
    std::vector<detail::Ordinal> next_goals_;
    detail::Ordinal place_ = detail::no_ordinal;
    std::string summary_;
    std::string json_;
    std::uint64_t size_ = 0;
};

}  // namespace waymark::replay
