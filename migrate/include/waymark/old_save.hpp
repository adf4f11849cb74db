#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace waymark {

/// A JSON save that a game wrote before it used Waymark, and the map that says where its fields are.
struct OldSave {
    std::filesystem::path file{};
    std::filesystem::path map{};
    /// The JSON itself, from a game that has read or decoded it. `file` then only names it in messages.
    std::optional<std::string> text{};
    /// The map itself, from a game whose files are packed. `map` then only names it.
    std::optional<std::string> map_text{};
    /// Whether values become packed JSON, which keeps the order of keys and tells 50.0 from 50.
    bool values_as_written = false;
};

}  // namespace waymark
