#include "store/log/backend.hpp"

#include "projections/text/node.hpp"

namespace waymark::detail {

void Backend::require_save() const {
    if (holds() != Holds::save) throw_error(ErrorCode::not_found, "there is no save at " + in_quotes(subject_.shown));
}

void Backend::require_room() const {
    const Holds found = holds();
    if (found == Holds::nothing) return;
    throw_error(ErrorCode::already_exists,
                in_quotes(subject_.shown) + (found == Holds::save ? " already holds a save" : obstacle()));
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

std::unique_ptr<StoredHistory> open_history(const Path& path, const Storage& storage) {
    const auto save = backend_at(path, storage);
    return save->subject().explaining([&] {
        if (!save->subject().is_export) save->require_save();
        return std::make_unique<StoredHistory>(save->read(), save->subject());
    });
}

}  // namespace waymark::detail
