# What the checks share. Sourcing this moves to the top of the checkout.
# shellcheck shell=bash disable=SC2034
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Toolchains and tools outlive a checkout. Deleting this folder is always safe.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/nonet-ci

# The Rust that builds for other platforms. It is pinned because each standard library fits one
# compiler.
pinned_rust=1.94.0

fail() {
  echo "$0: $*" >&2
  exit 1
}

# Takes arguments of the form PROGRAM=PACKAGE, and installs from Debian those that are missing.
# PROGRAM is a name on the PATH, or a file's absolute path.
need_debian() {
  local pair missing=() as_root=()
  for pair; do
    [[ ${pair%=*} == /* && -e ${pair%=*} ]] || command -v "${pair%=*}" >/dev/null || missing+=("${pair#*=}")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -q
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qy --no-install-recommends "${missing[@]}"
}

# Puts version $2 of conda-forge's package $1 first on the PATH, with each package named after them.
use_conda() {
  local version=$2 prefix=$cache/$1-$2 package action
  for package in "$1" "${@:3}"; do
    compgen -G "$prefix/conda-meta/$package-$version*.json" >/dev/null && continue
    command -v micromamba >/dev/null || fail "install micromamba, which fetches $package $version"
    [[ -d $prefix/conda-meta ]] && action=install || action=create
    micromamba "$action" --quiet --yes --prefix "$prefix" --override-channels \
      --channel conda-forge "$package=$version"
  done
  export PATH=$prefix/bin:$PATH
}

# Puts Rust $1 first on the PATH, with the standard library of each target named after it. Its builds
# get a folder of their own, since two compilers would undo each other's work.
use_rust() {
  local version=$1
  shift
  use_conda rust "$version" "${@/#/rust-std-}"
  export CARGO_TARGET_DIR=$PWD/target/rust-$version CARGO_INCREMENTAL=0
  [[ $(rustc --version) == "rustc $version"* ]] || fail "$(rustc --version) is not Rust $version"
}

# For checks that link nothing. It stops libsqlite3-sys from compiling SQLite, which is slow and
# would need a C compiler for each target.
skip_sqlite_build() {
  export LIBSQLITE3_SYS_USE_PKG_CONFIG=1 SQLITE3_NO_PKG_CONFIG=1 SQLITE3_LIB_DIR=/nowhere
}

# Builds the Python package as a wheel, and installs that into a new environment at $1, with the
# tools that test it. Full optimisation would take ten minutes more, and no check depends on speed.
install_python_package() {
  need_debian python3=python3
  python3 -c 'import ensurepip' 2>/dev/null || need_debian /usr/share/doc/python3-venv=python3-venv
  python3 -m venv "$1"
  CARGO_TARGET_DIR=$PWD/target/python MATURIN_PEP517_ARGS='--profile dev' \
    "$1/bin/pip" wheel --quiet --no-deps --wheel-dir "$1" .
  "$1/bin/pip" install --quiet "$(echo "$1"/nonet-*-abi3-*.whl)[test]"
}
