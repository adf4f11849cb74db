#pragma once

#include <waymark/waymark.h>

#include <bitset>
#include <forward_list>
#include <waymark/result.hpp>

#include "store/bindings/godot/native/classes.hpp"
#include "store/session/topics.hpp"

namespace waymark::godot {

/// Has a save collect only the topics whose signals are connected. Godot tells nobody of a new connection, so they are
/// looked at before each action.
class Subscriptions {
public:
    Subscriptions();

    /// For a save that has just been opened. The first `refresh` then hears what the opening did.
    void restart(const Instance& object, waymark_hear hear);
    /// `save` may be null.
    void refresh(const Instance& object, waymark_save* save);
    void start(const Instance& object, waymark_save* save) {
        if (hear_ != WAYMARK_HEAR_FROM_NOW) refresh(object, save);
    }

private:
    struct Signal {
        Signal(std::size_t its_topic, const std::string& its_name) : topic(its_topic), name(its_name.c_str()) {}
        std::size_t topic;
        Name name;
    };

    std::forward_list<Signal> signals_;
    std::bitset<detail::topics.size()> collected_;
    waymark_hear hear_ = WAYMARK_HEAR_FROM_NOW;
};

/// The next change, as the name of a signal and its arguments. Nil if there is none.
[[nodiscard]] Variant take_signal(waymark_save* save);

void warn(waymark_save& save, Warning warning);

}  // namespace waymark::godot
