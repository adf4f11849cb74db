#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __APPLE__
#include <sys/event.h>
extern char** environ;
#else
#include <sys/inotify.h>
#endif

#include <csignal>
#include <cstdlib>

#include "tests/support/process.hpp"
#include "tests/support/testing.hpp"

namespace waymark::test {

Process::Process(const std::vector<std::string>& words, const Streams& streams) {
    posix_spawn_file_actions_t redirections;
    posix_spawn_file_actions_init(&redirections);
    posix_spawn_file_actions_addopen(&redirections, STDIN_FILENO, streams.in.c_str(), O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&redirections, STDOUT_FILENO, streams.out.c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&redirections, STDERR_FILENO, streams.err.c_str(), O_WRONLY, 0);
    std::vector<char*> argv(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) argv[i] = const_cast<char*>(words[i].c_str());
    pid_t child = 0;
    const int failure = posix_spawn(&child, words.at(0).c_str(), &redirections, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&redirections);
    if (failure != 0) FAIL("cannot run " << words[0]);
    id_ = child;
}

void Process::kill() {
    if (!status_) ::kill(static_cast<pid_t>(id_), SIGKILL);
}

bool Process::reap(bool block) {
    int status = 0;
    if (!status_ && ::waitpid(static_cast<pid_t>(id_), &status, block ? 0 : WNOHANG) != 0) {
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return status_.has_value();
}

#ifdef __APPLE__
FolderWatch::FolderWatch(const std::filesystem::path& folder) : id_(::kqueue()) {
    const auto watch = [&](const std::filesystem::path& path) {
        struct kevent change{};
        const int opened = folders_.emplace_back(::open(path.c_str(), O_EVTONLY | O_CLOEXEC));
        EV_SET(&change, opened, EVFILT_VNODE, EV_ADD, NOTE_WRITE, 0, nullptr);
        ::kevent(static_cast<int>(id_), &change, 1, nullptr, 0, nullptr);
    };
    watch(folder);
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (entry.is_directory()) watch(entry.path());
    }
}
#else
FolderWatch::FolderWatch(const std::filesystem::path& folder) : id_(::inotify_init1(IN_CLOEXEC)) {
    ::inotify_add_watch(static_cast<int>(id_), folder.c_str(), IN_CREATE);
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        ::inotify_add_watch(static_cast<int>(id_), entry.path().c_str(), IN_CREATE | IN_ONLYDIR);
    }
}
#endif

FolderWatch::~FolderWatch() {
    for (const int folder : folders_) ::close(folder);
    ::close(static_cast<int>(id_));
}

bool FolderWatch::wait() const {
    pollfd change{static_cast<int>(id_), POLLIN, 0};
    return ::poll(&change, 1, 60'000) == 1;
}

void set_variable(const char* name, const std::filesystem::path& value) {
    value.empty() ? ::unsetenv(name) : ::setenv(name, value.c_str(), 1);
}

}  // namespace waymark::test
