#include "projections/text/text_file.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>

#include "events/limits.hpp"
#include "events/paths.hpp"
#include "events/utf8.hpp"
#include "projections/text/lines.hpp"
#include "projections/text/parse.hpp"

namespace waymark::detail {
namespace {

Error unreadable(const std::filesystem::path& file, int reason) {
    return {reason == ENOENT || reason == ENOTDIR ? ErrorCode::not_found : ErrorCode::io,
            utf8_of(file) + ": cannot be read: " + std::generic_category().message(reason)};
}

Result<std::string> read_text(const ByteSource& source, std::string_view file, Undecodable undecodable) {
    std::size_t total = 0;
    const auto bounded = [&](std::span<char> buffer) -> Result<std::size_t> {
        auto count = source(buffer);
        if (count) total += *count;
        if (total <= limits::text_file_bytes) return count;
        const std::string cause = "the file is larger than " + std::to_string(limits::text_file_bytes >> 20U) + " MiB";
        return Error{ErrorCode::too_large, error_at(file, 0, cause).message};
    };
    std::string text;
    std::string cause;
    int lines = 0;
    const Status status = read_lines(bounded, [&](std::string_view line) {
        text.append(lines++ == 0 ? "" : "\n").append(line);
        if (undecodable == Undecodable::keep) return true;
        if (line.find('\0') != std::string_view::npos) cause = "there is a zero byte here, so this is not a text file";
        if (!is_utf8(line)) cause = not_unicode;
        return cause.empty();
    });
    if (!status) return status.error();
    if (!cause.empty()) return error_at(file, lines, cause);
    return text;
}

}  // namespace

Error error_at(std::string_view file, int line, std::string cause) {
    return {ErrorCode::invalid_input, Warning{std::move(cause), std::string(file), line}.to_string()};
}

Result<std::string> decode_text(std::string_view bytes, std::string_view file, Undecodable undecodable) {
    const auto source = [&](std::span<char> buffer) {
        const std::size_t count = bytes.copy(buffer.data(), buffer.size());
        bytes.remove_prefix(count);
        return count;
    };
    return read_text(source, file, undecodable);
}

Result<std::string> read_text_file(const std::filesystem::path& file, Undecodable undecodable) {
    std::error_code ignored;
    if (std::filesystem::is_directory(file, ignored)) return error_at(utf8_of(file), 0, "this is a folder, not a file");
    std::ifstream in(long_path(file), std::ios::binary);
    if (!in) return unreadable(file, errno);
    const auto source = [&](std::span<char> buffer) -> Result<std::size_t> {
        if (in.read(buffer.data(), std::ssize(buffer)).bad()) return unreadable(file, EIO);
        return static_cast<std::size_t>(in.gcount());
    };
    return read_text(source, utf8_of(file), undecodable);
}

Result<Node> parse_toml_or_json(std::string_view bytes, std::string_view file) {
    const auto text = decode_text(bytes, file);
    if (!text) return text.error();
    const std::size_t first = text->find_first_not_of(" \t\n");
    return first != std::string::npos && (*text)[first] == '{' ? parse_lenient_json(*text, file)
                                                               : parse_toml(*text, file);
}

}  // namespace waymark::detail
