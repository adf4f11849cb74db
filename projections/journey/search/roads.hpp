#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "projections/journey/model/model.hpp"

namespace waymark::detail::journey {

/// A `go` move and where it starts.
struct Hop {
    std::int32_t from = nowhere;
    MoveId move = no_move;
};

/// Where the player can stroll from one place: by travel that changes nothing else.
struct Reach {
    std::vector<std::int32_t> places;    ///< The nearest first.
    std::vector<std::int32_t> distance;  ///< By place; -1 if out of reach.
    std::vector<Hop> arrival;            ///< By place: the last hop of a shortest stroll.
    /// The hops from those places that do change something else.
    std::vector<Hop> eventful;

    /// The places from which the player can also stroll back, in file order. They are as good as one.
    std::vector<std::int32_t> zone;
    /// The hops from the zone that leave it or change something.
    std::vector<Hop> exits;

    void append_stroll(std::int32_t to, Plan& plan) const;
};

/// Finds strolls, once for all the states in which the same ways are open.
class Roads {
public:
    explicit Roads(const Model& model);

    enum class Passage : std::uint8_t { unknown, shut, quiet, eventful };

    /// The ways of one such class of states.
    struct Chart {
        std::vector<Passage> passages;  ///< By `go` move, where that is the same from every place.
        std::vector<std::unique_ptr<Reach>> from;
    };

    /// Charts and reaches stay valid until `trim`.
    Chart& chart(const Cells& cells);
    const Reach& reach(Chart& chart, const Cells& cells);
    const Reach& reach(const Cells& cells) { return reach(chart(cells), cells); }
    /// Whether a move other than `go` can lead to another chart by its own effects.
    [[nodiscard]] bool may_redraw(MoveId move) const { return redraws_[move] != 0; }

    /// Forgets everything if it has grown large.
    void trim();
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    void watch(const Test& test);
    [[nodiscard]] bool is_quiet(Cells& cells, const Move& way) const;
    [[nodiscard]] Passage passage(Chart& chart, Cells& cells, MoveId id) const;
    [[nodiscard]] Reach explore(Chart& chart, const Cells& start);
    void find_zone(Reach& reach) const;

    const Model& model_;
    std::vector<const Goal*> local_goals_;  ///< Those that an arrival alone can complete.
    std::vector<Test> watched_;
    Marks redraws_;
    std::vector<std::int32_t> ends_;  ///< By `go` move: its place.
    Marks local_ways_;                ///< By `go` move: it may be open from one place and shut from another.
    Cells cells_;
    std::vector<Hop> strolls_;  ///< The quiet hops within the reach that is being explored.
    std::string key_;
    std::unordered_map<std::string, Chart> charts_;
    std::size_t bytes_ = 0;
};

}  // namespace waymark::detail::journey
