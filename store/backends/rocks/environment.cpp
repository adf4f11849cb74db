#include "store/backends/rocks/environment.hpp"

#include <rocksdb/env.h>
#include <rocksdb/file_system.h>

#include <chrono>
#include <thread>

#include "store/backends/rocks/write_ahead.hpp"
#include "store/platform/files.hpp"

namespace waymark::detail {
namespace {

namespace rocks = ROCKSDB_NAMESPACE;
using rocks::IOStatus;
using Io = const rocks::IOOptions&;
using Debug = rocks::IODebugContext*;

/// No exception may pass through RocksDB.
template <class Work>
IOStatus attempt(Work work) {
    const Status done = guarded(work);
    return done ? IOStatus::OK() : IOStatus::IOError(done.error().message);
}

class LogWriter final : public rocks::FSWritableFile {
public:
    explicit LogWriter(std::shared_ptr<PaddedFile> file) : file_(std::move(file)) {}

    using FSWritableFile::Append;
    IOStatus Append(const rocks::Slice& data, Io /*options*/, Debug /*debug*/) override {
        return attempt([&] {
            file_->write(end_, {data.data(), data.size()});
            end_ += data.size();
        });
    }
    IOStatus Truncate(std::uint64_t size, Io /*options*/, Debug /*debug*/) override {
        return attempt([&] { file_->resize(end_ = size); });
    }
    IOStatus Sync(Io /*options*/, Debug /*debug*/) override {
        return attempt([&] { file_->sync(); });
    }
    IOStatus Flush(Io /*options*/, Debug /*debug*/) override { return IOStatus::OK(); }
    IOStatus Close(Io /*options*/, Debug /*debug*/) override { return IOStatus::OK(); }
    std::uint64_t GetFileSize(Io /*options*/, Debug /*debug*/) override { return end_; }

private:
    std::shared_ptr<PaddedFile> file_;
    std::uint64_t end_ = 0;
};

/// Ends a log at its first zeros. RocksDB would skip to the next block, which a writer beside it may have filled by
/// then, and so miss the commits in between.
class LogReader final : public rocks::FSSequentialFileOwnerWrapper {
public:
    using FSSequentialFileOwnerWrapper::FSSequentialFileOwnerWrapper;

    // RocksDB reads a block at a time, and takes a short one for the last.
    IOStatus Read(std::size_t size, Io options, rocks::Slice* result, char* scratch, Debug debug) override {
        IOStatus status = target()->Read(size, options, result, scratch, debug);
        if (!status.ok() || size != write_ahead::block_bytes) return status;
        std::string_view rest(result->data(), result->size());
        while (write_ahead::take_fragment(rest)) {
        }
        const bool unwritten =
            rest.size() >= write_ahead::header_bytes && rest.find_first_not_of('\0') >= write_ahead::header_bytes;
        if (unwritten) result->remove_suffix(rest.size());
        return status;
    }
};

class EnvWith final : public rocks::EnvWrapper {
public:
    EnvWith(Env& base, std::shared_ptr<rocks::FileSystem> files) : EnvWrapper(&base) {
        file_system_ = std::move(files);
    }

#ifdef _WIN32
    // The save has its own lock. Here RocksDB's would make every copy of an open save fail, a backup's too.
    rocks::Status LockFile(const std::string& /*name*/, rocks::FileLock** lock) override {
        *lock = nullptr;
        return rocks::Status::OK();
    }
#endif
};

}  // namespace

class Environment::Files final : public rocks::FileSystemWrapper {
public:
    Files(rocks::Env& base, Environment& owner) : FileSystemWrapper(base.GetFileSystem()), owner_(owner) {}
    [[nodiscard]] const char* Name() const override { return "Waymark"; }

    IOStatus NewWritableFile(const std::string& name, const rocks::FileOptions& options,
                             std::unique_ptr<rocks::FSWritableFile>* file, Debug debug) override {
        if (IOStatus claimed = claim(name); !claimed.ok()) return claimed;
        if (!write_ahead::is_log(name)) return target()->NewWritableFile(name, options, file, debug);
        return attempt([&] {
            // Or a power cut could keep the start of this log and lose the end of the last.
            if (const auto last = last_log_.lock(); last && !last->is_synced()) last->sync();
            const auto log = std::make_shared<PaddedFile>(owner_.disk_.open(utf8_path(name), Access::write), 0);
            last_log_ = log;
            *file = std::make_unique<LogWriter>(log);
            if (owner_.own_) owner_.own_->write_ahead_to(utf8_path(name));
        });
    }

    IOStatus RenameFile(const std::string& from, const std::string& to, Io options, Debug debug) override {
        if (IOStatus claimed = claim(to); !claimed.ok()) return claimed;
#ifdef _WIN32
        // Windows refuses for as long as a reader has the old file open, which is a moment. `Disk::rename`
        // would not wait, but may take two steps, and RocksDB cannot open a folder that a crash left between them.
        for (int waited = 0; waited < 1000; ++waited) {
            IOStatus renamed = target()->RenameFile(from, to, options, debug);
            if (renamed.ok() || renamed.IsPathNotFound()) return renamed;
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
#endif
        return target()->RenameFile(from, to, options, debug);
    }

    IOStatus DeleteFile(const std::string& name, Io options, Debug debug) override {
        bool is_own = true;
        const IOStatus checked = attempt([&] { is_own = !owner_.own_ || owner_.own_->release(utf8_path(name)); });
        return checked.ok() && is_own ? target()->DeleteFile(name, options, debug) : checked;
    }

    IOStatus NewSequentialFile(const std::string& name, const rocks::FileOptions& options,
                               std::unique_ptr<rocks::FSSequentialFile>* file, Debug debug) override {
        IOStatus status = target()->NewSequentialFile(name, options, file, debug);
        if (!status.ok() || !write_ahead::is_log(name)) return status;
        *file = std::make_unique<LogReader>(std::move(*file));
        if (!owner_.own_) return status;
        // A writer is about to make a table of it. If that alone outlived a power cut, it would look like a fork.
        return attempt([&] {
            if (const auto log = owner_.disk_.open(utf8_path(name), Access::write); log->size() > 0) log->sync();
        });
    }

    IOStatus NewRandomAccessFile(const std::string& name, const rocks::FileOptions& options,
                                 std::unique_ptr<rocks::FSRandomAccessFile>* file, Debug debug) override {
        IOStatus status = target()->NewRandomAccessFile(name, options, file, debug);
        if (status.IsIOError() && !status.IsPathNotFound()) owner_.refused_ = true;
        return status;
    }

private:
    IOStatus claim(const std::string& name) {
        return owner_.own_ ? attempt([&] { owner_.own_->claim(utf8_path(name)); }) : IOStatus::OK();
    }

    Environment& owner_;
    std::weak_ptr<PaddedFile> last_log_;
};

Environment::Environment(Disk& disk, std::shared_ptr<OwnFiles> own) : disk_(disk), own_(std::move(own)) {
    auto* const simulated = dynamic_cast<RocksDisk*>(&disk);
    rocks::Env& base = simulated != nullptr ? simulated->env() : *rocks::Env::Default();
    env_ = std::make_unique<EnvWith>(base, std::make_shared<Files>(base, *this));
}

Environment::~Environment() = default;

}  // namespace waymark::detail
