#include "store/log/new_history.hpp"

namespace waymark::detail {
namespace {

/// A commit is made whenever this much has come.
constexpr std::size_t events_in_memory = 65536;
constexpr std::size_t text_in_memory = std::size_t{2} << 20U;

void pack(const NewHistory& history, const Storage& storage, const std::function<void(const Commit&)>& write) {
    Packer packer(storage, {});
    EventBatch run;
    std::size_t held_events = 0;
    std::size_t held_text = 0;
    const auto take = [&](std::span<const Event> events, const TextTable& texts, Seq first) {
        std::size_t count = std::min<Seq>(events.size() - 1, history.until - first) + 1;
        while (count < events.size() && events[count - 1].ends != Boundary::action) ++count;
        const std::size_t sealed = first > history.sealed ? 0 : std::min<Seq>(count, history.sealed - first + 1);
        packer.add(events.first(sealed), texts);
        run.append(events.subspan(sealed, count - sealed), texts);
        held_events += sealed;
        held_text += texts.bytes();
        if (held_events >= events_in_memory || held_text > text_in_memory) {
            write(packer.finish(run, false, history.written_at));
            held_events = held_text = 0;
        }
        return first + count <= history.until;
    };
    // A failure to write is not the source's, so it must not pass through its `scan`.
    Status taken;
    or_throw(history.events.scan(0, [&](std::span<const Event> events, const TextTable& texts, Seq first) {
        bool going = false;
        taken = guarded([&] { going = take(events, texts, first); });
        return going;
    }));
    or_throw(taken);
    write(packer.finish(run, true, history.written_at));
}

}  // namespace

Commits commits_of(const NewHistory& history, const Storage& storage) {
    return [history, &storage](const auto& write) { pack(history, storage, write); };
}

}  // namespace waymark::detail
