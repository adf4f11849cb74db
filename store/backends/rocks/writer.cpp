#include "store/backends/rocks/writer.hpp"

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

bool Writer::has_leftovers() const {
    return std::ranges::any_of(folder_.generations(), [&](std::uint32_t one) { return one != witness_.generation; });
}

void Writer::connect() {
    if (database_) return;
    // Opening for writing throws away what cannot be read, and the evidence with it.
    check_vouched(read_database(folder_, witness_.generation)->head(), witness_.head, "this game");
    // Were the witness lost, a repair could take a leftover history for the one that play went on in.
    if (has_leftovers()) {
        folder_.disk().sync_folder(folder_.root());
        folder_.tidy(witness_.generation);
    }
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
    if (at_rest_ && !has_leftovers()) return;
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
