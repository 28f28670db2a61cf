# shellcheck shell=bash
# An apt with lists of its own, which needs no root and leaves the machine's packages alone.

# The address and the name of the Debian release that this machine installs from.
read -r debian_mirror debian_release < <(
    # shellcheck disable=SC2016 # these are apt's variables
    apt-get indextargets --format '$(REPO_URI) $(CODENAME)' 'Label: Debian' 'Component: main' | sort -k2 | head -n1)
if [[ -z ${debian_release:-} ]]; then
    echo "cross-building needs Debian, with its package lists: run apt-get update" >&2
    exit 1
fi

# open_private_apt FOLDER ARCHITECTURE "TYPE RELEASE"...
open_private_apt() {
    local folder=$1 architecture=$2 entry
    shift 2
    mkdir -p "$folder"/{lists,cache/archives}/partial
    : >"$folder/status"
    for entry in "$@"; do
        echo "${entry% *} [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $debian_mirror ${entry#* } main"
    done >"$folder/sources.list"
    private_apt=(apt-get -qq -o Dir::Etc::SourceList="$folder/sources.list" -o Dir::Etc::SourceParts=/dev/null
        -o Dir::State::Lists="$folder/lists" -o Dir::State::Status="$folder/status" -o Dir::Cache="$folder/cache"
        -o APT::Architecture="$architecture" -o APT::Architectures="$architecture" -o APT::Sandbox::User="$(id -un)"
        -o Debug::NoLocking=true)
    "${private_apt[@]}" update
}
