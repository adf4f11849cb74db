/* usage: host LIBRARY RULES SAVE exit|unload MILLISECONDS
 * Loads the DLL as an engine does, earns for that long, prints how often, and never closes the save. */
#include <stdio.h>
#include <stdlib.h>
#include <waymark/waymark.h>
#include <windows.h>

static HMODULE library;

#define CALL(function) ((__typeof__(&function))(void (*)(void))GetProcAddress(library, #function))

static int play(const wchar_t* wide_rules, const wchar_t* wide_save, ULONGLONG milliseconds) {
    char rules_path[4096];
    char save_path[4096];
    WideCharToMultiByte(CP_UTF8, 0, wide_rules, -1, rules_path, sizeof rules_path, NULL, NULL);
    WideCharToMultiByte(CP_UTF8, 0, wide_save, -1, save_path, sizeof save_path, NULL, NULL);
    waymark_rules* rules = NULL;
    waymark_save* save = NULL;
    if (CALL(waymark_rules_load)(rules_path, &rules) != WAYMARK_OK) return 0;
    if (CALL(waymark_open)(save_path, rules, NULL, &save) != WAYMARK_OK) return 0;
    const waymark_amount one = {1, 0};
    int earned = 0;
    for (const ULONGLONG end = GetTickCount64() + milliseconds; earned == 0 || GetTickCount64() < end; earned += 2) {
        if (CALL(waymark_earn)(save, "gold", one, "sale") != WAYMARK_OK) return 0;
        if (CALL(waymark_accrue)(save, "gold", one, "rent") != WAYMARK_OK) return 0;
    }
    return earned;
}

/* Leaves a message behind, in a thread that then ends. */
static DWORD WINAPI fail(void* unused) {
    (void)unused;
    waymark_rules* rules = NULL;
    CALL(waymark_rules_load)("", &rules);
    return CALL(waymark_error_message)()[0] == '\0';
}

int wmain(int count, wchar_t** arguments) {
    if (count != 6) return 2;
    const int unloads = arguments[4][0] == L'u';
    int earned = 0;
    for (int launch = 0; launch < (unloads ? 3 : 1); ++launch) {
        library = LoadLibraryW(arguments[1]);
        DWORD failed = 1;
        HANDLE thread = CreateThread(NULL, 0, fail, NULL, 0, NULL);
        WaitForSingleObject(thread, INFINITE);
        if (!GetExitCodeThread(thread, &failed) || failed) return 3;
        const int more = play(arguments[2], arguments[3], (ULONGLONG)_wtoi(arguments[5]));
        if (more == 0) return 4;
        earned += more;
        if (unloads && (!FreeLibrary(library) || GetModuleHandleW(arguments[1]) != NULL)) return 5;
    }
    printf("%d", earned);
    return 0;
}
