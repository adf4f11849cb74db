#include "store/platform/disk.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <sys/sysmacros.h>
#endif

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "projections/text/node.hpp"

namespace waymark::detail {
namespace {

[[noreturn]] void refused(std::string_view verb, const Path& path, int cause = errno) {
    ErrorCode code = cause == ENOENT ? ErrorCode::not_found : ErrorCode::io;
    if (cause == EIO && verb == "read") code = ErrorCode::damaged;
    throw_error(code, "cannot " + std::string(verb) + " " + in_quotes(path.string()) + ": " +
                          std::generic_category().message(cause));
}

template <class Call>
auto uninterrupted(Call call) {
    auto result = call();
    while (result < 0 && errno == EINTR) result = call();
    return result;
}

#ifdef __linux__
constexpr auto sync_data = ::fdatasync;
#else
constexpr auto sync_data = ::fsync;
#endif

struct FileStatus {
    FileId id;
    mode_t mode;
    std::uint64_t size;
};

/// Of a path with AT_FDCWD, or of an open file with an empty path. Nothing leaves the cause in `errno`.
std::optional<FileStatus> examine(int descriptor, const char* path) {
#if defined(__GLIBC__) && defined(STATX_INO)
    // Once a file's times have been asked for, Linux stamps its next write afresh, which slows the sync by a third.
    const int flags = descriptor == AT_FDCWD ? 0 : AT_EMPTY_PATH;
    if (struct statx found{}; ::statx(descriptor, path, flags, STATX_TYPE | STATX_INO | STATX_SIZE, &found) == 0) {
        const std::uint64_t device = makedev(found.stx_dev_major, found.stx_dev_minor);
        return FileStatus{{device, found.stx_ino}, found.stx_mode, found.stx_size};
    }
#endif
    struct stat found{};
    if ((descriptor == AT_FDCWD ? ::stat(path, &found) : ::fstat(descriptor, &found)) < 0) return std::nullopt;
    return FileStatus{{static_cast<std::uint64_t>(found.st_dev), static_cast<std::uint64_t>(found.st_ino)},
                      found.st_mode,
                      static_cast<std::uint64_t>(found.st_size)};
}

std::optional<FileStatus> status_of(const Path& path) {
    const auto found = examine(AT_FDCWD, path.c_str());
    if (!found && errno != ENOENT && errno != ENOTDIR) refused("examine", path);
    return found;
}

/// Never gives the number of a standard stream that was closed, or what the program prints would land in the file.
int open_descriptor(const Path& path, int flags) {
    const int first = uninterrupted([&] { return ::open(path.c_str(), flags | O_CLOEXEC, 0666); });
    if (first < 0) refused("open", path);
    if (first > STDERR_FILENO) return first;
    const int moved = ::fcntl(first, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    const int cause = errno;
    ::close(first);
    if (moved < 0) refused("open", path, cause);
    return moved;
}

class PosixFile final : public File {
public:
    // Without O_NONBLOCK, a pipe in a file's place would block the opening for ever.
    PosixFile(Path path, int flags) : path_(std::move(path)), descriptor_(open_descriptor(path_, flags | O_NONBLOCK)) {}
    PosixFile(const PosixFile&) = delete;
    PosixFile& operator=(const PosixFile&) = delete;
    ~PosixFile() override {
        // A child process between fork and exec shares the descriptor, and would keep the lock.
        if (locked_) ::flock(descriptor_, LOCK_UN);
        if (byte_locked_) lock_far_byte(F_UNLCK);
        ::close(descriptor_);
    }

    [[nodiscard]] std::uint64_t size() const override { return status().size; }
    [[nodiscard]] FileId identity() const { return status().id; }
    [[nodiscard]] bool is_regular() const { return S_ISREG(status().mode); }

    [[nodiscard]] std::string read(std::uint64_t offset, std::size_t size) const override {
        std::string bytes(size, '\0');
        for (std::size_t done = 0; done < bytes.size();) {
            const auto at = static_cast<off_t>(offset + done);
            const auto count = uninterrupted([&] { return ::pread(descriptor_, &bytes[done], size - done, at); });
            if (count < 0) refused("read", path_);
            if (count == 0) bytes.resize(done);
            done += count;
        }
        return bytes;
    }

    void write(std::uint64_t offset, std::string_view bytes) override {
        while (!bytes.empty()) {
            const auto at = static_cast<off_t>(offset);
            const auto count = uninterrupted([&] { return ::pwrite(descriptor_, bytes.data(), bytes.size(), at); });
            if (count < 0) refused("write", path_);
            bytes.remove_prefix(count);
            offset += count;
        }
    }

    void resize(std::uint64_t size) override {
        if (uninterrupted([&] { return ::ftruncate(descriptor_, static_cast<off_t>(size)); }) < 0)
            refused("cut", path_);
    }

    // Without its times, so that overwriting costs the disk one write and not two.
    void sync() override { sync_with(sync_data); }
    void sync_all() { sync_with(::fsync); }

    bool try_lock() {
        const auto lock = [&](int kind) { return uninterrupted([&] { return ::flock(descriptor_, kind | LOCK_NB); }); };
        // On NFS, whoever cannot write a file can only share its lock.
        locked_ = lock(LOCK_EX) == 0 || (errno == EBADF && lock(LOCK_SH) == 0);
        if (locked_ && lock_bars_readers()) {
            locked_ = lock(LOCK_UN) != 0;
            byte_locked_ = lock_far_byte(F_WRLCK) || (errno == EBADF && lock_far_byte(F_RDLCK));
        }
        if (locked_ || byte_locked_) return true;
        if (errno != EWOULDBLOCK && errno != EACCES) refused("lock", path_);
        return false;
    }

private:
#ifdef __linux__
    /// On SMB, `flock` is a lock on all of a file's bytes, which no other descriptor may then read or write.
    [[nodiscard]] bool lock_bars_readers() const {
        const PosixFile other(path_, O_RDONLY);
        struct flock all{.l_type = F_WRLCK, .l_whence = SEEK_SET};
        char byte = 0;
        return (::fcntl(other.descriptor_, F_OFD_GETLK, &all) == 0 && all.l_type != F_UNLCK) ||
               (::pread(other.descriptor_, &byte, 1, 0) < 0 && errno == EACCES);
    }

    /// One that no file reaches, and that Windows' builds lock too.
    bool lock_far_byte(short type) const {
        struct flock byte{
            .l_type = type, .l_whence = SEEK_SET, .l_start = off_t{1} << (8 * sizeof(off_t) - 2), .l_len = 1};
        return ::fcntl(descriptor_, F_OFD_SETLK, &byte) == 0;
    }
#else
    static bool lock_bars_readers() { return false; }
    static bool lock_far_byte(short /*type*/) { return false; }
#endif

    void sync_with(int (*call)(int)) {
#ifdef F_FULLFSYNC
        // Apple's `fsync` leaves the bytes in the drive's cache, so it is only for file systems that lack this.
        if (uninterrupted([&] { return ::fcntl(descriptor_, F_FULLFSYNC); }) == 0) return;
        if (errno == EIO || errno == ENOSPC || errno == EDQUOT) refused("sync", path_);
#endif
        // EINVAL: this file system has nothing to sync, as some have not for folders.
        if (uninterrupted([&] { return call(descriptor_); }) < 0 && errno != EINVAL) refused("sync", path_);
    }

    [[nodiscard]] FileStatus status() const {
        const auto found = examine(descriptor_, "");
        if (!found) refused("examine", path_);
        return *found;
    }

    Path path_;
    int descriptor_;
    bool locked_ = false;
    bool byte_locked_ = false;
};

class PosixDisk final : public Disk {
public:
    EntryType type_of(const Path& path) override {
        const auto found = status_of(path);
        if (!found) return EntryType::absent;
        if (S_ISDIR(found->mode)) return EntryType::folder;
        return S_ISREG(found->mode) ? EntryType::file : EntryType::other;
    }

    std::optional<FileId> identity(const Path& path) override {
        const auto found = status_of(path);
        return found ? std::optional(found->id) : std::nullopt;
    }

    std::vector<FolderEntry> list(const Path& folder) override {
        std::vector<FolderEntry> entries;
        std::error_code failure;
        for (std::filesystem::directory_iterator entry(folder, failure), end; entry != end; entry.increment(failure)) {
            std::error_code gone;
            EntryType type = EntryType::other;
            if (!entry->is_symlink(gone)) {
                if (entry->is_regular_file(gone)) type = EntryType::file;
                if (entry->is_directory(gone)) type = EntryType::folder;
            }
            entries.push_back({entry->path().filename().string(), type});
        }
        if (failure) refused("list", folder, failure.value());
        std::ranges::sort(entries, {}, &FolderEntry::name);
        return entries;
    }

    std::unique_ptr<File> open(const Path& path, Access access) override {
        auto file =
            std::make_unique<PosixFile>(path, access == Access::read ? O_RDONLY : O_RDWR | O_CREAT | O_NOFOLLOW);
        if (!file->is_regular()) throw_error(ErrorCode::not_found, in_quotes(path.string()) + " is not a regular file");
        return file;
    }

    void make_folder(const Path& folder) override {
        if (::mkdir(folder.c_str(), 0777) < 0 && errno != EEXIST) refused("create", folder);
    }

    void rename(const Path& from, const Path& to) override {
        if (std::rename(from.c_str(), to.c_str()) < 0) refused("replace", to);
    }

    void remove(const Path& path) override {
        if (std::remove(path.c_str()) < 0 && errno != ENOENT) refused("remove", path);
    }

    void copy_permissions(const Path& from, const Path& to) override {
        struct stat model{};
        if (::stat(from.c_str(), &model) < 0) return;
        // Another group must not get what was meant for this one. FAT and the like have neither, and may refuse.
        const bool has_group = ::chown(to.c_str(), static_cast<uid_t>(-1), model.st_gid) == 0;
        ::chmod(to.c_str(), (model.st_mode & (has_group ? 0066 : 0006)) | 0600);
    }

    void sync_folder(const Path& folder) override {
        // The folders above a save may belong to someone else.
        if (::access(folder.c_str(), R_OK) < 0 && (errno == EACCES || errno == EPERM)) return;
        PosixFile(folder, O_RDONLY | O_DIRECTORY).sync_all();
    }

    // The lock is on the save itself, so there is no file to lose, and it works on read-only media.
    Lock try_lock(const Path& path) override {
        for (;;) {
            // NFS locks only a file that is open for writing.
            auto writable = guarded([&] { return std::make_shared<PosixFile>(path, O_RDWR); });
            auto held = writable ? std::move(*writable) : std::make_shared<PosixFile>(path, O_RDONLY);
            if (!held->try_lock()) return nullptr;
            // The last holder may have put another file in its place.
            if (identity(path) == held->identity()) return held;
        }
    }
};

Path absolute_variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && Path(value).is_absolute() ? Path(value) : Path();
}

}  // namespace

Disk& system_disk() {
    // Never destroyed, so that a save with static storage can still close.
    static Disk* const disk = new PosixDisk;
    return *disk;
}

std::int64_t process_id() { return ::getpid(); }

std::string_view fault_of_name(std::string_view /*name*/) { return {}; }

Path user_data_folder() {
#ifdef __APPLE__
    const char* const below_home = "Library/Application Support";
#else
    const char* const below_home = ".local/share";
    if (Path chosen = absolute_variable("XDG_DATA_HOME"); !chosen.empty()) return chosen;
#endif
    const Path home = absolute_variable("HOME");
    return home.empty() ? home : home / below_home;
}

}  // namespace waymark::detail
