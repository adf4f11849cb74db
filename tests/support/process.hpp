#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

/// What the tests ask of the operating system.
namespace waymark::test {

/// Another program, with files for its standard streams. It is killed if it outlives this.
class Process {
public:
    struct Streams {
        std::filesystem::path in, out, err;
    };
    /// The status after `kill`.
    static constexpr int killed = 128 + 9;

    /// The first word is the program. The words are UTF-8, and the files must exist.
    Process(const std::vector<std::string>& words, const Streams& streams);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() {
        kill();
        wait();
    }

    /// At once, with no chance to tidy up.
    void kill();
    [[nodiscard]] bool has_ended() { return reap(false); }
    /// Returns its exit status.
    int wait() {
        reap(true);
        return *status_;
    }

private:
    bool reap(bool block);

    std::intptr_t id_ = 0;
    std::optional<int> status_;
};

/// Notices what is created in a folder, or in those that are below it now.
class FolderWatch {
public:
    explicit FolderWatch(const std::filesystem::path& folder);
    FolderWatch(const FolderWatch&) = delete;
    FolderWatch& operator=(const FolderWatch&) = delete;
    ~FolderWatch();

    /// False after a minute without a change.
    [[nodiscard]] bool wait() const;

private:
    std::intptr_t id_;
    /// macOS watches only what is open.
    std::vector<int> folders_;
};

/// An empty value removes the variable.
void set_variable(const char* name, const std::filesystem::path& value);

}  // namespace waymark::test
