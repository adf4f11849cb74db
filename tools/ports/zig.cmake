# A CMake toolchain for the platform that ZIG_TARGET names, such as aarch64-macos.11.0. `zig` must be on the PATH.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ZIG_TARGET)
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR ${ZIG_TARGET})
set(CMAKE_C_COMPILER zig cc -target ${ZIG_TARGET})
set(CMAKE_CXX_COMPILER zig c++ -target ${ZIG_TARGET})
find_program(CMAKE_AR llvm-ar-19 REQUIRED)
find_program(CMAKE_RANLIB llvm-ranlib-19 REQUIRED)

# zig builds its run-time libraries anew for each way of linking, so even CMake's trials link in this one.
set(linking "-O2 -s")
foreach(kind IN ITEMS EXE SHARED MODULE)
    set(CMAKE_${kind}_LINKER_FLAGS_INIT ${linking})
endforeach()
# It would add UBSan to what it does not optimise. On macOS, only visibility keeps a symbol from being exported.
set(CMAKE_C_FLAGS_INIT "${linking} -fno-sanitize=undefined -fvisibility=hidden")
set(CMAKE_CXX_FLAGS_INIT ${CMAKE_C_FLAGS_INIT})
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

if(ZIG_TARGET MATCHES "-macos")
    set(CMAKE_SYSTEM_NAME Darwin)
    set(CMAKE_SYSTEM_VERSION 20.1.0)
    find_program(CMAKE_INSTALL_NAME_TOOL llvm-install-name-tool-19 REQUIRED)
    # Zstandard would make its own functions visible again.
    string(APPEND CMAKE_C_FLAGS_INIT " -DZSTDLIB_VISIBLE= -DZSTDERRORLIB_VISIBLE=")
    set(CMAKE_INSTALL_NAME_DIR @rpath)
    set(CMAKE_BUILD_WITH_INSTALL_NAME_DIR ON)
elseif(ZIG_TARGET MATCHES "-windows")
    set(CMAKE_SYSTEM_NAME Windows)
else()
    set(CMAKE_SYSTEM_NAME Linux)
    set(CMAKE_CROSSCOMPILING_EMULATOR qemu-${CMAKE_SYSTEM_PROCESSOR})
endif()
