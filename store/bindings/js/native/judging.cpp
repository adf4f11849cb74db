// Has a worker judge a long history for the page. The page's question is a state and an `Inquiry`, and the answer is a
// `Judgement`. Both ends are the same module, and neither is ever stored, so numbers cross as they lie in memory.
#include <emscripten/em_macros.h>

#include <cstring>

#include "migrate/judge.hpp"
#include "migrate/pending_history.hpp"
#include "projections/state/handles.hpp"
#include "store/bindings/c/boundary.hpp"
#include "store/bindings/c/objects.hpp"
#include "store/bindings/js/native/states.hpp"
#include "store/log/backend.hpp"

/// The last event of the packed chunks, which are all that the worker takes from the slot. 0 to judge on the page.
WAYMARK_HOST(packed_end)();
/// Replies with the answer to the question that the host has just received. It fails while it has none.
WAYMARK_HOST(judgement)();

namespace waymark::detail {
namespace {

struct SpeltEvent {
    Event event;
    std::string why;
    std::string name;
    std::string data;
};

struct Inquiry {
    Seq packed_end = 0;
    std::vector<SpeltEvent> later;
    std::vector<Timeline::Grant> unrecorded;
};

struct ListedCount {
    Measure measure{};
    Ordinal subject = 0;
    Count count;
};

/// Writes values, or with `is_reading` reads them back.
struct Wire {
    std::string bytes{};
    bool is_reading = false;
    std::size_t at = 0;

    void raw(void* data, std::size_t size) {
        if (!is_reading) return void(bytes.append(static_cast<const char*>(data), size));
        std::memcpy(data, bytes.data() + std::exchange(at, at + size), size);
    }
    void all(auto&... values) { (carry(values), ...); }

    template <class T>
        requires std::has_unique_object_representations_v<T>
    void carry(T& value) {
        raw(&value, sizeof value);
    }
    template <class T>
    void carry(std::optional<T>& value) {
        bool is_there = value.has_value();
        carry(is_there);
        if (is_there) carry(value ? *value : value.emplace());
    }
    template <class List>
        requires(!std::is_trivially_copyable_v<List>) && std::ranges::range<List>
    void carry(List& list) {
        if constexpr (requires { list.resize(0); }) {
            std::size_t size = list.size();
            carry(size);
            list.resize(size);
        }
        for (auto& element : list) carry(element);
    }

    void carry(Ref& ref) { all(ref.id, ref.ordinal); }
    void carry(Unlocks& unlocks) { all(unlocks.generators, unlocks.flags, unlocks.knowledge); }
    void carry(Timeline::Grant& grant) { all(grant.earned, grant.goal); }
    void carry(Inquiry& inquiry) { all(inquiry.packed_end, inquiry.later, inquiry.unrecorded); }
    void carry(ListedCount& one) { all(one.measure, one.subject, one.count.since, one.count.value); }
    void carry(Counts& counts) {
        std::vector<ListedCount> list;
        counts.each([&](Measure measure, Ordinal subject, Count& count) { list.push_back({measure, subject, count}); });
        carry(list);
        for (const auto& [measure, subject, count] : list) counts.add(measure, subject, count.since) = count;
    }

    // These name every member, so that a new one cannot be forgotten.
    void carry(SpeltEvent& spelt) {
        auto& [type, ends, subject, object, why, name, data, time, amount, total] = spelt.event;
        all(type, ends, subject, object, spelt.why, spelt.name, spelt.data, time, amount, total);
    }
    void carry(Judgement::Goal& goal) {
        auto& [completed, seq, time, is_between] = goal;
        all(completed, seq, time, is_between);
    }
    void carry(Judgement& judgement) {
        auto& [goals, paid, waited, missing, earlier_unlocks, counts, peaks] = judgement;
        all(goals, paid, waited, missing, earlier_unlocks, counts, peaks);
    }
};

void send(auto value) {
    Wire wire;
    wire.carry(value);
    host_receive(wire.bytes.data(), wire.bytes.size());
}

template <class T>
T take(std::string bytes) {
    T value;
    Wire{std::move(bytes), true}.carry(value);
    return value;
}

std::optional<Result<Judgement>> ask_worker(const State& now, const EventSource& history,
                                            std::span<const Timeline::Grant> unrecorded) {
    Inquiry inquiry{host::number(host_packed_end()), {}, {unrecorded.begin(), unrecorded.end()}};
    const auto spell = [&](std::span<const Event> events, const TextTable& texts, Seq /*first*/) {
        for (const Event& event : events) {
            inquiry.later.push_back(
                {event, std::string(texts[event.why]), std::string(texts[event.name]), std::string(texts[event.data])});
        }
        return true;
    };
    if (inquiry.packed_end == 0 || !history.scan(inquiry.packed_end, spell)) return std::nullopt;
    send_state(now);
    send(std::move(inquiry));
    return guarded([] { return take<Judgement>(host::bytes(host_judgement())); });
}

[[gnu::constructor]] void offer_worker() { judge_elsewhere = ask_worker; }

Judgement answer(const State& now, const EventSource& stored, const Inquiry& inquiry) {
    EventBatch later;
    for (const auto& [event, why, name, data] : inquiry.later) {
        Event& added = later.events.emplace_back(event);
        added.why = later.texts.add(why);
        added.name = later.texts.add(name);
        added.data = later.texts.add(data);
    }
    return or_throw(judge(now, PendingHistory(stored, inquiry.packed_end, later), inquiry.unrecorded));
}

}  // namespace
}  // namespace waymark::detail

/// The host receives the answer.
extern "C" EMSCRIPTEN_KEEPALIVE waymark_code waymark_js_judge(const waymark_state* now, const char* slot,
                                                              const char* inquiry, size_t size) {
    using namespace waymark::detail;
    return c::guarded([&] {
        return guarded(
            [&] { send(answer(inside(c::state_of(now)), *open_history(slot), take<Inquiry>({inquiry, size}))); });
    });
}
