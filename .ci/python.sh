#!/usr/bin/env bash
# Lints the Python layer and the games that use it, and checks that it wraps the whole contract.
# Run it from the repository's root, with ruff, mypy and componentize-py on the PATH.
set -euo pipefail

bindings=target/lint/python-bindings
layer=guest-sdk/python
games=(guest-sdk/life-cycle/python host/cli/templates/python-* host/cli/tests/python/wrappers)
art=(sample-games/{crates,ember}/art)
checker=host/cli/tests/python/unused_imports.py

rm -rf "$bindings"
mkdir -p target/lint
componentize-py --quiet -d wit -w cartridge bindings "$bindings"

settings=(--no-cache --config guest-sdk/ruff.toml guest-sdk "${games[@]}" "$checker" "${art[@]}")
ruff check "${settings[@]}"
ruff format --check "${settings[@]}"

# The bindings are read for their types, but not judged.
export MYPYPATH=$bindings:$layer
strict=(--strict --follow-imports=silent --cache-dir target/lint/mypy-sdk)
mypy "${strict[@]}" "$layer/vitrine" "$layer/vitrine_main.py" "$checker"
MYPYPATH=sample-games mypy "${strict[@]}" --explicit-package-bases "${art[@]}"
# One at a time, since each has a module called `game`.
for game in "${games[@]}"; do
    mypy "${strict[@]}" "$game"/*.py
done

python3 "$checker" "$bindings" "$layer/vitrine"
