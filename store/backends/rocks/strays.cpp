#include "store/backends/rocks/strays.hpp"

#include <algorithm>
#include <bit>
#include <boost/crc.hpp>

#include "store/backends/rocks/write_ahead.hpp"
#include "store/log/compare.hpp"
#include "store/log/record_file.hpp"
#include "store/log/record_search.hpp"

namespace waymark::detail {
namespace {

/// Also under the names that sync clients give a conflicted copy.
bool is_write_ahead_log(const Path& file) { return utf8_of(file.filename()).find(".log") != std::string::npos; }

/// Whether a fragment, which must follow its header in memory, has the masked CRC-32C that the header gives.
bool is_sound(std::string_view fragment) {
    boost::crc_optimal<32, 0x1EDC6F41, UINT32_MAX, UINT32_MAX, true, true> crc;
    crc.process_bytes(fragment.data() - 1, fragment.size() + 1);  // From the type on.
    return std::rotr<std::uint32_t>(crc.checksum(), 15) + 0xA282EAD8U ==
           load<std::uint32_t>(fragment.data() - write_ahead::header_bytes);
}

/// How much of a write-ahead log is read. A power cut may leave commits that were never synced behind a hole.
enum class LogPart { all, up_to_a_hole };

/// A write-ahead log cuts records into fragments. This puts them together again.
std::unique_ptr<File> joined_fragments(const File& log, LogPart part) {
    auto joined = std::make_unique<MemoryFile>();
    const std::uint64_t size = std::min<std::uint64_t>(log.size(), limits::write_ahead_bytes);
    for (std::uint64_t offset = 0; offset < size; offset += write_ahead::block_bytes) {
        const std::string bytes = read_around_faults(log, offset, write_ahead::block_bytes);
        std::string_view block = bytes;
        while (const auto fragment = write_ahead::take_fragment(block)) {
            if (part == LogPart::up_to_a_hole && !is_sound(*fragment)) return joined;
            joined->bytes.append(*fragment);
        }
        if (block.size() < write_ahead::header_bytes) continue;
        if (part == LogPart::up_to_a_hole) break;
        // Past a damaged header, the records that were not cut can still be found.
        joined->bytes.append(block);
    }
    return joined;
}

std::vector<Path> files_of(Disk& disk, const Path& entry) {
    if (disk.type_of(entry) != EntryType::folder) return {entry};
    std::vector<Path> files;
    for (const FolderEntry& inner : disk.list(entry)) files.push_back(entry / utf8_path(inner.name));
    return files;
}

std::unique_ptr<File> open_records(Disk& disk, const Path& path, LogPart part) {
    auto file = open_if_there(disk, path);
    return file && is_write_ahead_log(path) ? joined_fragments(*file, part) : std::move(file);
}

/// A head does not say where its open run starts.
std::optional<Position> sealed_end(const Head& head) {
    return head.last.seq == head.sealed ? std::optional(head.last) : std::nullopt;
}

/// Where the sealed events of a whole history file end.
std::optional<Position> end_of_history(const std::shared_ptr<const File>& file) {
    const auto end = guarded([&] {
        const StoredHistory history(read_record_file(file).records);
        return Position{history.sealed_seq(), history.hash_at(history.sealed_seq())};
    });
    return end ? std::optional(*end) : std::nullopt;
}

/// How far the records in a file go. The last commit of a write-ahead log may be torn, and so does not count.
std::optional<Position> furthest_in(const std::shared_ptr<const File>& file, bool may_be_torn) {
    if (const auto end = end_of_history(file)) return end;
    std::optional<Position> furthest;
    std::optional<Position> at_last_head;
    std::optional<Position> at_head_before;
    each_intact_record(*file, 0, file->size(), [&](std::uint64_t /*offset*/, std::string_view record) {
        const Frame frame = *peek_frame(record);
        if (frame.kind == RecordKind::head) at_head_before = std::exchange(at_last_head, furthest);
        if (furthest && frame.seq < furthest->seq) return true;
        (void)guarded([&] {
            if (frame.kind == RecordKind::chunk) furthest = extent_of(record).after;
            if (frame.kind == RecordKind::witness) furthest = sealed_end(decode_witness(record).head);
        });
        return true;
    });
    return may_be_torn ? at_head_before : furthest;
}

}  // namespace

std::vector<Path> strays_beside(const Folder& folder, std::uint32_t generation) {
    Disk& disk = folder.disk();
    std::vector<Path> own{folder.witness(), folder.witness_draft(), folder.log(generation), folder.copy(generation)};
    if (disk.type_of(folder.staging()) == EntryType::folder) {
        for (const std::uint32_t other : folder.generations())
            own.insert(own.end(), {folder.log(other), folder.copy(other)});
    }
    std::vector<Path> strays;
    for (const FolderEntry& entry : disk.list(folder.root())) {
        const Path path = folder.root() / utf8_path(entry.name);
        if (std::ranges::count(own, path) > 0) continue;
        const auto start = guarded([&] { return disk.open(path, Access::read)->read(0, file_header_bytes); });
        const bool is_signed =
            start && (has_signature(*start, FileKind::history) || has_signature(*start, FileKind::witness));
        if (entry.type == EntryType::folder ? entry.name.starts_with("log-")
                                            : entry.type == EntryType::file && is_signed) {
            strays.push_back(path);
        }
    }
    return strays;
}

std::vector<std::unique_ptr<File>> record_files(Disk& disk, const Path& entry) {
    std::vector<std::unique_ptr<File>> files;
    for (const Path& path : files_of(disk, entry)) {
        if (auto file = open_records(disk, path, LogPart::all)) files.push_back(std::move(file));
    }
    return files;
}

bool hides_commits(const Folder& folder, std::uint32_t generation, const std::function<StoredHistory()>& history) {
    return std::ranges::any_of(files_of(folder.disk(), folder.log(generation)), [&](const Path& path) {
        const auto log = is_write_ahead_log(path) ? open_if_there(folder.disk(), path) : nullptr;
        return log && hides_events(joined_fragments(*log, LogPart::all),
                                   joined_fragments(*log, LogPart::up_to_a_hole)->size(), history);
    });
}

std::vector<std::string> other_histories(const Folder& folder, const CheckedLog& log) {
    Disk& disk = folder.disk();
    const std::uint32_t generation = log.witness.generation;
    const StoredHistory history(log.database);
    std::vector<std::string> found;
    const auto judge = [&](const Path& file, const std::optional<Position>& end) {
        if (!end || history.may_pass(*end)) return;
        found.push_back(slashed(file.lexically_relative(folder.root())) +
                        ": it holds play that this save's history lacks, up to event " + std::to_string(end->seq) +
                        ", so two histories have met here");
    };
    const auto judge_file = [&](const Path& path, const std::shared_ptr<const File>& file,
                                const std::optional<Position>& end) {
        judge(path, end);
        if (!fills_gap(*file, history)) return;
        found.push_back(slashed(path.lexically_relative(folder.root())) +
                        ": it holds old events that the log has lost");
    };

    judge(folder.witness(), sealed_end(log.witness.head));
    // During play the copy may be half written.
    if (log.copy_head ? *log.copy_head != history.head() : log.witness.closed) {
        const auto copy = std::shared_ptr(open_if_there(disk, folder.copy(generation)));
        if (copy)
            judge_file(folder.copy(generation), copy, log.copy_head ? end_of_history(copy) : furthest_in(copy, false));
    }
    std::vector<Path> files = files_of(disk, folder.log(generation));
    const std::vector<std::string> tables = log.database->tables();
    std::erase_if(files, [&](const Path& file) {
        const std::string name = utf8_of(file.filename());
        return (name.find(".sst") == name.npos && !is_write_ahead_log(file)) || std::ranges::count(tables, name) > 0;
    });
    for (const Path& stray : strays_beside(folder, generation)) {
        std::ranges::copy(files_of(disk, stray), std::back_inserter(files));
    }
    for (const Path& path : files) {
        if (const std::shared_ptr file = open_records(disk, path, LogPart::up_to_a_hole))
            judge_file(path, file, furthest_in(file, is_write_ahead_log(path)));
    }
    return found;
}

}  // namespace waymark::detail
