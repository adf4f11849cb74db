#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "events/limits.hpp"
#include "events/utf8.hpp"
#include "projections/text/decoder.hpp"
#include "projections/text/parse.hpp"
#include "projections/text/text_file.hpp"

namespace waymark::detail {
namespace {

Error too_large(std::string_view file) {
    Error error =
        error_at(file, 0, "the file is larger than " + std::to_string(limits::text_file_bytes >> 20U) + " MiB");
    error.code = ErrorCode::too_large;
    return error;
}

Error unreadable(const std::filesystem::path& file, int reason) {
    return {reason == ENOENT || reason == ENOTDIR ? ErrorCode::not_found : ErrorCode::io,
            file.string() + ": cannot be read: " + std::generic_category().message(reason)};
}

}  // namespace

Error error_at(std::string_view file, int line, std::string cause) {
    return {ErrorCode::invalid_input, Warning{std::move(cause), std::string(file), line}.to_string()};
}

Result<std::string> decode_text(std::string_view bytes, std::string_view file) {
    if (bytes.size() > limits::text_file_bytes) return too_large(file);
    std::string text;
    TextDecoder decoder;
    decoder.feed(bytes, text);
    decoder.finish(text);

    int line = 1;
    for (std::string_view rest = text; !rest.empty();) {
        const auto character = take_character(rest);
        if (!character) return error_at(file, line, "this is not UTF-8 or UTF-16 text; save the file as UTF-8");
        if (*character == 0) return error_at(file, line, "there is a zero byte here, so this is not a text file");
        if (*character == '\n') ++line;
    }
    return text;
}

Result<std::string> read_text_file(const std::filesystem::path& file) {
    std::error_code ignored;
    if (std::filesystem::is_directory(file, ignored)) return error_at(file.string(), 0, "this is a folder, not a file");
    std::ifstream in(file, std::ios::binary);
    if (!in) return unreadable(file, errno);
    std::string bytes;
    std::array<char, 16384> block{};
    while (in && bytes.size() <= limits::text_file_bytes) {
        in.read(block.data(), block.size());
        bytes.append(block.data(), static_cast<std::size_t>(in.gcount()));
    }
    if (in.bad()) return unreadable(file, EIO);
    return decode_text(bytes, file.string());
}

Result<Node> parse_toml_or_json(std::string_view bytes, std::string_view file) {
    const auto text = decode_text(bytes, file);
    if (!text) return text.error();
    const std::size_t first = text->find_first_not_of(" \t\n");
    if (first != std::string::npos && (*text)[first] == '{') return parse_lenient_json(*text, file);
    auto toml = parse_toml(*text, file);
    return toml || !file.ends_with(".json") ? std::move(toml) : parse_lenient_json(*text, file);
}

}  // namespace waymark::detail
