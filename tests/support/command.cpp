#include "tests/support/command.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>

#include "tests/support/testing.hpp"

namespace waymark::test {

std::string command_path() {
    const char* path = std::getenv("WAYMARK_COMMAND");
    return path != nullptr ? path : "build/waymark";
}

Outcome run(const std::vector<std::string>& arguments, std::string_view input) {
    const Scratch streams;
    const auto in = streams.write("in", input);
    const auto out = streams.write("out", "");
    const auto err = streams.write("err", "");
    posix_spawn_file_actions_t redirections;
    posix_spawn_file_actions_init(&redirections);
    posix_spawn_file_actions_addopen(&redirections, STDIN_FILENO, in.c_str(), O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&redirections, STDOUT_FILENO, out.c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&redirections, STDERR_FILENO, err.c_str(), O_WRONLY, 0);

    std::string program = command_path();
    std::vector<std::string> words = arguments;
    std::vector<char*> argv{program.data()};
    for (auto& word : words) argv.push_back(word.data());
    argv.push_back(nullptr);

    pid_t child = 0;
    const int failure = posix_spawn(&child, program.c_str(), &redirections, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&redirections);
    if (failure != 0) FAIL("cannot run " << program);
    int status = 0;
    waitpid(child, &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_bytes(out), read_bytes(err)};
}

}  // namespace waymark::test
