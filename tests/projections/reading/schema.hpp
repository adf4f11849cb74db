#pragma once

#include <string>

namespace waymark::test {

/// docs/rules.schema.json, as the loader's tables give it.
[[nodiscard]] std::string rules_schema();

}  // namespace waymark::test
