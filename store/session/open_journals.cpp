#include "store/session/open_journals.hpp"

#include <set>

#include "store/platform/early.hpp"
#include "store/session/journal.hpp"

namespace waymark::detail {
namespace {

// None of these is ever destroyed, since a save may outlive every static object.
std::mutex enrolment;
std::set<Journal*>* enrolled = nullptr;
std::atomic<std::int64_t> enrolling_process = 0;

/// Does something to each open journal when it is destroyed.
struct AtExit {
    void (*finish)(Journal&);

    explicit AtExit(void (*to_each)(Journal&)) : finish(to_each) {}
    AtExit(const AtExit&) = delete;
    AtExit& operator=(const AtExit&) = delete;
    ~AtExit() {
        if (enrolling_process != process_id()) return;
        each_open_journal([&](Journal& journal) { (void)guarded([&] { finish(journal); }); });
    }
};

void close_journal(Journal& journal) { (void)journal.close(); }

void stop_journal(Journal& journal) {
    journal.stop_thread();
    (void)(WAYMARK_CAN_CONSTRUCT_EARLY ? journal.flush() : journal.close());
}

WAYMARK_CONSTRUCT_EARLY(2) const AtExit after_the_game(close_journal);

}  // namespace

void enrol(Journal& journal) {
    static const AtExit before_older_statics(stop_journal);
    const std::lock_guard lock(enrolment);
    if (enrolled == nullptr) enrolled = new std::set<Journal*>;
    enrolled->insert(&journal);
    enrolling_process = process_id();
}

void each_open_journal(const std::function<void(Journal&)>& visit) {
    const std::lock_guard lock(enrolment);
    if (enrolled == nullptr) return;
    for (Journal* journal : *enrolled) {
        if (!journal->is_inherited()) visit(*journal);
    }
}

void withdraw(Journal& journal) {
    const std::lock_guard lock(enrolment);
    if (enrolled != nullptr && enrolled->erase(&journal) > 0 && enrolled->empty())
        delete std::exchange(enrolled, nullptr);
}

}  // namespace waymark::detail
