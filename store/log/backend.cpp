#include "store/log/backend.hpp"

#include "projections/text/node.hpp"
#include "store/log/record_file.hpp"
#include "store/platform/files.hpp"

namespace waymark::detail {

Backend::Backend(const Path& path, const Storage& storage)
    : storage_(storage), root_(anchored(path)), subject_{path.string(), disk().type_of(root_) == EntryType::file} {}

void Backend::require_save() const {
    if (holds() != Holds::save) throw_error(ErrorCode::not_found, "there is no save at " + in_quotes(subject_.shown));
}

void Backend::require_room() const {
    const Holds found = holds();
    if (found == Holds::nothing) return;
    const char* obstacle = " is a folder with other things in it. A new save needs an empty one";
    if (found == Holds::save) obstacle = " already holds a save";
    if (disk().type_of(root_) != EntryType::folder) {
        obstacle = " is a file, and a save is a folder. To play on from an exported file, import it first";
    }
    throw_error(ErrorCode::already_exists, in_quotes(subject_.shown) + obstacle);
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
    problems.push_back(part.filename().string() + ": " +
                       (error.code == ErrorCode::not_found ? "the file is missing" : error.message));
}

std::unique_ptr<StoredHistory> open_history(const Path& path, const Storage& storage) {
    const auto save = backend_at(path, storage);
    return save->subject().explaining([&] {
        if (!save->subject().is_file) save->require_save();
        return std::make_unique<StoredHistory>(save->subject().is_file ? read_export(path, storage) : save->read(),
                                               save->subject());
    });
}

}  // namespace waymark::detail
