#include "store/bindings/godot/native/arguments.hpp"

#include "store/bindings/c/boundary.hpp"
#include "store/bindings/godot/native/amount.hpp"
#include "store/bindings/godot/native/reports.hpp"
#include "store/bindings/godot/native/values.hpp"

namespace waymark::godot {
namespace {

void run_migrator(waymark_migrator_context* context, void* callable) noexcept {
    const Variant lent = Handle::wrap(context, Handle::kind_of<waymark_migrator_context>);
    waymark_state* state = nullptr;
    waymark_state_copy(context->state, &state);
    const Variant facts = Variant::dictionary({{"state", Handle::wrap(state, Handle::kind_of<waymark_state>)},
                                               {"previous_version", context->previous_version},
                                               {"is_new_save", context->is_new_save != 0},
                                               {"gaps", to_variant(context->gaps)}});
    static_cast<const Variant*>(callable)->call("call", {lent, facts});
    // The script may have kept it.
    Handle::of(lent)->pointer = nullptr;
}

std::int32_t visit_event(const waymark_event* event, void* callable) noexcept {
    const Variant answer = static_cast<const Variant*>(callable)->call("call", {to_variant(*event)});
    return answer.type() != types::boolean || answer.boolean() ? 1 : 0;
}

}  // namespace

const Variant& Arguments::take() {
    if (!cursor_.next(current_)) current_ = {};
    return current_;
}

const char* Arguments::keep_text(const Variant& value) {
    return value.type() == types::nil ? nullptr : texts_.emplace_front(value.text()).c_str();
}

const char* const* Arguments::keep_texts(const Variant& array) {
    if (array.type() == types::nil) return nullptr;
    std::vector<const char*>& list = lists_.emplace_front();
    Variant element;
    for (Cursor cursor(array); cursor.next(element);) list.push_back(keep_text(element));
    list.push_back(nullptr);
    return list.data();
}

const waymark_open_options* Arguments::convert(As<const waymark_open_options*>) {
    const Variant& given = take();
    const Variant migrators = given.get("migrators");
    Variant name;
    for (Cursor names(migrators); names.next(name);) {
        migrators_.push_back({keep_text(name), run_migrator, &callables_.emplace_front(migrators.get(name))});
    }
    // The addon reads the buffer after each action.
    std::uint32_t flags = WAYMARK_OPEN_ONE_FILE | WAYMARK_OPEN_LISTEN_LATER | WAYMARK_OPEN_EVERY_CHANGE |
                          WAYMARK_OPEN_OLD_VALUES_AS_WRITTEN;
    if (!given.get("create").boolean()) flags |= WAYMARK_OPEN_EXISTING;
    if (given.get("allow_downgrade").boolean()) flags |= WAYMARK_OPEN_ALLOW_DOWNGRADE;
    if (given.get("check_winnable").boolean()) flags |= WAYMARK_OPEN_CHECK_WINNABLE;
    if (given.get("repair").boolean()) flags |= WAYMARK_OPEN_REPAIR;
    if (given.get("is_profile").boolean()) flags |= WAYMARK_OPEN_AS_PROFILE;
    open_options_ = {.size = sizeof open_options_,
                     .flags = flags,
                     .old_save = keep_text(given.get("old_save")),
                     .old_save_map = keep_text(given.get("old_save_map")),
                     .migrators = migrators_.data(),
                     .migrator_count = migrators_.size(),
                     .old_save_text = keep_text(given.get("old_save_text")),
                     .old_save_map_text = keep_text(given.get("old_save_map_text")),
                     .income_sync_ms = given.get("income_sync_msec").integer(),
                     .profile = keep_text(given.get("profile")),
                     .history_limit = given.get("history_limit").integer()};
    return &open_options_;
}

const waymark_event_filter* Arguments::convert(As<const waymark_event_filter*>) {
    const Variant& given = take();
    filter_ = {.size = sizeof filter_,
               .from = static_cast<std::uint64_t>(given.get("from").integer()),
               .to = static_cast<std::uint64_t>(given.get("to").integer()),
               .types = keep_texts(given.get("types")),
               .ids = keep_texts(given.get("ids")),
               .why = keep_text(given.get("why"))};
    return &filter_;
}

const waymark_ghost_options* Arguments::convert(As<const waymark_ghost_options*>) {
    const Variant& given = take();
    ghost_options_ = {.size = sizeof ghost_options_,
                      .flags = static_cast<std::uint32_t>(given.get("flags").integer()),
                      .seed = static_cast<std::uint64_t>(given.get("seed").integer()),
                      .step_time = given.get("step_time").integer(),
                      .goal = keep_text(given.get("goal"))};
    return &ghost_options_;
}

waymark_amount Arguments::convert(As<waymark_amount>) {
    const Result<Amount> amount = read_amount(take());
    return detail::c::to_c(amount ? std::optional(*amount) : std::nullopt);
}

waymark_visitor Arguments::convert(As<waymark_visitor>) {
    visitor_ = take();
    return visit_event;
}

Variant Arguments::take_output(std::string_view shape) {
    if (output_handle_ != nullptr) {
        Variant handle = Handle::wrap(output_handle_, *output_kind_);
        Handle::of(handle)->callables = std::move(callables_);
        return handle;
    }
    if (output_number_) return *output_number_;
    Variant report = to_variant(detail::c::node_of(output_data_), shape);
    waymark_data_free(output_data_);
    return report;
}

}  // namespace waymark::godot
