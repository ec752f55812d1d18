#!/usr/bin/env bash
# Lints the host for browsers: its Rust, which is empty on any other target, and its JavaScript.
# Run it from the repository's root, after `./dev tools` and `eval "$(./dev env)"`.
set -euo pipefail

# Clippy must be of the toolchain that has the wasm target.
[ -z "${VITRINE_RUSTC:-}" ] || PATH=$(dirname "$VITRINE_RUSTC"):$PATH
RUSTFLAGS=-Ctarget-feature=+simd128 cargo clippy --locked --target-dir target/lint/web \
    --target wasm32-unknown-unknown -p vitrine-web -- -D warnings
npm --prefix host/web run --silent lint
