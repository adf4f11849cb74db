#include "store/backends/rocks/witness.hpp"

#include "store/platform/files.hpp"

namespace waymark::detail {
namespace {

Witness take_witness(std::string_view& bytes) {
    const auto frame = peek_frame(bytes);
    const std::string_view record = bytes.substr(0, frame ? frame->size : bytes.size());
    bytes.remove_prefix(record.size());
    return decode_witness(record);
}

Witness parse_witness(std::string_view bytes) {
    check_file_header(bytes, FileKind::witness);
    bytes.remove_prefix(file_header_bytes);
    Witness settled = take_witness(bytes);
    if (bytes.empty()) return settled;
    check_format(!settled.closed, "there are stray bytes at its end");
    const auto live = guarded([&] { return take_witness(bytes); });
    const bool newer = live && live->generation == settled.generation && live->head.revision >= settled.head.revision;
    return newer ? *live : settled;
}

}  // namespace

Witness read_witness(const Folder& folder) {
    const auto file = guarded([&] { return folder.disk().open(folder.witness(), Access::read); });
    check_format(file || file.error().code != ErrorCode::not_found, "the file is missing");
    if (!file) throw Failure(file.error());
    return parse_witness((*file)->read(0, file_header_bytes + 2 * head_record_bytes));
}

WitnessWriter::WitnessWriter(const Folder& folder, const Witness& settled) {
    const std::string bytes = file_header(FileKind::witness, settled.head.format) + encode_witness(settled);
    file_ = replace_file(folder.disk(), folder.witness(), folder.witness_draft(),
                         [&](File& draft) { draft.write(0, bytes); });
    live_at_ = bytes.size();
}

void check_vouched(const Head& log, const Head& vouched, std::string_view keeper) {
    if (log.revision < vouched.revision || log.last.seq < vouched.last.seq) {
        throw_error(ErrorCode::damaged, "its newest writes are gone: it ends at event " + std::to_string(log.last.seq) +
                                            ", and " + std::string(keeper) + " saw a later commit, up to event " +
                                            std::to_string(vouched.last.seq));
    }
    if (log.revision == vouched.revision && log.last != vouched.last) {
        throw_error(ErrorCode::damaged, "it holds another history than " + std::string(keeper) + " saw");
    }
}

}  // namespace waymark::detail
