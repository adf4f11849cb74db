#include "tools/cli/console.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "events/utf8.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/streams.hpp"

namespace waymark::cli {
namespace {

bool steers_terminal(char32_t c) {
    return c < 0x20 || (c >= 0x7F && c <= 0x9F) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

/// Terminal cells, by the main blocks of combining and double-width characters.
std::size_t width_of(std::string_view text) {
    std::size_t width = 0;
    while (!text.empty()) {
        const char32_t c = detail::take_character(text).value_or('?');
        const bool combining = (c >= 0x300 && c <= 0x36F) || (c >= 0xFE00 && c <= 0xFE0F);
        const bool wide = (c >= 0x2E80 && c <= 0xD7A3) || (c >= 0xFF01 && c <= 0xFF60) || c >= 0x1F300;
        if (!combining) width += wide ? 2 : 1;
    }
    return width;
}

bool stdout_holds_file = false;

std::FILE* results() { return stdout_holds_file ? stderr : stdout; }

void write_line(std::FILE* stream, std::string line) {
    line += '\n';
    write_text(stream, line);
}

}  // namespace

std::string printable(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const std::string_view before = text;
        const auto character = detail::take_character(text);
        if (!character) {
            shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(before.front()));
        } else if (steers_terminal(*character)) {
            shown += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(*character));
        } else {
            shown += before.substr(0, before.size() - text.size());
        }
    }
    return shown;
}

void print(std::string_view line) { write_line(results(), printable(line)); }

// The escapes of `printable` are JSON's too, so the value stays the same.
void print_json(const detail::Node& value) { print(detail::to_json(value)); }

void print_file(std::string_view content) {
    if (prints_to_terminal()) {
        for (std::size_t start = 0, end = 0; start < content.size(); start = end + 1) {
            end = std::min(content.find('\n', start), content.size());
            print(content.substr(start, end - start));
        }
    } else {
        std::fwrite(content.data(), 1, content.size(), stdout);
    }
    std::fflush(stdout);
    stdout_holds_file = true;
}

bool prints_to_terminal() { return is_terminal(stdout); }

void note(std::string_view line) {
    std::fflush(stdout);
    write_line(stderr, printable(line));
}

void warn(const Warning& warning) { note("warning: " + warning.to_string()); }

void warn(const std::vector<Warning>& warnings) {
    for (const Warning& warning : warnings) warn(warning);
}

int fail(const Error& error) {
    note("error: " + error.message);
    switch (error.code) {
        case ErrorCode::insufficient:
        case ErrorCode::locked:
        case ErrorCode::not_allowed:
        case ErrorCode::damaged:
        case ErrorCode::other_game:
        case ErrorCode::newer_game:
        case ErrorCode::rename_conflict:
        case ErrorCode::diverged: return exit_no;
        default: return exit_cannot_run;
    }
}

std::string counted(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string joined(const std::vector<std::string>& words, std::string_view separator) {
    std::string text;
    for (const std::string& word : words) text.append(&word == words.data() ? "" : separator).append(word);
    return text;
}

void Table::add(std::vector<std::string> cells) {
    for (std::string& cell : cells) cell = printable(cell);
    rows_.push_back(std::move(cells));
}

void Table::print() const {
    if (rows_.size() < 2) return;
    std::vector<std::size_t> widths;
    for (const auto& row : rows_) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width_of(row[i]));
    }
    cli::print();
    for (const auto& row : rows_) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i)
            line += row[i] + std::string(widths[i] - width_of(row[i]) + 2, ' ');
        line.erase(line.find_last_not_of(' ') + 1);
        write_line(results(), std::move(line));
    }
}

ProgressLine::ProgressLine() : on_terminal_(is_terminal(stderr)) {}

void ProgressLine::show(std::string_view label, std::uint64_t done, std::uint64_t total) {
    if (!on_terminal_) return;
    std::string line = fmt::format("{} {}", printable(label), done);
    if (total > 0) {
        constexpr std::uint64_t cells = 30;
        const std::uint64_t filled = std::min(done, total) * cells / total;
        line += fmt::format("/{} [{}{}]", total, std::string(filled, '#'), std::string(cells - filled, '.'));
    }
    std::fflush(stdout);
    // Spaces cover the line before, as not every console knows the escape that would.
    const std::size_t width = width_of(line);
    drawn_ = std::max(drawn_, width);
    write_text(stderr, "\r" + line + std::string(drawn_ - width, ' '));
}

void ProgressLine::wipe() {
    if (drawn_ > 0) write_text(stderr, "\r" + std::string(drawn_, ' ') + "\r");
    drawn_ = 0;
}

}  // namespace waymark::cli
