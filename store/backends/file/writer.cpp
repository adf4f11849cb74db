#include "store/backends/file/reading.hpp"
#include "store/backends/file/tail.hpp"
#include "store/log/record_file_writer.hpp"

namespace waymark::detail {
namespace {

/// Puts each commit into the tail, then the file.
class FileWriter final : public Writer {
public:
    FileWriter(OneFile save, Lock lock, FileReading found)
        : save_(std::move(save)),
          lock_(std::move(lock)),
          found_(std::move(found)),
          records_(found_.history.records),
          file_(save_.disk(), save_.root(), found_.history.packed->end()),
          file_id_(save_.disk().identity(save_.root())),
          file_end_(read_end(*found_.file, head_record_bytes)),
          checkpoint_at_(found_.copied.bytes == 0 ? 0 : save_.storage().tail_bytes) {
        note_companions();
    }

    [[nodiscard]] std::shared_ptr<const Records> records() const override { return records_; }
    [[nodiscard]] bool at_rest() const override { return !found_.has_tail && !save_.is_half_replaced(); }

    void check_place() override {
        Disk& disk = save_.disk();
        if (disk.identity(save_.root()) != file_id_) throw_displaced(save_.root());
        if (read_end(*found_.file, file_end_.size()) != file_end_) {
            fall_back_on_copy();
            throw_displaced(save_.root());
        }
        if (disk.identity(save_.tail()) != tail_id_) throw_displaced(save_.tail());
        if (disk.identity(save_.copy()) != copy_id_) throw_displaced(save_.copy());
    }

    void write(const Commit& commit) override {
        check_place();
        if (!tail_) changing_companions([&] { open_tail(); });
        std::vector<std::string> records = records_of(commit);
        std::string bytes;
        if (tail_->size() == 0) bytes = TailWriter::start(records_->head(), found_.copied, end_of(*records_));
        for (const std::string& record : records) bytes += record;
        tail_->write(bytes);
        check_place();
        records_->add(std::move(records));
        tail_->keep(bytes.size());
        // The events are safe in the tail. If the rest fails now it is done later, and `close` insists on it.
        (void)guarded([&] {
            file_end_.clear();
            file_.follow(commit, *records_);
            if (file_.in_step()) file_end_ = commit.head_record;
            if (tail_->size() < checkpoint_at_) return;
            checkpoint_at_ = 2 * tail_->size();
            checkpoint();
        });
    }

    void close() override {
        if (at_rest()) return;
        check_place();
        checkpoint();
        save_.disk().sync_folder(save_.root().parent_path());
    }

private:
    void note_companions() {
        tail_id_ = save_.disk().identity(save_.tail());
        copy_id_ = save_.disk().identity(save_.copy());
    }

    /// Runs what creates, replaces or removes the copy or the tail.
    void changing_companions(const std::function<void()>& work) {
        const Status done = guarded(work);
        note_companions();
        or_throw(done);
    }

    void open_tail() {
        save_.tidy();
        // A tail relies on the packed chunks, and whoever put the file here may not have synced it.
        if (!file_.in_step()) file_.sync();
        found_.has_tail = true;
        tail_.emplace(save_.disk(), save_.tail(), found_.tail_bytes);
    }

    void checkpoint() {
        if (!file_.in_step()) file_end_.clear();
        file_.complete(*records_);
        file_end_ = encode_head(records_->head());
        changing_companions([&] { complete_copy(); });
        records_->rest_on(std::make_shared<PackedFile>(found_.file, file_.synced()), file_.synced().seq);
        tail_.reset();
        found_.tail_bytes = 0;
        changing_companions([&] { save_.disk().remove(save_.tail()); });
        found_.has_tail = false;
        checkpoint_at_ = save_.storage().tail_bytes;
    }

    /// A copy that shares nothing with the file is only replaced by a whole one: the file may have damage that the
    /// copy can mend.
    void complete_copy() {
        Disk& disk = save_.disk();
        const bool afresh = found_.copied.bytes == 0 || !copy_id_;
        if (afresh) disk.remove(save_.draft());
        RecordFileWriter copy(disk, afresh ? save_.draft() : save_.copy(), afresh ? CopyMark{} : found_.copied);
        copy.complete(*records_);
        if (afresh) {
            disk.rename(save_.draft(), save_.copy());
            disk.sync_folder(save_.root().parent_path());
        }
        found_.copied = copy.synced();
        found_.copy = disk.open(save_.copy(), Access::read);
    }

    /// The file has been overwritten where it lies, so its packed chunks may be another history's.
    void fall_back_on_copy() {
        if (!found_.copy || found_.copied.seq != records_->older_end()) return;
        records_->rest_on(std::make_shared<PackedFile>(found_.copy, found_.copied), found_.copied.seq);
    }

    OneFile save_;
    Lock lock_;
    FileReading found_;
    std::shared_ptr<RecentRecords> records_;
    RecordFileWriter file_;
    std::optional<TailWriter> tail_;
    std::optional<FileId> file_id_;
    std::optional<FileId> copy_id_;
    std::optional<FileId> tail_id_;
    /// What the file ends with. Empty after a failure to write it.
    std::string file_end_;
    /// The size of the tail at which the next checkpoint is tried.
    std::uint64_t checkpoint_at_;
};

}  // namespace

std::unique_ptr<Writer> OneFile::open(Lock lock) const {
    FileReading found = read_files(*this);
    if (!found.conflict.empty()) throw_error(ErrorCode::diverged, found.conflict);
    return std::make_unique<FileWriter>(*this, std::move(lock), std::move(found));
}

}  // namespace waymark::detail
