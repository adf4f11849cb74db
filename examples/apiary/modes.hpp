#pragma once

#include <filesystem>

// Each throws std::logic_error with Waymark's message if something fails.

/// The game in a terminal, until the player quits or the input ends.
void play(const std::filesystem::path& rules_file, const std::filesystem::path& save_folder);

/// An hour of play by a bot, then a reopening, a replay and an update, in a folder that must not hold a save.
void demonstrate(const std::filesystem::path& rules_folder, const std::filesystem::path& save_folder);
