#include "tools/cli/journey/graphviz.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

extern char** environ;

namespace waymark::cli {
namespace {

struct CloseFile {
    void operator()(std::FILE* file) const { (void)std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

Error failure(const std::string& what, int code) {
    return {ErrorCode::io, what + ": " + std::generic_category().message(code)};
}

Status run_dot(std::FILE* input, std::FILE* output) {
    std::string program = "dot";
    std::string format = "-Tsvg";
    const std::array<char*, 3> words{program.data(), format.data(), nullptr};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    pid_t child = 0;
    const int refused = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (refused != 0) return failure("SVG needs Graphviz (or write a .dot or .mmd file); cannot run `dot`", refused);
    int status = 0;
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) return failure("cannot wait for `dot`", errno);
    }
    if (!WIFEXITED(status) || WEXITSTATUS(status) != 0) return Error{ErrorCode::io, "Graphviz's `dot` failed"};
    return {};
}

}  // namespace

Result<std::string> render_svg(std::string_view dot) {
    // Nameless files rather than pipes, so that neither side can wait for the other.
    const File input(std::tmpfile());
    const File output(std::tmpfile());
    if (!input || !output || std::fwrite(dot.data(), 1, dot.size(), input.get()) != dot.size() ||
        std::fflush(input.get()) != 0 || lseek(fileno(input.get()), 0, SEEK_SET) != 0) {
        return failure("cannot write a temporary file", errno);
    }
    if (const Status ran = run_dot(input.get(), output.get()); !ran) return ran.error();
    const off_t size = lseek(fileno(output.get()), 0, SEEK_END);
    std::string svg(size < 0 ? 0 : static_cast<std::size_t>(size), '\0');
    if (pread(fileno(output.get()), svg.data(), svg.size(), 0) != size || size < 0) {
        return failure("cannot read what `dot` wrote", errno);
    }
    return svg;
}

}  // namespace waymark::cli
