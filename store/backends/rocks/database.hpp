#pragma once

#include <memory>

#include "store/backends/rocks/environment.hpp"
#include "store/log/packer.hpp"
#include "store/log/records.hpp"

namespace ROCKSDB_NAMESPACE {
class DB;
class Status;
class ColumnFamilyHandle;
}  // namespace ROCKSDB_NAMESPACE

namespace waymark::detail {

/// The records in RocksDB. No other class sees its `DB`. Everything throws `Failure`.
class Database final : public Records {
public:
    enum class Mode {
        read,    ///< Changes no file.
        write,   ///< Discards whatever it cannot read, so check with `read` first.
        create,  ///< In a new folder. Nothing is safe before `settle`.
    };

    Database(Disk& disk, const Path& folder, Mode mode, std::shared_ptr<OwnFiles> own = nullptr);
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;
    ~Database() override;

    [[nodiscard]] const Head& head() const override { return head_; }
    [[nodiscard]] std::string run() const override;
    void each_chunk(Seq after, const RecordVisitor& visit) const override;
    [[nodiscard]] std::string snapshot_until(Seq seq) const override;
    [[nodiscard]] std::string snapshot_after(Seq seq) const override;
    [[nodiscard]] std::string closing_snapshot() const override;

    /// Atomic. `sync` needs `Mode::write`, and covers the earlier commits too.
    void write(const Commit& commit, bool sync);
    /// Syncs a new write-ahead log and its name, which the first commit would otherwise wait for.
    void sync_log();
    /// Moves the write-ahead log into tables, lets them merge if they have become many, and stops merging.
    void settle();
    /// From now on it changes no file by itself.
    void stop_merging();
    /// The names of the tables that it uses.
    [[nodiscard]] std::vector<std::string> tables() const;
    /// Reads every block of every table, also those that hold only replaced records.
    void check_tables() const;

private:
    class Cursor;

    void check(const ROCKSDB_NAMESPACE::Status& status) const;
    [[nodiscard]] std::string get(const std::string& key) const;

    Mode mode_;
    Environment environment_;
    std::unique_ptr<ROCKSDB_NAMESPACE::DB> db_;
    std::unique_ptr<ROCKSDB_NAMESPACE::ColumnFamilyHandle> family_;
    Head head_;
};

}  // namespace waymark::detail
