# Sourced by every stage: moves to the repository's root and says where things are kept.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

cache=${LIFEBITS_CI_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/lifebits-ci}
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "error: $*" >&2
    exit 1
}

# Installs the named tools of .ci/install, unless they are there, and puts them first on the PATH.
need() {
    local tool
    for tool; do
        .ci/install "$tool"
        if [[ -d $cache/$tool/bin ]]; then PATH=$cache/$tool/bin:$PATH; fi
    done
}

# Builds in a folder of this name, for a stage that shares nothing with `cargo test`. Neither then
# waits for the other's lock.
build_in() {
    CARGO_TARGET_DIR+=/ci/$1
}

# Copies the tracked files as they are now, committed or not, to a new folder.
copy_tracked_files() {
    mkdir "$1"
    git ls-files -z | xargs -0 cp --parents --target-directory "$1"
}

# Copies the files of the latest release to the folder `$release`. Its programs must still work.
unpack_release() {
    local commit=656e35a
    git cat-file -e "$commit^{commit}" || fail "this clone lacks the release, commit $commit"
    release=$scratch/release
    mkdir "$release"
    git archive $commit | tar --extract --directory "$release"
}

# Makes a new git repository of the tracked files as they are now.
snapshot_repository() {
    copy_tracked_files "$1"
    git -C "$1" init --quiet
    git -C "$1" add --all
    git -C "$1" -c user.name=ci -c user.email=ci@localhost commit --quiet --message Snapshot
}

# Writes each code block in a language to a file of its own in a new folder. The other arguments are
# the pages, which are read both as they are and as the release has them.
extract_examples() {
    local folder=$1 language=$2 extension=$3 pages=("${@:4}")
    mkdir "$folder"
    awk -v fence='```'"$language" -v name="$folder/%02d.$extension" '
        $0 == "```" { file = "" }
        file { print >file }
        $0 == fence { file = sprintf(name, ++count) }
        END { exit !count }' "${pages[@]}" "${pages[@]/#/$release/}" || fail "no example in $language"
}

# Runs the tests whose outcome depends on the CPU, with this percentage of their random cases, and
# without the one that would keep an emulator busy in the reference for a minute.
# Further arguments go to the tests.
test_emulated() {
    cargo test --lib kernel::
    LIFEBITS_CASES_PERCENT=$1 cargo test --test library -- kernel:: stepper:: plane:: \
        --skip heights_around_a_stacked_stretch "${@:2}"
}

# Gives crates outside the workspace its locked versions, and so its builds of the dependencies.
use_workspace_versions() {
    local crate
    for crate; do cp Cargo.lock "$crate"; done
}

started=()

# Runs a command in the background.
start() {
    "$@" &
    started+=($!)
}

# Waits for every command that was started, and fails if any did.
wait_for_all() {
    local process status=0
    for process in "${started[@]}"; do wait "$process" || status=$?; done
    started=()
    return $status
}
