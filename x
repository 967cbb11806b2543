#!/usr/bin/env bash
# Builds, serves, tests and benchmarks Tertium. Whatever is missing is installed into .tools/.
set -euo pipefail
cd "$(dirname "$0")"

readonly tools=$PWD/.tools
readonly wasm_target=wasm32-unknown-unknown
readonly conda_rust=1.96.0

say() { printf '\033[1m==> %s\033[0m\n' "$*" >&2; }
has() { command -v "$1" > /dev/null; }
run_ts() { node --import tsx "$@"; }

set_up_npm() {
  [[ node_modules/.package-lock.json -nt package-lock.json ]] && return
  npm ls --depth=0 &> /dev/null && return
  say "Installing the npm packages"
  npm ci --ignore-scripts
}

# Puts a Rust that has the wasm target on the path. Call it in a subshell: native builds keep their own.
use_wasm_rust() {
  [[ -d $(rustc --print sysroot)/lib/rustlib/$wasm_target ]] && return
  if [[ ! -d $tools/conda/lib/rustlib/$wasm_target ]]; then
    say "Installing Rust's wasm target"
    local conda
    if ! conda=$(command -v micromamba || command -v conda); then
      rustup target add "$wasm_target"
      return
    fi
    "$conda" create --yes --quiet --prefix "$tools/conda" --override-channels --channel conda-forge \
      "rust=$conda_rust" "rust-std-$wasm_target=$conda_rust"
  fi
  PATH=$tools/conda/bin:$PATH
}

# Takes a crate, its version and its program.
set_up_cargo_tool() {
  PATH=$tools/cargo/bin:$PATH
  [[ $(cargo install --list --root "$tools/cargo") == *"$1 v$2:"* ]] && return
  say "Installing $1 $2, which takes a few minutes"
  cargo install "$1" --version "$2" --locked --debug --bin "${3:-$1}" --root "$tools/cargo" --force
}

# The command must have exactly the version of the library.
set_up_wasm_bindgen() {
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  set_up_cargo_tool wasm-bindgen-cli "$version" wasm-bindgen
}

can_use_apt() { [[ $EUID == 0 ]] && grep -qsx ID=debian /etc/os-release; }

apt_install() {
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes "$@"
}

set_up_chromium() {
  export PLAYWRIGHT_BROWSERS_PATH=$tools/browsers
  run_ts tests/browser/support/has-browser.ts chromium && return
  say "Installing Chromium"
  # Playwright's download lacks the system libraries that a bare container needs, and apt brings them.
  if can_use_apt; then
    apt_install chromium-headless-shell
  else
    npx playwright-core install --no-shell chromium
  fi
}

set_up_firefox() {
  run_ts tests/browser/support/has-browser.ts firefox && return
  say "Installing Firefox"
  if can_use_apt; then
    apt_install --no-install-recommends firefox-esr
  else
    npx browsers install firefox@stable --path "$tools/firefox"
  fi
}

# The tests have them judge the Ada programs and the exported Promela.
set_up_gnat_and_spin() {
  has gnatmake && has spin && has gcc && return
  if ! can_use_apt; then
    say "The tests need gnatmake, spin and gcc on the path. On Debian or Ubuntu: sudo apt-get install gnat spin gcc"
    exit 1
  fi
  say "Installing GNAT and SPIN"
  apt_install --no-install-recommends gnat spin gcc libc6-dev
}

# They must be of the compiler's own LLVM version.
set_up_llvm_tools() {
  if can_use_apt; then
    local version
    version=$(rustc --version --verbose | sed -n 's/^LLVM version: \([0-9]*\).*/\1/p')
    export LLVM_COV=llvm-cov-$version LLVM_PROFDATA=llvm-profdata-$version
    has "$LLVM_COV" || apt_install --no-install-recommends "llvm-$version"
  else
    rustup component add llvm-tools
  fi
}

build_command() {
  say "Building target/release/tertium"
  cargo build --release --locked --package tertium
}

build_site() {
  set_up_npm
  set_up_wasm_bindgen
  say "Building dist/"
  (
    use_wasm_rust
    cargo build --profile web --locked --target "$wasm_target" --target-dir target/web \
      --package tertium-app --package tertium-worker
  )
  local built=target/web/$wasm_target/web bound=target/web/bound
  local bind=(wasm-bindgen --target web --out-dir "$bound")
  "${bind[@]}" --out-name tertium_app "$built/tertium-app.wasm"
  "${bind[@]}" "$built/tertium_worker.wasm"
  run_ts web/build/main.ts
}

# It holds the site's wasm module, so build_site comes first.
build_module() {
  say "Building the ES module in target/module"
  run_ts web/build/module.ts
}

run_tests() {
  set_up_gnat_and_spin
  say "Checking the Rust code"
  cargo fmt --all --check
  cargo clippy --workspace --all-targets --locked -- --deny warnings
  cargo test --workspace --locked
  build_site
  build_module
  say "Checking the TypeScript code"
  npx biome ci --error-on-warnings
  npx tsc
  npx tsc --project web/offline
  set_up_chromium
  set_up_firefox
  say "Testing the ES module, and the page in Chromium and Firefox"
  run_ts --test --test-concurrency=2 tests/{module,browser}/*.test.ts
}

case ${1:-} in
  serve)
    build_site
    run_ts web/server/main.ts "${2:-8080}"
    ;;
  site)
    build_site
    ;;
  module)
    build_site
    build_module
    npm pack ./target/module --pack-destination target
    ;;
  build)
    build_command
    build_site
    build_module
    ;;
  test)
    run_tests
    ;;
  test-packages)
    build_site
    build_module
    set_up_chromium
    say "Installing and trying each package, outside the checkout"
    run_ts --test --test-concurrency=1 tests/packages/*.test.ts
    ;;
  coverage)
    set_up_cargo_tool cargo-llvm-cov 0.9.4
    set_up_llvm_tools
    set_up_gnat_and_spin
    cargo llvm-cov --locked --ignore-filename-regex '/(tests|examples)/' "${@:2}"
    ;;
  mutants)
    set_up_npm
    set_up_cargo_tool cargo-mutants 27.1.0
    set_up_gnat_and_spin
    run_ts tests/mutants/main.ts "${@:2}"
    ;;
  bench)
    build_command
    build_site
    set_up_chromium
    run_ts tests/bench/main.ts "${@:2}"
    ;;
  *)
    cat >&2 << 'USAGE'
./x serve [PORT]   build the page and serve it, on port 8080 by default
./x build          build the command at target/release/tertium, the site in dist/ and the ES module
./x site           build only the site, and print its size
./x module         build the ES module, and pack it as target/tertium-VERSION.tgz
./x test           run every formatter check, linter and test, but those of the packages
./x test-packages  install the crates, the ES module and the site elsewhere, and try each
./x coverage       measure the line coverage of the engine's tests
./x mutants [ARGS] see how many faults of a seeded sample the tests catch
./x bench [ARGS]   run the benchmarks, beside the binary that $NUSMV names, if any
USAGE
    exit 2
    ;;
esac
