#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include <waymark/game_state.hpp>
#include <waymark/migration.hpp>

namespace waymark {

/// Which events to visit. An empty member lets everything through.
struct EventFilter {
    /// As `waymark log` shows them.
    std::vector<std::string> types{};
    /// Each "gold" or "currency:gold". A thing is followed through its renames.
    std::vector<std::string> ids{};
    /// Part of the reason.
    std::string why{};
    Seq from = 1;
    Seq to = ~Seq{0};
};

}  // namespace waymark
