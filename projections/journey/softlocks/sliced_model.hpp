#pragma once

#include "projections/journey/model/model.hpp"

namespace waymark::detail::journey {

/// A slice of a model: without what could only matter by taking up capacity. Variables and move ids stay the same.
struct SlicedModel {
    Model model;
    /// The variables left out, which stay 0.
    std::vector<Variable> dropped;
    /// By move: it brings nothing that matters. Such a move may be possible where the model says so, or may not.
    Marks idle;

    explicit SlicedModel(const Model& whole);
};

}  // namespace waymark::detail::journey
