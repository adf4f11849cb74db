#include "store/bindings/godot/web/page_disk.hpp"

#include <algorithm>

#include "store/backends/indexeddb/web_slot.hpp"
#include "store/bindings/godot/native/engine.hpp"

namespace waymark::detail {

/// The `system_disk` of posix.cpp, which the build renames.
Disk& posix_disk();

Disk& system_disk() { return godot::PageDisk::instance(); }

std::unique_ptr<Backend> indexeddb_slot_at(const Path& /*path*/, const Storage& /*storage*/) { return nullptr; }

}  // namespace waymark::detail

namespace waymark::godot {
namespace {

using detail::EntryType;
using detail::Path;
using detail::posix_disk;

/// Where the page leaves the blocks that it has fetched.
constexpr const char* fetched_blocks = "/tmp/waymark/blocks";

Variant page_script() { return Variant::singleton("JavaScriptBridge").call("get_interface", {"WaymarkPage"}); }

/// Throws unless the page has fetched what is stored. A save may be there, so no new game may start.
void require_fetched() {
    const Variant page = page_script();
    const std::string cause = page.object() != nullptr
                                  ? page.call("whyUnread").text()
                                  : "the page lacks Waymark's script, which exporting adds to the engine's .js file";
    if (!cause.empty()) detail::throw_error(ErrorCode::io, cause);
}

}  // namespace

class PageDisk::MirroredFile final : public detail::File {
public:
    MirroredFile(PageDisk& disk, std::unique_ptr<detail::File> file, std::shared_ptr<Mirror::File> mirrored)
        : disk_(disk), file_(std::move(file)), mirrored_(std::move(mirrored)) {}

    [[nodiscard]] std::uint64_t size() const override { return file_->size(); }
    [[nodiscard]] std::string read(std::uint64_t offset, std::size_t size) const override {
        return file_->read(offset, size);
    }
    void write(std::uint64_t offset, std::string_view bytes) override {
        disk_.mirror_.change(*mirrored_, std::min(offset, size()), offset + bytes.size(),
                             [&] { file_->write(offset, bytes); });
    }
    void resize(std::uint64_t to) override {
        if (const std::uint64_t from = size(); from != to)
            disk_.mirror_.change(*mirrored_, std::min(from, to), std::max(from, to), [&] { file_->resize(to); });
    }
    void sync() override { disk_.wants_sync_ = true; }

private:
    PageDisk& disk_;
    std::unique_ptr<detail::File> file_;
    std::shared_ptr<Mirror::File> mirrored_;
};

PageDisk::PageDisk()
    : mirror_(posix_disk(), Path(Variant::singleton("OS").call("get_user_data_dir").text()).lexically_normal()) {}

PageDisk& PageDisk::instance() {
    static auto* const disk = new PageDisk;
    return *disk;
}

void PageDisk::restore() {
    if (posix_disk().type_of(fetched_blocks) != EntryType::file) return;
    const auto file = posix_disk().open(fetched_blocks, detail::Access::read);
    posix_disk().remove(fetched_blocks);
    is_restored_ = false;
    mirror_.restore(file->read(0, file->size()));
    is_restored_ = true;
}

bool PageDisk::claim() {
    if (has_claim_ || is_detached_) return true;
    require_fetched();
    if (!is_restored_) detail::throw_error(ErrorCode::io, "the stored saves could not be laid out under user://");
    return has_claim_ = page_script().call("claim").boolean();
}

void PageDisk::hand_over() {
    if (!is_restored_) return;
    const bool has_changes = mirror_.has_changes() && claim();
    if (mirror_.take_godots_turn()) Variant::singleton("JavaScriptBridge").call("force_fs_sync");
    if (!has_claim_) return;
    const Variant blocks = Variant::of_bytes(has_changes ? mirror_.take_changes() : "");
    std::erase_if(locks_, [](const auto& held) { return held.second.lock.expired(); });
    has_claim_ = std::ranges::any_of(locks_, [](const auto& held) { return held.second.is_mirrored; });
    // JavaScriptBridge passes only numbers and text.
    const Variant text =
        has_changes && blocks.boolean() ? Variant::singleton("Marshalls").call("raw_to_base64", {blocks}) : "";
    page_script().call("receive", {text, std::exchange(wants_sync_, false), has_claim_});
}

bool PageDisk::prepare_to_write(const Path& path) {
    if (!mirror_.covers(path)) return false;
    if (!claim()) detail::throw_error(ErrorCode::in_use, "another tab has a save of this game open");
    return true;
}

EntryType PageDisk::type_of(const Path& path) {
    if (!is_restored_ && mirror_.covers(path)) (void)claim();
    return posix_disk().type_of(path);
}

std::optional<detail::FileId> PageDisk::identity(const Path& path) { return posix_disk().identity(path); }

std::vector<detail::FolderEntry> PageDisk::list(const Path& folder) { return posix_disk().list(folder); }

std::unique_ptr<detail::File> PageDisk::open(const Path& file, detail::Access access) {
    if (access == detail::Access::read || !prepare_to_write(file)) return posix_disk().open(file, access);
    const bool is_new = posix_disk().type_of(file) == EntryType::absent;
    auto opened = posix_disk().open(file, access);
    return std::make_unique<MirroredFile>(*this, std::move(opened), mirror_.keep(file, is_new));
}

void PageDisk::make_folder(const Path& folder) { posix_disk().make_folder(folder); }

void PageDisk::rename(const Path& from, const Path& to) {
    if (prepare_to_write(from) || prepare_to_write(to)) return mirror_.rename(from, to);
    posix_disk().rename(from, to);
}

void PageDisk::remove(const Path& path) {
    if (prepare_to_write(path)) return mirror_.remove(path);
    posix_disk().remove(path);
}

// Emscripten's `flock` does nothing.
detail::Lock PageDisk::try_lock(const Path& path) {
    const auto file = identity(path);
    if (!file) detail::throw_error(ErrorCode::not_found, path.native() + " is not there");
    const bool is_mirrored = mirror_.covers(path);
    if (!locks_[file->number].lock.expired() || (is_mirrored && !claim())) return nullptr;
    // What is written beside a save relies on it, also if the game put it there.
    if (is_mirrored && posix_disk().type_of(path) == EntryType::file) mirror_.keep(path);
    detail::Lock lock = std::make_shared<bool>();
    locks_[file->number] = {lock, is_mirrored};
    return lock;
}

}  // namespace waymark::godot
