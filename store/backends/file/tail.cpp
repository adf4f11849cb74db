#include "store/backends/file/tail.hpp"

#include <algorithm>

#include "store/log/record_file.hpp"

namespace waymark::detail {
namespace {

/// What a torn commit left must be gone for good, or a second power cut could mix it with the next.
std::unique_ptr<File> cut_for_good(std::unique_ptr<File> file, std::uint64_t bytes) {
    if (file->size() == 0) return file;
    file->resize(bytes);
    file->sync();
    return file;
}

}  // namespace

std::optional<Tail> read_tail(const File& file) {
    const std::string bytes = read_around_faults(file, 0, std::min(file.size(), limits::write_ahead_bytes));
    Tail tail;
    const Status read = guarded([&] {
        check_file_header(bytes, FileKind::tail);
        std::string_view rest = std::string_view(bytes).substr(file_header_bytes);
        const std::string_view witness = rest.substr(0, peek_frame(rest).value_or(Frame{}).size);
        const Witness start = decode_witness(witness);
        rest.remove_prefix(witness.size());
        tail.copied = start.copied;
        for (auto commit = take_commit(rest); !commit.empty(); commit = take_commit(rest)) {
            Head head = decode_head(commit.back());
            if (head.revision != start.head.revision + tail.heads.size()) break;
            tail.heads.push_back(std::move(head));
            tail.commits.push_back(std::move(commit));
            tail.bytes = bytes.size() - rest.size();
        }
    });
    if (!read && read.error().code != ErrorCode::damaged) or_throw(read);
    return tail.commits.empty() ? std::nullopt : std::optional(std::move(tail));
}

TailWriter::TailWriter(Disk& disk, const Path& path, std::uint64_t bytes)
    : disk_(disk),
      folder_(path.parent_path()),
      file_(cut_for_good(disk.open(path, Access::write), bytes), bytes),
      size_(bytes),
      end_(bytes) {}

std::string TailWriter::start(const Head& head, CopyMark copied, const std::vector<std::string>& end) {
    std::string bytes = file_header(FileKind::tail, head.format) + encode_witness({.head = head, .copied = copied});
    for (const std::string& record : end) bytes += record;
    return bytes;
}

void TailWriter::write(std::string_view bytes) {
    if (end_ + bytes.size() > limits::write_ahead_bytes) {
        throw_error(ErrorCode::io, "its tail is full, because the file or its second copy cannot be written");
    }
    file_.write(end_, bytes);
    end_ += bytes.size();
}

void TailWriter::sync() {
    file_.sync();
    if (!name_is_synced_) disk_.sync_folder(folder_);
    name_is_synced_ = true;
}

}  // namespace waymark::detail
