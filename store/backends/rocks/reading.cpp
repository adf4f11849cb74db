#include "store/backends/rocks/reading.hpp"

#include <algorithm>

#include "events/codec/bytes.hpp"
#include "store/backends/rocks/witness.hpp"
#include "store/log/record_search.hpp"

namespace waymark::detail {
namespace {

constexpr int attempts_beside_writer = 500;

std::vector<FolderEntry> list_log(const Folder& folder, std::uint32_t generation) {
    const Path log = folder.log(generation);
    const auto beside = folder.disk().list(folder.root());
    // Through a link, a stranger's save could have RocksDB write and delete somewhere else.
    check_format(std::ranges::count(beside, FolderEntry{utf8_of(log.filename()), EntryType::folder}) == 1,
                 "the folder is missing");
    auto entries = guarded([&] { return folder.disk().list(log); });
    check_format(entries || entries.error().code != ErrorCode::not_found, "the folder is missing");
    return or_throw(std::move(entries));
}

/// A table's footer has no checksum, and RocksDB allocates whatever sizes it finds there. It copes with a table that
/// has no footer, as one that is being written has not.
bool has_wild_footer(const File& table) {
    constexpr std::size_t footer_bytes = 53;
    constexpr std::string_view magic = "\xF7\xCF\xF4\x85\xB7\x41\xE2\x88";
    const std::uint64_t size = table.size();
    const std::string footer = size < footer_bytes ? "" : table.read(size - footer_bytes, footer_bytes);
    if (footer.size() < footer_bytes || !footer.ends_with(magic)) return false;
    // After one byte come the offsets and sizes of two blocks.
    ByteReader numbers(std::string_view(footer).substr(1));
    const auto largest =
        guarded([&] { return std::max({numbers.varint(), numbers.varint(), numbers.varint(), numbers.varint()}); });
    return !largest || *largest >= size;
}

bool is_outsized(std::string_view name, const File& file) {
    if (name == "CURRENT" || name == "IDENTITY") return file.size() > head_record_bytes;
    return name.ends_with(".sst") ? has_wild_footer(file) : file.size() > limits::write_ahead_bytes;
}

/// Turns down what would make RocksDB wait for ever or take any amount of memory.
void check_entries(const Folder& folder, std::uint32_t generation, const std::vector<FolderEntry>& entries) {
    for (const FolderEntry& entry : entries) {
        check_format(entry.type != EntryType::other, "it holds a link or a special file");
        if (entry.name == "LOCK" || entry.name.starts_with("OPTIONS-")) continue;
        const auto file =
            guarded([&] { return folder.disk().open(folder.log(generation) / utf8_path(entry.name), Access::read); });
        if (file && is_outsized(entry.name, **file))
            throw_error(ErrorCode::damaged, entry.name + " claims an impossible size");
    }
}

/// Runs `work`, and names `part` in its failure.
template <class Work>
auto reading(const Path& part, Work work) {
    auto result = guarded(work);
    if (result) return std::move(*result);
    throw_error(result.error().code, utf8_of(part.filename()) + ": " + result.error().message);
}

Witness named_witness(const Folder& folder) {
    return reading(folder.witness(), [&] { return read_witness(folder); });
}

}  // namespace

std::unique_ptr<Database> read_database(const Folder& folder, std::uint32_t generation) {
    // RocksDB reads its manifest and then its logs. If a writer retires a log in between, the reader silently gets
    // a gap. That always changes the list of files.
    for (int attempt = 0; attempt < attempts_beside_writer; ++attempt) {
        const auto before = list_log(folder, generation);
        auto database = guarded([&] {
            check_entries(folder, generation, before);
            return std::make_unique<Database>(folder.disk(), folder.log(generation), Database::Mode::read);
        });
        if (list_log(folder, generation) == before) return or_throw(std::move(database));
    }
    throw_error(ErrorCode::in_use, "a writer keeps changing it faster than it can be read");
}

CheckedLog read_generation(const Folder& folder, const Witness& witness) {
    // Both witnesses are read before the database, so a writer cannot put them ahead of it.
    CheckedLog log{witness, {}, {}};
    (void)guarded(
        [&] { log.copy_head = final_head(*folder.disk().open(folder.copy(witness.generation), Access::read)); });
    log.database = read_database(folder, witness.generation);
    check_vouched(log.database->head(), witness.head, "the witness");
    if (log.copy_head) check_vouched(log.database->head(), *log.copy_head, "the second copy");
    return log;
}

CheckedLog read_log(const Folder& folder) {
    for (Witness witness = named_witness(folder);;) {
        try {
            return reading(folder.log(witness.generation), [&] { return read_generation(folder, witness); });
        } catch (const Failure&) {
            // An import or a repair may have replaced the generation meanwhile.
            const std::uint32_t tried = std::exchange(witness, named_witness(folder)).generation;
            if (witness.generation == tried) throw;
        }
    }
}

std::shared_ptr<const Records> Folder::read() const { return read_log(*this).database; }

Head Folder::head() const { return named_witness(*this).head; }

}  // namespace waymark::detail
