#include "projections/state/state_json.hpp"
#include "store/backends/rocks/reading.hpp"
#include "store/backends/rocks/witness.hpp"
#include "store/log/record_file.hpp"
#include "store/recovery/recovery.hpp"

namespace waymark {
namespace detail {
namespace {

/// Runs a check. Damage goes into the report under the name of `part`; any other failure ends the whole examination.
template <class Check>
void try_part(VerifyReport& report, const Path& part, Check check) {
    const Status outcome = guarded(check);
    if (outcome) return;
    const Error& error = outcome.error();
    if (error.code != ErrorCode::damaged && error.code != ErrorCode::not_found) throw Failure(error);
    const std::string name = part.filename().string() + ": ";
    const std::string cause = error.code == ErrorCode::not_found ? "the file is missing" : error.message;
    report.problems.push_back(cause.starts_with(name) ? cause : name + cause);
}

void check_whole(std::unique_ptr<Records> records, VerifyReport& report) {
    const StoredHistory history(std::move(records));
    const State state = check_history(history);
    if (!report.digest.empty()) return;
    report.summary = summary_of(history.head());
    report.digest = digest(state);
}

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
               VerifyReport& report) {
    auto database = witness ? read_generation(folder, *witness).database : read_database(folder, generation);
    // This opens the tables again by name, which a running game may have merged away.
    if (!witness || witness->closed) database->check_tables();
    check_whole(std::move(database), report);
}

void check_copy(const Folder& folder, std::uint32_t generation, const std::optional<Witness>& witness,
                VerifyReport& report) {
    const bool completed = !witness || witness->closed;
    if (!completed && witness->copied.bytes == 0) return;
    auto file = folder.disk().open(folder.copy(generation), Access::read);
    if (!completed) return check_synced_part(*file, witness->copied);
    auto records = std::make_unique<RecordFile>(std::move(file));
    check_format(!witness || records->head() == witness->head, "it does not end where the witness says");
    check_whole(std::move(records), report);
}

}  // namespace

VerifyReport examine(const Folder& folder) {
    for (;;) {
        VerifyReport report;
        std::optional<Witness> witness;
        try_part(report, folder.witness(), [&] { witness = read_witness(folder); });
        const auto present = folder.generations();
        const std::uint32_t newest = present.empty() ? 1 : present.back();
        const std::uint32_t generation = witness ? witness->generation : newest;
        try_part(report, folder.log(generation), [&] { check_log(folder, generation, witness, report); });
        try_part(report, folder.copy(generation), [&] { check_copy(folder, generation, witness, report); });
        if (report.ok() || !witness) return report;

        // What a writer did after the witness was read can look like damage.
        const auto now = guarded([&] { return read_witness(folder); });
        if (!now || (witness->closed ? *now == *witness : now->generation == generation)) return report;
    }
}

}  // namespace detail

Result<VerifyReport> verify(const std::filesystem::path& save) {
    using namespace detail;
    return guarded([&] {
        const Folder folder(save);
        const Subject subject{save.string(), folder.disk().type_of(folder.root()) == EntryType::file};
        return subject.explaining([&] {
            if (!subject.is_file) return folder.require_save(), examine(folder);
            VerifyReport report;
            try_part(report, save, [&] { check_whole(read_export(save, folder.storage()), report); });
            return report;
        });
    });
}

}  // namespace waymark
