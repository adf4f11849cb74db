#pragma once

#ifdef __linux__
#include <pthread.h>
#endif

#include <chrono>
#include <condition_variable>
#include <functional>
#include <thread>

namespace waymark::detail {

#ifdef __linux__

/// Built for a glibc before 2.30, `std::condition_variable` waits an hour longer if the wall clock is set back an hour.
class ConditionVariable : public std::condition_variable {
public:
    ConditionVariable() {
        pthread_condattr_t steady;
        pthread_condattr_init(&steady);
        pthread_condattr_setclock(&steady, CLOCK_MONOTONIC);
        pthread_cond_init(native_handle(), &steady);
        pthread_condattr_destroy(&steady);
    }

    template <class Holds>
    void wait_for(std::unique_lock<std::mutex>& lock, std::chrono::nanoseconds pause, const Holds& holds) {
        constexpr std::chrono::seconds second(1);
        const std::chrono::nanoseconds end = std::chrono::steady_clock::now().time_since_epoch() + pause;
        const timespec deadline{end / second, (end % second).count()};
        while (!holds()) {
            if (pthread_cond_timedwait(native_handle(), lock.mutex()->native_handle(), &deadline) != 0) return;
        }
    }
};

#else

using ConditionVariable = std::condition_variable;

#endif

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
