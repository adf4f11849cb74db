#include "store/backends/file/one_file.hpp"

#include "projections/text/node.hpp"
#include "store/log/record_search.hpp"
#include "store/platform/files.hpp"

namespace waymark::detail {
namespace {

/// A link to a save is that save, so its copy lies beside what the link leads to.
Path without_link(const Path& path) {
    const Path target = is_link(path) ? real_path(path) : Path();
    return target.empty() ? path : target;
}

}  // namespace

OneFile::OneFile(const Path& path, const Storage& storage) : Backend(path, without_link(anchored(path)), storage) {
    if (disk().type_of(root()) == EntryType::file && !has_copy_or_tail()) show_as_export();
}

std::string_view OneFile::owner_of(std::string_view name) {
    for (const std::string_view suffix : {copy_suffix, tail_suffix, draft_suffix, next_copy_suffix, aside_suffix}) {
        if (name.ends_with(suffix)) return name.substr(0, name.size() - suffix.size());
    }
    return {};
}

OneFile::Holds OneFile::holds() const {
    const EntryType type = disk().type_of(root());
    if (type != EntryType::folder && has_copy_or_tail()) return Holds::save;
    if (type != EntryType::file) return type == EntryType::absent ? Holds::nothing : Holds::other;
    const auto file = disk().open(root(), Access::read);
    const bool is_signed = has_signature(read_around_faults(*file, 0, file_header_bytes), FileKind::history);
    return is_signed || final_head(*file) ? Holds::save : Holds::other;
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
        if (disk().type_of(part) == EntryType::file) return require_lock(disk().try_lock(part));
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

void OneFile::remove() const {
    tidy();
    remove_tree(disk(), set_aside());
    for (const Path& part : {copy(), tail(), root()}) disk().remove(part);
    disk().sync_folder(root().parent_path());
}

}  // namespace waymark::detail
