#pragma once

#include <waymark/slots.hpp>

#include "migrate/reports.hpp"

namespace waymark::detail {

struct GameVersion {
    std::string_view id;
    std::string_view version;
};

struct NamedChapter {
    std::string_view id;
    std::string_view name;

    [[nodiscard]] bool empty() const { return id.empty(); }
};

#include "store/recovery/reports.inl"

}  // namespace waymark::detail
