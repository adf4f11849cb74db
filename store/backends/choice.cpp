#include "store/backends/rocks/folder.hpp"

namespace waymark::detail {

std::unique_ptr<Backend> backend_at(const Path& path, const Storage& storage) {
    return std::make_unique<Folder>(path, storage);
}

}  // namespace waymark::detail
