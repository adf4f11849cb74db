#pragma once

#include <waymark/journey.hpp>

namespace waymark::detail::journey {

/// A hint of which only the steps are known.
struct Lesson {
    Hint hint;
};

/// `Hint::follow` for a binding, which holds a hint as plain data: a JSON object with its `details`.
[[nodiscard]] Result<Lesson> follow_lesson(std::string_view json, std::string_view id, std::string_view item);

}  // namespace waymark::detail::journey
