#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <boost/nowide/convert.hpp>
#include <cerrno>
#include <system_error>

#include "events/paths.hpp"
#include "tools/cli/streams.hpp"

#ifdef __MINGW32__
// Windows' shells leave `saves\*` to the program. With MSVC, wsetargv.obj does this.
extern "C" {
int _dowildcard = -1;
}
#endif

namespace waymark::cli {
namespace {

HANDLE handle_of(std::FILE* stream) {
    return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));  // NOLINT(performance-no-int-to-ptr)
}

/// A console gives UTF-16, of which one unit can take three bytes. Ctrl+Z at the start of a line ends the input.
Result<std::size_t> read_console(HANDLE console, std::span<char> buffer) {
    std::wstring typed(std::min<std::size_t>(buffer.size() / 3, 4096), L'\0');
    DWORD count = 0;
    DWORD more = 0;
    if (ReadConsoleW(console, typed.data(), static_cast<DWORD>(typed.size() - 1), &count, nullptr) == 0 ||
        (count > 0 && IS_HIGH_SURROGATE(typed[count - 1]) &&
         ReadConsoleW(console, &typed[count], 1, &more, nullptr) == 0)) {
        return Error{ErrorCode::io, "the console cannot be read"};
    }
    typed.resize(typed.starts_with(L'\x1A') ? 0 : count + more);
    return boost::nowide::narrow(typed).copy(buffer.data(), buffer.size());
}

}  // namespace

void use_binary_streams() {
    for (std::FILE* stream : {stdin, stdout, stderr}) (void)_setmode(_fileno(stream), _O_BINARY);
}

// `_isatty` also says yes to NUL.
bool is_terminal(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) != 0;
}

void write_text(std::FILE* stream, std::string_view text) {
    if (!is_terminal(stream)) {
        std::fwrite(text.data(), 1, text.size(), stream);
        // Redirected, stderr is buffered here.
        if (stream == stderr) std::fflush(stream);
        return;
    }
    const std::wstring wide = boost::nowide::widen(std::string(text));
    DWORD written = 0;
    WriteConsoleW(handle_of(stream), wide.data(), static_cast<DWORD>(wide.size()), &written, nullptr);
}

std::FILE* open_input(const std::filesystem::path& file) { return _wfopen(detail::long_path(file).c_str(), L"rb"); }

Result<std::size_t> read_some(std::FILE* stream, std::span<char> buffer) {
    if (is_terminal(stream)) return read_console(handle_of(stream), buffer);
    const int count = _read(_fileno(stream), buffer.data(), static_cast<unsigned>(buffer.size()));
    if (count >= 0) return static_cast<std::size_t>(count);
    return Error{ErrorCode::io, "cannot be read: " + std::generic_category().message(errno)};
}

}  // namespace waymark::cli
