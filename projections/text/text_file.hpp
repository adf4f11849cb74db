#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <waymark/result.hpp>

namespace waymark::detail {

/// What to do with zero bytes and with what is not Unicode. Kept, that is invalid UTF-8.
enum class Undecodable { refuse, keep };

/// A file's bytes as UTF-8 with LF line ends, whether it had a byte-order mark, CRLF or UTF-16.
[[nodiscard]] Result<std::string> decode_text(std::string_view bytes, std::string_view file,
                                              Undecodable undecodable = Undecodable::refuse);
/// Reads a file of at most `limits::text_file_bytes` and decodes it.
[[nodiscard]] Result<std::string> read_text_file(const std::filesystem::path& file,
                                                 Undecodable undecodable = Undecodable::refuse);

}  // namespace waymark::detail
