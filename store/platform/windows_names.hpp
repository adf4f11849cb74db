#pragma once

#include <windows.h>

#include <utility>

#include "store/platform/disk.hpp"

/// POSIX's rules for names, on Windows: a file can be replaced or removed while it is open, and its name is then free.
///
/// NTFS has these rules since Windows 10. Elsewhere, as on FAT, on shares and under Wine, an open file is replaced in
/// two steps: it moves to NAME.wm-old, and the new one takes its name. In between, NAME.wm-old answers for NAME.
namespace waymark::detail::windows {

inline constexpr std::string_view old_suffix = ".wm-old";

class Handle {
public:
    Handle() = default;
    /// Takes what a call has just returned, and notes why if it failed.
    explicit Handle(HANDLE opened)
        : handle_(opened == INVALID_HANDLE_VALUE ? nullptr : opened), error_(GetLastError()) {}
    Handle(Handle&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)), error_(other.error_) {}
    ~Handle() {
        if (handle_ != nullptr) CloseHandle(handle_);
    }

    explicit operator bool() const { return handle_ != nullptr; }
    [[nodiscard]] HANDLE get() const { return handle_; }
    [[nodiscard]] DWORD error() const { return error_; }

private:
    HANDLE handle_ = nullptr;
    DWORD error_ = 0;
};

[[nodiscard]] bool means_missing(DWORD error);
[[noreturn]] void refused(std::string_view verb, const Path& path, DWORD cause = GetLastError());

/// A file or folder that exists. The handle hinders nobody else.
[[nodiscard]] Handle open_existing(const Path& path, DWORD access);
/// Creates it if it is missing, and follows no link.
[[nodiscard]] Handle open_to_write(const Path& path);
/// Takes back a replacement that was interrupted. Only for whoever may change `path`.
void restore_name(const Path& path);
[[nodiscard]] std::vector<FolderEntry> list(const Path& folder);
/// Throws if `fault_of_name` has one. After a colon, Windows would write a hidden stream of another file.
void require_legal_name(const Path& path);
void rename(const Path& from, const Path& to);
void remove(const Path& path);

}  // namespace waymark::detail::windows
