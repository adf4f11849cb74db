#pragma once

#include "projections/journey/model/model.hpp"

namespace waymark::detail::journey {

/// A model without what could only matter by filling or emptying the hold. Cells and move ids stay the same.
struct Essentials {
    Model model;
    /// The cells left out, which stay 0.
    std::vector<Cell> dropped;
    /// By move: it brings nothing that matters. Such a move may be possible where the model says so, or may not.
    Marks idle;

    explicit Essentials(const Model& whole);
};

}  // namespace waymark::detail::journey
