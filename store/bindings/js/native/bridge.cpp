// What JavaScript needs beyond the C interface: function pointers, a commit that need not sync, numbers and JSON in the
// forms that it reads soonest, and a way to send a state to its worker.
#include <emscripten/em_macros.h>

#include "projections/rules/stored_rules.hpp"
#include "projections/state/apply.hpp"
#include "projections/state/handles.hpp"
#include "store/bindings/c/boundary.hpp"
#include "store/bindings/c/objects.hpp"
#include "store/bindings/js/native/states.hpp"
#include "store/log/snapshot.hpp"
#include "store/session/session.hpp"

WAYMARK_HOST(migrate)(waymark_migrator_context* context, void* user);
WAYMARK_HOST(visit)(const waymark_event* event, void* user);

using namespace waymark;
using namespace waymark::detail;

void detail::send_state(const State& state) {
    for (const std::string& part : {encode_snapshot(state, 0), encode_adoption(*state.rules)}) {
        host_receive(part.data(), part.size());
    }
}

namespace {

/// Text that lasts until the next loan. A function that lends gives null if memory has run out.
struct Loan {
    const char* text = nullptr;
    std::size_t size = 0;
};

const Loan* lend(std::optional<std::string> text) {
    static std::optional<std::string> kept;
    static Loan loan;
    kept = std::move(text);
    return &(loan = kept ? Loan{kept->data(), kept->size()} : Loan{});
}

}  // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE decltype(waymark_migrator::run) waymark_js_migrator() {
    return [](waymark_migrator_context* context, void* user) { host_migrate(context, user); };
}

EMSCRIPTEN_KEEPALIVE waymark_visitor waymark_js_visitor() {
    return [](const waymark_event* event, void* user) -> int32_t { return host_visit(event, user) > 0 ? 1 : 0; };
}

/// What the writer thread does in a native game. `is_synced` gets whether the commit was due for a sync.
EMSCRIPTEN_KEEPALIVE waymark_code waymark_js_write_out(waymark_save* save, int32_t* is_synced) {
    return c::guarded([&] {
        Journal* journal = Handles::session_of(c::save_of(save)).journal();
        Status written = journal != nullptr ? journal->write_out() : Status();
        *is_synced = journal == nullptr || journal->is_synced() ? 1 : 0;
        return written;
    });
}

/// These two spare every frame its bigints. `now` is from 0 to 2^62.
EMSCRIPTEN_KEEPALIVE double waymark_js_time(const waymark_save* save) {
    return static_cast<double>(waymark_time(save));
}
EMSCRIPTEN_KEEPALIVE waymark_code waymark_js_set_time(waymark_save* save, double now) {
    return waymark_set_time(save, static_cast<GameTime>(now));
}

/// As `waymark_data_json`, which has to write a report twice if its size is not known.
EMSCRIPTEN_KEEPALIVE const Loan* waymark_js_json(const waymark_data* data) {
    return c::value_or_zero([&] { return lend(to_json(c::node_of(data))); });
}

/// The JSON of a value, as it was given if it was stored as that. There is no text if there is no value.
EMSCRIPTEN_KEEPALIVE const Loan* waymark_js_value(const waymark_state* handle, const char* key) {
    return c::value_or_zero([&] {
        const GameState& state = c::state_of(handle);
        const auto* packed = state.packed(key);
        return lend(packed != nullptr && packed->encoding == Encoding::json ? packed->bytes : state.json(key));
    });
}

/// Flushes, and marks the history as copied, for an export that a worker makes. A failure shows in the health.
EMSCRIPTEN_KEEPALIVE void waymark_js_mark(waymark_save* save) {
    (void)c::guarded([&] {
        Session& session = Handles::session_of(c::save_of(save));
        (void)session.flush();
        if (Journal* journal = session.journal()) journal->with_everything([](Committer& log) { log.mark(); });
        return Status();
    });
}

/// The event that holds the rules of a snapshot. 0 if it is damaged.
EMSCRIPTEN_KEEPALIVE double waymark_js_adopted_at(const char* snapshot, size_t size) {
    const auto seq = guarded([&] { return decode_snapshot({snapshot, size}).state.adopted_at; });
    return seq ? static_cast<double>(*seq) : 0;
}

EMSCRIPTEN_KEEPALIVE waymark_code waymark_js_state_pack(const waymark_state* handle) {
    return c::guarded([&] {
        send_state(inside(c::state_of(handle)));
        return Status{};
    });
}

EMSCRIPTEN_KEEPALIVE waymark_code waymark_js_state_unpack(const char* snapshot, size_t snapshot_size, const char* rules,
                                                          size_t rules_size, waymark_state** unpacked) {
    // A guide keeps its plan only for states that share their rules.
    static Catalog last;
    static std::string last_rules;
    return c::create(unpacked, [&] {
        State state = or_throw(guarded([&] { return decode_snapshot({snapshot, snapshot_size}).state; }));
        const std::string_view stored(rules, rules_size);
        if (stored == last_rules &&
            std::ranges::equal(state.names.tables, last.names.tables, {}, &NameTable::ids, &NameTable::ids)) {
            state.rules = last.rules;
        } else if (!restore_rules(state, stored)) {
            c::refuse("the state", "does not fit its rules");
        }
        last = state;
        last_rules = stored;
        return reinterpret_cast<waymark_state*>(new GameState(as_game_state(std::move(state))));
    });
}
}
