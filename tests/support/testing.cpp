#include "tests/support/testing.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace waymark::test {

std::string read_bytes(const std::filesystem::path& file) {
    const std::ifstream in(file, std::ios::binary);
    if (!in) FAIL("cannot read " << file);
    std::ostringstream bytes;
    bytes << in.rdbuf();
    return bytes.str();
}

void write_bytes(const std::filesystem::path& file, std::string_view bytes) {
    std::filesystem::create_directories(file.parent_path());
    std::ofstream out(file, std::ios::binary);
    if (!(out << bytes << std::flush)) FAIL("cannot write " << file);
}

Scratch::Scratch() {
    std::string name = std::filesystem::temp_directory_path() / "waymark-test-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) FAIL("cannot create " << name);
    path_ = name;
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path Scratch::write(std::string_view name, std::string_view bytes) const {
    write_bytes(path_ / name, bytes);
    return path_ / name;
}

}  // namespace waymark::test
