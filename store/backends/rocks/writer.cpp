#include <algorithm>

#include "store/backends/rocks/reading.hpp"
#include "store/backends/rocks/second_copy.hpp"
#include "store/backends/rocks/witness.hpp"

namespace waymark::detail {
namespace {

/// A copy that a clean close completed and that no longer ends as it did is written again from its start.
CopyMark trusted_part(const CheckedLog& log) {
    return log.witness.closed && log.copy_head != log.witness.head ? CopyMark{} : log.witness.copied;
}

/// Puts each commit into the database, then the witness, then the second copy.
class FolderWriter final : public Writer {
public:
    FolderWriter(Folder folder, Lock lock, CheckedLog log)
        : folder_(std::move(folder)),
          lock_(std::move(lock)),
          witness_{log.database->head(), log.witness.generation, false, trusted_part(log)},
          at_rest_(log.witness.closed && log.witness.head == witness_.head && log.copy_head == witness_.head),
          copy_(folder_.disk(), folder_.copy(witness_.generation), witness_.copied),
          database_(std::move(log.database)),
          checked_files_(folder_.disk().list(folder_.log(witness_.generation))) {}

    [[nodiscard]] std::shared_ptr<const Records> records() const override { return database_; }
    [[nodiscard]] bool at_rest() const override { return at_rest_; }

    void write(const Commit& commit) override {
        at_rest_ = false;
        try {
            connect();
            database_->write(commit);
            witness_.head = commit.head;
            tell_witness();
        } catch (...) {
            // A database that has failed refuses every later write.
            connected_ = false;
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

    void close() override {
        if (at_rest_ && !has_leftovers()) return;
        witness_file_.reset();
        connect();
        connected_ = false;
        copy_.complete(*database_);
        database_->settle();
        settle_witness(folder_, {witness_.head, witness_.generation, true, copy_.synced()});
        folder_.tidy(witness_.generation);
        at_rest_ = true;
    }

private:
    /// Whether an interrupted import or repair has left a second history in the folder.
    [[nodiscard]] bool has_leftovers() const {
        return std::ranges::any_of(folder_.generations(),
                                   [&](std::uint32_t one) { return one != witness_.generation; });
    }

    /// Opens the database for writing. That throws away what cannot be read, and the evidence with it, so files
    /// that have changed since they were checked are checked again.
    void connect() {
        if (connected_) return;
        const Path log = folder_.log(witness_.generation);
        if (std::exchange(checked_files_, {}) != folder_.disk().list(log)) {
            database_->stop_merging();
            auto checked = read_database(folder_, witness_.generation);
            check_vouched(checked->head(), witness_.head, "this game");
            database_ = std::move(checked);
        }
        // Were the witness lost, a repair could take a leftover history for the one that play went on in.
        if (has_leftovers()) {
            folder_.disk().sync_folder(folder_.root());
            folder_.tidy(witness_.generation);
        }
        database_ = std::make_shared<Database>(folder_.disk(), log, Database::Mode::write);
        connected_ = true;
    }

    void tell_witness() {
        witness_.copied = copy_.synced();
        if (witness_file_) return witness_file_->update(witness_);
        witness_file_.emplace(folder_, witness_);
    }

    Folder folder_;
    Lock lock_;
    Witness witness_;
    bool at_rest_;
    SecondCopy copy_;
    /// Read-only or failed, unless `connected_`.
    std::shared_ptr<Database> database_;
    bool connected_ = false;
    std::vector<FolderEntry> checked_files_;
    std::optional<WitnessWriter> witness_file_;
};

}  // namespace

std::unique_ptr<Writer> Folder::open(Lock lock) const {
    return std::make_unique<FolderWriter>(*this, std::move(lock), read_log(*this));
}

}  // namespace waymark::detail
