//! Applications in which an edit to one file moves routes, requests, fixtures or entries in others.

use super::Variants;

pub const APPLICATION: &Variants = &[
    ("api/paths.py", &["PREFIX = '/v1'", "PREFIX = '/v2'", "x = 1\nPREFIX = '/v1'"]),
    (
        "api/stock.py",
        &[
            "from flask import Blueprint, render_template\nbp = Blueprint('stock', __name__)\n\
             @bp.get('/stock/<sku>')\ndef read(sku): return render_template('item.html')",
            "import flask\nfrom api.events import sold\nx = len('a')\nbp = flask.Blueprint('stock', __name__)\n\
             @bp.get('/stock/new')\ndef new(): sold.send()\n@bp.get('/stock/<sku>')\ndef read(sku): ...",
        ],
    ),
    (
        "api/main.py",
        &[
            "from flask import Flask\nfrom api import stock, paths\napp = Flask(__name__)\n\
             app.register_blueprint(stock.bp, url_prefix=paths.PREFIX)",
            "from flask import Flask\nfrom api.extra import add\napp = Flask(__name__)\nadd(app)\ndef run(): ...",
        ],
    ),
    (
        "api/extra.py",
        &[
            "def ping(): ...\ndef add(app):\n    app.add_url_rule('/v1/stock/new', view_func=ping)",
            "\n\ndef ping(): ...\ndef add(app):\n    app.add_url_rule('/v2/<name>/new', view_func=ping)",
        ],
    ),
    (
        "api/events.py",
        &[
            "import blinker\nsold = blinker.signal('sold')\n@sold.connect\ndef log(sender): ...",
            "import blinker\nother = blinker.signal('other')\nsold = blinker.signal('sold')",
        ],
    ),
    ("api/templates/item.html", &["{% extends 'base.html' %}", "\n{% include 'row.txt' %}"]),
    ("api/templates/base.html", &["<main></main>"]),
    ("api/templates/row.txt", &["{% include 'base.html' %}", "row"]),
    (
        "conftest.py",
        &[
            "import pytest\nfrom api.main import app\n@pytest.fixture\ndef client(): return app.test_client()",
            "import pytest\n@pytest.fixture(autouse=True)\ndef client(): return {}",
        ],
    ),
    ("tests/test_stock.py", &["def test_new(client):\n    client.get('/v1/stock/new')"]),
    ("pyproject.toml", &["[project]\nname = 'api'\nscripts = { api = 'api.main:run' }", ""]),
    (
        "web/http.ts",
        &[
            "export function get(path: string) { return fetch(`/v1${path}`); }",
            "export function get(path: string): unknown { return fetch(`/v2${path}`); }",
        ],
    ),
    ("web/index.ts", &["export * from './stock';", "export const none = 0;"]),
    (
        "web/stock.ts",
        &[
            "import * as http from './http'; const { get } = http; export const load = () => get('/stock/new');",
        ],
    ),
    ("web/app/v1/stock/[sku]/route.ts", &["export function GET() {}", "export function POST() {}"]),
    (
        "web/package.json",
        &[r#"{ "name": "web", "main": "index.ts" }"#, r#"{ "dependencies": { "next": "15" } }"#],
    ),
    (
        ".cairn/frameworks/own.toml",
        &[
            "",
            "version = 1\nname = 'own'\nlanguage = 'python'\n[[rule]]\nfile = 'api/*'\nentry.kind = 'task'",
        ],
    ),
];

pub const GO: &Variants = &[
    ("go.mod", &["module shop\n"]),
    (
        "store/store.go",
        &[
            "package store\ntype Store interface { Get() int }\n",
            "package store\ntype Store interface { Get() int; Put(int) }\n",
        ],
    ),
    (
        "memory/map.go",
        &["package memory\ntype Map struct{ base }\n", "package memory\n\ntype Map int\n"],
    ),
    ("memory/base.go", &["package memory\ntype base struct{}\nfunc (base) Put(int) {}\n"]),
    (
        "memory/get.go",
        &[
            "package memory\nfunc (Map) Get() int { return 1 }\n",
            "package memory\n\n\nfunc (Map) Get() int { return 2 }\n",
            "package memory\nfunc (Map) Get() string { return \"\" }\n",
        ],
    ),
    (
        "main.go",
        &[
            "package main\nimport \"github.com/gin-gonic/gin\"\nfunc main() { r := gin.New(); add(r.Group(\"/a\")) }\n",
            "package main\nfunc main() {}\n",
        ],
    ),
    (
        "routes.go",
        &[
            "package main\nimport \"github.com/gin-gonic/gin\"\nfunc add(g *gin.RouterGroup) { g.GET(\"/b\", main) }\n",
            "package main\nimport \"github.com/gin-gonic/gin\"\n\nfunc add(g *gin.RouterGroup) { g.PUT(\"/c\", func() {}) }\n",
        ],
    ),
];
