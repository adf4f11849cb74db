#pragma once

#include <memory>
#include <string>

#include "store/log/stored_history.hpp"

/// A save code is the present of a history as one line of text. Everything throws `Failure`.
namespace waymark::detail {

[[nodiscard]] std::string encode_code(const StoredHistory& history);
/// A trimmed history. Its rules are `rules` if the code was made under those, and otherwise an outline of its own.
[[nodiscard]] std::shared_ptr<const Records> decode_code(std::string_view text, const RuleSet* rules);

}  // namespace waymark::detail
