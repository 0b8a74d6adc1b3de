#!/usr/bin/env python3
"""Print facts about the Cargo project in DIR as JSON. README.md says which facts count.

Definitions and call sites come from `rust-analyzer parse`, and targets from its language server,
with every feature on, and without build scripts or procedural macros.
"""

import argparse
import json
import re
import subprocess
import sys
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlparse
from urllib.request import url2pathname

Json = dict[str, Any]
ITEMS = {
    "FN",
    "STRUCT",
    "UNION",
    "ENUM",
    "VARIANT",
    "TRAIT",
    "TYPE_ALIAS",
    "CONST",
    "STATIC",
    "MODULE",
    "MACRO_RULES",
}
DUMP_LINE = re.compile(r"( *)(\w+)@(\d+)\.\.(\d+)")


@dataclass(eq=False)
class Node:
    kind: str
    start: int
    end: int
    parent: "Node | None"
    children: "list[Node]" = field(default_factory=list)

    def child(self, *kinds: str) -> "Node | None":
        return next((child for child in self.children if child.kind in kinds), None)

    def follow(self, *kinds: str) -> "Node | None":
        node: Node | None = self
        for kind in kinds:
            node = node and node.child(kind)
        return node

    def ancestors(self) -> "Iterator[Node]":
        node = self
        while node.parent:
            node = node.parent
            yield node

    def is_inside(self, *kinds: str) -> bool:
        return any(node.kind in kinds for node in self.ancestors())


class Source:
    """A file's syntax tree, without white space and comments."""

    def __init__(self, program: str, root: Path, path: str) -> None:
        self.path, self.data = path, (root / path).read_bytes()
        self.line_starts = [0, *(match.end() for match in re.finditer(b"\n", self.data))]
        self.nodes: list[Node] = []
        dump = subprocess.run(
            [program, "parse"], input=self.data, capture_output=True, check=True
        ).stdout.decode()
        open_nodes: list[Node] = []
        for match in filter(None, map(DUMP_LINE.match, dump.split("\n"))):
            if match[2] not in ("WHITESPACE", "COMMENT"):
                del open_nodes[len(match[1]) // 2 :]
                node = Node(
                    match[2], int(match[3]), int(match[4]), open_nodes[-1] if open_nodes else None
                )
                if node.parent:
                    node.parent.children.append(node)
                open_nodes.append(node)
                self.nodes.append(node)
        self.items = {
            name.start: node
            for node in self.nodes
            if node.kind in ITEMS and (name := node.child("NAME"))
        }
        self.macro_names = {
            node.start
            for node in self.nodes
            if node.kind == "IDENT" and node.is_inside("TOKEN_TREE")
        }

    def text(self, node: Node) -> str:
        return self.data[node.start : node.end].decode().removeprefix("r#")

    def line(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset)

    def describe(self, item: Node) -> Json:
        name = item.child("NAME")
        assert name
        return {"path": self.path, "name": self.text(name), "lines": [self.line(name.start)]}

    def twins(self, item: Node) -> list[Node]:
        """The same declaration for other platforms or features, of which the engine sees only one."""

        def identity(node: Node) -> list[str]:
            named = (n.child("NAME") or n.child("PATH_TYPE") for n in (node, *node.ancestors()))
            return [node.kind, *(self.text(name) for name in named if name)]

        def is_conditional(node: Node) -> bool:
            attributes = (
                child
                for n in (node, *node.ancestors())
                for child in n.children
                if child.kind == "ATTR"
            )
            return any(self.text(attribute).startswith("#[cfg(") for attribute in attributes)

        name = self.describe(item)["name"]
        namesakes = (
            other
            for other in self.items.values()
            if other is not item and self.describe(other)["name"] == name
        )
        return [
            other
            for other in namesakes
            if identity(other) == identity(item) and is_conditional(other)
        ]


class Location(NamedTuple):
    source: Source | None  # None when outside DIR
    offset: int


class Engine:
    """A minimal LSP client."""

    def __init__(self, program: str, root: Path, sources: dict[str, Source]) -> None:
        self.root, self.sources, self.last_id = root, sources, 0
        self.process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.request(
            "initialize",
            rootUri=root.as_uri(),
            capabilities={
                "general": {"positionEncodings": ["utf-8"]},
                "experimental": {"serverStatusNotification": True},
            },
            initializationOptions={
                "cargo": {"features": "all", "buildScripts": {"enable": False}},
                "procMacro": {"enable": False},
                "cachePriming": {"enable": False},
                "checkOnSave": False,
            },
        )
        self.send(method="initialized", params={})
        while not (status := self.receive().get("params", {})).get("quiescent"):
            pass
        if status["health"] != "ok":
            print(status["message"], file=sys.stderr)

    def send(self, **message: Any) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def receive(self) -> Json:
        assert self.process.stdout
        length = int(self.process.stdout.readline().removeprefix(b"Content-Length:"))
        self.process.stdout.readline()
        return dict(json.loads(self.process.stdout.read(length)))

    def request(self, method: str, **params: Any) -> Any:
        self.last_id += 1
        self.send(id=self.last_id, method=method, params=params)
        while "method" in (message := self.receive()):
            pass
        if "error" in message:
            print(f"{method} {params}: {message['error']}", file=sys.stderr)
        return message.get("result")

    def definitions(self, source: Source, name: Node) -> list[Location]:
        line = source.line(name.start) - 1
        position = {"line": line, "character": name.start - source.line_starts[line]}
        document = {"uri": (self.root / source.path).as_uri()}
        found = self.request("textDocument/definition", textDocument=document, position=position)
        return [self.locate(location) for location in found or []]

    def locate(self, location: Json) -> Location:
        path, start = Path(url2pathname(urlparse(location["uri"]).path)), location["range"]["start"]
        source = (
            self.sources.get(path.relative_to(self.root).as_posix())
            if path.is_relative_to(self.root)
            else None
        )
        return Location(
            source, source.line_starts[start["line"]] + start["character"] if source else 0
        )


class Call(NamedTuple):
    name: Node
    is_method: bool
    is_certain: bool = True  # among a macro's tokens, a constructor looks like a pattern


def calls_in(source: Source) -> Iterator[Call]:
    last_name = ("PATH", "PATH_SEGMENT", "NAME_REF")
    to_name = {
        "CALL_EXPR": ("PATH_EXPR", *last_name),
        "RECORD_EXPR": last_name,
        "MACRO_CALL": last_name,
    }
    for node in source.nodes:
        if node.kind == "METHOD_CALL_EXPR" and (name := node.child("NAME_REF")):
            yield Call(name, True)
        elif node.kind in to_name and (name := node.follow(*to_name[node.kind])):
            yield Call(name, False)
        elif node.kind == "TOKEN_TREE" and node.is_inside("MACRO_CALL"):
            yield from calls_among(source, node.children)


def calls_among(source: Source, tokens: list[Node]) -> Iterator[Call]:
    for position, token in enumerate(tokens):
        if token.kind not in ("IDENT", "SELF_TYPE_KW") or tokens[position - 1].kind == "FN_KW":
            continue
        is_constructor = source.text(token)[0].isupper()
        opening = rb"\s*[({]" if is_constructor else rb"\s*(::<[^()]*>)?\(|!\s*[(\[{]"
        if re.compile(opening).match(source.data, token.end):
            yield Call(token, tokens[position - 1].kind == "DOT", is_certain=not is_constructor)


def describe_call(engine: Engine, source: Source, call: Call) -> Json:
    name, line = source.text(call.name), source.line(call.name.start)
    # For `Self`, the engine names the impl rather than the type.
    found = engine.definitions(source, call.name) if call.is_certain and name != "Self" else []
    targets: list[Json] = []
    tolerated: list[Json] = []
    for home, offset in found:
        if home and (item := home.items.get(offset)):
            targets.append(home.describe(item))
            tolerated += map(home.describe, home.twins(item))
        elif home and is_generated(home, offset, name):
            targets.append({"path": home.path, "name": name, "lines": [home.line(offset)]})
    return {
        "path": source.path,
        "line": line,
        "start_line": line,
        "name": name,
        "class": "internal" if targets else "external" if found else "unknown",
        "form": "member" if call.is_method else "plain",
        "targets": targets,
        "tolerated": tolerated,
    }


def is_generated(home: Source, offset: int, name: str) -> bool:
    """Whether a definition is an item that a `macro_rules!` macro writes, rather than a local."""
    if offset in home.macro_names:
        return not home.data[:offset].rstrip().endswith((b"|", b"let", b"mut"))
    return re.compile(rb"[\w:]+!").match(
        home.data, offset
    ) is not None and not home.data.startswith(name.encode(), offset)


def imports_in(engine: Engine, source: Source) -> Iterator[str]:
    """The file of each `mod name;`, and of the last module in each path of a `use`."""
    for node in source.nodes:
        if node.kind == "MODULE" and not node.child("ITEM_LIST") and (name := node.child("NAME")):
            names = [name]
        elif node.kind == "USE_TREE" and not node.child("USE_TREE_LIST"):
            names = [
                name
                for tree in (node, *node.ancestors())
                if tree.kind == "USE_TREE"
                for name in segments(tree)
            ]
        else:
            continue
        found = (location for name in names for location in engine.definitions(source, name))
        modules = (
            home for home, offset in found if home and (offset == 0 or is_module(home, offset))
        )
        if (module := next(modules, source)) is not source:
            yield module.path


def segments(tree: Node) -> Iterator[Node]:
    """From the last to the first."""
    path = tree.child("PATH")
    while path and (name := path.follow("PATH_SEGMENT", "NAME_REF")):
        yield name
        path = path.child("PATH")


def is_module(home: Source, offset: int) -> bool:
    return offset in home.items and home.items[offset].kind == "MODULE"


def symbols_in(source: Source) -> Iterator[Json]:
    for item in source.items.values():
        if not item.is_inside("BLOCK_EXPR"):
            symbol = source.describe(item)
            yield symbol | {"line": symbol["lines"][0], "kind": item.kind.lower()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dir", type=Path)
    parser.add_argument("--engine", default="rust-analyzer", help="the program to run")
    args = parser.parse_args()
    root = args.dir.resolve()
    paths = sorted(path.relative_to(root).as_posix() for path in root.rglob("*.rs"))
    sources = {
        path: Source(args.engine, root, path) for path in paths if not path.startswith("target/")
    }
    engine = Engine(args.engine, root, sources)
    calls = [describe_call(engine, s, call) for s in sources.values() for call in calls_in(s)]
    # The engine knows nothing about a file that a `#[cfg]` leaves out.
    known = {call["path"] for call in calls if call["class"] != "unknown"}
    left_out = {call["path"] for call in calls} - known
    truth = {
        "engine": subprocess.run(
            [args.engine, "--version"], capture_output=True, text=True, check=True
        ).stdout.strip(),
        "files": [path for path in sources if path not in left_out],
        "symbols": [symbol for source in sources.values() for symbol in symbols_in(source)],
        "imports": [
            {"path": path, "target": target, "required": True}
            for path, source in sources.items()
            if path not in left_out
            for target in sorted(set(imports_in(engine, source)) - left_out)
        ],
        "calls": calls,
    }
    engine.process.terminate()
    json.dump(truth, sys.stdout, separators=(",", ":"))


if __name__ == "__main__":
    main()
