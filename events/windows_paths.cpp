#include <windows.h>

#include <algorithm>
#include <boost/nowide/convert.hpp>

#include "events/paths.hpp"

namespace waymark::detail {
namespace {

/// Without the prefix that `long_path` adds.
std::wstring short_form(const std::wstring& path) {
    if (path.starts_with(LR"(\\?\UNC\)")) return L'\\' + path.substr(7);
    return path.starts_with(LR"(\\?\)") && path.find(L':') == 5 ? path.substr(4) : path;
}

}  // namespace

std::filesystem::path utf8_path(std::string_view text) { return boost::nowide::widen(std::string(text)); }

std::string utf8_of(const std::filesystem::path& path) { return boost::nowide::narrow(path.native()); }

bool has_parent(const std::filesystem::path& path) {
    const std::wstring& text = path.native();
    return text.starts_with(LR"(\\)") ? std::count(text.begin(), text.end() - 1, L'\\') > 3 : path.has_relative_path();
}

// A file that a sync client keeps in the cloud is a reparse point too, but names no other file.
bool is_link(const std::filesystem::path& path) {
    const std::filesystem::path name = long_path(path);
    const DWORD attributes = GetFileAttributesW(name.c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) return false;
    WIN32_FIND_DATAW entry{};
    HANDLE search = FindFirstFileW(name.c_str(), &entry);
    if (search != INVALID_HANDLE_VALUE) FindClose(search);
    return IsReparseTagNameSurrogate(entry.dwReserved0) != 0;
}

std::filesystem::path absolute_path(const std::filesystem::path& path) {
    std::wstring whole(GetFullPathNameW(path.c_str(), 0, nullptr, nullptr), L'\0');
    const DWORD length = GetFullPathNameW(path.c_str(), static_cast<DWORD>(whole.size()), whole.data(), nullptr);
    whole.resize(length < whole.size() ? length : 0);
    return short_form(whole);
}

std::filesystem::path real_path(const std::filesystem::path& path) {
    std::filesystem::path whole = absolute_path(path);
    HANDLE found =
        CreateFileW(long_path(whole).c_str(), 0, 0, nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (found == INVALID_HANDLE_VALUE) {
        return has_parent(whole) ? real_path(whole.parent_path()) / whole.filename() : whole;
    }
    std::wstring real(GetFinalPathNameByHandleW(found, nullptr, 0, 0) + 1, L'\0');
    const DWORD length = GetFinalPathNameByHandleW(found, real.data(), static_cast<DWORD>(real.size()), 0);
    CloseHandle(found);
    // Some drivers, such as those of RAM disks, cannot say.
    if (length == 0 || length >= real.size()) return whole;
    real.resize(length);
    return short_form(real);
}

std::filesystem::path long_path(const std::filesystem::path& path) {
    const std::wstring whole = absolute_path(path).native();
    if (whole.empty()) return path;
    if (whole.starts_with(LR"(\\?\)") || whole.starts_with(LR"(\\.\)")) return whole;
    return whole.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + whole.substr(1) : LR"(\\?\)" + whole;
}

}  // namespace waymark::detail
