#include "store/log/reading.hpp"

#include <algorithm>

#include "projections/text/node.hpp"
#include "store/log/files.hpp"
#include "store/log/record_file.hpp"
#include "store/log/witness.hpp"

namespace waymark::detail {
namespace {

constexpr int attempts_beside_writer = 500;

std::vector<FolderEntry> list_log(const Folder& folder, std::uint32_t generation) {
    const Path log = folder.log(generation);
    const auto beside = folder.disk().list(folder.root());
    // Through a link, a stranger's save could have RocksDB write and delete somewhere else.
    insist(std::ranges::count(beside, FolderEntry{log.filename().string(), EntryType::folder}) == 1,
           "the folder is missing");
    auto entries = guarded([&] { return folder.disk().list(log); });
    insist(entries || entries.error().code != ErrorCode::not_found, "the folder is missing");
    return or_throw(std::move(entries));
}

/// RocksDB would read these into memory whole, whatever their size, and would wait for ever on a pipe.
void check_entries(const Folder& folder, std::uint32_t generation, const std::vector<FolderEntry>& entries) {
    for (const auto& [name, type] : entries) {
        insist(type != EntryType::other, "it holds a link or a special file");
        const bool is_one_line = name == "CURRENT" || name == "IDENTITY";
        if (!is_one_line && !name.starts_with("MANIFEST-") && !name.ends_with(".log")) continue;
        const auto file = guarded([&] { return folder.disk().open(folder.log(generation) / name, Access::read); });
        if (file && (*file)->size() > (is_one_line ? head_record_bytes : limits::write_ahead_bytes)) {
            give_up(ErrorCode::damaged, name + " is larger than its limit");
        }
    }
}

/// What a power cut or a broken download makes of an export's start.
bool is_wiped(std::string_view start) {
    return start.find_first_not_of('\0') == start.npos || file_header(FileKind::history).starts_with(start);
}

}  // namespace

std::unique_ptr<Database> read_database(const Folder& folder, std::uint32_t generation) {
    // RocksDB reads its manifest and then its logs. If a writer retires a log in between, the reader silently gets
    // a gap. That always changes the list of files.
    for (int attempt = 0; attempt < attempts_beside_writer; ++attempt) {
        const auto before = list_log(folder, generation);
        auto database = guarded([&] {
            check_entries(folder, generation, before);
            return std::make_unique<Database>(folder.storage(), folder.log(generation), Database::Mode::read);
        });
        if (list_log(folder, generation) == before) return or_throw(std::move(database));
    }
    give_up(ErrorCode::in_use, "a writer keeps changing it faster than it can be read");
}

CheckedLog read_generation(const Folder& folder, const Witness& witness) {
    // Both witnesses are read before the database, so a writer cannot put them ahead of it.
    CheckedLog log{witness, {}, {}};
    (void)guarded(
        [&] { log.copy_head = final_head(*folder.disk().open(folder.copy(witness.generation), Access::read)); });
    try {
        log.database = read_database(folder, witness.generation);
        check_vouched(log.database->head(), witness.head, "the witness");
        if (log.copy_head) check_vouched(log.database->head(), *log.copy_head, "the second copy");
    } catch (Failure& failure) {
        failure.error.message.insert(0, folder.log(witness.generation).filename().string() + ": ");
        throw;
    }
    return log;
}

CheckedLog read_log(const Folder& folder) {
    for (Witness witness = read_witness(folder);;) {
        auto log = guarded([&] { return read_generation(folder, witness); });
        if (log) return std::move(*log);
        // An import or a repair may have replaced the generation meanwhile.
        const std::uint32_t tried = std::exchange(witness, read_witness(folder)).generation;
        if (witness.generation == tried) throw Failure(log.error());
    }
}

std::unique_ptr<Records> read_export(const Path& path, const Storage& storage) {
    auto file = storage.disk->open(anchored(path), Access::read);
    // With a damaged start, its end still shows what it was.
    const std::string start = file->read(0, file_header_bytes);
    if (!has_signature(start, FileKind::history) && !is_wiped(start) && !final_head(*file)) {
        give_up(ErrorCode::invalid_input, in_quotes(path.string()) + " is neither a save folder nor an exported save");
    }
    return std::make_unique<RecordFile>(std::move(file));
}

std::unique_ptr<History> open_history(const Path& path, const Storage& storage) {
    const Folder folder(path, storage);
    const Subject subject{path.string(), folder.disk().type_of(folder.root()) == EntryType::file};
    return subject.explaining([&] {
        if (subject.is_file) return std::make_unique<History>(read_export(path, storage), subject);
        folder.require_save();
        return std::make_unique<History>(read_log(folder).database, subject);
    });
}

Result<std::unique_ptr<Archive>> Archive::open(const std::filesystem::path& save) {
    return guarded([&]() -> std::unique_ptr<Archive> { return open_history(save); });
}

}  // namespace waymark::detail
