#include "store/bindings/godot/web/page.hpp"

#include "projections/rules/stored_rules.hpp"
#include "projections/state/handles.hpp"
#include "projections/text/parse.hpp"
#include "store/bindings/c/objects.hpp"
#include "store/bindings/godot/native/handle.hpp"
#include "store/bindings/godot/native/reports.hpp"
#include "store/bindings/godot/web/page_disk.hpp"
#include "store/log/snapshot.hpp"
#include "store/session/journal.hpp"
#include "store/session/open_journals.hpp"

namespace waymark::godot {
namespace {

template <class Work>
waymark_code code_of(const Work& work) {
    return detail::c::guarded([&] {
        work();
        return Status{};
    });
}

waymark_code restore_files() {
    return code_of([] { PageDisk::instance().restore(); });
}

/// What the writer threads do in a native game. A journal's failure shows in its own health.
waymark_code commit_all(bool must_sync) {
    return code_of([&] {
        detail::each_open_journal([&](detail::Journal& one) { (void)(must_sync ? one.flush() : one.write_out()); });
        PageDisk::instance().hand_over();
    });
}

/// As the planner's worker takes it: a snapshot, and the rules.
Variant pack_state(const Call& call) {
    Variant packed;
    (void)code_of([&] {
        const detail::State& state = detail::inside(detail::c::state_of(Handle::state_of(Handle::of(call[0]))));
        packed = Variant::list({Variant::of_bytes(detail::encode_snapshot(state, 0)),
                                Variant::of_bytes(detail::encode_adoption(*state.rules))});
    });
    return packed;
}

/// What a function would have given, from the JSON that the worker has made of it.
Variant read_report(const Call& call) {
    const Result<detail::Node> report = detail::parse_json(call[1].text());
    return report ? to_variant(*report, result_shape_of(call[0].text())) : Variant();
}

Variant move_ghost(const Call& call) {
    auto* from = Handle::unwrap<waymark_ghost>(call[0]);
    auto* to = Handle::unwrap<waymark_ghost>(call[1]);
    if (from != nullptr && to != nullptr) to->ghost = std::move(from->ghost);
    return {};
}

std::vector<Method> page_methods() {
    const auto restore = [](const Call&) { return Variant(restore_files()); };
    const auto commit = [](const Call& call) { return Variant(commit_all(call[0].boolean())); };
    return {{"restore", types::integer, restore},
            {"commit", types::integer, commit, {{{"must_sync", types::boolean}}}},
            {"pack_state", types::nil, pack_state, {{{"state"}}}},
            {"read_report", types::nil, read_report, {{{"function", types::string}, {"json", types::string}}}},
            {"move_ghost", types::nil, move_ghost, {{{"from"}, {"to"}}}}};
}

constinit const Class page_class{"WaymarkPage", "RefCounted", [] { return new Instance; }, page_methods};

}  // namespace

void enter_page() {
    register_class(page_class);
    // After a failure, every use of user:// fails too.
    (void)restore_files();
}

void leave_page() {
    (void)commit_all(true);
    PageDisk::instance().detach();
    unregister_class(page_class);
}

}  // namespace waymark::godot
