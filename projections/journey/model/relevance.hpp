#pragma once

#include "projections/journey/model/model.hpp"

namespace waymark::detail::journey {

/// The variables that the repeatable recipes which are `permitted` can fill from nothing.
[[nodiscard]] Marks renewable_variables(const Model& model, const std::function<bool(MoveId)>& permitted);

/// Backward relevance analysis from a model's target. An item is relevant with all its variables or none.
class Relevance {
public:
    /// A move matters if it travels, gives something that matters, or takes or clears such a thing that `is_scarce`.
    Relevance(const Model& model, const std::function<bool(Variable)>& is_scarce);

    [[nodiscard]] bool matters(Variable var) const { return variables_[model_.owner(var)] != 0; }
    [[nodiscard]] bool is_idle(MoveId id) const { return moves_[id] == 0; }

private:
    void mark(Variable var);
    void mark(const Predicate& predicate);
    void follow(const Goal& goal);
    void follow(MoveId id, const std::function<bool(Variable)>& is_scarce);

    const Model& model_;
    Marks variables_;
    Marks moves_;
    bool grew_ = false;
};

}  // namespace waymark::detail::journey
