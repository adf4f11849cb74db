#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <waymark/result.hpp>

namespace waymark::detail {

/// Waits for some bytes, puts them in the buffer and says how many; 0 at the end of the input.
using ByteSource = std::function<Result<std::size_t>(std::span<char>)>;

/// Gives `visit` each line of UTF-8, UTF-16 or UTF-32 text, as UTF-8 without its line end, until it returns false.
/// A line is given before more input is asked for, so a writer at the other end of a pipe can wait for an answer.
/// What cannot be decoded comes out as invalid UTF-8. A line longer than `limits::text_file_bytes` is cut just past it.
[[nodiscard]] Status read_lines(const ByteSource& source, const std::function<bool(std::string_view)>& visit);

}  // namespace waymark::detail
