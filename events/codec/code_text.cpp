#include "events/codec/code_text.hpp"

#include <xxhash.h>

#include <algorithm>

#include "events/codec/bytes.hpp"
#include "events/codec/record.hpp"

namespace waymark::detail {
namespace {

constexpr std::string_view code_sign = "WMcode";
constexpr std::string_view code_alphabet = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
/// So many characters hold 64 bits.
constexpr std::size_t group_length = 11;
constexpr std::size_t groups_at = code_sign.size() + 1;
constexpr const char* altered_code = "some of its characters have been changed. Copy it again";

bool is_code_character(char byte) {
    return (byte >= '0' && byte <= '9') || (byte >= 'A' && byte <= 'Z') || (byte >= 'a' && byte <= 'z');
}

std::uint64_t digit_of(char byte) {
    return static_cast<std::uint64_t>(byte <= '9' ? byte - '0' : byte <= 'Z' ? byte - 'A' + 10 : byte - 'a' + 36);
}

std::string code_characters_in(std::string_view text) {
    std::string kept;
    std::ranges::copy_if(text, std::back_inserter(kept), is_code_character);
    return kept;
}

void put_group(std::string& text, std::uint64_t number) {
    for (std::size_t count = 0; count < group_length; ++count, number /= code_alphabet.size())
        text += code_alphabet[number % code_alphabet.size()];
}

std::uint64_t group_at(std::string_view text, std::size_t index) {
    const std::string_view group = text.substr(groups_at + index * group_length, group_length);
    std::uint64_t number = 0;
    for (auto byte = group.rbegin(); byte != group.rend(); ++byte) {
        check_format(number <= (UINT64_MAX - digit_of(*byte)) / code_alphabet.size(), altered_code);
        number = number * code_alphabet.size() + digit_of(*byte);
    }
    return number;
}

/// The size has a check of its own, so that a changed one is not taken for a code that was cut short.
std::uint64_t size_group(std::uint32_t size) { return XXH3_64bits(&size, sizeof size) << 32U | size; }

}  // namespace

std::string code_text(std::string_view payload) {
    std::string text = std::string(code_sign) + code_alphabet[trimmed_format];
    put_group(text, size_group(static_cast<std::uint32_t>(payload.size())));
    put_group(text, XXH3_64bits(payload.data(), payload.size()));
    for (std::size_t at = 0; at < payload.size(); at += sizeof(std::uint64_t)) {
        std::uint64_t number = 0;
        payload.copy(reinterpret_cast<char*>(&number), sizeof number, at);
        put_group(text, number);
    }
    return text;
}

bool starts_like_code(std::string_view text) {
    return code_characters_in(text.substr(0, code_start_bytes)).starts_with(code_sign);
}

std::string payload_of_code(std::string_view text) {
    const std::string code = code_characters_in(text);
    check_format(code.starts_with(code_sign), "its start is missing");
    check_format(code.size() >= groups_at + group_length, "it is cut short. Copy all of it");
    const auto size = static_cast<std::uint32_t>(group_at(code, 0));
    const std::uint64_t format = digit_of(code[code_sign.size()]);
    check_format(group_at(code, 0) == size_group(size) && format >= trimmed_format, altered_code);
    check_format_version(static_cast<std::uint32_t>(format));

    const std::uint64_t groups = (std::uint64_t{size} + 7) / 8;
    const std::uint64_t length = groups_at + (2 + groups) * group_length;
    if (code.size() != length) {
        check_format(code.find(code_sign, 1) == code.npos, "it was pasted twice. Paste it once");
        const std::string counts =
            std::to_string(code.size()) + " characters, and should have " + std::to_string(length);
        throw_error(ErrorCode::damaged, code.size() < length ? "it is cut short: it has " + counts + ". Copy all of it"
                                                             : "other text has got into it: it has " + counts);
    }
    std::string payload(static_cast<std::size_t>(groups * 8), '\0');
    for (std::size_t index = 0; index < groups; ++index) store(&payload[index * 8], group_at(code, 2 + index));
    check_format(payload.find_first_not_of('\0', size) == payload.npos, altered_code);
    payload.resize(size);
#ifndef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    check_format(group_at(code, 1) == XXH3_64bits(payload.data(), payload.size()), altered_code);
#endif
    return payload;
}

}  // namespace waymark::detail
