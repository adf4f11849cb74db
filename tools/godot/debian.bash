# shellcheck shell=bash disable=SC2034  # The scripts that source this use its variables.
# Debian 12 has no Godot 4, so it comes from Debian 14. The system's own packages and lists stay as they are.

suite=forky
godot_cache=${XDG_CACHE_HOME:-$HOME/.cache}/waymark-godot

# use_archives FOLDER TYPE SUITE...: makes `debian` an apt-get of these suites alone, which keeps all its files in FOLDER.
# TYPE is deb or deb-src.
use_archives() {
    local apt=$1 mirror each
    # shellcheck disable=SC2016  # apt expands it.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -1)
    mkdir -p "$apt"/{lists,archives}/partial "$apt/empty"
    touch "$apt/status"
    for each in "${@:3}"; do
        echo "$2 [arch=amd64 signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]" \
            "${mirror:-http://deb.debian.org/debian} $each main"
    done >"$apt/sources.list"
    apt_options=(-qq -o Dir::Etc::SourceList="$apt/sources.list" -o Dir::Etc::SourceParts="$apt/empty"
        -o Dir::State::Lists="$apt/lists" -o Dir::State::status="$apt/status" -o Dir::Cache="$apt"
        -o APT::Sandbox::User="$(id -un)" -o Debug::NoLocking=true)
    debian update
}

debian() { apt-get "${apt_options[@]}" "$@" >&2; }
