/* Loads the Windows extension as Godot does, as far as can be done without Godot. */
#include <gdextension_interface.h>
#include <stdio.h>
#include <windows.h>

static void unused(void) {}

static GDExtensionInterfaceFunctionPtr find_all(const char* name) { return name != NULL ? unused : NULL; }

static GDExtensionInterfaceFunctionPtr find_none(const char* name) { return name != NULL ? NULL : unused; }

int main(int count, char** arguments) {
    const HMODULE library = count == 2 ? LoadLibraryA(arguments[1]) : NULL;
    const GDExtensionInitializationFunction start =
        library != NULL
            ? (GDExtensionInitializationFunction)(void (*)(void))GetProcAddress(library, "waymark_godot_init")
            : NULL;
    GDExtensionInitialization given = {0};
    if (start == NULL || start(find_none, NULL, &given) || !start(find_all, NULL, &given)) return 1;
    if (given.minimum_initialization_level != GDEXTENSION_INITIALIZATION_SCENE || given.deinitialize == NULL) return 2;
    given.initialize(given.userdata, GDEXTENSION_INITIALIZATION_CORE);
    if (!FreeLibrary(library)) return 3;
    puts("ok the DLL loads, starts and unloads under Wine");
    return 0;
}
