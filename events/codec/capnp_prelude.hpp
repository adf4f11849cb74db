#pragma once

// Must come before Cap'n Proto's headers. Those of 0.9 do not compile with clang under C++20 without it.
#include <capnp/common.h>
#include <kj/string.h>

#if CAPNP_VERSION < 10000 && defined(__clang__)
namespace kj {
inline bool operator==(const char* left, const StringPtr& right) { return right.operator==(StringPtr(left)); }
inline bool operator!=(const char* left, const StringPtr& right) { return !right.operator==(StringPtr(left)); }
}  // namespace kj
#endif
