#!/usr/bin/env bash
# Holds the crates to their layers. Run it from the repository's root, after `eval "$(./dev env)"`.
set -euo pipefail

status=0
complain() {
    echo "layers: $*" >&2
    status=1
}
# Each crate in a build, with its features.
crates() { cargo tree --locked --prefix none --format '{p} {f}' "$@" | sed 's/ (\*)$//' | sort -u; }
lacks() {
    local unwanted=$1 found
    shift
    found=$(crates --edges normal "$@")
    if grep -E "^($unwanted) " <<<"$found" >&2; then complain "these are among the dependencies of $*"; fi
}
# All that the first build compiles of other people's crates, the second must be able to use.
shares() {
    local first second differing
    first=$(crates $1)
    second=$(crates $2)
    differing=$(comm -23 <(echo "$first") <(echo "$second") | grep -v '^vitrine-' || true)
    [ -z "$differing" ] || complain "$3 give these different features; see host/cli/Cargo.toml:"$'\n'"$differing"
}

# The runtime and all beneath it are what a browser runs.
lacks 'wasmtime.*|cap-std|rayon|tempfile|getrandom|tokio' --target wasm32-unknown-unknown -p vitrine-web
# These compile for wasm32, and then panic there.
if grep -rnwE 'Instant|SystemTime' host/{format,assets,world,render,rewrite,runtime}/src >&2; then
    complain "the runtime or a crate beneath it has a clock"
fi

lacks 'tokio|async-nats' -p vitrine-player
# Playing a Rust sample does not wait for the Lua runtime.
lacks 'vitrine-lua' -p vitrine-cli --no-default-features --features player
shares "--edges no-dev -p vitrine-cli --no-default-features --features player" --workspace "play and the tests"
shares "--edges no-dev -p vitrine-cli" "--edges no-dev -p vitrine-cli -p vitrine-bench" "build and bench"
exit "$status"
