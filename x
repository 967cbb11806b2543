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

# The command must have exactly the version of the library.
set_up_wasm_bindgen() {
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  PATH=$tools/bindgen/bin:$PATH
  [[ $(wasm-bindgen --version 2> /dev/null) == "wasm-bindgen $version" ]] && return
  say "Installing wasm-bindgen $version, which takes a few minutes"
  cargo install wasm-bindgen-cli --version "$version" --locked --debug --bin wasm-bindgen \
    --root "$tools/bindgen" --force
}

set_up_browser() {
  export PLAYWRIGHT_BROWSERS_PATH=$tools/browsers
  run_ts tests/browser/support/has-chromium.ts && return
  say "Installing Chromium"
  # Playwright's download lacks the system libraries that a bare container needs, and apt brings them.
  if [[ $EUID == 0 ]] && grep -qsx ID=debian /etc/os-release; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes chromium
  else
    npx playwright-core install --no-shell chromium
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
  local bind=(wasm-bindgen --target web --remove-name-section --out-dir "$bound")
  "${bind[@]}" --out-name tertium_app "$built/tertium-app.wasm"
  "${bind[@]}" "$built/tertium_worker.wasm"
  rm -rf dist
  npx esbuild web/glue/entries/*.ts style=web/style/index.css \
    --bundle --minify --format=esm --target=es2022 --outdir=dist --entry-names='[name]' --log-level=warning
  cp index.html static/* "$bound"/*.wasm dist/
}

run_tests() {
  say "Checking the Rust code"
  cargo fmt --all --check
  cargo clippy --workspace --all-targets --locked -- --deny warnings
  cargo test --workspace --locked
  build_site
  say "Checking the TypeScript code"
  npx biome ci --error-on-warnings
  npx tsc
  set_up_browser
  say "Testing the page in Chromium"
  run_ts --test --test-concurrency=1 tests/browser/*.test.ts
}

case ${1:-} in
  serve)
    build_site
    run_ts web/server/main.ts "${2:-8080}"
    ;;
  site)
    build_site
    ;;
  build)
    build_command
    build_site
    ;;
  test)
    run_tests
    ;;
  bench)
    build_command
    build_site
    set_up_browser
    run_ts tests/bench/main.ts "${@:2}"
    ;;
  *)
    cat >&2 << 'USAGE'
./x serve [PORT]   build the page and serve it, on port 8080 by default
./x build          build the command at target/release/tertium and the site in dist/
./x site           build only the site
./x test           run every formatter check, linter and test
./x bench [ARGS]   run the benchmarks, beside the binary that $NUSMV names, if any
USAGE
    exit 2
    ;;
esac
