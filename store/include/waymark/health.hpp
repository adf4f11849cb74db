#pragma once

#include <optional>
#include <waymark/ids.hpp>
#include <waymark/result.hpp>

namespace waymark {

/// How a save's writing is going.
struct Health {
    /// Why the last write failed. The writer keeps trying, and clears this when all is written.
    std::optional<Error> failure{};
    /// Everything up to this event is on disk.
    Seq durable = 0;

    [[nodiscard]] bool ok() const { return !failure; }
};

}  // namespace waymark
