#include "store/log/writer.hpp"

#include <algorithm>

namespace waymark::detail {
namespace {

/// A copy that a clean close completed and that no longer ends as it did is written again from its start.
CopyMark trusted_part(const CheckedLog& log) {
    return log.witness.closed && log.copy_head != log.witness.head ? CopyMark{} : log.witness.copied;
}

}  // namespace

Writer::Writer(Folder folder, const CheckedLog& log)
    : folder_(std::move(folder)),
      witness_{log.database->head(), log.witness.generation, false, trusted_part(log)},
      at_rest_(log.witness.closed && log.witness.head == witness_.head && log.copy_head == witness_.head),
      copy_(folder_.disk(), folder_.copy(witness_.generation), witness_.copied) {}

void Writer::connect() {
    if (database_) return;
    // Opening for writing throws away what cannot be read, and the evidence with it.
    check_vouched(read_database(folder_, witness_.generation)->head(), witness_.head, "this game");
    database_ = std::make_unique<Database>(folder_.storage(), folder_.log(witness_.generation), Database::Mode::write);
}

void Writer::write(const Commit& commit) {
    at_rest_ = false;
    try {
        connect();
        database_->write(commit);
        witness_.head = commit.head;
        tell_witness();
    } catch (...) {
        // A database that has failed refuses every later write.
        database_.reset();
        witness_file_.reset();
        throw;
    }
    // The events are safe without the copy. If it fails now it catches up later, and `close` insists on it.
    (void)guarded([&] {
        copy_.follow(commit, *database_);
        if (copy_.unsynced_bytes() < folder_.storage().copy_sync_bytes) return;
        copy_.sync();
        witness_file_.reset();
    });
}

void Writer::tell_witness() {
    witness_.copied = copy_.synced();
    if (witness_file_) return witness_file_->update(witness_);
    witness_file_.emplace(folder_, witness_);
}

void Writer::close() {
    // An interrupted import or repair leaves a second history behind. Were the witness then lost, a repair could not
    // tell which of the two is the save's, so a close is not clean until it is gone.
    const auto is_leftover = [&](std::uint32_t generation) { return generation != witness_.generation; };
    if (at_rest_ && std::ranges::none_of(folder_.generations(), is_leftover)) return;
    witness_file_.reset();
    connect();
    const auto database = std::move(database_);
    copy_.complete(*database);
    database->settle();
    settle_witness(folder_, {witness_.head, witness_.generation, true, copy_.synced()});
    folder_.tidy(witness_.generation);
    at_rest_ = true;
}

}  // namespace waymark::detail
