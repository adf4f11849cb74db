#include "store/bindings/c/boundary.hpp"
#include "store/bindings/c/reports.hpp"

using namespace waymark;
using namespace waymark::detail::c;

static_assert(static_cast<int>(Keep::restore) == WAYMARK_KEEP_RESTORE &&
              static_cast<int>(Store::file) == WAYMARK_STORE_FILE);

namespace {

std::filesystem::path folder_of(const char* folder) { return path_of(folder, "folder"); }
Slots slots_in(const char* folder) { return Slots(folder_of(folder)); }

}  // namespace

waymark_code waymark_slots_folder(const char* game_id, waymark_data** folder) {
    return report(folder, [&] { return describe(value_of(Slots::of_game(text_of(game_id, "game_id"))).folder()); });
}
waymark_code waymark_slots_list(const char* folder, waymark_data** slots) {
    return report(slots, [&] { return describe_each(value_of(slots_in(folder).list())); });
}
waymark_code waymark_slot_path(const char* folder, const char* name, waymark_data** path) {
    return report(path, [&] { return describe(value_of(slots_in(folder).path(text_of(name, "name")))); });
}
waymark_code waymark_slot_create(const char* folder, const char* name, const waymark_rules* rules) {
    return waymark_slot_create_as(folder, name, rules, WAYMARK_STORE_STANDARD);
}
waymark_code waymark_slot_create_as(const char* folder, const char* name, const waymark_rules* rules,
                                    waymark_store store) {
    return guarded([&] {
        return slots_in(folder).create(text_of(name, "name"), required(rules, "rules").rules,
                                       enum_of(store, Store::file, "store"));
    });
}
waymark_code waymark_slot_copy(const char* folder, const char* from, const char* to) {
    return guarded([&] { return slots_in(folder).copy(text_of(from, "from"), text_of(to, "to")); });
}
waymark_code waymark_slot_remove(const char* folder, const char* name) {
    return guarded([&] { return slots_in(folder).remove(text_of(name, "name")); });
}

waymark_code waymark_summarize(const char* folder, waymark_data** summary) {
    return report(summary, [&] { return describe(value_of(summarize(folder_of(folder)))); });
}
waymark_code waymark_verify(const char* folder, waymark_data** out) {
    return report(out, [&] { return describe(value_of(verify(folder_of(folder)))); });
}
waymark_code waymark_repair(const char* folder, waymark_data** out) {
    return report(out, [&] { return describe(value_of(repair(folder_of(folder)))); });
}
waymark_code waymark_repair_shortening(const char* folder, waymark_data** out) {
    return report(out, [&] { return describe(value_of(repair(folder_of(folder), AtGap::shorten))); });
}
waymark_code waymark_export_overwriting(const char* folder, const char* file, waymark_data** summary) {
    return report(summary, [&] {
        return describe(value_of(export_save(folder_of(folder), path_of(file, "file"), Overwrite::always)));
    });
}
waymark_code waymark_export(const char* folder, const char* file, waymark_data** summary) {
    return report(summary, [&] { return describe(value_of(export_save(folder_of(folder), path_of(file, "file")))); });
}
waymark_code waymark_compare(const char* file, const char* folder, waymark_data** comparison) {
    return report(comparison,
                  [&] { return describe(value_of(compare_saves(path_of(file, "file"), folder_of(folder)))); });
}
waymark_code waymark_import(const char* file, const char* folder, waymark_keep keep, waymark_data** out) {
    return waymark_import_as(file, folder, keep, WAYMARK_STORE_STANDARD, out);
}
waymark_code waymark_import_as(const char* file, const char* folder, waymark_keep keep, waymark_store store,
                               waymark_data** out) {
    return report(out, [&] {
        const Keep side = enum_of(keep, Keep::restore, "keep");
        return describe(value_of(
            import_save(path_of(file, "file"), folder_of(folder), side, enum_of(store, Store::file, "store"))));
    });
}
