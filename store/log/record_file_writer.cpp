#include "store/log/record_file_writer.hpp"

namespace waymark::detail {
namespace {

constexpr std::uint64_t catch_up_bytes = std::uint64_t{4} << 20U;

}  // namespace

template <class Work>
void RecordFileWriter::attempt(Work work) {
    try {
        if (!file_) open();
        work();
    } catch (...) {
        file_.reset();
        in_step_ = false;
        throw;
    }
}

void RecordFileWriter::open() {
    file_ = disk_.open(path_, Access::write);
    size_ = file_->size();
    if (size_ < synced_.bytes || synced_.bytes < file_header_bytes) synced_ = {};
    packed_ = synced_;
    format_ = 0;
    if (packed_.bytes != 0) return;
    file_->write(0, file_header(FileKind::history));
    loose_end_ = packed_.bytes = file_header_bytes;
}

void RecordFileWriter::follow(std::span<const Commit> commits, const Records& log) {
    attempt([&] {
        if (!in_step_) return catch_up(log, catch_up_bytes);
        for (const Commit& commit : commits) append(commit);
    });
}

void RecordFileWriter::complete(const Records& log) {
    attempt([&] {
        if (!in_step_) catch_up(log, limits::file_bytes);
    });
    sync();
}

void RecordFileWriter::extend(const Commit& commit) {
    attempt([&] { append(commit); });
}

void RecordFileWriter::sync() {
    attempt([&] { file_->sync(); });
    synced_ = packed_;
}

void RecordFileWriter::append(const Commit& commit) {
    const bool merged = !commit.packed.empty() || (!commit.loose.empty() && commit.head.loose_chunks == 1);
    const std::uint64_t start = merged ? packed_.bytes : loose_end_;
    std::string bytes;
    for (const std::string& record : commit.packed) bytes += record;
    packed_ = {commit.head.packed, packed_.bytes + bytes.size()};
    loose_end_ = start + bytes.append(commit.loose).size();
    file_->write(start, bytes.append(commit.run).append(commit.head_record));
    end_at(start + bytes.size(), commit.head.format);
}

// Only checked records are written, each to the place that it always had. So a damaged log stops this, and
// what the file held of the history is still there.
void RecordFileWriter::catch_up(const Records& log, std::uint64_t budget) {
    const std::uint64_t start = packed_.bytes;
    std::uint64_t end = start;
    each_record(log, packed_.seq, [&](std::string_view record) {
        const Frame frame = *peek_frame(record);
        const bool is_packed = frame.seq <= log.head().packed && frame.kind != RecordKind::head;
        if (is_packed && frame.kind == RecordKind::chunk && end - start > budget) return false;
        file_->write(std::exchange(end, end + record.size()), record);
        if (frame.kind != RecordKind::run && frame.kind != RecordKind::head) loose_end_ = end;
        if (is_packed) packed_ = {frame.seq, end};
        in_step_ = frame.kind == RecordKind::head;
        return true;
    });
    if (!in_step_) return;
    if (log.head().loose_chunks == 0) loose_end_ = packed_.bytes;
    end_at(end, log.head().format);
}

void RecordFileWriter::end_at(std::uint64_t size, std::uint32_t format) {
    // Each record states its own format, so no older release is misled while the header lags.
    if (format > 1 && format != format_) file_->write(0, file_header(FileKind::history, format));
    format_ = format;
    if (size < size_) file_->resize(size);
    size_ = size;
}

}  // namespace waymark::detail
