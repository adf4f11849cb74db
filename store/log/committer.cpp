#include "store/log/committer.hpp"

#include <algorithm>

#include "projections/state/apply.hpp"
#include "store/log/compare.hpp"
#include "store/log/export_file.hpp"
#include "store/log/names.hpp"
#include "store/log/new_history.hpp"
#include "store/log/recent_records.hpp"

namespace waymark::detail {
namespace {

/// Commits wait in memory for their sync, so this much makes one due.
constexpr std::size_t most_unsynced_bytes = std::size_t{4} << 20U;

std::size_t bytes_of(const Commit& commit) {
    std::size_t bytes = commit.loose.size() + commit.run.size() + commit.head_record.size();
    for (const std::string& record : commit.packed) bytes += record.size();
    return bytes;
}

/// Whether the files at a save's place are a save, with no event that `history` lacks.
bool is_outdone(Remains remains, const StoredHistory& history) {
    const auto is_passed = [&](const Head& end) {
        return end.last.seq <= history.last_seq() && end.time <= history.head().time &&
               (end.last.seq > end.sealed || history.may_pass(end.last));
    };
    return remains.named && std::ranges::all_of(remains.ends, is_passed) &&
           has_all_events_in(history, std::move(remains));
}

}  // namespace

Committer::Committer(const Backend& save, Lock lock)
    : subject_(save.subject()), root_(save.root()), storage_(save.storage()), lock_(std::move(lock)) {
    subject_.explaining([&] {
        locked_ = save.disk().identity(root_);
        if (storage_.history_limit) place_ = place();
        writer_ = save.open(lock_);
        resume();
    });
    mark();
    forget_staged();
    sealed_at_opening_ = writer_->records()->head().sealed;
}

void Committer::prepare() {
    (void)guarded([&] { writer_->prepare(); });
}

std::optional<std::int64_t> Committer::sync_due_in() const {
    if (staged_.empty()) return std::nullopt;
    const std::int64_t waited = wall_clock() - staged_at_;
    const bool is_due = has_ordinary_action_ || staged_bytes_ >= most_unsynced_bytes || waited < 0;
    return is_due ? 0 : std::max<std::int64_t>(0, storage_.income_sync_ms - waited);
}

Committer Committer::successor() const {
    if (needs_rescue_) throw_displaced(root_);
    return {*backend_at(displacement_ ? rescue_file_ : root_, storage_), nullptr};
}

std::shared_ptr<const Records> Committer::records() const {
    if (staged_.empty()) return writer_->records();
    auto records = std::make_shared<RecentRecords>(writer_->records());
    for (const Commit& commit : staged_) {
        if (commit.head.revision > records->head().revision) records->add(records_of(commit));
    }
    return records;
}

/// Sets the packer to go on from the end of the history.
void Committer::resume() {
    const StoredHistory stored(records());
    const Head& head = stored.head();
    Packer::Start start{head, or_throw(stored.state_at(head.sealed)), stored.hash_at(head.packed), {}};
    check_format(start.state.seq == head.sealed && start.state.rules != nullptr,
                 "the history does not end where it should");
    or_throw(stored.scan(head.packed, [&](std::span<const Event> events, const TextTable& texts, Seq first) {
        if (first <= head.sealed) start.loose.append(events, texts);
        return true;
    }));
    start.marks = marks_after(stored.records(), head.packed);
    run_ = stored.open_run();
    packer_.emplace(storage_, std::move(start));
    for (const SyncMark& mark : std::exchange(pending_marks_, {})) packer_->mark(mark);
    size_.reset();
}

void Committer::keep_locked(const Backend& save) {
    const auto found = save.disk().identity(root_);
    if (found != locked_) lock_ = save.lock();
    locked_ = found;
}

void Committer::reopen() {
    const auto save = place();
    keep_locked(*save);
    writer_ = save->open(lock_);
    resume();
}

std::pair<std::uint64_t, std::uint64_t> Committer::trim(std::uint64_t limit, Overflow overflow) {
    if (displacement_) throw Failure(*displacement_);
    return subject_.explaining([&]() -> std::pair<std::uint64_t, std::uint64_t> {
        if (!staged_.empty()) write_staged(true);
        const std::uint64_t before = HistorySize(*records()).bytes();
        const auto smaller = trimmed_to(StoredHistory(records()), limit, overflow);
        if (!smaller) return {before, before};
        writer_->check_place();
        // With all synced, dropping the writer is no worse than a crash, and leaves no old file open.
        if (packer_) pending_marks_ = packer_->pending_marks();
        packer_.reset();
        writer_.reset();
        const StoredHistory history(smaller);
        const Status replaced = guarded([&] { place()->replace(commits_of(history, storage_), Replaced::removed); });
        reopen();
        or_throw(replaced);
        return {before, HistorySize(*smaller).bytes()};
    });
}

/// It trims to three quarters of the limit, so that each byte of play is rewritten about three times at most.
void Committer::keep_to_limit() {
    if (!storage_.history_limit || displacement_) return;
    const std::uint64_t limit = *storage_.history_limit;
    if (!size_ && !guarded([&] { size_.emplace(*records()); })) return;
    const std::uint64_t size = size_->bytes();
    if (size <= std::max(limit, next_trim_)) return;
    // A trim that fails loses nothing, and one that cannot reach the limit must not come with every commit.
    const auto sizes = guarded([&] { return trim(limit - limit / 4, Overflow::accept); });
    const std::uint64_t left = sizes ? sizes->second : size;
    constexpr std::uint64_t least_step = 1024;
    next_trim_ = left + std::max(left / 8, least_step);
    if (!writer_) reopen();
}

State Committer::state() const {
    State state = packer_->state();
    subject_.explaining([&] { or_throw(fold(state, run_.events, run_.texts)); });
    return state;
}

void Committer::stage(const Take& take, bool closing) {
    if (!writer_) reopen();
    if (taken_ != nullptr) pack_taken(false);
    const Queue::Buffer& taken = take();
    if (taken.empty() && (!closing || (writer_->at_rest() && staged_.empty()))) {
        if (!packer_) resume();
        return;
    }
    taken_ = &taken;
    pack_taken(closing);
}

void Committer::pack_taken(bool closing) {
    if (!packer_) resume();
    const Status packed = guarded([&] {
        if (!taken_->empty()) run_ = taken_->run;
        packer_->add(taken_->sealed.events, taken_->sealed.texts);
        const std::int64_t now = wall_clock();
        if (staged_.empty()) staged_at_ = now;
        staged_bytes_ += bytes_of(staged_.emplace_back(packer_->finish(run_, closing, now)));
        if (size_) size_->add(staged_.back());
        has_ordinary_action_ =
            has_ordinary_action_ ||
            std::ranges::any_of(taken_->sealed.events, [](const Event& event) { return !is_merged(event.type); });
        taken_ = nullptr;
    });
    if (packed) return;
    packer_.reset();
    const ErrorCode code = packed.error().code == ErrorCode::damaged ? ErrorCode::invalid_input : packed.error().code;
    throw_error(code, "these events cannot be saved: " + packed.error().message);
}

void Committer::commit(const Take& take, Reach reach) {
    const auto attempt = [&] { return guarded([&] { write(take, reach); }); };
    const auto is_displaced = [](const Status& done) { return !done && done.error().code == ErrorCode::displaced; };
    Status written = needs_rescue_ ? *displacement_ : attempt();
    if (is_displaced(written) && rescue_file_.empty() && take_place_back()) written = attempt();
    if (is_displaced(written)) {
        needs_rescue_ = true;
        if (!displacement_) displacement_ = subject_.explain(written.error());
        move_to_rescue_file();
        written = attempt();
    }
    if (!written) throw Failure(displacement_ ? written.error() : subject_.explain(written.error()));
}

void Committer::write(const Take& take, Reach reach) {
    // While the disk refuses, events stay in the queue, which has a limit.
    if (write_failed_) write_staged(true);
    stage(take, reach == Reach::rest);
    const bool sync = reach != Reach::system || sync_due_in() == 0;
    if (staged_.size() > (sync ? 0 : written_)) {
        write_staged(sync);
    } else {
        writer_->check_place();
    }
    if (reach != Reach::disk || !storage_.writer_thread) keep_to_limit();
    if (reach == Reach::rest) writer_->close();
}

void Committer::write_staged(bool sync) {
    write_failed_ = true;
    writer_->write(staged_, sync);
    write_failed_ = false;
    written_ = staged_.size();
    if (sync) forget_staged();
}

void Committer::forget_staged() {
    staged_.clear();
    written_ = staged_bytes_ = 0;
    has_ordinary_action_ = write_failed_ = false;
    durable_ = writer_->records()->head().last.seq;
}

bool Committer::take_place_back() {
    const auto taken = guarded([&] {
        const auto save = backend_at(root_, storage_);
        if (save->holds() != Backend::Holds::save) return false;
        const StoredHistory history(records());
        if (!is_outdone(save->remains(), history)) return false;
        keep_locked(*save);
        save->replace(commits_of(history, storage_), Replaced::removed);
        keep_locked(*save);
        writer_ = save->open(lock_);
        return true;
    });
    if (!taken || !*taken) return false;
    forget_staged();
    packer_.reset();
    needs_rescue_ = false;
    displacement_.reset();
    resume();
    return true;
}

// The file has the very records that the packer has made, so it takes the next commit as the save would have.
void Committer::move_to_rescue_file() {
    rescue_file_.clear();
    if (storage_.disk->type_of(root_.parent_path()) != EntryType::folder) {
        throw_error(ErrorCode::not_found, "the folder that held it is gone too");
    }
    const StoredHistory history(records());
    Path file = root_;
    (file += rescue_mark) += file_name_for(history.head());
    while (storage_.disk->type_of(file) != EntryType::absent) file.replace_filename(file.stem() += "+.waymark");
    export_history(history, file, *storage_.disk, root_);
    const auto rescue = backend_at(file, storage_);
    writer_ = rescue->open(rescue->lock());
    lock_.reset();
    locked_.reset();
    forget_staged();
    needs_rescue_ = false;
    rescue_file_ = std::move(file);
}

}  // namespace waymark::detail
