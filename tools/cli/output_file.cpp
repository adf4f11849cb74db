#include "tools/cli/output_file.hpp"

#include <fstream>

#include "store/log/files.hpp"

namespace waymark::cli {

Status write_output(const std::filesystem::path& file, std::string_view content) {
    namespace fs = std::filesystem;
    std::error_code failure;
    if (fs::exists(file, failure) && !fs::is_regular_file(file, failure)) {
        if (std::ofstream(file, std::ios::binary) << content << std::flush) return {};
        return Error{ErrorCode::io, file.string() + ": cannot be written" +
                                        (fs::is_directory(file, failure) ? ", as it is a folder" : "")};
    }
    const fs::path linked = fs::canonical(file, failure);
    return detail::guarded([&] {
        const fs::path target = detail::anchored(failure ? file : linked);
        detail::make_folders(detail::system_disk(), target.parent_path());
        detail::replace_file(detail::system_disk(), target, target.string() + ".waymark-draft",
                             [&](detail::File& out) { out.write(0, content); });
    });
}

}  // namespace waymark::cli
