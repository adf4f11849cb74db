#include "tools/cli/journey/graphviz.hpp"

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <random>

#include "tools/cli/output_file.hpp"

namespace waymark::cli {
namespace {

/// Runs in `folder`, so that the command line holds no path that a shell would need quoted.
Result<std::string> run_dot(const std::filesystem::path& folder, std::string_view dot) {
    if (const Status written = write_output(folder / "map.dot", dot); !written) return written.error();
    const std::filesystem::path before = std::filesystem::current_path();
    std::filesystem::current_path(folder);
    const int status = std::system("dot -Tsvg -o map.svg map.dot");
    std::filesystem::current_path(before);
    std::ifstream svg(folder / "map.svg", std::ios::binary);
    if (status == 0 && svg) return std::string(std::istreambuf_iterator<char>(svg), {});
    return Error{ErrorCode::io,
                 "SVG needs Graphviz (or write a .dot or .mmd file); `dot` is not on the PATH, or failed"};
}

}  // namespace

Result<std::string> render_svg(std::string_view dot) try {
    const auto folder = std::filesystem::temp_directory_path() / ("waymark-" + std::to_string(std::random_device{}()));
    if (!std::filesystem::create_directory(folder)) return Error{ErrorCode::io, "cannot make a temporary folder"};
    Result<std::string> svg = run_dot(folder, dot);
    std::filesystem::remove_all(folder);
    return svg;
} catch (const std::filesystem::filesystem_error& failure) {
    return Error{ErrorCode::io, std::string("cannot use a temporary folder: ") + failure.what()};
}

}  // namespace waymark::cli
