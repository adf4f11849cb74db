#include "store/platform/memory_disk.hpp"

#include <map>
#include <mutex>

#include "projections/text/node.hpp"

namespace waymark::detail {
namespace {

constexpr std::string_view memory_root = ":memory:";

/// A file or a folder.
struct MemoryEntry {
    bool is_folder = false;
    std::uint64_t number = 0;
    std::string bytes{};
    std::map<std::string, std::shared_ptr<MemoryEntry>> inside{};
    std::weak_ptr<void> lock{};

    [[nodiscard]] EntryType type() const { return is_folder ? EntryType::folder : EntryType::file; }
};

class MemoryFile final : public File {
public:
    MemoryFile(std::shared_ptr<MemoryEntry> entry, std::mutex& mutex) : entry_(std::move(entry)), mutex_(mutex) {}

    [[nodiscard]] std::uint64_t size() const override {
        const std::scoped_lock hold(mutex_);
        return entry_->bytes.size();
    }
    [[nodiscard]] std::string read(std::uint64_t offset, std::size_t size) const override {
        const std::scoped_lock hold(mutex_);
        return offset < entry_->bytes.size() ? entry_->bytes.substr(offset, size) : std::string();
    }
    void write(std::uint64_t offset, std::string_view bytes) override {
        const std::scoped_lock hold(mutex_);
        if (offset > entry_->bytes.size()) entry_->bytes.resize(offset);
        entry_->bytes.replace(offset, bytes.size(), bytes);
    }
    void resize(std::uint64_t size) override {
        const std::scoped_lock hold(mutex_);
        entry_->bytes.resize(size);
    }
    void sync() override {}

private:
    std::shared_ptr<MemoryEntry> entry_;
    std::mutex& mutex_;
};

class DefaultDisk final : public Disk {
public:
    EntryType type_of(const Path& path) override {
        if (!is_in_memory(path)) return system_disk().type_of(path);
        const std::scoped_lock hold(mutex_);
        const auto entry = find(path);
        return entry ? entry->type() : EntryType::absent;
    }
    std::optional<FileId> identity(const Path& path) override {
        if (!is_in_memory(path)) return system_disk().identity(path);
        const std::scoped_lock hold(mutex_);
        const auto entry = find(path);
        return entry ? std::optional(FileId{~std::uint64_t{0}, entry->number}) : std::nullopt;
    }
    std::vector<FolderEntry> list(const Path& folder) override {
        if (!is_in_memory(folder)) return system_disk().list(folder);
        const std::scoped_lock hold(mutex_);
        std::vector<FolderEntry> entries;
        for (const auto& [name, entry] : require(folder, EntryType::folder)->inside)
            entries.push_back({name, entry->type()});
        return entries;
    }
    std::unique_ptr<File> open(const Path& file, Access access) override {
        if (!is_in_memory(file)) return system_disk().open(file, access);
        const std::scoped_lock hold(mutex_);
        if (access == Access::write) make(file, false);
        return std::make_unique<MemoryFile>(require(file, EntryType::file), mutex_);
    }
    void make_folder(const Path& folder) override {
        if (!is_in_memory(folder)) return system_disk().make_folder(folder);
        const std::scoped_lock hold(mutex_);
        make(folder, true);
    }
    void rename(const Path& from, const Path& to) override {
        if (!is_in_memory(from)) return system_disk().rename(from, to);
        const std::scoped_lock hold(mutex_);
        const auto target = require(to.parent_path(), EntryType::folder);
        auto entry = require(from);
        require(from.parent_path())->inside.erase(utf8_of(from.filename()));
        target->inside[utf8_of(to.filename())] = std::move(entry);
    }
    void remove(const Path& path) override {
        if (!is_in_memory(path)) return system_disk().remove(path);
        const std::scoped_lock hold(mutex_);
        if (const auto folder = find(path.parent_path())) folder->inside.erase(utf8_of(path.filename()));
    }
    void copy_permissions(const Path& from, const Path& to) override {
        if (!is_in_memory(from) && !is_in_memory(to)) system_disk().copy_permissions(from, to);
    }
    void sync_folder(const Path& folder) override {
        // The empty path is the parent of the folder in memory.
        if (!is_in_memory(folder) && !folder.empty()) system_disk().sync_folder(folder);
    }
    Lock try_lock(const Path& path) override {
        if (!is_in_memory(path)) return system_disk().try_lock(path);
        const std::scoped_lock hold(mutex_);
        const auto entry = require(path);
        if (!entry->lock.expired()) return nullptr;
        Lock lock = std::make_shared<bool>();
        entry->lock = lock;
        return lock;
    }

private:
    [[nodiscard]] std::shared_ptr<MemoryEntry> find(const Path& path) const {
        std::shared_ptr<MemoryEntry> entry = top_;
        for (const Path& part : path) {
            if (part.empty()) continue;
            const auto inner = entry->inside.find(utf8_of(part));
            if (inner == entry->inside.end()) return nullptr;
            entry = inner->second;
        }
        return entry;
    }

    std::shared_ptr<MemoryEntry> require(const Path& path, std::optional<EntryType> type = std::nullopt) const {
        auto entry = find(path);
        if (!entry || (type && entry->type() != *type))
            throw_error(ErrorCode::not_found, in_quotes(utf8_of(path)) + " is not there");
        return entry;
    }

    void make(const Path& path, bool is_folder) {
        auto& entry = require(path.parent_path(), EntryType::folder)->inside[utf8_of(path.filename())];
        if (!entry) entry = std::make_shared<MemoryEntry>(MemoryEntry{is_folder, ++made_});
    }

    std::mutex mutex_;
    std::uint64_t made_ = 0;
    std::shared_ptr<MemoryEntry> top_ = std::make_shared<MemoryEntry>(MemoryEntry{
        .is_folder = true, .inside = {{std::string(memory_root), std::make_shared<MemoryEntry>(MemoryEntry{true})}}});
};

}  // namespace

bool is_in_memory(const Path& path) { return !path.empty() && utf8_of(*path.begin()) == memory_root; }

Disk& default_disk() {
    // It is never destroyed, since saves that are still open are closed as the program exits.
    static auto* const disk = new DefaultDisk;
    return *disk;
}

}  // namespace waymark::detail
