#!/usr/bin/env bash
# Lints every Lua script, checks the types of those that users copy, and the layout of the runtime's C.
set -euo pipefail
cd "$(dirname "$0")/.."

if ! command -v luacheck >/dev/null || ! command -v clang-format-14 >/dev/null; then
    [ "$(id -u)" = 0 ] && sudo= || sudo=sudo
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends lua-check clang-format-14
fi
server=$PWD/target/lint/lua-language-server
[ -x "$server/bin/lua-language-server" ] ||
    micromamba create -q -y -p "$server" -c conda-forge lua-language-server=3.17.1

luacheck --quiet guest-sdk/lua host/bench/lua host/cli/templates host/web/tests/{controls,probe,trio} sample-games/{crates,ember,forage,pile}
clang-format-14 --dry-run -Werror guest-sdk/lua/api/* guest-sdk/lua/engine/*.{c,h,inc}

# As an editor sees a new project: the template's settings, with the annotations where they lead.
for project in host/cli/templates/lua-2d host/cli/templates/lua-3d sample-games/{crates,ember,forage}; do
    copy=target/lint/lua-project
    rm -rf "$copy"
    mkdir -p "$copy/.vitrine"
    cp "$project"/*.lua host/cli/templates/lua/.luarc.json "$copy"
    cp -R guest-sdk/lua/library "$copy/.vitrine/lua"
    "$server/bin/lua-language-server" --check "$copy" --checklevel Warning --logpath target/lint/lua-log
done
