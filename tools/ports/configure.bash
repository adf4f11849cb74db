# shellcheck shell=bash
# Configures Waymark itself for another platform.

# shellcheck source=tools/ports/libraries.bash
source tools/ports/libraries.bash

export CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=1
if command -v ccache >/dev/null; then export CMAKE_C_COMPILER_LAUNCHER=ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache; fi

# configure FOLDER TOOLCHAIN_FILE PREFIXES [CMAKE ARGS]. The first of the prefixes is from `libraries_for`.
configure() {
    # CMake remembers where it found each library.
    grep -qsF "=$3" "$1/CMakeCache.txt" || rm -f "$1/CMakeCache.txt"
    PKG_CONFIG_PATH='' PKG_CONFIG_LIBDIR=${3%%;*}/lib/pkgconfig cmake -S . -B "$1" -G Ninja --log-level=ERROR \
        --no-warn-unused-cli --toolchain "$2" -DCMAKE_PREFIX_PATH="$3" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_CXX_FLAGS_RELEASE="$optimise -DNDEBUG" -DCMAKE_{SKIP_RPATH,PLATFORM_NO_VERSIONED_SONAME}"=ON" \
        -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DWAYMARK_WITH_ROCKSDB=OFF \
        -DWAYMARK_GODOT_HEADER_FOLDER="$PWD/build/godot/include" "${@:4}" >/dev/null
}
