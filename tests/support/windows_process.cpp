#include <windows.h>

#include <stdexcept>

#include "events/paths.hpp"
#include "tests/support/process.hpp"

namespace waymark::test {
namespace {

using detail::utf8_path;

HANDLE as_handle(std::intptr_t id) { return reinterpret_cast<HANDLE>(id); }  // NOLINT(performance-no-int-to-ptr)

/// Backslashes only count as escapes before a quotation mark.
std::string quoted(const std::string& word) {
    std::string text = "\"";
    std::size_t backslashes = 0;
    for (const char c : word) {
        if (c == '"') text.append(backslashes + 1, '\\');
        backslashes = c == '\\' ? backslashes + 1 : 0;
        text += c;
    }
    return text.append(backslashes, '\\') + "\" ";
}

HANDLE inheritable(const std::filesystem::path& file, DWORD access) {
    SECURITY_ATTRIBUTES inherit{sizeof inherit, nullptr, TRUE};
    return CreateFileW(file.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, &inherit,
                       OPEN_EXISTING, 0, nullptr);
}

}  // namespace

Process::Process(const std::vector<std::string>& words, const Streams& streams) {
    std::string line;
    for (const std::string& word : words) line += quoted(word);
    std::wstring wide = utf8_path(line).native();
    STARTUPINFOW start{};
    start.cb = sizeof start;
    start.dwFlags = STARTF_USESTDHANDLES;
    start.hStdInput = inheritable(streams.in, GENERIC_READ);
    start.hStdOutput = inheritable(streams.out, GENERIC_WRITE);
    start.hStdError = inheritable(streams.err, GENERIC_WRITE);
    PROCESS_INFORMATION child{};
    const BOOL started = CreateProcessW(utf8_path(words.at(0)).c_str(), wide.data(), nullptr, nullptr, TRUE,
                                        DETACHED_PROCESS, nullptr, nullptr, &start, &child);
    for (HANDLE stream : {start.hStdInput, start.hStdOutput, start.hStdError}) CloseHandle(stream);
    if (started == 0) throw std::runtime_error("cannot run " + words[0]);
    CloseHandle(child.hThread);
    id_ = reinterpret_cast<std::intptr_t>(child.hProcess);
}

void Process::kill() {
    if (!status_) TerminateProcess(as_handle(id_), killed);
}

bool Process::reap(bool block) {
    if (!status_ && WaitForSingleObject(as_handle(id_), block ? INFINITE : 0) != WAIT_TIMEOUT) {
        DWORD status = 0;
        GetExitCodeProcess(as_handle(id_), &status);
        CloseHandle(as_handle(id_));
        status_ = static_cast<int>(status);
    }
    return status_.has_value();
}

FolderWatch::FolderWatch(const std::filesystem::path& folder)
    : id_(reinterpret_cast<std::intptr_t>(FindFirstChangeNotificationW(
          folder.c_str(), TRUE, FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME))) {}

FolderWatch::~FolderWatch() { FindCloseChangeNotification(as_handle(id_)); }

bool FolderWatch::wait() const { return WaitForSingleObject(as_handle(id_), 60'000) == WAIT_OBJECT_0; }

void set_variable(const char* name, const std::filesystem::path& value) {
    SetEnvironmentVariableW(utf8_path(name).c_str(), value.empty() ? nullptr : value.c_str());
}

}  // namespace waymark::test
