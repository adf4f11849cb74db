#pragma once

#include <functional>
#include <thread>

namespace waymark::detail {

#ifdef _WIN32

/// As `std::thread`, but it can be joined while a DLL is being unloaded, when Windows lets no thread end.
/// Work that has not begun by then never does.
class Thread {
public:
    /// Throws `std::system_error`.
    explicit Thread(std::function<void()> work);
    Thread(const Thread&) = delete;
    Thread& operator=(const Thread&) = delete;
    ~Thread() = default;

    void join();

private:
    std::function<void()> work_;
    void* pool_ = nullptr;
    void* task_ = nullptr;
};

/// At exit, Windows kills all other threads, wherever they are, before it tells any DLL.
[[nodiscard]] bool other_threads_are_dead();

#else

using Thread = std::thread;
[[nodiscard]] constexpr bool other_threads_are_dead() { return false; }

#endif

}  // namespace waymark::detail
