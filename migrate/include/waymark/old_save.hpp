#pragma once

#include <filesystem>

namespace waymark {

/// A JSON save that a game wrote before it used Waymark, and the map that says where its fields are.
struct OldSave {
    std::filesystem::path file;
    std::filesystem::path map;
};

}  // namespace waymark
