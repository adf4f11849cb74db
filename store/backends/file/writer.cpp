#include "store/backends/file/reading.hpp"
#include "store/backends/file/tail.hpp"
#include "store/log/record_file_writer.hpp"
#include "store/log/record_search.hpp"

namespace waymark::detail {
namespace {

/// Puts each commit into the tail and, once that is synced, into the file. So the file is never ahead.
class FileWriter final : public Writer {
public:
    FileWriter(OneFile save, Lock lock, FileReading found, bool tail_breaks_off)
        : save_(std::move(save)),
          lock_(std::move(lock)),
          found_(std::move(found)),
          records_(found_.history.records),
          file_(save_.disk(), save_.root(), found_.history.packed->end()),
          file_id_(save_.disk().identity(save_.root())),
          file_end_(read_end(*found_.file, head_record_bytes)),
          checkpoint_at_(found_.copied.bytes == 0 ? 0 : save_.storage().tail_bytes),
          tail_breaks_off_(tail_breaks_off || found_.tail_hides_events) {
        note_companions();
    }

    [[nodiscard]] std::shared_ptr<const Records> records() const override { return records_; }
    [[nodiscard]] bool at_rest() const override {
        return only_prepared_ || (!found_.has_tail && !save_.is_half_replaced());
    }

    [[nodiscard]] bool has_damage() const override { return found_.has_damage; }
    [[nodiscard]] Path cut_off() const override { return tail_breaks_off_ ? kept_ : Path(); }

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

    void prepare() override {
        only_prepared_ = at_rest();
        write_tail({}, true);
        tail_->keep();
    }

    void write(std::span<const Commit> commits, bool sync) override {
        only_prepared_ = false;
        write_tail(commits, sync);
        if (!sync) return;
        for (const Commit& commit : commits) {
            if (commit.head.revision > records_->head().revision) records_->add(records_of(commit));
        }
        tail_->keep();
        // The events are safe in the tail. If the rest fails now it is done later, and `close` insists on it.
        (void)guarded([&] {
            file_end_.clear();
            file_.follow(commits, *records_);
            if (file_.in_step()) file_end_ = commits.back().head_record;
            if (tail_->size() < checkpoint_at_) return;
            checkpoint_at_ = 2 * tail_->size();
            checkpoint();
        });
    }

    void close() override {
        if (only_prepared_) {
            // The tail holds no play, so one that cannot be removed does no harm.
            (void)guarded([&] {
                check_place();
                remove_tail();
            });
        }
        if (at_rest()) return;
        check_place();
        // A game that crashed may have left its last commits unsynced.
        if (!tail_ && found_.tail_bytes > 0) changing_companions([&] { open_tail(); });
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

    void keep_dropped_events() {
        if ((found_.drops_events || tail_breaks_off_) && kept_.empty()) kept_ = save_.keep_files();
    }

    void open_tail() {
        save_.tidy();
        keep_dropped_events();
        // A tail relies on the packed chunks, and whoever put the file here may not have synced it.
        if (!file_.in_step()) file_.sync();
        found_.has_tail = true;
        create_like(save_.disk(), save_.tail(), save_.root());
        tail_.emplace(save_.disk(), save_.tail(), found_.tail_bytes);
    }

    void write_tail(std::span<const Commit> commits, bool sync) {
        const std::size_t written = std::exchange(unsynced_commits_, 0);
        check_place();
        if (!tail_) changing_companions([&] { open_tail(); });
        if (written == 0) tail_->start_over();
        std::string bytes;
        const bool is_new = written == 0 && tail_->size() == 0;
        if (is_new) bytes = TailWriter::start(records_->head(), found_.copied, end_of(*records_));
        for (const Commit& commit : commits.subspan(written)) {
            if (is_new && commit.head.revision <= records_->head().revision) continue;
            for (const std::string& record : commit.packed) bytes += record;
            bytes.append(commit.loose).append(commit.run).append(commit.head_record);
        }
        if (!bytes.empty()) tail_->write(bytes);
        if (sync) tail_->sync();
        check_place();
        if (!sync) unsynced_commits_ = commits.size();
    }

    void remove_tail() {
        tail_.reset();
        found_.tail_bytes = 0;
        changing_companions([&] { save_.disk().remove(save_.tail()); });
        found_.has_tail = false;
    }

    void checkpoint() {
        keep_dropped_events();
        if (!file_.in_step()) file_end_.clear();
        file_.complete(*records_);
        file_end_ = encode_head(records_->head());
        changing_companions([&] { complete_copy(); });
        records_->rest_on(std::make_shared<PackedFile>(found_.file, file_.synced()), file_.synced().seq);
        remove_tail();
        checkpoint_at_ = save_.storage().tail_bytes;
    }

    /// A copy that shares nothing with the file is only replaced by a whole one: the file may have damage that the
    /// copy can mend.
    void complete_copy() {
        Disk& disk = save_.disk();
        const bool afresh = found_.copied.bytes == 0 || !copy_id_;
        if (afresh) {
            disk.remove(save_.draft());
            create_like(disk, save_.draft(), save_.root());
        }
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
    /// Whether intact commits follow one that is torn or damaged.
    bool tail_breaks_off_;
    Path kept_;
    std::size_t unsynced_commits_ = 0;
    bool only_prepared_ = false;
};

}  // namespace

std::unique_ptr<Writer> OneFile::open(Lock lock) const {
    FileReading found = read_files(*this);
    if (!found.conflict.empty()) throw_error(ErrorCode::diverged, found.conflict);
    bool tail_breaks_off = false;
    if (const auto tail = found.tail_bytes > 0 ? open_if_there(disk(), this->tail()) : nullptr) {
        each_intact_record(*tail, found.tail_bytes, tail->size(), [&](std::uint64_t, std::string_view record) {
            tail_breaks_off = peek_frame(record)->kind == RecordKind::head;
            return !tail_breaks_off;
        });
    }
    // What the second copy is yet to be given must be sound, or it could never be completed.
    if (!found.has_damage && found.copied.seq < found.history.packed->end().seq) {
        const Status read = guarded(
            [&] { each_record(*found.history.records, found.copied.seq, [](std::string_view) { return true; }); });
        found.has_damage = !read && read.error().code == ErrorCode::damaged;
    }
    return std::make_unique<FileWriter>(*this, std::move(lock), std::move(found), tail_breaks_off);
}

}  // namespace waymark::detail
