#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>
#include <waymark/result.hpp>

#include "projections/text/node.hpp"

/// All output of the command goes through here, so that no user's text can steer a terminal.
namespace waymark::cli {

/// `text` with control characters, direction overrides and broken UTF-8 spelled out as escapes.
[[nodiscard]] std::string printable(std::string_view text);

/// One line on stdout, made printable.
void print(std::string_view line = {});
/// One line of JSON on stdout.
void print_json(const detail::Node& value);
/// A whole file on stdout, byte for byte unless that is a terminal. What is printed after it goes to stderr.
void print_file(std::string_view content);
[[nodiscard]] bool prints_to_terminal();
/// One line on stderr, made printable.
void note(std::string_view line);
void warn(const Warning& warning);
void warn(const std::vector<Warning>& warnings);
/// Says what went wrong on stderr, and returns the exit status for it.
int fail(const Error& error);

/// "1 goal", "2 goals"
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view noun);
[[nodiscard]] std::string joined(const std::vector<std::string>& words, std::string_view separator = ", ");

/// Rows in aligned columns. The first row is the heading.
class Table {
public:
    explicit Table(std::vector<std::string> heading) { add(std::move(heading)); }
    void add(std::vector<std::string> cells);
    /// Prints it after a blank line, unless it has only its heading.
    void print() const;

private:
    std::vector<std::vector<std::string>> rows_;
};

/// A line on stderr that is redrawn in place and wiped at the end. It shows only on a terminal.
class ProgressLine {
public:
    ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() { wipe(); }

    /// A bar, or only the count if `total` is 0.
    void show(std::string_view label, std::uint64_t done, std::uint64_t total);
    /// Call before printing anything else.
    void wipe();

private:
    bool on_terminal_;
    std::size_t drawn_ = 0;  ///< In cells.
};

}  // namespace waymark::cli
