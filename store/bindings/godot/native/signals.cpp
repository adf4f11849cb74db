#include "store/bindings/godot/native/signals.hpp"

#include "projections/state/handles.hpp"
#include "store/bindings/c/objects.hpp"
#include "store/bindings/godot/native/amount.hpp"
#include "store/session/session.hpp"

namespace waymark::godot {
namespace {

using detail::Topic;

/// What nobody listens to goes to the log.
constexpr unsigned long long always_collected =
    1U << unsigned{WAYMARK_NOTICE_WARNING} | 1U << unsigned{WAYMARK_NOTICE_HEALTH};

std::string signal_name(Topic topic, bool on) {
    if (topic == Topic::goal) return on ? "goal_completed" : "goal_reopened";
    return topic == Topic::warning ? "warned" : std::string(detail::info_of(topic).name) + "_changed";
}

}  // namespace

Subscriptions::Subscriptions() {
    for (std::size_t number = 0; number < detail::topics.size(); ++number) {
        const auto topic = static_cast<Topic>(number);
        if (detail::info_of(topic).kind) signals_.emplace_front(number, signal_name(topic, true));
        if (topic == Topic::goal) signals_.emplace_front(number, signal_name(topic, false));
    }
}

void Subscriptions::restart(const Instance& object, waymark_hear hear) {
    // Godot looks through the class and its ancestors for a signal that was never connected, which would take most of
    // an action's time. Once connected, it stays in the object's own table.
    const Variant self = Variant::object(object.owner);
    const Variant stand_in = self.call("get", {"_attach"});
    for (Signal& signal : signals_) {
        const Variant name = Variant::of(types::name, signal.name.raw());
        self.call("connect", {name, stand_in});
        self.call("disconnect", {name, stand_in});
    }
    collected_.reset();
    hear_ = hear;
}

void Subscriptions::refresh(const Instance& object, waymark_save* save) {
    if (save == nullptr) return;
    decltype(collected_) wanted(always_collected);
    for (Signal& signal : signals_) {
        if (has_connections(object, signal.name)) wanted.set(signal.topic);
    }
    // Backwards, since what a new listener is told goes to the front.
    for (std::size_t topic = wanted.size(); wanted != collected_ && topic-- > 0;) {
        if (wanted[topic] && !collected_[topic]) waymark_listen(save, static_cast<waymark_topic>(topic), hear_);
        if (!wanted[topic] && collected_[topic]) waymark_stop_listening(save, static_cast<waymark_topic>(topic));
    }
    collected_ = wanted;
    hear_ = WAYMARK_HEAR_FROM_NOW;
}

Variant take_signal(waymark_save* save) {
    const waymark_notice* notice = save != nullptr ? waymark_poll(save) : nullptr;
    if (notice == nullptr) return {};
    const auto topic = static_cast<Topic>(notice->topic);
    const bool on = notice->on != 0;
    const Variant name = Variant::name(signal_name(topic, on));
    const Variant id = Variant::name(notice->id);
    switch (topic) {
        case Topic::currency: return Variant::list({name, id, to_variant(notice->currency.balance)});
        case Topic::stat: return Variant::list({name, id, to_variant_if_valid(notice->stat)});
        case Topic::flag:
        case Topic::knowledge:
        case Topic::chapter: return Variant::list({name, id, on});
        case Topic::item: return Variant::list({name, id, notice->carried, on});
        case Topic::progress: return Variant::list({name, id, notice->fraction});
        case Topic::warning: return Variant::list({name, notice->message});
        case Topic::health: return Variant::list({name, notice->code, notice->message});
        default: return Variant::list({name, id});
    }
}

void warn(waymark_save& save, Warning warning) {
    detail::Handles::session_of(save.save).changes().collect(std::move(warning));
}

}  // namespace waymark::godot
