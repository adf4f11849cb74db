#include "store/log/backend.hpp"

#include "projections/text/node.hpp"
#include "store/log/lock_keeper.hpp"
#include "store/log/names.hpp"
#include "store/platform/files.hpp"

namespace waymark::detail {

void Backend::require_save() const {
    const Holds found = holds();
    if (found == Holds::save) return;
    const char* const trace =
        found == Holds::leftovers ? ". Its file was deleted or renamed, and a repair can still bring it back"
        : claimants().empty()     ? ""
                                  : ". Opening or repairing it takes the rescue file or conflicted copy that is there";
    throw_error(ErrorCode::not_found, "there is no save at " + in_quotes(subject_.shown) + trace);
}

void Backend::require_room() const {
    const Holds found = holds();
    if (found == Holds::nothing || found == Holds::leftovers) return;
    throw_error(ErrorCode::already_exists,
                in_quotes(subject_.shown) + (found == Holds::save ? " already holds a save" : obstacle()));
}

void Backend::require_free() const {
    require_room();
    if (const auto others = claimants(); !others.empty()) {
        throw_error(ErrorCode::already_exists, in_quotes(subject_.shown) + " already has a save, in " +
                                                   in_quotes(utf8_of(others.front().filename())));
    }
}

std::vector<Path> Backend::claimants() const {
    const Path folder = root_.parent_path();
    // A folder that may not be listed can still hold a save.
    const auto entries = guarded([&] { return disk().list(folder); });
    if (!entries) return {};
    const std::string name = utf8_of(root_.filename());
    std::vector<Path> found;
    for (const FolderEntry& entry : *entries) {
        if (entry.type == EntryType::other || entry.name.size() <= name.size() || owner_of(entry.name) == name)
            continue;
        if (entry.name.starts_with(name.substr(0, name.find('.'))) && save_named_by(entry.name) == name)
            found.push_back(folder / utf8_path(entry.name));
    }
    return found;
}

Path Backend::bin_entry() const {
    return first_free(disk(), (root_.parent_path() / bin_name / root_.filename()) += "-");
}

Lock Backend::try_lock(const Path& part) const {
    return storage_.locks ? storage_.locks->try_lock(disk(), part) : disk().try_lock(part);
}

Lock Backend::require_lock(Lock held) const {
    if (held) return held;
    throw_error(ErrorCode::in_use, "the save " + in_quotes(subject_.shown) +
                                       " is in use: another program, or another part of this one, has it open");
}

void check_part(std::vector<std::string>& problems, const Path& part, const std::function<void()>& check) {
    const Status outcome = guarded(check);
    if (outcome) return;
    const Error& error = outcome.error();
    if (error.code != ErrorCode::damaged && error.code != ErrorCode::not_found) throw Failure(error);
    problems.push_back(utf8_of(part.filename()) + ": " +
                       (error.code == ErrorCode::not_found ? "the file is missing" : error.message));
}

void throw_displaced(const Path& part) {
    throw_error(ErrorCode::displaced,
                "another program has deleted, moved or replaced " + in_quotes(utf8_of(part.filename())));
}

std::unique_ptr<Backend> place_for_copy(const Path& source, const Path& path, Store store) {
    auto place = backend_at(path, {store == Store::standard ? backend_at(source)->store() : store});
    place->require_free();
    return place;
}

std::unique_ptr<StoredHistory> open_history(const Path& path, const Storage& storage) {
    const auto save = backend_at(path, storage);
    return save->subject().explaining([&] {
        if (!save->subject().is_export) save->require_save();
        return std::make_unique<StoredHistory>(save->read(), save->subject());
    });
}

}  // namespace waymark::detail
