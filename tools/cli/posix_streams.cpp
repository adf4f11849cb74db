#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "tools/cli/streams.hpp"

namespace waymark::cli {

void use_binary_streams() {}

bool is_terminal(std::FILE* stream) { return ::isatty(fileno(stream)) != 0; }

void write_text(std::FILE* stream, std::string_view text) { std::fwrite(text.data(), 1, text.size(), stream); }

std::FILE* open_input(const std::filesystem::path& file) { return std::fopen(file.c_str(), "rb"); }

Result<std::size_t> read_some(std::FILE* stream, std::span<char> buffer) {
    while (true) {
        const auto count = ::read(fileno(stream), buffer.data(), buffer.size());
        if (count >= 0) return static_cast<std::size_t>(count);
        if (errno != EINTR) return Error{ErrorCode::io, "cannot be read: " + std::generic_category().message(errno)};
    }
}

}  // namespace waymark::cli
