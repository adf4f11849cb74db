#include "projections/text/node.hpp"
#include "store/backends/file/one_file.hpp"
#include "store/platform/files.hpp"

#if WAYMARK_WITH_ROCKSDB
#include "store/backends/rocks/folder.hpp"
#endif
#ifdef __EMSCRIPTEN__
#include "store/backends/indexeddb/web_slot.hpp"
#endif

namespace waymark::detail {

std::unique_ptr<Backend> backend_at(const Path& path, const Storage& storage) {
#ifdef __EMSCRIPTEN__
    if (auto slot = indexeddb_slot_at(path, storage)) return slot;
#endif
    auto file = std::make_unique<OneFile>(path, storage);
    if (is_in_memory(path)) return file;
    const EntryType type = storage.disk->type_of(file->root());
    if (type == EntryType::file || (type != EntryType::folder && file->holds() != Backend::Holds::nothing)) return file;
#if WAYMARK_WITH_ROCKSDB
    auto folder = std::make_unique<Folder>(path, storage);
    if (storage.store != Store::file || folder->holds() == Backend::Holds::save) return folder;
#else
    if (type == EntryType::folder && storage.disk->type_of(file->root() / "witness") != EntryType::absent) {
        throw_error(ErrorCode::invalid_input,
                    in_quotes(utf8_of(path)) +
                        " is a folder save, and this build of Waymark has no RocksDB to read it. "
                        "Export it with a build that has (`waymark export`), and open the exported file");
    }
    if (storage.store == Store::folder) {
        throw_error(ErrorCode::invalid_input, "this build of Waymark has no RocksDB, and so makes only one-file saves");
    }
#endif
    return file;
}

std::optional<Remains> remains_of_claimant(const Path& claimant, const Storage& storage) {
    auto remains = guarded([&]() -> std::optional<Remains> {
        const auto save = backend_at(claimant, storage);
        const bool is_file = save->disk().type_of(claimant) == EntryType::file;
        if (!is_file && save->holds() != Backend::Holds::save) return std::nullopt;
        return save->remains();
    });
    if (!remains && remains.error().code == ErrorCode::invalid_input) return std::nullopt;
    return or_throw(std::move(remains));
}

}  // namespace waymark::detail
