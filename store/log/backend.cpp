#include "store/log/backend.hpp"

#include "events/codec/code_text.hpp"
#include "projections/text/node.hpp"
#include "store/log/code.hpp"
#include "store/log/lock_keeper.hpp"
#include "store/log/names.hpp"
#include "store/log/record_file.hpp"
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

bool holds_code(const Backend& place) {
    return place.subject().is_export && place.holds() == Backend::Holds::other &&
           starts_like_code(place.disk().open(place.root(), Access::read)->read(0, code_start_bytes));
}

namespace {

std::unique_ptr<StoredHistory> history_of_code(const File& text, const std::string& shown, const RuleSet* rules) {
    const Subject subject{shown, true, true};
    return subject.explaining([&] {
        // A text file may take two bytes for a character, and break its lines.
        if (text.size() > 3 * limits::code_bytes) throw_error(ErrorCode::too_large, "it is longer than a code may be");
        const std::string whole = text.read(0, static_cast<std::size_t>(text.size()));
        return std::make_unique<StoredHistory>(decode_code(whole, rules), subject);
    });
}

}  // namespace

std::unique_ptr<StoredHistory> open_history(const Path& path, const Storage& storage, const RuleSet* rules) {
    const auto save = backend_at(path, storage);
    if (save->subject().explaining([&] { return holds_code(*save); }))
        return history_of_code(*save->disk().open(save->root(), Access::read), save->subject().shown, rules);
    return save->subject().explaining([&] {
        if (!save->subject().is_export) save->require_save();
        return std::make_unique<StoredHistory>(save->read(), save->subject());
    });
}

std::unique_ptr<StoredHistory> history_in(std::string_view bytes, const RuleSet* rules) {
    if (has_signature(bytes, FileKind::history)) {
        const Subject subject{std::string(Subject::given), true};
        return subject.explaining(
            [&] { return std::make_unique<StoredHistory>(records_in(std::string(bytes)), subject); });
    }
    if (!starts_like_code(bytes)) {
        throw_error(ErrorCode::invalid_input,
                    bytes.empty() ? "nothing was given to import"
                                  : R"(that is neither an exported save nor a save code, which starts with "WMcode")");
    }
    return history_of_code(MemoryFile(std::string(bytes)), std::string(Subject::given), rules);
}

}  // namespace waymark::detail
