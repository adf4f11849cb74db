#pragma once

#include <waymark/waymark.h>

#include <functional>
#include <waymark/migration.hpp>

/// A caller's C functions, as the C++ interface takes them.
namespace waymark::detail::c {

[[nodiscard]] std::function<bool(const PastEvent&)> visitor_of(waymark_visitor visit, void* user);
[[nodiscard]] Migrator migrator_of(const waymark_migrator& migrator);

}  // namespace waymark::detail::c
