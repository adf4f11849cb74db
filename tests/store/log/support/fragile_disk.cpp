#include "tests/store/log/support/fragile_disk.hpp"

namespace waymark::test {

using namespace detail;

struct FragileDisk::Node {
    using Entries = std::map<std::string, NodePtr>;

    bool is_folder = false;
    MemoryFile content{};
    std::string synced{};
    Entries entries{};
    /// What `entries` was before each change since the last sync.
    std::vector<Entries> earlier{};
    std::weak_ptr<void> lock{};

    Entries& to_change() {
        earlier.push_back(entries);
        return entries;
    }
};

class FragileDisk::OpenFile final : public File {
public:
    OpenFile(FragileDisk& disk, NodePtr node) : disk_(disk), node_(std::move(node)) {}

    [[nodiscard]] std::uint64_t size() const override {
        const std::lock_guard lock(disk_.mutex_);
        return node_->content.size();
    }
    [[nodiscard]] std::string read(std::uint64_t offset, std::size_t size) const override {
        const std::lock_guard lock(disk_.mutex_);
        return node_->content.read(offset, size);
    }
    void write(std::uint64_t offset, std::string_view bytes) override {
        const std::lock_guard lock(disk_.mutex_);
        const bool first_failure = !disk_.has_failed_;
        if (!disk_.next_change_fails()) return node_->content.write(offset, bytes);
        if (first_failure) node_->content.write(offset, bytes.substr(0, disk_.random_() % (bytes.size() + 1)));
        throw_error(ErrorCode::io, "No space left on device");
    }
    void resize(std::uint64_t size) override {
        const std::lock_guard lock(disk_.mutex_);
        disk_.change();
        node_->content.resize(size);
    }
    void sync() override {
        const std::lock_guard lock(disk_.mutex_);
        disk_.change();
        ++disk_.syncs_;
        node_->synced = node_->content.bytes;
    }

private:
    FragileDisk& disk_;
    NodePtr node_;
};

FragileDisk::FragileDisk(std::uint64_t seed) : random_(seed), root_(std::make_shared<Node>(Node{true})) {}

FragileDisk::~FragileDisk() = default;

Storage FragileDisk::storage(Storage sizes) {
    sizes.disk = this;
    return sizes;
}

void FragileDisk::fail_after(std::uint64_t good, std::uint64_t bad) {
    const std::lock_guard lock(mutex_);
    good_ = good;
    bad_ = bad;
    has_failed_ = false;
}

bool FragileDisk::has_failed() const {
    const std::lock_guard lock(mutex_);
    return has_failed_;
}

bool FragileDisk::next_change_fails() {
    if (good_ > 0) {
        --good_;
        return false;
    }
    if (bad_ == 0) return false;
    --bad_;
    return has_failed_ = true;
}

void FragileDisk::change() {
    if (next_change_fails()) throw_error(ErrorCode::io, "No space left on device");
}

void FragileDisk::cut_power() {
    const std::lock_guard lock(mutex_);
    root_ = survivor(*root_);
}

FragileDisk::NodePtr FragileDisk::survivor(const Node& node) {
    auto kept = std::make_shared<Node>(Node{node.is_folder});
    kept->content.bytes = kept->synced = torn(node.synced, node.content.bytes);
    const std::size_t version = random_() % (node.earlier.size() + 1);
    for (const auto& [name, inner] : version < node.earlier.size() ? node.earlier[version] : node.entries) {
        kept->entries[name] = survivor(*inner);
    }
    return kept;
}

std::string FragileDisk::torn(const std::string& synced, const std::string& written) {
    const auto fate = random_() % 4;
    if (synced == written || fate == 0) return synced;
    if (fate == 1) return written;
    const std::size_t shortest = std::min(synced.size(), written.size());
    const std::size_t longest = std::max(synced.size(), written.size());
    std::string bytes = synced;
    bytes.resize(random_() % 2 == 0 ? written.size() : shortest + random_() % (longest - shortest + 1));
    // Far smaller than a real sector, so that even the shortest records tear.
    constexpr std::size_t piece = 64;
    for (std::size_t at = 0; at < std::min(bytes.size(), written.size()); at += piece) {
        if (fate == 2 || random_() % 4 != 0) written.copy(&bytes[at], std::min(piece, bytes.size() - at), at);
    }
    return bytes;
}

FragileDisk::NodePtr FragileDisk::find(const Path& path) const {
    NodePtr node = root_;
    for (const Path& name : path.relative_path()) {
        if (name.empty()) continue;
        const auto found = node->entries.find(utf8_of(name));
        if (found == node->entries.end()) return nullptr;
        node = found->second;
    }
    return node;
}

FragileDisk::NodePtr FragileDisk::need(const Path& path, bool folder) const {
    NodePtr node = find(path);
    if (!node || node->is_folder != folder) throw_error(ErrorCode::not_found, path.string() + " is not there");
    return node;
}

EntryType FragileDisk::type_of(const Path& path) {
    const std::lock_guard lock(mutex_);
    const NodePtr node = find(path);
    if (!node) return EntryType::absent;
    return node->is_folder ? EntryType::folder : EntryType::file;
}

std::optional<FileId> FragileDisk::identity(const Path& path) {
    const std::lock_guard lock(mutex_);
    const NodePtr node = find(path);
    return node ? std::optional(FileId{0, reinterpret_cast<std::uintptr_t>(node.get())}) : std::nullopt;
}

std::vector<FolderEntry> FragileDisk::list(const Path& folder) {
    const std::lock_guard lock(mutex_);
    std::vector<FolderEntry> entries;
    const NodePtr node = need(folder, true);
    for (const auto& [name, inner] : node->entries) {
        entries.push_back({name, inner->is_folder ? EntryType::folder : EntryType::file});
    }
    return entries;
}

std::unique_ptr<File> FragileDisk::open(const Path& file, Access access) {
    const std::lock_guard lock(mutex_);
    if (access == Access::write && !find(file)) {
        change();
        need(file.parent_path(), true)->to_change()[utf8_of(file.filename())] = std::make_shared<Node>();
    }
    return std::make_unique<OpenFile>(*this, need(file, false));
}

void FragileDisk::make_folder(const Path& folder) {
    const std::lock_guard lock(mutex_);
    if (find(folder)) return;
    change();
    need(folder.parent_path(), true)->to_change()[utf8_of(folder.filename())] = std::make_shared<Node>(Node{true});
}

void FragileDisk::rename(const Path& from, const Path& to) {
    const std::lock_guard lock(mutex_);
    change();
    const NodePtr moved = need(from, find(from) && find(from)->is_folder);
    const NodePtr source = need(from.parent_path(), true);
    const NodePtr target = need(to.parent_path(), true);
    source->to_change().erase(utf8_of(from.filename()));
    (source == target ? target->entries : target->to_change())[utf8_of(to.filename())] = moved;
}

void FragileDisk::remove(const Path& path) {
    const std::lock_guard lock(mutex_);
    const NodePtr node = find(path);
    if (!node) return;
    change();
    if (!node->entries.empty()) throw_error(ErrorCode::io, path.string() + " is not empty");
    need(path.parent_path(), true)->to_change().erase(utf8_of(path.filename()));
}

void FragileDisk::sync_folder(const Path& folder) {
    const std::lock_guard lock(mutex_);
    change();
    ++syncs_;
    need(folder, true)->earlier.clear();
}

Lock FragileDisk::try_lock(const Path& path) {
    const std::lock_guard lock(mutex_);
    const NodePtr node = need(path, find(path) && find(path)->is_folder);
    if (!node->lock.expired()) return nullptr;
    Lock held = std::make_shared<char>();
    node->lock = held;
    return held;
}

}  // namespace waymark::test
