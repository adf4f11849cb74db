#pragma once

#include "store/log/backend.hpp"

namespace waymark::detail {

/// The save in IndexedDB that the host has put at `path`, or null if it has put none there.
[[nodiscard]] std::unique_ptr<Backend> indexeddb_slot_at(const Path& path, const Storage& storage);

}  // namespace waymark::detail
