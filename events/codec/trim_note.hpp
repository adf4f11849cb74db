#pragma once

#include <string>
#include <string_view>

#include "events/trim_note.hpp"

namespace waymark::detail {

/// As a `TrimNote` message.
[[nodiscard]] std::string encode_trim_note(const TrimNote& note);
/// `last` is the event of its snapshot. Ordinals are not checked. Throws `Failure`.
[[nodiscard]] TrimNote decode_trim_note(std::string_view message, Seq last);

}  // namespace waymark::detail
