#include <windows.h>

#include <system_error>

#include "store/platform/thread.hpp"

extern "C" __declspec(dllimport) BOOLEAN NTAPI RtlDllShutdownInProgress();

namespace waymark::detail {

// A task in a pool of one thread. Waiting for it is not waiting for that thread to end.
Thread::Thread(std::function<void()> work) : work_(std::move(work)) {
    PTP_POOL pool = CreateThreadpool(nullptr);
    TP_CALLBACK_ENVIRON environment{};
    InitializeThreadpoolEnvironment(&environment);
    SetThreadpoolCallbackPool(&environment, pool);
    const auto run = [](PTP_CALLBACK_INSTANCE, void* self, PTP_WORK) { static_cast<Thread*>(self)->work_(); };
    PTP_WORK task = pool != nullptr && SetThreadpoolThreadMinimum(pool, 1) != 0
                        ? CreateThreadpoolWork(run, this, &environment)
                        : nullptr;
    if (task == nullptr) {
        if (pool != nullptr) CloseThreadpool(pool);
        throw std::system_error(std::make_error_code(std::errc::resource_unavailable_try_again));
    }
    pool_ = pool;
    task_ = task;
    SubmitThreadpoolWork(task);
}

void Thread::join() {
    WaitForThreadpoolWorkCallbacks(static_cast<PTP_WORK>(task_), TRUE);
    CloseThreadpoolWork(static_cast<PTP_WORK>(task_));
    CloseThreadpool(static_cast<PTP_POOL>(pool_));
}

bool other_threads_are_dead() { return RtlDllShutdownInProgress() != 0; }

}  // namespace waymark::detail
