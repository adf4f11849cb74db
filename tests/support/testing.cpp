#include "tests/support/testing.hpp"

#include <fstream>
#include <random>
#include <sstream>

namespace waymark::test {

bool make_link(const std::filesystem::path& target, const std::filesystem::path& link) {
    if (on_windows) {
        WARN("skipped: neither MinGW nor Wine makes links");
        return false;
    }
    std::filesystem::create_symlink(target, link);
    return true;
}

std::string read_bytes(const std::filesystem::path& file) {
    const std::ifstream in(file, std::ios::binary);
    if (!in) FAIL("cannot read " << utf8_of(file));
    std::ostringstream bytes;
    bytes << in.rdbuf();
    return bytes.str();
}

void write_bytes(const std::filesystem::path& file, std::string_view bytes) {
    std::filesystem::create_directories(file.parent_path());
    std::ofstream out(file, std::ios::binary);
    if (!(out << bytes << std::flush)) FAIL("cannot write " << utf8_of(file));
}

Scratch::Scratch() {
    do {
        const std::string name = "waymark-тест-試験-🌲-" + std::to_string(std::random_device{}());
        path_ = std::filesystem::temp_directory_path() / utf8_path(name);
    } while (!std::filesystem::create_directory(path_));
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path Scratch::write(std::string_view name, std::string_view bytes) const {
    write_bytes(*this / name, bytes);
    return *this / name;
}

}  // namespace waymark::test
