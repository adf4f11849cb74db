#include "store/backends/file/one_file.hpp"

#include "projections/text/node.hpp"
#include "store/log/record_search.hpp"
#include "store/platform/files.hpp"
#include "store/platform/memory_disk.hpp"

namespace waymark::detail {
namespace {

#if defined(__APPLE__) || defined(_WIN32)
/// Here a name finds its file in any case, and on macOS in any Unicode form. But a save's other files are told from
/// other saves by their exact names.
Path as_listed(Disk& disk, const Path& path) {
    if (is_in_memory(path) || disk.type_of(path) != EntryType::file) return path;
    const Path name = real_path(path).filename();
    // A writer may have replaced the file meanwhile, and so given it quite another name.
    if (name == path.filename() || !owner_of(utf8_of(name)).empty()) return path;
    const Path listed = path.parent_path() / name;
    return disk.identity(listed) == disk.identity(path) ? listed : path;
}
#else
Path as_listed(Disk& /*disk*/, const Path& path) { return path; }
#endif

/// A link to a save is that save, so its copy lies beside what the link leads to.
Path own_path(Disk& disk, const Path& path) {
    const Path target = is_link(path) ? real_path(path) : Path();
    return target.empty() ? as_listed(disk, path) : target;
}

/// All that a power cut or a broken download may leave of a file: zeros, or less than a header.
bool is_blank(const File& file) {
    constexpr std::size_t step = std::size_t{64} << 10U;
    if (file.size() < file_header_bytes && file_header(FileKind::history).starts_with(file.read(0, file_header_bytes)))
        return true;
    for (std::uint64_t at = 0; at < file.size(); at += step) {
        if (file.read(at, step).find_first_not_of('\0') != std::string::npos) return false;
    }
    return true;
}

}  // namespace

OneFile::OneFile(const Path& path, const Storage& storage)
    : Backend(path, own_path(*storage.disk, anchored(path)), storage) {
    require_reachable(disk(), anchored(path));
    if (disk().type_of(root()) == EntryType::file && !has_copy_or_tail()) show_as_export();
}

OneFile::Holds OneFile::holds() const {
    const EntryType type = disk().type_of(root());
    if (type == EntryType::absent && exists(copy()) && !exists(tail()) && !exists(draft()) && !exists(next_copy()))
        return Holds::leftovers;
    if (type != EntryType::folder && has_copy_or_tail()) return Holds::save;
    if (type != EntryType::file) return type == EntryType::absent ? Holds::nothing : Holds::other;
    const auto file = disk().open(root(), Access::read);
    const std::string start = read_around_faults(*file, 0, file_header_bytes);
    if (start.size() == file_header_bytes && (has_signature(start, FileKind::history) || final_head(*file)))
        return Holds::save;
    return is_blank(*file) ? Holds::nothing : Holds::other;
}

const char* OneFile::obstacle() const {
    return disk().type_of(root()) == EntryType::folder ? " is a folder, and this save is to be one file"
                                                       : " is a file that is not a save";
}

void OneFile::require_own_name() const {
    const std::string name = utf8_of(root().filename());
    if (const std::string_view owner = owner_of(name); !owner.empty()) {
        throw_error(ErrorCode::invalid_input,
                    "this name is for a file that is kept beside the save " + in_quotes(owner));
    }
}

// Whatever replaces the file locks its draft first, so the lock passes to the new file without a gap.
Lock OneFile::lock() const {
    require_own_name();
    for (const Path& part : {root(), next_copy(), copy(), tail()}) {
        if (disk().type_of(part) == EntryType::file) return require_lock(try_lock(part));
    }
    throw_error(ErrorCode::not_found, "it is gone");
}

void OneFile::tidy() const {
    const Path folder = root().parent_path();
    if (is_half_replaced()) {
        disk().sync_folder(folder);
        disk().remove(tail());
        disk().sync_folder(folder);
        disk().rename(next_copy(), copy());
        disk().sync_folder(folder);
    } else if (exists(draft())) {
        disk().remove(next_copy());
        disk().sync_folder(folder);
        disk().remove(draft());
    }
}

Path OneFile::keep_files() const {
    Path kept = first_free(disk(), set_aside() / "before-");
    make_folders(disk(), kept);
    for (const Path& part : {root(), copy(), tail()}) {
        const auto file = open_if_there(disk(), part);
        if (file) copy_file(*file, *create_like(disk(), kept / part.filename(), part));
    }
    disk().sync_folder(kept);
    return kept;
}

Path OneFile::bin_leftovers() const {
    if (holds() != Holds::leftovers) return {};
    const Lock held = lock();
    const Path entry = bin_entry();
    if (exists(set_aside())) move_into(disk(), set_aside(), entry, set_aside().filename());
    return move_into(disk(), copy(), entry, root().filename());
}

void OneFile::remove() const {
    tidy();
    remove_tree(disk(), set_aside());
    for (const Path& part : {copy(), tail(), root()}) disk().remove(part);
    disk().sync_folder(root().parent_path());
}

}  // namespace waymark::detail
