#pragma once

#include <boost/signals2/connection.hpp>
#include <functional>
#include <memory>

#include "store/session/changes.hpp"

namespace waymark::detail {

/// C++'s reader of a save's changes: it fires them as signals, in order and one at a time.
class Signals {
public:
    explicit Signals(Changes& changes);
    Signals(const Signals&) = delete;
    Signals& operator=(const Signals&) = delete;
    ~Signals();

    /// The listener hears `backlog` now, and then only what is collected from here on.
    boost::signals2::connection connect(Topic topic, std::function<void(const Change&)> listener,
                                        const std::vector<Change>& backlog);
    /// Until something has connected, the changes are for a binding to read.
    [[nodiscard]] bool is_reading() const { return slots_ != nullptr; }
    /// Fires what waits, unless that is under way further up the stack.
    void deliver();
    /// No listener hears anything more, even of what is being fired.
    void silence() { silenced_ = true; }

private:
    struct Slots;
    void call_guarded(const std::function<void(const Change&)>& listener, const Change& change);

    Changes& changes_;
    std::unique_ptr<Slots> slots_;
    std::uint64_t fired_ = 0;
    bool delivering_ = false;
    bool silenced_ = false;
};

}  // namespace waymark::detail
