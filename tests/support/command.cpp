#include "tests/support/command.hpp"

#include <cstdlib>

#include "tests/support/process.hpp"
#include "tests/support/testing.hpp"

namespace waymark::test {

std::string command_path() {
    const char* path = std::getenv("WAYMARK_COMMAND");
    return path != nullptr ? path : "build/waymark";
}

std::vector<std::string> command_line(const Words& arguments) {
    std::vector<std::string> words{command_path()};
    words.insert(words.end(), arguments.begin(), arguments.end());
    return words;
}

Outcome run(const Words& arguments, std::string_view input) {
    const Scratch scratch;
    const Process::Streams streams{scratch.write("in", input), scratch.write("out", ""), scratch.write("err", "")};
    const int status = Process(command_line(arguments), streams).wait();
    return {status, read_bytes(streams.out), read_bytes(streams.err)};
}

}  // namespace waymark::test
