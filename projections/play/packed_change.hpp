#pragma once

#include "events/batch.hpp"
#include "projections/text/json_value.hpp"

namespace waymark::detail {

/// The event that gives a key a packed value: the difference if that is much shorter, and otherwise the whole.
[[nodiscard]] Event packed_change(Ordinal key, const JsonValue& before, Encoding encoding, std::string_view bytes,
                                  TextTable& texts);

}  // namespace waymark::detail
