#include "tools/bench/peers.hpp"

#include <fcntl.h>
#include <lmdb.h>
#include <rocksdb/db.h>
#include <rocksdb/version.h>
#include <sqlite3.h>
#include <unistd.h>
#include <xxhash.h>

#include <array>
#include <cstring>
#include <nlohmann/json.hpp>
#include <tuple>

namespace waymark::bench {
namespace {

using Path = std::filesystem::path;

Row row_at(const void* bytes) {
    Row row{};
    std::memcpy(&row, bytes, sizeof row);
    return row;
}

/// A write-ahead log with a sync for each commit, prepared statements, and the rowid as the key.
class Sqlite : public Peer {
public:
    explicit Sqlite(const Path& folder) {
        const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
        require(sqlite3_open_v2((folder / "db").c_str(), &db_, flags, nullptr) == SQLITE_OK, "sqlite: open");
        run("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "PRAGMA mmap_size = 2000000000; CREATE TABLE IF NOT EXISTS events (seq INTEGER PRIMARY KEY, event BLOB)");
        sqlite3_prepare_v2(db_, "INSERT INTO events VALUES (NULL, ?)", -1, &insert_, nullptr);
        sqlite3_prepare_v2(db_, "SELECT event FROM events ORDER BY seq", -1, &select_, nullptr);
    }
    ~Sqlite() override {
        sqlite3_finalize(insert_);
        sqlite3_finalize(select_);
        sqlite3_close(db_);
    }

    void commit(std::uint64_t /*first*/, std::span<const Row> rows, const detail::State& /*state*/) override {
        run("BEGIN");
        for (const Row& row : rows) {
            sqlite3_bind_blob(insert_, 1, &row, sizeof row, SQLITE_STATIC);
            require(sqlite3_step(insert_) == SQLITE_DONE, "sqlite: insert");
            sqlite3_reset(insert_);
        }
        run("COMMIT");
    }

    void replay(RowFolder& fold) override {
        while (sqlite3_step(select_) == SQLITE_ROW) fold(row_at(sqlite3_column_blob(select_, 0)));
    }

protected:
    void run(const char* sql) { require(sqlite3_exec(db_, sql, nullptr, nullptr, nullptr) == SQLITE_OK, sql); }

    sqlite3* db_ = nullptr;
    sqlite3_stmt* insert_ = nullptr;
    sqlite3_stmt* select_ = nullptr;
};

/// The same with one blob for each commit: its rows, and their checksum. Larger pages make it slower.
class SqliteBlobs final : public Sqlite {
public:
    using Sqlite::Sqlite;

    void commit(std::uint64_t /*first*/, std::span<const Row> rows, const detail::State& /*state*/) override {
        const std::uint64_t checksum = XXH3_64bits(rows.data(), rows.size_bytes());
        blob_.assign(reinterpret_cast<const char*>(rows.data()), rows.size_bytes());
        blob_.append(reinterpret_cast<const char*>(&checksum), sizeof checksum);
        sqlite3_bind_blob64(insert_, 1, blob_.data(), blob_.size(), SQLITE_STATIC);
        require(sqlite3_step(insert_) == SQLITE_DONE, "sqlite: insert");
        sqlite3_reset(insert_);
    }

    void replay(RowFolder& fold) override {
        while (sqlite3_step(select_) == SQLITE_ROW) {
            const auto* blob = static_cast<const char*>(sqlite3_column_blob(select_, 0));
            std::uint64_t checksum = 0;
            const std::size_t bytes = static_cast<std::size_t>(sqlite3_column_bytes(select_, 0)) - sizeof checksum;
            std::memcpy(&checksum, blob + bytes, sizeof checksum);
            require(XXH3_64bits(blob, bytes) == checksum, "sqlite: checksum");
            for (std::size_t at = 0; at < bytes; at += sizeof(Row)) fold(row_at(blob + at));
        }
    }

private:
    std::string blob_;
};

/// Integer keys, appended through a cursor.
class Lmdb final : public Peer {
public:
    explicit Lmdb(const Path& folder) {
        check(mdb_env_create(&env_));
        check(mdb_env_set_mapsize(env_, std::size_t{4} << 30U));
        check(mdb_env_open(env_, folder.c_str(), 0, 0644));
    }
    ~Lmdb() override { mdb_env_close(env_); }

    void commit(std::uint64_t first, std::span<const Row> rows, const detail::State& /*state*/) override {
        with_cursor(0, [&](MDB_cursor* cursor) {
            for (Row row : rows) {
                MDB_val key{sizeof first, &first};
                MDB_val value{sizeof row, &row};
                check(mdb_cursor_put(cursor, &key, &value, MDB_APPEND));
                ++first;
            }
        });
    }

    void replay(RowFolder& fold) override {
        with_cursor(MDB_RDONLY, [&](MDB_cursor* cursor) {
            MDB_val key{};
            MDB_val value{};
            while (mdb_cursor_get(cursor, &key, &value, MDB_NEXT) == 0) fold(row_at(value.mv_data));
        });
    }

private:
    static void check(int code) {
        if (code != 0) throw std::runtime_error(mdb_strerror(code));
    }

    template <class Work>
    void with_cursor(unsigned flags, Work work) {
        MDB_txn* transaction = nullptr;
        MDB_dbi table = 0;
        MDB_cursor* cursor = nullptr;
        check(mdb_txn_begin(env_, nullptr, flags, &transaction));
        check(mdb_dbi_open(transaction, nullptr, MDB_INTEGERKEY, &table));
        check(mdb_cursor_open(transaction, table, &cursor));
        work(cursor);
        mdb_cursor_close(cursor);
        check(mdb_txn_commit(transaction));
    }

    MDB_env* env_ = nullptr;
};

/// A key an event, in write batches with an insert hint.
class Rocks final : public Peer {
public:
    explicit Rocks(const Path& folder) {
        rocksdb::Options options;
        options.create_if_missing = true;
        options.compression = rocksdb::kLZ4Compression;
        options.allow_concurrent_memtable_write = false;
#if ROCKSDB_MAJOR >= 10
        require(rocksdb::DB::Open(options, folder, &db_).ok(), "rocksdb: open");
#else
        rocksdb::DB* db = nullptr;
        require(rocksdb::DB::Open(options, folder, &db).ok(), "rocksdb: open");
        db_.reset(db);
#endif
    }
    ~Rocks() override { db_->Flush({}).PermitUncheckedError(); }

    void commit(std::uint64_t first, std::span<const Row> rows, const detail::State& /*state*/) override {
        batch_.Clear();
        for (const Row& row : rows) {
            const std::uint64_t key = htobe64(first++);
            batch_.Put({reinterpret_cast<const char*>(&key), sizeof key},
                       {reinterpret_cast<const char*>(&row), sizeof row});
        }
        rocksdb::WriteOptions options;
        options.sync = true;
        options.memtable_insert_hint_per_batch = true;
        require(db_->Write(options, &batch_).ok(), "rocksdb: write");
    }

    void replay(RowFolder& fold) override {
        rocksdb::ReadOptions options;
        options.fill_cache = false;
        const std::unique_ptr<rocksdb::Iterator> cursor(db_->NewIterator(options));
        for (cursor->SeekToFirst(); cursor->Valid(); cursor->Next()) fold(row_at(cursor->value().data()));
    }

private:
    std::unique_ptr<rocksdb::DB> db_;
    rocksdb::WriteBatch batch_;
};

void write_at(int file, std::size_t offset, std::span<const std::byte> bytes) {
    require(pwrite(file, bytes.data(), bytes.size(), static_cast<off_t>(offset)) == std::ssize(bytes),
            "a write failed");
}

/// No framing and no checksums: a limit, not an alternative. Like Waymark, it writes zeros ahead for cheaper syncs.
class PlainFile final : public Peer {
public:
    explicit PlainFile(const Path& folder) : file_(open((folder / "events").c_str(), O_RDWR | O_CREAT, 0644)) {}
    ~PlainFile() override {
        if (end_ > 0) std::ignore = ftruncate(file_, static_cast<off_t>(end_));
        close(file_);
    }

    void commit(std::uint64_t /*first*/, std::span<const Row> rows, const detail::State& /*state*/) override {
        write_at(file_, end_, std::as_bytes(rows));
        end_ += rows.size_bytes();
        if (end_ > padded_) {
            write_at(file_, end_, zeros_);
            padded_ = end_ + zeros_.size();
        }
        require(fdatasync(file_) == 0, "a sync failed");
    }

    void replay(RowFolder& fold) override {
        std::vector<Row> rows(8192);
        for (ssize_t size = 0; (size = read(file_, rows.data(), rows.size() * sizeof(Row))) > 0;) {
            for (const Row& row : std::span{rows}.first(size / sizeof(Row))) fold(row);
        }
    }

private:
    int file_;
    std::size_t end_ = 0;
    std::size_t padded_ = 0;
    std::vector<std::byte> zeros_{std::size_t{1} << 20U};
};

/// An ordinary save: 100 KB of JSON, serialised, synced and renamed into place.
class JsonSave final : public Peer {
public:
    explicit JsonSave(Path folder) : folder_(std::move(folder)), folder_file_(open(folder_.c_str(), O_RDONLY)) {
        for (int i = 0; i < 1400; ++i) {
            save_["things"].push_back(
                {{"id", "thing_" + std::to_string(i)}, {"owned", i}, {"unlocked", true}, {"multiplier", 1.25 + i}});
        }
        save_["padding"] = std::string(100'000 - save_.dump().size(), '.');
    }
    ~JsonSave() override { close(folder_file_); }

    void commit(std::uint64_t /*first*/, std::span<const Row> /*rows*/, const detail::State& state) override {
        for (int i = 0; i < std::ssize(state.currencies); ++i)
            save_[currency_id(i)] = state.currencies[i].balance.to_string();
        const std::string text = save_.dump();
        const int file = open((folder_ / "save.new").c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0644);
        write_at(file, 0, std::as_bytes(std::span{text}));
        require(fdatasync(file) == 0, "a sync failed");
        close(file);
        std::filesystem::rename(folder_ / "save.new", folder_ / "save.json");
        require(fsync(folder_file_) == 0, "a sync failed");
    }

private:
    Path folder_;
    int folder_file_;
    nlohmann::json save_;
};

}  // namespace

std::unique_ptr<Peer> open_peer(const std::string& name, const Path& folder) {
    std::filesystem::create_directories(folder);
    if (name == "sqlite") return std::make_unique<Sqlite>(folder);
    if (name == "sqlite-blobs") return std::make_unique<SqliteBlobs>(folder);
    if (name == "lmdb") return std::make_unique<Lmdb>(folder);
    if (name == "rocksdb") return std::make_unique<Rocks>(folder);
    if (name == "file") return std::make_unique<PlainFile>(folder);
    return std::make_unique<JsonSave>(folder);
}

}  // namespace waymark::bench
