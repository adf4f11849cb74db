#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace waymark::test {

struct Outcome {
    int status = -1;
    std::string out;
    std::string err;
};

/// The built command: $WAYMARK_COMMAND, or else build/waymark.
std::string command_path();

/// Runs the built command to its end with `input` on standard input.
Outcome run(const std::vector<std::string>& arguments, std::string_view input = {});

}  // namespace waymark::test
