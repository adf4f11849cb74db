# A CMake toolchain: 64-bit Windows, with Debian's MinGW. Wine runs what it builds.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
# The first is needed, as tools/cmake/targets.cmake explains. Without the second, -Os duplicates constructors.
set(CMAKE_CXX_FLAGS_INIT "-fno-ipa-ra -fno-declone-ctor-dtor")

# The linker's own script keeps every function's entry in the unwinding table, and so every function. Without that
# rule --gc-sections works, and the entries of what it removes become empty ranges.
execute_process(COMMAND x86_64-w64-mingw32-ld --verbose OUTPUT_VARIABLE script COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE ".*\n=+\n(.*)\n=+\n.*" "\\1" script "${script}")
string(REPLACE "KEEP(*(.pdata*))" "*(.pdata*)" script "${script}")
file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/windows.ld CONTENT "${script}" @ONLY)
foreach(kind IN ITEMS EXE SHARED MODULE)
    set(CMAKE_${kind}_LINKER_FLAGS_INIT "-static -T \"${CMAKE_BINARY_DIR}/windows.ld\"")
endforeach()
