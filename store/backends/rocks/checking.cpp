// What verifying and repairing need of a folder.
#include <algorithm>

#include "store/backends/rocks/reading.hpp"
#include "store/backends/rocks/witness.hpp"
#include "store/backends/rocks/write_ahead.hpp"
#include "store/log/record_file.hpp"
#include "store/platform/files.hpp"

namespace waymark::detail {
namespace {

/// Beyond its synced part, the copy of a save that is open or has crashed may be in any state.
void check_synced_part(const File& copy, CopyMark synced) {
    check_file_header(copy.read(0, file_header_bytes), FileKind::history);
    for (std::uint64_t offset = file_header_bytes; offset < synced.bytes;) {
        const auto frame = peek_frame(copy.read(offset, Frame::bytes));
        if (!frame || !is_intact(copy.read(offset, frame->size))) {
            throw_error(ErrorCode::damaged, "the record at byte " + std::to_string(offset) + " fails its checksum");
        }
        offset += frame->size;
    }
}

void check_log(const Folder& folder, std::uint32_t generation, const std::optional<Witness>& witness,
               const Audit& audit) {
    auto database = witness ? read_generation(folder, *witness).database : read_database(folder, generation);
    // This opens the tables again by name, which a running game may have merged away.
    if (!witness || witness->closed) database->check_tables();
    audit(std::move(database));
}

void check_copy(const Folder& folder, std::uint32_t generation, const std::optional<Witness>& witness,
                const Audit& audit) {
    const bool completed = !witness || witness->closed;
    if (!completed && witness->copied.bytes == 0) return;
    auto file = folder.disk().open(folder.copy(generation), Access::read);
    if (!completed) return check_synced_part(*file, witness->copied);
    auto records = std::make_shared<RecordFile>(std::move(file));
    check_format(!witness || records->head() == witness->head, "it does not end where the witness says");
    audit(std::move(records));
}

/// A write-ahead log cuts records into fragments. This puts them together again.
std::unique_ptr<File> joined_fragments(const File& log) {
    auto joined = std::make_unique<MemoryFile>();
    const std::uint64_t size = std::min<std::uint64_t>(log.size(), limits::write_ahead_bytes);
    for (std::uint64_t offset = 0; offset < size; offset += write_ahead::block_bytes) {
        const std::string bytes = read_around_faults(log, offset, write_ahead::block_bytes);
        std::string_view block = bytes;
        while (const auto fragment = write_ahead::take_fragment(block)) joined->bytes.append(*fragment);
        // Past a damaged header, the records that were not cut can still be found.
        if (block.size() >= write_ahead::header_bytes) joined->bytes.append(block);
    }
    return joined;
}

void add_generation(const Folder& folder, std::uint32_t generation, Remains& remains) {
    Disk& disk = folder.disk();
    const Path log = folder.log(generation);
    for (const FolderEntry& entry :
         disk.type_of(log) == EntryType::folder ? disk.list(log) : std::vector<FolderEntry>{}) {
        auto file = open_if_there(disk, log / entry.name);
        if (file) remains.files.push_back(write_ahead::is_log(entry.name) ? joined_fragments(*file) : std::move(file));
    }
    auto copy = open_if_there(disk, folder.copy(generation));
    if (!copy) return;
    const auto head = guarded([&] { return final_head(*copy); });
    remains.end_known = remains.end_known || (head && head->has_value());
    remains.files.push_back(std::move(copy));
}

}  // namespace

std::vector<std::string> Folder::check(const Audit& audit) const {
    for (;;) {
        std::vector<std::string> problems;
        std::optional<Witness> seen;
        check_part(problems, witness(), [&] { seen = read_witness(*this); });
        const auto present = generations();
        const std::uint32_t newest = present.empty() ? 1 : present.back();
        const std::uint32_t generation = seen ? seen->generation : newest;
        check_part(problems, log(generation), [&] { check_log(*this, generation, seen, audit); });
        check_part(problems, copy(generation), [&] { check_copy(*this, generation, seen, audit); });
        if (problems.empty() || !seen) return problems;

        // What a writer did after the witness was read can look like damage.
        const auto now = guarded([&] { return read_witness(*this); });
        if (!now || (seen->closed ? *now == *seen : now->generation == generation)) return problems;
    }
}

// Without a witness the newest generation counts: a commit to an older one sets it aside.
std::vector<Remains> Folder::remains() const {
    const auto seen = guarded([&] { return read_witness(*this); });
    std::vector<std::uint32_t> present = generations();
    if (present.empty() || (seen && std::ranges::count(present, seen->generation) > 0)) {
        present = {seen ? seen->generation : 1};
    }
    std::vector<Remains> all;
    for (; !present.empty(); present.pop_back()) {
        all.push_back({{}, seen ? std::optional(seen->head) : std::nullopt, seen.ok()});
        add_generation(*this, present.back(), all.back());
    }
    return all;
}

}  // namespace waymark::detail
