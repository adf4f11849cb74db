#include "store/platform/windows_names.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <map>

#include "projections/text/node.hpp"

extern "C" __declspec(dllimport) LONG NTAPI RtlGetLastNtStatus();

namespace waymark::detail::windows {
namespace {

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
constexpr std::string_view removed_prefix = ".wm-removed-";
constexpr DWORD longest_pause = 500;

Path old_name(Path path) { return path += old_suffix; }

/// Virus scanners and indexers hold a file for a moment after it is written.
template <class Call>
bool patiently(Call call) {
    for (DWORD pause = 1; !call(); pause *= 2) {
        if (GetLastError() != ERROR_SHARING_VIOLATION || pause > longest_pause) return false;
        Sleep(pause);
    }
    return true;
}

/// A deleted file may keep its name while anyone has it open, and is then "denied".
bool was_delete_pending() {
    constexpr auto delete_pending = static_cast<LONG>(0xC0000056);
    return GetLastError() == ERROR_ACCESS_DENIED && RtlGetLastNtStatus() == delete_pending;
}

Handle open(const Path& path, DWORD access, DWORD disposition = OPEN_EXISTING, DWORD flags = 0) {
    const Path name = long_path(path);
    HANDLE opened = INVALID_HANDLE_VALUE;
    patiently([&] {
        opened = CreateFileW(name.c_str(), access, share_all, nullptr, disposition, FILE_FLAG_BACKUP_SEMANTICS | flags,
                             nullptr);
        return opened != INVALID_HANDLE_VALUE;
    });
    if (opened == INVALID_HANDLE_VALUE && was_delete_pending()) SetLastError(ERROR_DELETE_PENDING);
    return Handle(opened);
}

bool move(const Path& from, const Path& to, DWORD flags = 0) {
    const Path source = long_path(from);
    const Path target = long_path(to);
    return patiently([&] { return MoveFileExW(source.c_str(), target.c_str(), flags | MOVEFILE_WRITE_THROUGH) != 0; });
}

/// Of `path` itself, or `INVALID_FILE_ATTRIBUTES`.
DWORD attributes_of(const Path& path) { return GetFileAttributesW(long_path(path).c_str()); }
bool is_there(const Path& path) { return attributes_of(path) != INVALID_FILE_ATTRIBUTES; }

/// False where the system has no such rename.
bool replace_in_one_step(const Path& from, const Path& to) {
    // FileRenameInfoEx and its flags, which older headers lack.
    constexpr int rename_with_flags = 22;
    constexpr DWORD replace_as_posix = 0x1 | 0x2;
    struct Request {
        DWORD flags;
        HANDLE folder;
        DWORD name_bytes;
        wchar_t name[32'768];
    };
    const std::wstring name = long_path(to).native();
    const auto request = std::make_unique<Request>();
    request->flags = replace_as_posix;
    request->name_bytes = static_cast<DWORD>(name.copy(request->name, std::size(request->name) - 1) * sizeof(wchar_t));
    const Handle source = open(from, DELETE, OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT);
    return source && SetFileInformationByHandle(source.get(), static_cast<FILE_INFO_BY_HANDLE_CLASS>(rename_with_flags),
                                                request.get(), sizeof(Request)) != 0;
}

/// Keeps others from opening the file to read or write it. It is a sharing violation if one already has.
Handle keep_for_deleting(const Path& file) {
    const Path name = long_path(file);
    return Handle(CreateFileW(name.c_str(), DELETE, FILE_SHARE_DELETE, nullptr, OPEN_EXISTING,
                              FILE_FLAG_OPEN_REPARSE_POINT, nullptr));
}

void delete_entry(const Path& path, DWORD attributes) {
    static std::atomic<unsigned> removals = 0;
    const bool is_folder = (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    // An open file is moved away first, or it might keep its name until it is closed.
    const Handle kept = is_folder ? Handle() : keep_for_deleting(path);
    Path doomed = path;
    if (!kept && kept.error() == ERROR_SHARING_VIOLATION) {
        doomed.replace_filename(removed_prefix) +=
            std::to_string(process_id()) + "-" + std::to_string(wall_clock()) + "-" + std::to_string(++removals);
        if (!move(path, doomed)) refused("remove", path);
    }
    const Path name = long_path(doomed);
    if ((attributes & FILE_ATTRIBUTE_READONLY) != 0) SetFileAttributesW(name.c_str(), FILE_ATTRIBUTE_NORMAL);
    const auto erase = [&] { return (is_folder ? RemoveDirectoryW(name.c_str()) : DeleteFileW(name.c_str())) != 0; };
    if (!patiently(erase) && !means_missing(GetLastError())) refused("remove", path);
}

void remove_name(const Path& path) {
    const DWORD attributes = attributes_of(path);
    if (attributes == INVALID_FILE_ATTRIBUTES && means_missing(GetLastError())) return;
    if (attributes == INVALID_FILE_ATTRIBUTES) refused("remove", path);
    delete_entry(path, attributes);
    // No sharing rule keeps out whoever only examines a file, and that holds its name for a moment too.
    for (DWORD pause = 1; pause <= longest_pause && (is_there(path) || was_delete_pending()); pause *= 2) Sleep(pause);
}

}  // namespace

bool means_missing(DWORD error) {
    return error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND || error == ERROR_DIRECTORY ||
           error == ERROR_DELETE_PENDING;
}

void refused(std::string_view verb, const Path& path, DWORD cause) {
    ErrorCode code = means_missing(cause) ? ErrorCode::not_found : ErrorCode::io;
    const bool bad_sector =
        cause == ERROR_CRC || cause == ERROR_SECTOR_NOT_FOUND || cause == ERROR_READ_FAULT || cause == ERROR_IO_DEVICE;
    if (bad_sector && verb == "read") code = ErrorCode::damaged;
    // `system_category` would give it in a code page.
    std::array<wchar_t, 512> text{};
    FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK, nullptr,
                   cause, 0, text.data(), static_cast<DWORD>(text.size()), nullptr);
    std::string reason = utf8_of(text.data());
    reason.erase(reason.find_last_not_of(". ") + 1);
    throw_error(code, "cannot " + std::string(verb) + " " + in_quotes(utf8_of(path)) + ": " +
                          (reason.empty() ? "error " + std::to_string(cause) : reason));
}

Handle open_existing(const Path& path, DWORD access) {
    if (Handle found = open(path, access); found || found.error() != ERROR_FILE_NOT_FOUND) return found;
    if (Handle old = open(old_name(path), access)) return old;
    return open(path, access);  // The replacement may just have ended.
}

Handle open_to_write(const Path& path) {
    require_legal_name(path);
    if (is_link(path)) throw_error(ErrorCode::io, "cannot open " + in_quotes(utf8_of(path)) + ": it is a link");
    restore_name(path);
    return open(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS);
}

void restore_name(const Path& path) {
    if (is_there(old_name(path)) && !move(old_name(path), path) && is_there(path)) remove_name(old_name(path));
}

std::vector<FolderEntry> list(const Path& folder) {
    std::map<std::string, EntryType> types;
    WIN32_FIND_DATAW entry{};
    const Path pattern = long_path(folder / "*");
    HANDLE first = FindFirstFileExW(pattern.c_str(), FindExInfoBasic, &entry, FindExSearchNameMatch, nullptr, 0);
    const std::unique_ptr<void, decltype(&FindClose)> found(first == INVALID_HANDLE_VALUE ? nullptr : first, FindClose);
    // An empty drive has not even a "." to find.
    if (!found && GetLastError() != ERROR_FILE_NOT_FOUND) refused("list", folder);
    for (bool more = found != nullptr; more;) {
        std::string name = utf8_of(entry.cFileName);
        EntryType type = (entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? EntryType::folder : EntryType::file;
        if ((entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && is_link(folder / entry.cFileName)) {
            type = EntryType::other;
        }
        if (name.ends_with(old_suffix) && type == EntryType::file) {
            types.emplace(name.substr(0, name.size() - old_suffix.size()), EntryType::file);
        } else if (name != "." && name != ".." && !name.starts_with(removed_prefix)) {
            types[name] = type;
        }
        more = FindNextFileW(found.get(), &entry) != 0;
        if (!more && GetLastError() != ERROR_NO_MORE_FILES) refused("list", folder);
    }
    std::vector<FolderEntry> entries;
    entries.reserve(types.size());
    for (const auto& [name, type] : types) entries.push_back({name, type});
    return entries;
}

void require_legal_name(const Path& path) {
    const std::string_view fault = fault_of_name(utf8_of(path.filename()));
    if (!fault.empty()) {
        throw_error(ErrorCode::invalid_input, "cannot create " + in_quotes(utf8_of(path)) + ": " + std::string(fault));
    }
}

void rename(const Path& from, const Path& to) {
    require_legal_name(to);
    restore_name(from);
    restore_name(to);
    if (move(from, to, MOVEFILE_REPLACE_EXISTING)) return;
    // Windows gives this for a file that is open.
    const DWORD cause = GetLastError();
    const bool may_be_open = (attributes_of(to) & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY)) == 0;
    if (cause != ERROR_ACCESS_DENIED || !may_be_open) refused("replace", to, cause);
    if (replace_in_one_step(from, to)) return;
    if (!move(to, old_name(to))) refused("replace", to);
    if (!move(from, to)) {
        const DWORD failure = GetLastError();
        restore_name(to);
        refused("replace", to, failure);
    }
    (void)guarded([&] { remove_name(old_name(to)); });
}

void remove(const Path& path) {
    remove_name(old_name(path));
    remove_name(path);
}

}  // namespace waymark::detail::windows
