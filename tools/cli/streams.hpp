#pragma once

#include <cstdio>
#include <filesystem>
#include <span>
#include <string_view>
#include <waymark/result.hpp>

/// What the command asks of the operating system's streams. All text is UTF-8.
namespace waymark::cli {

/// From here on, the standard streams pass bytes unchanged.
void use_binary_streams();
[[nodiscard]] bool is_terminal(std::FILE* stream);
void write_text(std::FILE* stream, std::string_view text);
/// Null, with `errno` set, if it cannot be opened.
[[nodiscard]] std::FILE* open_input(const std::filesystem::path& file);
/// 0 at the end. Unlike `fread`, this does not wait for a pipe to fill the buffer.
[[nodiscard]] Result<std::size_t> read_some(std::FILE* stream, std::span<char> buffer);

}  // namespace waymark::cli
