#include "store/bindings/c/boundary.hpp"
#include "store/bindings/c/callbacks.hpp"
#include "store/bindings/c/reports.hpp"

using namespace waymark;
using namespace waymark::detail::c;

struct waymark_history {
    History history;
};

namespace {

const History& history_of(const waymark_history* handle) { return required(handle, "history").history; }

std::vector<std::string> texts_of(const char* const* list) {
    std::vector<std::string> texts;
    for (; list != nullptr && *list != nullptr; ++list) texts.emplace_back(*list);
    return texts;
}

EventFilter filter_of(const waymark_event_filter& given) {
    EventFilter filter{texts_of(given.types), texts_of(given.ids), std::string(text_or_empty(given.why)), given.from};
    if (given.to != 0) filter.to = given.to;
    return filter;
}

}  // namespace

waymark_code waymark_history_open(const char* folder, waymark_history** history) {
    return create(history, [&] { return new waymark_history{value_of(History::open(path_of(folder, "folder")))}; });
}

void waymark_history_free(waymark_history* history) { delete history; }

uint64_t waymark_history_last_seq(const waymark_history* history) {
    return value_or_zero([&] { return history_of(history).last_seq(); });
}

waymark_code waymark_history_seq_at(const waymark_history* history, int64_t time, uint64_t* seq) {
    return guarded([&] {
        required(seq, "seq") = 0;
        *seq = value_of(history_of(history).seq_at(time));
        return Status{};
    });
}

waymark_code waymark_history_state_at(const waymark_history* history, uint64_t seq, waymark_state** state) {
    return create(state, [&] {
        return reinterpret_cast<waymark_state*>(new GameState(value_of(history_of(history).state_at(seq))));
    });
}

waymark_code waymark_history_events(const waymark_history* history, const waymark_event_filter* filter,
                                    waymark_visitor visit, void* user) {
    return guarded(
        [&] { return history_of(history).for_each_event(filter_of(options_of(filter, 0)), visitor_of(visit, user)); });
}

waymark_code waymark_history_why(const waymark_history* history, const char* id, waymark_data** out) {
    return report(out, [&] { return describe(value_of(history_of(history).why(text_of(id, "id")))); });
}

waymark_code waymark_history_diff(const waymark_history* history, uint64_t from, uint64_t to, waymark_data** out) {
    return report(out, [&] { return describe(value_of(history_of(history).diff(from, to))); });
}

waymark_code waymark_history_bisect(const waymark_history* history, const char* condition, int32_t stopped,
                                    uint64_t after, uint64_t* seq) {
    return guarded([&] {
        required(seq, "seq") = 0;
        *seq = value_of(history_of(history).bisect(text_of(condition, "condition"), {stopped != 0, after})).value_or(0);
        return Status{};
    });
}

waymark_code waymark_history_fork(const waymark_history* history, uint64_t seq, const char* folder,
                                  waymark_store store) {
    return guarded(
        [&] { return history_of(history).fork(seq, path_of(folder, "folder"), enum_of(store, Store::file, "store")); });
}
