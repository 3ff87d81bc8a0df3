# shellcheck shell=bash
# What the scripts share: finding the checkout, installing packages, and building.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

cores=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

say() { printf '\n== %s\n' "$*" >&2; }

# Homebrew's name for a Debian package; nothing for what macOS has already.
formula_for() {
  case $1 in
    g++ | clang | dpkg-dev | npm | time) ;;
    ninja-build) echo ninja ;;
    pkg-config) echo pkgconf ;;
    libhwy-dev) echo highway ;;
    libedit-dev) echo libedit ;;
    libutfcpp-dev) echo utf8cpp ;;
    libfast-float-dev) echo fast_float ;;
    nlohmann-json3-dev) echo nlohmann-json ;;
    nodejs) echo node ;;
    *) sed -E 's/^lib//; s/-dev$//' <<<"$1" ;;
  esac
}

need_from_homebrew() {
  local package formula installed missing=()
  installed=$(brew list --formula -1)
  for package in "$@"; do
    formula=$(formula_for "$package")
    [[ -z $formula ]] || grep -qxF "$formula" <<<"$installed" || missing+=("$formula")
  done
  ((${#missing[@]} > 0)) || return 0
  say "Installing ${missing[*]}"
  brew install "${missing[@]}"
}

# Installs those of these Debian packages that are missing, or Homebrew's versions of them. Other
# systems are told what to get.
need() {
  if [[ $(uname) == Darwin ]]; then
    if command -v brew >/dev/null; then
      need_from_homebrew "$@"
    else
      say "Homebrew is not on the PATH, so nothing is installed. Get it from https://brew.sh and" \
        "run this again, or get your own version of: $*"
    fi
    return
  elif ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    say "This is not Debian, Ubuntu or macOS, so nothing is installed. If a step fails, it will" \
      "name what is missing; get this system's version of: $*"
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      say "Packages are missing. As root, run: apt-get install ${missing[*]}"
      exit 1
    fi
    as_root=(sudo)
  fi
  say "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

libraries=(libtbb-dev libzstd-dev libxxhash-dev libhwy-dev libfmt-dev libcli11-dev libedit-dev
  libutfcpp-dev libutf8proc-dev rapidjson-dev libfast-float-dev)
test_libraries=(catch2 nlohmann-json3-dev)

# The programs' own packages, and any others named.
need_to_build() { need g++ ninja-build cmake pkg-config "${libraries[@]}" "$@"; }
need_to_test() { need_to_build "${test_libraries[@]}" "$@"; }

# shellcheck disable=SC2034
esbuild=esbuild@0.28.2

# Installs Node, and those of these NAME@VERSION packages that are missing under build/npm.
need_npm() {
  command -v npm >/dev/null || need nodejs npm
  local package missing=()
  for package in "$@"; do
    grep -qsF "\"version\": \"${package##*@}\"" "build/npm/node_modules/${package%@*}/package.json" ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  say "Installing ${missing[*]}"
  npm install --prefix build/npm --save-exact --no-package-lock --no-audit --no-fund \
    --ignore-scripts --loglevel error "${missing[@]}"
}

need_browsers() {
  need chromium firefox-esr
  need_npm playwright-core@1.64.1
}

# configure FOLDER [CMAKE OPTION...]. A new folder gets Ninja, which unlike Make compiles a program
# while its libraries are still compiling.
configure() {
  if command -v ninja >/dev/null; then export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}; fi
  cmake -S . -B "$@" --log-level=WARNING >/dev/null
}

# A compiler launcher that lets builds under FOLDER share their objects with one another.
shared_objects_under() { echo "env;CCACHE_DIR=$PWD/build/ccache;CCACHE_BASEDIR=$1;ccache"; }

# in_idle_time COMMAND...: starts it at the lowest priority, and await_idle_work shows its output
# and gives its status.
in_idle_time() {
  idle_log=$(mktemp)
  set -m # so that it can be stopped as a group
  (renice -n 19 -p "$BASHPID" >/dev/null && "$@") </dev/null >"$idle_log" 2>&1 &
  idle_work=$!
  set +m
  trap 'kill -- -"$idle_work" 2>/dev/null || true; rm -f "$idle_log"' EXIT
}

await_idle_work() {
  local status=0
  wait "$idle_work" || status=$?
  trap - EXIT
  cat "$idle_log"
  rm "$idle_log"
  return "$status"
}

# One build serves the sanitized tests, those of libc++, and the fuzzers.
configure_sanitized() {
  need_to_test clang-19 llvm-19 libclang-rt-19-dev libc++-19-dev libc++abi-19-dev
  configure build/sanitize -DCMAKE_CXX_COMPILER="$(command -v clang++-19 || echo clang++)" \
    -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS="-stdlib=libc++ -O1 -gline-tables-only" \
    -DTILEBASE_WERROR=ON -DTILEBASE_SANITIZE=ON -DTILEBASE_FUZZERS=ON
}

# build FOLDER [TARGET...]
build() {
  say "Building in $1"
  cmake --build "$1" --parallel "$cores" ${2:+--target "${@:2}"}
}

# run_tests FOLDER [CTEST OPTION...]
run_tests() {
  say "Testing in $1"
  ctest --test-dir "$@" --parallel "$cores" --output-on-failure --no-tests=error
}
