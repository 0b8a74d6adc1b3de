#!/usr/bin/env python3
"""Print the route table of a Python application, as its framework has it.

Run it in the application's folder and environment, with `django SETTINGS_MODULE`,
`flask MODULE:APP_OR_FACTORY` or `fastapi MODULE:APP`.
"""

import importlib
import inspect
import json
import os
import pkgutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Route = tuple[str, str, Any]
"""A method or `*`, a pattern in the framework's own syntax, and the handler."""


def django_routes(settings: str) -> Iterator[Route]:
    def below(prefix: str, resolver: Any) -> Iterator[Route]:
        for entry in resolver.url_patterns:
            pattern = prefix + str(entry.pattern).removeprefix("^").removesuffix("$")
            if hasattr(entry, "url_patterns"):
                yield from below(pattern, entry)
            else:
                yield "*", pattern, getattr(entry.callback, "view_class", entry.callback)

    os.environ["DJANGO_SETTINGS_MODULE"] = settings
    importlib.import_module("django").setup()
    return below("/", importlib.import_module("django.urls").get_resolver())


def flask_routes(name: str) -> Iterator[Route]:
    app = pkgutil.resolve_name(name)
    app = app() if inspect.isfunction(app) else app
    for rule in app.url_map.iter_rules():
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            yield method, rule.rule, app.view_functions[rule.endpoint]


def fastapi_routes(name: str) -> Iterator[Route]:
    for pattern, operations in pkgutil.resolve_name(name).openapi()["paths"].items():
        for method in operations:
            yield method.upper(), pattern, None


def is_foreign(handler: Any) -> bool:
    module = inspect.getmodule(inspect.unwrap(handler)) if handler else None
    return module is not None and not Path(inspect.getfile(module)).is_relative_to(Path.cwd())


def main() -> None:
    framework, name = sys.argv[1:]
    sys.path.insert(0, os.getcwd())
    read = {"django": django_routes, "flask": flask_routes, "fastapi": fastapi_routes}[framework]
    routes = [(method, pattern) for method, pattern, view in read(name) if not is_foreign(view)]
    json.dump(sorted(set(routes)), sys.stdout)


if __name__ == "__main__":
    main()
