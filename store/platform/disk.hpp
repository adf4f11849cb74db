#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "events/codec/failure.hpp"
#include "events/paths.hpp"

/// All that the store asks of the operating system, other than through RocksDB. A port replaces posix.cpp, and tests
/// replace the `Disk`. Everything here throws `Failure`: `not_found`, `damaged` for a bad sector, or `io`.
namespace waymark::detail {

using Path = std::filesystem::path;

class File {
public:
    virtual ~File() = default;
    [[nodiscard]] virtual std::uint64_t size() const = 0;
    /// Fewer bytes only at the end of the file. Any thread may call it.
    [[nodiscard]] virtual std::string read(std::uint64_t offset, std::size_t size) const = 0;
    virtual void write(std::uint64_t offset, std::string_view bytes) = 0;
    virtual void resize(std::uint64_t size) = 0;
    virtual void sync() = 0;
};

enum class Access {
    read,
    write,  ///< Creates the file if it is missing, keeps its content if not, and follows no link.
};

enum class EntryType { absent, file, folder, other };

struct FolderEntry {
    /// In UTF-8.
    std::string name;
    /// A link is `other`.
    EntryType type;
    bool operator==(const FolderEntry&) const = default;
};

/// Tells a file or folder from any other, for as long as it exists or is open.
struct FileId {
    std::uint64_t device = 0;
    std::uint64_t number = 0;
    bool operator==(const FileId&) const = default;
};

/// Held for as long as a copy of it exists.
using Lock = std::shared_ptr<void>;

class Disk {
public:
    virtual ~Disk() = default;
    /// Follows links.
    [[nodiscard]] virtual EntryType type_of(const Path& path) = 0;
    /// Follows links. Nothing if the path leads nowhere.
    [[nodiscard]] virtual std::optional<FileId> identity(const Path& path) = 0;
    /// Sorted by name.
    [[nodiscard]] virtual std::vector<FolderEntry> list(const Path& folder) = 0;
    /// Only a regular file.
    [[nodiscard]] virtual std::unique_ptr<File> open(const Path& file, Access access) = 0;
    /// Does nothing if it exists.
    virtual void make_folder(const Path& folder) = 0;
    virtual void rename(const Path& from, const Path& to) = 0;
    /// A file, a link or an empty folder. Does nothing if there is none.
    virtual void remove(const Path& path) = 0;
    /// Lets nobody at the new file `to` who may not get at `from`, if that exists. The owner can always write it.
    /// Where a file takes its permissions from its folder, there is nothing to do.
    virtual void copy_permissions(const Path& /*from*/, const Path& /*to*/) {}
    /// Makes the folder's list of names survive a power cut.
    virtual void sync_folder(const Path& folder) = 0;
    /// Of a folder or a file, which it follows through a rename. It hinders no reading, writing or deleting.
    /// Null if anyone has it, in this process or another, by whatever path.
    [[nodiscard]] virtual Lock try_lock(const Path& path) = 0;
};

[[nodiscard]] Disk& system_disk();

#ifdef __EMSCRIPTEN__
inline constexpr bool has_threads = false;
#else
inline constexpr bool has_threads = true;
#endif

/// Milliseconds since 1970.
[[nodiscard]] std::int64_t wall_clock();
[[nodiscard]] std::int64_t process_id();
/// Never 0, and as good as never the same twice, on any machine.
[[nodiscard]] std::uint64_t random_id();
/// Why this platform cannot give a new file that name, which has no slash or control character. Empty if it can.
[[nodiscard]] std::string_view fault_of_name(std::string_view name);
/// Where this platform keeps a user's application data. Empty if the environment does not say.
[[nodiscard]] Path user_data_folder();

}  // namespace waymark::detail
