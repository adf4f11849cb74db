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

/// Where the player can walk from one place: by travel that changes nothing else.
struct Reach {
    std::vector<std::int32_t> places;    ///< The nearest first.
    std::vector<std::int32_t> distance;  ///< By place; -1 if out of reach.
    std::vector<Hop> arrival;            ///< By place: the last hop of a shortest walk.
    /// The hops from those places that do change something else.
    std::vector<Hop> effectful;

    /// The places from which the player can also walk back, in file order. They are equivalent.
    std::vector<std::int32_t> component;
    /// The hops from the component that leave it or change something.
    std::vector<Hop> exits;

    void append_walk(std::int32_t to, Plan& plan) const;
};

/// Breadth-first search over places, memoised for all the states in which the same `go` moves are open.
class TravelCache {
public:
    /// The moves that `shut` marks are never made.
    explicit TravelCache(const Model& model, Marks shut = {});

    enum class Passage : std::uint8_t { unknown, shut, pure, effectful };

    /// The `go` moves of one such class of states.
    struct Network {
        std::vector<Passage> passages;  ///< By `go` move, where that is the same from every place.
        std::vector<std::unique_ptr<Reach>> from;
    };

    /// Networks and reaches stay valid until `trim`.
    Network& network(const Values& values);
    const Reach& reach(Network& network, const Values& values);
    const Reach& reach(const Values& values) { return reach(network(values), values); }
    /// Whether a move other than `go` can lead to another network by its own effects.
    [[nodiscard]] bool may_change_network(MoveId move) const { return changes_network_[move] != 0; }

    [[nodiscard]] bool has_local_goals() const { return !local_goals_.empty(); }

    /// Forgets everything if it has grown large.
    void trim();
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    void watch(const Predicate& predicate);
    [[nodiscard]] bool is_pure(Values& values, const Move& travel) const;
    [[nodiscard]] Passage passage(Network& network, Values& values, MoveId id) const;
    [[nodiscard]] Reach explore(Network& network, const Values& start);
    void find_component(Reach& reach) const;

    const Model& model_;
    Marks shut_;
    std::vector<const Goal*> local_goals_;  ///< Those that an arrival alone can complete.
    std::vector<Predicate> watched_;
    std::vector<Variable> levels_;  ///< Watched by value, since they are added up along with the place.
    Marks changes_network_;
    std::vector<std::int32_t> ends_;  ///< By `go` move: its place.
    Marks place_dependent_;           ///< By `go` move: it may be open from one place and shut from another.
    Values values_;
    std::vector<Hop> walks_;  ///< The pure hops within the reach that is being explored.
    std::string key_;
    std::unordered_map<std::string, Network> networks_;
    std::size_t bytes_ = 0;
};

}  // namespace waymark::detail::journey
