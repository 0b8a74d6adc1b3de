#!/usr/bin/env python3
"""Print facts about the Python files in DIR as JSON. README.md says which facts count.

Definitions come from `ast`; import and call targets from the `ty` language server.
"""

import argparse
import ast
import json
import os
import re
import subprocess
import sys
import tempfile
import venv
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlparse
from urllib.request import url2pathname

Json = dict[str, Any]
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
CONSTRUCTORS = ("__init__", "__new__")


class Location(NamedTuple):
    path: str | None  # None when outside DIR
    line: int  # 1-based; 0 stands for a whole module
    column: int  # in UTF-8 bytes, as `ast` counts


@dataclass(eq=False)
class Definition:
    path: str
    name: str
    line: int
    kind: (
        str | None
    )  # None for what is not a symbol: parameters, locals, fields, nested definitions
    lines: list[int] = field(default_factory=list)
    owner: "Definition | None" = None
    members: "dict[str, Definition]" = field(default_factory=dict)
    bases: "list[Definition]" = field(default_factory=list)
    subclasses: "list[Definition]" = field(default_factory=list)

    def inherited(self, names: Iterable[str], direction: str) -> "list[Definition]":
        """Members with one of these names, here and along `bases` or `subclasses`, nearest first."""
        classes = [self]
        for cls in classes:
            classes += [other for other in getattr(cls, direction) if other not in classes]
        return [cls.members[name] for cls in classes for name in names if name in cls.members]


class Engine:
    """A minimal LSP client for ty, which is shown an empty environment so that results are reproducible."""

    def __init__(self, root: Path, scratch: Path) -> None:
        venv.create(scratch)
        self.root, self.last_id = root, 0
        self.opened: set[str] = set()
        env = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            [sys.executable, "-m", "ty", "server"], stdin=pipe, stdout=pipe, env=env
        )
        environment = {"python": str(scratch), "python-version": "3.12", "python-platform": "all"}
        options = {
            "logLevel": "error",
            "diagnosticMode": "off",
            "configuration": {"environment": environment},
        }
        self.request(
            "initialize",
            workspaceFolders=[{"uri": root.as_uri(), "name": root.name}],
            capabilities={"general": {"positionEncodings": ["utf-8"]}},
            initializationOptions=options,
        )
        self.send(method="initialized", params={})

    def send(self, **message: Any) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def request(self, method: str, **params: Any) -> Any:
        assert self.process.stdout
        self.last_id += 1
        self.send(id=self.last_id, method=method, params=params)
        while True:
            headers = dict(line.lower().split(b":", 1) for line in iter(self.read_header, b""))
            message = json.loads(self.process.stdout.read(int(headers[b"content-length"])))
            if "method" in message:
                if "id" in message:
                    self.send(id=message["id"], result=None)
            elif "error" in message:
                raise RuntimeError(f"{method} {params}: {message['error']}")
            else:
                return message["result"]

    def read_header(self) -> bytes:
        assert self.process.stdout
        if not (line := self.process.stdout.readline()):
            raise RuntimeError("the language server exited")
        return bytes(line.strip())

    def definitions(self, path: str, line: int, column: int) -> list[Location]:
        document = {"uri": (self.root / path).as_uri()}
        if path not in self.opened:
            self.opened.add(path)
            contents = {
                "languageId": "python",
                "version": 1,
                "text": (self.root / path).read_text("utf-8-sig"),
            }
            self.send(method="textDocument/didOpen", params={"textDocument": document | contents})
        position = {"line": line - 1, "character": column}
        found = []
        for result in (
            self.request("textDocument/definition", textDocument=document, position=position) or []
        ):
            file, start = Path(url2pathname(urlparse(result["uri"]).path)), result["range"]["start"]
            inside = (
                file.relative_to(self.root).as_posix() if file.is_relative_to(self.root) else None
            )
            is_module = start == result["range"]["end"]
            found.append(
                Location(inside, 0 if is_module else start["line"] + 1, start["character"])
            )
        return found

    def close(self) -> None:
        self.process.terminate()
        self.process.wait()


def statements(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """The statements of one scope, looking inside if/try/with/for/match blocks."""
    for node in nodes:
        yield node
        if not isinstance(node, (*FUNCTIONS, ast.ClassDef, ast.expr)):
            yield from statements(ast.iter_child_nodes(node))


def name_token(node: ast.expr) -> tuple[str, int, int] | None:
    """Text, line and column of the last name in `a` or `a.b`."""
    if isinstance(node, ast.Name):
        return node.id, node.lineno, node.col_offset
    if isinstance(node, ast.Attribute) and node.end_lineno and node.end_col_offset:
        return node.attr, node.end_lineno, node.end_col_offset - len(node.attr.encode())
    if isinstance(node, ast.Subscript):  # Generic[T]
        return name_token(node.value)
    return None


def is_submodule(path: str, package: str | None, name: str) -> bool:
    """Whether `from package import name` means this file. A namespace package has no file of its own."""
    if package is None:
        return True
    return path in (
        package.replace("__init__.py", f"{name}{suffix}") for suffix in (".py", "/__init__.py")
    )


def targets(definitions: Iterable[Definition]) -> list[Json]:
    ordered = sorted(set(definitions), key=lambda d: (d.path, d.line, d.name))
    return [{"path": d.path, "name": d.name, "lines": d.lines} for d in ordered]


class Project:
    def __init__(self, root: Path, engine: Engine) -> None:
        self.engine = engine
        self.trees: dict[str, ast.Module] = {}
        self.text: dict[str, list[bytes]] = {}
        self.definitions: dict[Location, Definition] = {}
        self.classes: dict[ast.ClassDef, Definition] = {}
        self.bindings: dict[str, dict[str, ast.Import | ast.ImportFrom]] = defaultdict(dict)
        self.aliases: dict[tuple[str, int, str], tuple[str, int, int] | None] = {}
        self.import_lines: set[tuple[str | None, int]] = set()
        for path in sorted(file.relative_to(root).as_posix() for file in root.rglob("*.py")):
            if any(part.startswith(".") for part in path.split("/")):
                continue
            try:
                source = (root / path).read_text("utf-8-sig")
                self.trees[path] = ast.parse(source)
            except (SyntaxError, ValueError) as error:
                print(f"skipping {path}: {error}", file=sys.stderr)
                continue
            self.text[path] = source.encode().split(b"\n")
            self.collect(path, self.trees[path].body, None)
            self.collect_bindings(path)
        self.own_names = {
            path.removeprefix("src/").split("/")[0].removesuffix(".py") for path in self.trees
        }
        for node, cls in self.classes.items():
            for token in filter(None, map(name_token, node.bases)):
                cls.bases += [d for d in self.resolve(cls.path, *token[1:])[0] if d.kind == "class"]
            for base in cls.bases:
                base.subclasses.append(cls)

    def collect(self, path: str, body: list[ast.stmt], owner: Definition | None) -> None:
        """Record the symbols of a module or class; redefinitions and overloads share one symbol."""
        scope: dict[tuple[str, str], Definition] = {}

        def define(name: str, kind: str, first_line: int, line: int, column: int) -> Definition:
            definition = scope.setdefault(
                (name, kind), Definition(path, name, line, kind, owner=owner)
            )
            definition.lines += range(first_line, line + 1)
            self.definitions[Location(path, line, column)] = definition
            if owner:
                owner.members[name] = definition
            return definition

        for node in statements(body):
            if isinstance(node, FUNCTIONS) or (isinstance(node, ast.ClassDef) and not owner):
                keyword = re.match(
                    rb"\s*(async\s+)?(def|class)\s*", self.text[path][node.lineno - 1]
                )
                kind = (
                    "class" if isinstance(node, ast.ClassDef) else "method" if owner else "function"
                )
                first_line = min(n.lineno for n in (node, *node.decorator_list))
                definition = define(
                    node.name, kind, first_line, node.lineno, keyword.end() if keyword else 0
                )
                if isinstance(node, ast.ClassDef):
                    self.classes[node] = definition
                    self.collect(path, node.body, definition)
            elif isinstance(node, (ast.Assign, ast.AnnAssign)) and not owner:
                for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                    if isinstance(target, ast.Name):
                        define(target.id, "variable", node.lineno, target.lineno, target.col_offset)

    def collect_bindings(self, path: str) -> None:
        for node in ast.walk(self.trees[path]):
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                for alias in node.names:
                    self.bindings[path][alias.asname or alias.name.split(".")[0]] = node
                    self.import_lines.add((path, alias.lineno))
            elif isinstance(node, ast.Assign) and isinstance(node.value, ast.Name | ast.Attribute):
                bound = ast.unparse(node.targets[0])
                self.aliases[path, node.lineno, bound] = name_token(node.value)

    def locate(self, path: str, line: int, column: int) -> list[Location]:
        places = []
        for place in self.engine.definitions(path, line, column):
            # ty may place a submodule at the `from .submodule import x` that loads it; go on to the module.
            if place.line and place.path in self.text:
                source = re.match(rb"\s*from\s+[\w.]+", self.text[place.path][place.line - 1])
                if source and place.column < source.end():
                    places += self.engine.definitions(place.path, place.line, source.end() - 1)
                    continue
            places.append(place)
        return places

    def resolve(self, path: str, line: int, column: int) -> tuple[list[Definition], bool]:
        """The definitions in DIR that a name refers to, and whether it has any outside DIR."""
        inside, outside = [], False
        for place in self.locate(path, line, column):
            if place.path is None or place.path not in self.text:
                outside = True
            elif place in self.definitions:
                inside.append(self.definitions[place])
            elif place.line and (place.path, place.line) not in self.import_lines:
                text = self.text[place.path][place.line - 1][place.column :].decode()
                name = re.split(r"[^\w.]", text)[0].rsplit(".", 1)[
                    -1
                ]  # a field is located at `self.name`
                local = Definition(place.path, name, place.line, None, [place.line])
                inside.append(self.definitions.setdefault(place, local))
        return inside, outside

    def module_at(self, path: str, line: int, column: int) -> str | None:
        places = self.locate(path, line, column)
        return next((p.path for p in places if p.line == 0 and p.path in self.trees), None)

    def source_of(self, path: str, node: ast.ImportFrom) -> str | None:
        if node.module is None:  # `from . import x` has no name to ask about
            parents = Path(path).parents
            return (
                (parents[node.level - 1] / "__init__.py").as_posix()
                if node.level <= len(parents)
                else None
            )
        written = re.compile(rb"from\s*\S+").match(
            self.text[path][node.lineno - 1], node.col_offset
        )
        return self.module_at(path, node.lineno, written.end() - 1) if written else None

    def imports(self, path: str) -> list[Json]:
        required: set[str | None] = set()
        optional: set[str | None] = set()
        for node in ast.walk(self.trees[path]):
            if isinstance(node, ast.Import):
                for alias in node.names:
                    required.add(
                        self.module_at(
                            path, alias.lineno, alias.col_offset + len(alias.name.encode()) - 1
                        )
                    )
            elif isinstance(node, ast.ImportFrom):
                module = self.source_of(path, node)
                for alias in node.names:
                    origins = self.locate(path, alias.lineno, alias.col_offset)
                    named = next((place.path for place in origins if place.line == 0), None)
                    required.add(
                        named if named and is_submodule(named, module, alias.name) else module
                    )
                    optional |= {module, *(place.path for place in origins)}
        # Importing a.b.c also runs a/__init__.py and a/b/__init__.py.
        optional |= {
            (parent / "__init__.py").as_posix() for t in required if t for parent in Path(t).parents
        }
        found = sorted(t for t in required | optional if t and t in self.trees and t != path)
        return [{"path": path, "target": t, "required": t in required} for t in found]

    def foreign_import(self, path: str, node: ast.expr) -> ast.Import | ast.ImportFrom | None:
        """The statement that imports this name from a package that is not part of DIR, if any."""
        if not isinstance(node, ast.Name) or not (statement := self.bindings[path].get(node.id)):
            return None
        if isinstance(statement, ast.ImportFrom):
            modules = [] if statement.level else [statement.module or ""]
        else:
            modules = [alias.name for alias in statement.names]
        return (
            statement
            if modules and all(m.split(".")[0] not in self.own_names for m in modules)
            else None
        )

    def is_module(self, path: str, node: ast.expr) -> bool:
        root = node
        while isinstance(root, ast.Attribute):
            root = root.value
        token = name_token(node)
        if not token or not isinstance(root, ast.Name) or root.id not in self.bindings[path]:
            return False
        is_import = isinstance(self.foreign_import(path, node), ast.Import)
        return is_import or any(place.line == 0 for place in self.locate(path, *token[1:]))

    def aliased(self, local: Definition) -> list[Definition]:
        """What this local holds, if it is bound by a plain `name = other` or `name = other.member`."""
        token = self.aliases.get((local.path, local.line, local.name))
        return self.resolve(local.path, *token[1:])[0] if token else []

    def call(self, path: str, callee: ast.expr, enclosing: Definition | None) -> Json | None:
        if not (token := name_token(callee)):
            return None
        name, line, column = token
        found, outside = self.resolve(path, line, column)
        receiver = callee.value if isinstance(callee, ast.Attribute) else None
        # For a local or field that holds a function, the engine also names the function held.
        holders = [d for d in found if d.kind is None and d.name == name]
        held = [d for local in holders if receiver is None for d in self.aliased(local)]
        found += [d for d in held if d not in found]
        is_alias = bool(held) and len(found) == 2
        indirect = bool(holders) and not is_alias
        accepted = [
            d for d in found if d.kind and not (indirect and (receiver is None or d.name != name))
        ]
        if all(d.name != name and d.name in (*CONSTRUCTORS, "__call__") for d in accepted):
            accepted = []  # the name itself is not ours, as in `self.__class__()`
        if isinstance(callee, ast.Subscript) and not any(d.kind == "class" for d in accepted):
            accepted, found, outside = (
                [],
                [],
                False,
            )  # Box[int]() constructs a Box; table[key]() is unknown
        for cls in [d for d in accepted if d.kind == "class"]:
            accepted += [m for n in CONSTRUCTORS for m in cls.inherited([n], "bases")[:1]]
        related = found + [
            m for d in found if d.owner for m in d.owner.inherited([d.name], "subclasses")
        ]
        related += [d.owner for d in found if d.owner and d.name in CONSTRUCTORS and d.name != name]
        if name == "cls" and enclosing:
            related += [enclosing, *enclosing.inherited(CONSTRUCTORS, "bases")]
        known = found or outside or self.foreign_import(path, receiver or callee)
        return {
            "path": path,
            "line": line,
            "start_line": callee.lineno,
            "name": name,
            "class": "internal" if accepted else "external" if known else "unknown",
            "form": "plain" if receiver is None or self.is_module(path, receiver) else "member",
            "targets": targets(accepted),
            "tolerated": targets(d for d in related if d not in accepted),
        }

    def calls(
        self, path: str, node: ast.AST, enclosing: Definition | None = None
    ) -> Iterator[Json]:
        callees = [node.func] if isinstance(node, ast.Call) else getattr(node, "decorator_list", [])
        yield from filter(None, (self.call(path, callee, enclosing) for callee in callees))
        if isinstance(node, ast.ClassDef):
            enclosing = self.classes.get(node)
        for child in ast.iter_child_nodes(node):
            yield from self.calls(path, child, enclosing)

    def facts(self) -> Json:
        symbols = [d for d in dict.fromkeys(self.definitions.values()) if d.kind]
        return {
            "engine": f"ty {version('ty')}",
            "files": list(self.trees),
            "symbols": [
                {key: getattr(d, key) for key in ("path", "name", "lines", "line", "kind")}
                for d in symbols
            ],
            "imports": [edge for path in self.trees for edge in self.imports(path)],
            "calls": [call for path, tree in self.trees.items() for call in self.calls(path, tree)],
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dir", type=Path)
    root = parser.parse_args().dir.resolve(strict=True)
    with tempfile.TemporaryDirectory() as scratch:
        engine = Engine(root, Path(scratch))
        try:
            print(json.dumps(Project(root, engine).facts(), separators=(",", ":")))
        finally:
            engine.close()


if __name__ == "__main__":
    main()
