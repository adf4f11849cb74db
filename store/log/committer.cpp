#include "store/log/committer.hpp"

#include "projections/state/apply.hpp"
#include "store/log/export_file.hpp"
#include "store/log/recent_records.hpp"

namespace waymark::detail {

Committer::Committer(const Backend& save, Lock lock)
    : subject_(save.subject()), root_(save.root()), storage_(save.storage()) {
    subject_.explaining([&] {
        writer_ = save.open(std::move(lock));
        resume();
    });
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
    run_ = stored.open_run();
    packer_.emplace(storage_, std::move(start));
}

State Committer::state() const {
    State state = packer_->state();
    subject_.explaining([&] { or_throw(fold(state, run_.events, run_.texts)); });
    return state;
}

void Committer::stage(const Take& take, bool closing) {
    if (taken_ != nullptr) pack_taken(false);
    const Queue::Buffer& taken = take();
    if (taken.empty() && (!closing || (writer_->at_rest() && staged_.empty()))) return;
    taken_ = &taken;
    pack_taken(closing);
}

void Committer::pack_taken(bool closing) {
    if (!packer_) resume();
    const Status packed = guarded([&] {
        if (!taken_->empty()) run_ = taken_->run;
        packer_->add(taken_->sealed.events, taken_->sealed.texts);
        staged_.push_back(packer_->finish(run_, closing, wall_clock()));
        taken_ = nullptr;
    });
    if (packed) return;
    packer_.reset();
    const ErrorCode code = packed.error().code == ErrorCode::damaged ? ErrorCode::invalid_input : packed.error().code;
    throw_error(code, "these events cannot be saved: " + packed.error().message);
}

void Committer::commit(const Take& take, bool closing) {
    Status written = needs_rescue_ ? Status() : guarded([&] { write(take, closing); });
    if (!written && written.error().code == ErrorCode::displaced) {
        needs_rescue_ = true;
        if (!displacement_) displacement_ = subject_.explain(written.error());
    }
    if (needs_rescue_) {
        move_to_rescue_file();
        written = guarded([&] { write(take, closing); });
    }
    if (!written) throw Failure(displacement_ ? written.error() : subject_.explain(written.error()));
}

void Committer::write(const Take& take, bool closing) {
    write_staged();
    stage(take, closing);
    if (staged_.empty()) writer_->check_place();
    write_staged();
    if (closing) writer_->close();
}

void Committer::write_staged() {
    for (; !staged_.empty(); staged_.erase(staged_.begin())) writer_->write(staged_.front());
}

// The file has the very records that the packer has made, so it takes the next commit as the save would have.
void Committer::move_to_rescue_file() {
    rescue_file_.clear();
    if (storage_.disk->type_of(root_.parent_path()) != EntryType::folder) {
        throw_error(ErrorCode::not_found, "the folder that held it is gone too");
    }
    const StoredHistory history(records());
    Path file = root_;
    file += ".rescued-" + file_name_for(history.head());
    while (storage_.disk->type_of(file) != EntryType::absent) file.replace_filename(file.stem() += "+.waymark");
    export_history(history, file, *storage_.disk);
    const auto rescue = backend_at(file, storage_);
    writer_ = rescue->open(rescue->lock());
    staged_.clear();
    needs_rescue_ = false;
    rescue_file_ = std::move(file);
}

}  // namespace waymark::detail
