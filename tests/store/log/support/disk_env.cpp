#if WAYMARK_WITH_ROCKSDB
// RocksDB's FileSystem on top of a Disk, so that one model of failure covers its files and ours.
#include <rocksdb/file_system.h>
#include <rocksdb/version.h>

#include "tests/store/log/support/fragile_disk.hpp"

namespace waymark::test {
namespace {

using namespace detail;
using namespace ROCKSDB_NAMESPACE;
using Io = const IOOptions&;
using Debug = IODebugContext*;
using Text = const std::string&;

template <class Work>
IOStatus attempt(Work work) {
    const waymark::Status done = guarded([&] { work(); });
    if (done) return IOStatus::OK();
    const Error& error = done.error();
    return error.code == ErrorCode::not_found ? IOStatus::PathNotFound(error.message)
                                              : IOStatus::NoSpace(error.message);
}

Slice read_into(char* scratch, const File& file, std::uint64_t offset, std::size_t size) {
    return {scratch, file.read(offset, size).copy(scratch, size)};
}

struct Sequential final : FSSequentialFile {
    explicit Sequential(std::unique_ptr<File> opened) : file(std::move(opened)) {}
    IOStatus Read(std::size_t size, Io, Slice* result, char* scratch, Debug) override {
        *result = read_into(scratch, *file, offset, size);
        return Skip(result->size());
    }
    IOStatus Skip(std::uint64_t size) override {
        offset += size;
        return IOStatus::OK();
    }

    std::unique_ptr<File> file;
    std::uint64_t offset = 0;
};

struct RandomAccess final : FSRandomAccessFile {
    explicit RandomAccess(std::unique_ptr<File> opened) : file(std::move(opened)) {}
    IOStatus Read(std::uint64_t offset, std::size_t size, Io, Slice* result, char* scratch, Debug) const override {
        *result = read_into(scratch, *file, offset, size);
        return IOStatus::OK();
    }

    std::unique_ptr<File> file;
};

struct Writable final : FSWritableFile {
    explicit Writable(std::unique_ptr<File> opened) : file(std::move(opened)) {}
    using FSWritableFile::Append;
    IOStatus Append(const Slice& data, Io, Debug) override {
        return attempt([&] { file->write(file->size(), {data.data(), data.size()}); });
    }
    IOStatus Truncate(std::uint64_t size, Io, Debug) override {
        return attempt([&] { file->resize(size); });
    }
    IOStatus Sync(Io, Debug) override {
        return attempt([&] { file->sync(); });
    }
    IOStatus Close(Io, Debug) override { return IOStatus::OK(); }
    IOStatus Flush(Io, Debug) override { return IOStatus::OK(); }
    std::uint64_t GetFileSize(Io, Debug) override { return file->size(); }

    std::unique_ptr<File> file;
};

struct OpenFolder final : FSDirectory {
    OpenFolder(Disk& on, Path at) : disk(on), path(std::move(at)) {}
    IOStatus Fsync(Io, Debug) override {
        return attempt([&] { disk.sync_folder(path); });
    }
    IOStatus Close(Io, Debug) override { return IOStatus::OK(); }

    Disk& disk;
    Path path;
};

class DiskFileSystem final : public FileSystemWrapper {
public:
    explicit DiskFileSystem(Disk& disk) : FileSystemWrapper(FileSystem::Default()), disk_(disk) {}
    [[nodiscard]] const char* Name() const override { return "DiskFileSystem"; }

    IOStatus NewSequentialFile(Text name, const FileOptions&, std::unique_ptr<FSSequentialFile>* file, Debug) override {
        return attempt([&] { *file = std::make_unique<Sequential>(disk_.open(name, Access::read)); });
    }
    IOStatus NewRandomAccessFile(Text name, const FileOptions&, std::unique_ptr<FSRandomAccessFile>* file,
                                 Debug) override {
        return attempt([&] { *file = std::make_unique<RandomAccess>(disk_.open(name, Access::read)); });
    }
    IOStatus ReopenWritableFile(Text name, const FileOptions&, std::unique_ptr<FSWritableFile>* file, Debug) override {
        return attempt([&] { *file = std::make_unique<Writable>(disk_.open(name, Access::write)); });
    }
    IOStatus NewWritableFile(Text name, const FileOptions&, std::unique_ptr<FSWritableFile>* file, Debug) override {
#if ROCKSDB_MAJOR < 8
        // Nothing ever reads this file. These versions do without it, which makes a schedule much faster.
        if (name.find("/OPTIONS-") != std::string::npos) return IOStatus::NotSupported();
#endif
        return attempt([&] {
            auto opened = disk_.open(name, Access::write);
            if (opened->size() > 0) opened->resize(0);
            *file = std::make_unique<Writable>(std::move(opened));
        });
    }
    IOStatus NewDirectory(Text name, Io, std::unique_ptr<FSDirectory>* folder, Debug) override {
        *folder = std::make_unique<OpenFolder>(disk_, name);
        return IOStatus::OK();
    }
    IOStatus FileExists(Text name, Io, Debug) override {
        return disk_.type_of(name) == EntryType::absent ? IOStatus::NotFound() : IOStatus::OK();
    }
    IOStatus IsDirectory(Text name, Io, bool* is_folder, Debug) override {
        *is_folder = disk_.type_of(name) == EntryType::folder;
        return IOStatus::OK();
    }
    IOStatus GetChildren(Text folder, Io, std::vector<std::string>* names, Debug) override {
        names->clear();
        if (disk_.type_of(folder) != EntryType::folder) return IOStatus::NotFound();
        for (const FolderEntry& entry : disk_.list(folder)) names->push_back(entry.name);
        return IOStatus::OK();
    }
    IOStatus GetChildrenFileAttributes(Text folder, Io options, std::vector<FileAttributes>* found,
                                       Debug debug) override {
        // NOLINTNEXTLINE(bugprone-parent-virtual-call): the wrapper's would look on the real disk.
        return FileSystem::GetChildrenFileAttributes(folder, options, found, debug);
    }
    IOStatus GetFileSize(Text name, Io, std::uint64_t* size, Debug) override {
        return attempt([&] { *size = disk_.open(name, Access::read)->size(); });
    }
    IOStatus GetFileModificationTime(Text, Io, std::uint64_t* time, Debug) override {
        *time = 1;
        return IOStatus::OK();
    }
    IOStatus GetFreeSpace(Text, Io, std::uint64_t*, Debug) override { return IOStatus::NotSupported(); }
    IOStatus DeleteFile(Text name, Io, Debug) override {
        return attempt([&] { disk_.remove(name); });
    }
    IOStatus CreateDirIfMissing(Text name, Io, Debug) override {
        return attempt([&] { disk_.make_folder(name); });
    }
    IOStatus RenameFile(Text from, Text to, Io, Debug) override {
        return attempt([&] { disk_.rename(from, to); });
    }
    IOStatus LockFile(Text, Io, FileLock** lock, Debug) override {
        *lock = &lock_;
        return IOStatus::OK();
    }
    IOStatus UnlockFile(FileLock*, Io, Debug) override { return IOStatus::OK(); }

private:
    Disk& disk_;
    FileLock lock_;
};

class DiskEnv final : public EnvWrapper {
public:
    explicit DiskEnv(const std::shared_ptr<FileSystem>& files) : EnvWrapper(NewCompositeEnv(files)) {
        file_system_ = files;
    }
    /// RocksDB rests for a second after each failure in the background.
    void SleepForMicroseconds(int /*microseconds*/) override {}
};

}  // namespace

SharedDisk::SharedDisk() : env_(std::make_shared<DiskEnv>(std::make_shared<DiskFileSystem>(*this))) {}

}  // namespace waymark::test
#endif
