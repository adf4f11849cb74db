#pragma once

#include <waymark/waymark.h>

#include <deque>
#include <map>
#include <string>
#include <vector>
#include <waymark/save.hpp>

namespace waymark::detail::c {

/// Turns a save's signals into a queue that stays bounded if nobody reads it. It must outlive the save.
class Notices {
public:
    void listen(Save& save, Hear hear);
    void warn(const Warning& warning);
    /// Null if there is none. It lasts until the next call.
    const waymark_notice* take();

private:
    struct Held {
        waymark_notice notice{};
        std::string id{};
        std::string message{};
    };
    struct Merged {
        Held held;
        bool waiting = false;
    };

    /// The notice that waits for this thing, which is `first` if none did.
    waymark_notice& merge(Merged& merged, const std::string& id, const waymark_notice& first);
    void push(Held held);

    /// One for each currency and stat, reused so that income allocates nothing.
    std::map<std::string, Merged> currencies_;
    std::map<std::string, Merged> stats_;
    std::vector<Merged*> changed_;
    std::deque<Held> others_;
    std::size_t capacity_ = SIZE_MAX;
    bool overflowed_ = false;
    Held taken_;
};

}  // namespace waymark::detail::c
