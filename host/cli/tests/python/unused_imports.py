"""Fails if the `vitrine` package leaves a function of the contract unused.

Its arguments are componentize-py's bindings and the package's folder.
"""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

IMPORTS = "wit_world.imports"


def offered(bindings: Path) -> Iterator[str]:
    for file in (bindings / "wit_world/imports").glob("*.py"):
        for node in ast.parse(file.read_bytes()).body:
            if isinstance(node, ast.FunctionDef):
                yield f"{file.stem}.{node.name}"


def used(file: Path) -> Iterator[str]:
    nodes = list(ast.walk(ast.parse(file.read_bytes())))
    interfaces: dict[str, str] = {}
    for node in nodes:
        if not isinstance(node, ast.ImportFrom) or node.module is None:
            continue
        package, _, interface = node.module.rpartition(".")
        if node.module == IMPORTS:
            interfaces |= {alias.asname or alias.name: alias.name for alias in node.names}
        elif package == IMPORTS:
            # Ruff refuses such an import unless it is used or exported.
            yield from (f"{interface}.{alias.name}" for alias in node.names)
    for node in nodes:
        match node:
            case ast.Attribute(ast.Name(name), function) if name in interfaces:
                yield f"{interfaces[name]}.{function}"


def main(bindings: Path, package: Path) -> None:
    functions = set(offered(bindings))
    if not functions:
        sys.exit(f"there are no bindings in {bindings}")
    unused = functions - {name for file in package.glob("*.py") for name in used(file)}
    if unused:
        sys.exit(f"{package} does not use {', '.join(sorted(unused))}")
    print(f"{package} uses all {len(functions)} imports of the contract")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
