#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "events/paths.hpp"

namespace waymark::test {

/// An argument, in UTF-8. Unlike a string, it can be made from a path on Windows too.
struct Word : std::string {
    using std::string::string;
    Word(std::string text) : std::string(std::move(text)) {}
    Word(const std::filesystem::path& path) : std::string(detail::utf8_of(path)) {}
    operator std::filesystem::path() const { return detail::utf8_path(*this); }
};
using Words = std::vector<Word>;

struct Outcome {
    int status = -1;
    std::string out;
    std::string err;
};

/// The built command: $WAYMARK_COMMAND, or else build/waymark.
std::string command_path();
/// The built command, and then the arguments.
std::vector<std::string> command_line(const Words& arguments);

/// Runs the built command to its end with `input` on standard input.
Outcome run(const Words& arguments, std::string_view input = {});

}  // namespace waymark::test
