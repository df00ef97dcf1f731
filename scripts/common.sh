# shellcheck shell=bash disable=SC2034
# Shared by the scripts beside it: the folders, and installing what is missing.
# Nothing here reads standard input or writes to standard output, which belong to the caller.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
target=${CARGO_TARGET_DIR:-$root/target}
[[ $target == /* || $target == ?:* ]] || target=$PWD/$target
export CARGO_TARGET_DIR=$target
export PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
hub_cache=${HF_HUB_CACHE:-${HF_HOME:-${XDG_CACHE_HOME:-$HOME/.cache}/huggingface}/hub}

build_packages=(build-essential cmake libclang-dev pkg-config ca-certificates)
ocr_packages=(tesseract-ocr tesseract-ocr-eng tesseract-ocr-chi-sim tesseract-ocr-chi-tra)
window_packages=(libwebkit2gtk-4.1-dev librsvg2-dev libxdo-dev fonts-noto-cjk)
display_packages=(xvfb xauth dbus dbus-x11)
# Clippy builds the model's kernels too, and ccache saves doing that twice.
test_packages=("${display_packages[@]}" ccache webkit2gtk-driver xdotool gnome-keyring libglib2.0-bin openssl)

say() { printf '%s\n' "$*" >&2; }

fail() {
  say "$*"
  exit 1
}

has() { command -v "$1" >/dev/null; }

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs Debian packages that are missing. Other systems are left to `advise`.
install_packages() {
  has apt-get || return 0
  local package missing=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Abbrev}' "$package" 2>/dev/null) == *[ih]i* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "Installing ${missing[*]}"
  # One dead source fails the update, though the rest may hold all we need.
  as_root apt-get update -qq </dev/null >&2 || true
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    -o DPkg::Lock::Timeout=300 "${missing[@]}" </dev/null >&2 && return
  say "Could not install them. As root, run: apt-get install ${missing[*]}"
  return 1
}

# advise WHAT FEDORA ARCH MACOS
advise() {
  say "Proviso needs $1.
  Fedora: sudo dnf install $2
  Arch:   sudo pacman -S $3
  macOS:  $4"
  return 1
}

need_rust() {
  has cargo || fail "Proviso needs Rust 1.95 or later: https://rustup.rs"
  install_packages "${build_packages[@]}"
  [[ $OSTYPE == msys* || $OSTYPE == cygwin* ]] || { has c++ && has cmake; } ||
    advise "a C++ compiler, CMake and libclang" "gcc-c++ cmake clang-devel" "base-devel cmake clang" \
      "xcode-select --install; brew install cmake"
}

need_ocr() {
  install_packages "${ocr_packages[@]}" || return
  has tesseract || advise "Tesseract to read scans" "tesseract tesseract-langpack-chi_sim tesseract-langpack-chi_tra" \
    "tesseract tesseract-data-eng tesseract-data-chi_sim tesseract-data-chi_tra" "brew install tesseract tesseract-lang"
}

need_window() {
  has npm || fail "Proviso's window needs Node.js 20.19 or later: https://nodejs.org"
  install_packages "${window_packages[@]}"
  [[ $OSTYPE != linux* ]] || pkg-config --exists webkit2gtk-4.1 ||
    advise "WebKitGTK 4.1" "webkit2gtk4.1-devel librsvg2-devel libxdo-devel" \
      "webkit2gtk-4.1 librsvg xdotool" "nothing more"
  [[ $root/ui/node_modules/.package-lock.json -nt $root/ui/package-lock.json ]] ||
    (cd "$root/ui" && npm ci --no-audit --no-fund) </dev/null >&2
}

# The app embeds ui/dist, which its build script makes only when it is missing.
refresh_ui() {
  local built=$root/ui/dist/index.html
  [[ -e $built && -z $(find "$root/ui" \( -name node_modules -o -name dist \) -prune \
    -o -type f -newer "$built" -print) ]] || npm --prefix "$root/ui" run --silent build </dev/null >&2
}

# Builds a program in release. Only the first, long build shows its progress.
build() {
  local quiet=
  [[ -x $target/release/$1 ]] && quiet=--quiet
  # Naming both packages gives their dependencies the same features, so each is compiled once.
  (cd "$root" && cargo build $quiet --release --locked \
    --package proviso --package proviso-desktop --bin "$1") </dev/null >&2
}
