# shellcheck shell=bash
# Builds Waymark's dependencies for another platform, from Debian's source packages. They are kept outside the
# checkout, in folders named by all that goes into them.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/waymark-ports
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
optimise=${WAYMARK_OPTIMISE:--O2}

fail() {
    echo "tools/dev: $*" >&2
    exit 1
}

key() { sha256sum | cut -c1-12; }

# use_conda NAME PACKAGE...: installs these from conda-forge, and adds their programs to the end of the PATH
use_conda() {
    local environment=$cache/$1 packages=("${@:2}")
    PATH=$PATH:$environment/bin
    [[ $(cat "$environment/packages" 2>/dev/null) != "${packages[*]}" ]] || return 0
    command -v micromamba >/dev/null ||
        fail "this needs micromamba on the PATH, which this installs: bash <(curl -L https://micro.mamba.pm/install.sh)"
    rm -rf "$environment"
    micromamba create --yes --quiet --prefix "$environment" --override-channels --channel conda-forge "${packages[@]}"
    echo "${packages[*]}" >"$environment/packages"
}

# apt-get on the source packages of the system's archives, without touching the system's lists.
apt_sources() {
    apt-get -qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$cache/apt/archives.d" \
        -o Dir::State::Lists="$cache/apt/lists" -o Dir::Cache="$cache/apt" -o APT::Sandbox::User="$(id -un)" "$@"
}

update_source_lists() {
    local list
    rm -rf "$cache/apt/archives.d"
    mkdir -p "$cache"/apt/{archives.d,lists/partial}
    for list in /etc/apt/sources.list /etc/apt/sources.list.d/{debian,ubuntu}.sources; do
        [[ -f $list ]] || continue
        sed -E 's/^Types:.*/Types: deb-src/; /^deb-src /d; s/^deb /deb-src /' "$list" >"$cache/apt/archives.d/${list##*/}"
    done
    apt_sources update
}

# source_of PACKAGE: prints the folder that holds the source of this installed package
source_of() {
    local name version folder work release
    read -r name version < <(dpkg-query -W -f '${source:Package} ${source:Version}\n' "$1")
    folder=$cache/sources/$name-$(key <<<"$version")
    if [[ ! -d $folder ]]; then
        mkdir -p "$cache/sources"
        work=$(mktemp -d -p "$cache")
        update_source_lists >&2
        if ! (cd "$work" && apt_sources --download-only source "$name=$version" >&2); then
            release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
            (cd "$work" && rm -f ./* && apt_sources --download-only source "$name/$release" >&2) ||
                fail "the source of $name cannot be fetched"
        fi
        dpkg-source -q --no-check --extract "$work"/*.dsc "$work/source" >&2
        mv "$work/source" "$folder"
        rm -r "$work"
    fi
    local found
    found=$(dpkg-parsechangelog -l "$folder/debian/changelog" -S Version)
    [[ $found == "$version" ]] || echo "tools/ports: warning: the source of $name $version was not to be had, so" \
        "this uses $found, which lacks its fixes. Remove $folder to try again." >&2
    echo "$folder"
}

# install_once PREFIX SOURCE [CMAKE ARGS]
install_once() {
    [[ ! -e $1/complete ]] || return 0
    echo "tools/ports: building ${1##*/}" >&2
    rm -rf "$1" "$1-build"
    cmake -S "$2" -B "$1-build" -G Ninja --log-level=ERROR -Wno-deprecated -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_INSTALL_PREFIX="$1" "${@:3}" >/dev/null
    cmake --build "$1-build" -j "$jobs" -- --quiet >&2
    cmake --install "$1-build" >/dev/null
    rm -r "$1-build"
    touch "$1/complete"
}

# libraries_for TOOLCHAIN_FILE [CMAKE ARGS]: prints the prefix that holds all but RocksDB
libraries_for() {
    local package sources=() prefix flags="$optimise -DNDEBUG -w -ffunction-sections -fdata-sections"
    for package in libcapnp-dev libzstd-dev libxxhash-dev; do sources+=("$(source_of "$package")"); done
    prefix=$cache/$(basename "$1" .cmake)-$(cat "$1" tools/ports/libraries/CMakeLists.txt "${sources[@]/%//debian/changelog}" - <<<"$flags${*:2}" | key)
    mkdir -p "$prefix-sources"
    for package in "${sources[@]}"; do ln -sfn "$package" "$prefix-sources/$(basename "${package%-*}")"; done
    install_once "$prefix" tools/ports/libraries --toolchain "$1" -DSOURCES="$prefix-sources" \
        -DCMAKE_{C,CXX}_FLAGS_RELEASE="$flags" "${@:2}"
    echo "$prefix"
}

# rocksdb_for TOOLCHAIN_FILE: prints the prefix that holds it. Unoptimised, it takes a quarter of an hour.
# Its performance counters are off: MinGW frees a thread's variables before it runs their destructors.
rocksdb_for() {
    local source prefix options=(-DCMAKE_CXX_FLAGS_RELEASE="${ROCKSDB_FLAGS:--O0} -DNDEBUG -w -Wa,-mbig-obj"
        -DCMAKE_RANLIB=/bin/true -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=48 -DWITH_PERF_CONTEXT=OFF
        -D{PORTABLE,USE_RTTI,WITH_WINDOWS_UTF8_FILENAMES,ROCKSDB_INSTALL_ON_WINDOWS}"=ON"
        -D{ROCKSDB_BUILD_SHARED,FAIL_ON_WARNINGS,WITH_{TOOLS,CORE_TOOLS,BENCHMARK_TOOLS,TRACE_TOOLS,LIBURING}}"=OFF")
    source=$(source_of librocksdb-dev)
    prefix=$cache/rocksdb-$(cat "$1" - <<<"$source ${options[*]}" | key)
    install_once "$prefix" "$source" --toolchain "$1" -DCMAKE_PROJECT_INCLUDE="$PWD/tools/ports/rocksdb.cmake" \
        "${options[@]}"
    echo "$prefix"
}

# One server for all the tests, which goes away by itself when it has been idle for a while.
# With Wine's debugger, a program that crashed would exit with 0.
start_wine() {
    export WINEPREFIX=$cache/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=' LC_ALL=C.UTF-8
    unset DISPLAY
    mkdir -p "$WINEPREFIX"
    wineserver --persistent=20 &>/dev/null || true # It may be there already.
    wineboot &>"$cache/wine.log" || fail "Wine does not start: see $cache/wine.log"
}
