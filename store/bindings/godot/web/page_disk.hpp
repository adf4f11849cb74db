#pragma once

#include "store/bindings/godot/web/mirror.hpp"

namespace waymark::godot {

/// The system's disk in a web export: Godot's files, with what Waymark writes under user:// passed on to the page's
/// script (store/bindings/js/godot), which also says whether this tab may write there.
class PageDisk final : public detail::Disk {
public:
    [[nodiscard]] static PageDisk& instance();

    /// Lays out the files that the page has fetched, if it has left any since the last call. It needs no
    /// JavaScriptBridge, which Godot makes only after it has started its extensions.
    void restore();
    /// Gives the page all that has changed. Call it only between two calls of the core.
    void hand_over();
    /// For when Godot has ended, and the page can no longer be reached.
    void detach() { is_detached_ = true; }

    detail::EntryType type_of(const detail::Path& path) override;
    std::optional<detail::FileId> identity(const detail::Path& path) override;
    std::vector<detail::FolderEntry> list(const detail::Path& folder) override;
    std::unique_ptr<detail::File> open(const detail::Path& file, detail::Access access) override;
    void make_folder(const detail::Path& folder) override;
    void rename(const detail::Path& from, const detail::Path& to) override;
    void remove(const detail::Path& path) override;
    void sync_folder(const detail::Path& /*folder*/) override {}
    detail::Lock try_lock(const detail::Path& path) override;

private:
    class MirroredFile;
    struct Held {
        std::weak_ptr<void> lock;
        bool is_mirrored = false;
    };

    PageDisk();
    /// False while another tab is writing. Throws if the page could not read what is stored.
    [[nodiscard]] bool claim();
    /// Whether the mirror covers `path`. If so, this tab must be the one that writes.
    bool prepare_to_write(const detail::Path& path);

    Mirror mirror_;
    /// By inode.
    std::map<std::uint64_t, Held> locks_;
    bool is_restored_ = false;
    bool has_claim_ = false;
    bool wants_sync_ = false;
    bool is_detached_ = false;
};

}  // namespace waymark::godot
