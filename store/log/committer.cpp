#include "store/log/committer.hpp"

#include "projections/state/apply.hpp"

namespace waymark::detail {

Committer::Committer(const Backend& save, Lock lock) : subject_(save.subject()), storage_(save.storage()) {
    subject_.explaining([&] {
        writer_ = save.open(std::move(lock));
        resume();
    });
}

/// Sets the packer to go on from the end of what is on disk.
void Committer::resume() {
    const StoredHistory stored(writer_->records());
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

void Committer::commit(const std::function<const Queue::Buffer&()>& take, bool closing) {
    subject_.explaining([&] {
        if (fatal_error_) throw Failure(*fatal_error_);
        write_staged();
        const Queue::Buffer& taken = take();
        if (!taken.empty()) run_ = taken.run;
        if (!taken.empty() || (closing && !writer_->at_rest())) stage(taken.sealed, closing);
        write_staged();
        if (closing) writer_->close();
    });
}

void Committer::stage(const EventBatch& sealed, bool closing) {
    const Status packed = guarded([&] {
        packer_->add(sealed.events, sealed.texts);
        staged_ = packer_->finish(run_, closing, wall_clock());
    });
    if (packed) return;
    const ErrorCode code = packed.error().code == ErrorCode::damaged ? ErrorCode::invalid_input : packed.error().code;
    fatal_error_ = {code, "these events cannot be saved: " + packed.error().message};
    throw Failure(*fatal_error_);
}

void Committer::write_staged() {
    if (staged_) writer_->write(*staged_);
    staged_.reset();
}

}  // namespace waymark::detail
