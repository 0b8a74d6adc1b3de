use insta::assert_snapshot;

use super::routes;
use crate::fixture::Fixture;

#[test]
fn fastify_gives_a_plugin_its_prefix_and_koa_nests_routers() {
    let project = Fixture::new(
        r#"
--- fastify.js
const app = require("fastify")();
app.register(require("./users"), { prefix: "/v1" }).get("/health", () => "ok");
--- users.js
module.exports = async function (fastify) {
  fastify.get("/users/:id", { schema: {} }, show);
  fastify.route({ method: ["PUT", "PATCH"], url: "/users/:id", handler: save });
};
function show() {}
function save() {}
--- koa.ts
import Router from "@koa/router";
const outer = new Router({ prefix: "/api" }), inner = new Router();
function drop() {}
inner.del("/:id", drop);
outer.use("/posts", inner.routes(), inner.allowedMethods());
"#,
    );
    assert_snapshot!(routes(&project), @r"
    DELETE /api/posts/{id} drop
    GET /health GET /health
    GET /v1/users/{id} show
    PATCH /v1/users/{id} save
    PUT /v1/users/{id} save
    ");
}

#[test]
fn express_chains_methods_and_looks_through_wrappers() {
    let project = Fixture::new(
        r#"
--- app.js
const express = require("express");
const guarded = (handler) => (req, res, next) => handler(req, res).catch(next);
const app = express();
function list() {}
function add() {}
function login() {}
app.route("/books").get(list).post(guarded(add));
app.get("/safe", login, guarded(async () => list()));
app.get(process.env.HIDDEN, list);
require("./more")(app);
--- more.js
module.exports = (app) => app.all("/files/*rest", serve);
function serve() {}
"#,
    );
    assert_snapshot!(routes(&project), @r"
    GET /books list
    POST /books add
    * /files/{rest} serve
    GET /safe GET /safe
    ");
    assert!(project.run(&["routes"]).contains("caveat: 1 route left out"));
    assert!(project.run(&["outline", "app.js"]).contains("function add() [POST /books]"));
}

#[test]
fn go_routers_keep_their_prefix_when_they_are_passed_on() {
    let project = Fixture::new(
        r#"
--- go.mod
module shop
--- gin.go
package main
import "github.com/gin-gonic/gin"
func main() { engine := gin.Default(); users(engine.Group("/v1")) }
func users(group *gin.RouterGroup) { group.GET("/users/:id", logged, show) }
func orphan(group *gin.RouterGroup) { group.GET("/lost", show) }
func logged(*gin.Context) {}
func show(*gin.Context) {}
--- echo.go
package main
import ("net/http"; "github.com/labstack/echo/v4")
func serve() {
	e := echo.New()
	e.Group("/admin").POST("/ban", ban)
	inner, outer := http.NewServeMux(), http.NewServeMux()
	inner.Handle("GET /files/{path...}", http.HandlerFunc(file))
	outer.Handle("/static/", http.StripPrefix("/static", inner))
}
func ban(echo.Context) error { return nil }
func file(http.ResponseWriter, *http.Request) {}
"#,
    );
    assert_snapshot!(routes(&project), @r"
    POST /admin/ban ban
    GET /static/files/{path} file
    GET /v1/users/{id} show
    ");
}

#[test]
fn actix_has_attributes_scopes_and_resources() {
    let project = Fixture::new(
        r#"
--- Cargo.toml
[package]
name = "shop"
--- src/main.rs
use actix_web::{App, get, web};
#[get("/items/{id}")]
async fn item() {}
async fn add() {}
async fn ping() {}
fn carts(config: &mut web::ServiceConfig) {
    config.service(web::resource("/carts").route(web::post().to(add)));
}
fn main() {
    App::new().service(web::scope("/api").service(item).configure(carts)).route("/ping", web::get().to(ping));
}
"#,
    );
    assert_snapshot!(routes(&project), @r"
    POST /api/carts add
    GET /api/items/{id} item
    GET /ping ping
    ");
}

#[test]
fn files_are_routes_only_in_a_package_of_their_framework() {
    let project = Fixture::new(
        r#"
--- kit/package.json
{ "devDependencies": { "@sveltejs/kit": "2" } }
--- kit/src/routes/(shop)/items/[id=number]/+server.ts
export const GET = () => 1;
--- nuxt/package.json
{ "dependencies": { "nuxt": "3" } }
--- nuxt/server/api/carts/[id].put.ts
export default defineEventHandler(() => 1);
--- next/package.json
{ "dependencies": { "next": "15" } }
--- next/pages/api/docs/[...slug].ts
export default function docs() {}
--- plain/package.json
{}
--- plain/app/route.ts
export function GET() {}
"#,
    );
    assert_snapshot!(routes(&project), @r"
    PUT /api/carts/{id} default
    * /api/docs/{slug} docs
    GET /items/{id} GET
    ");
}

#[test]
fn python_views_may_be_classes_or_lists_of_routes() {
    let project = Fixture::new(
        r#"
--- views.py
from flask import Flask
from flask.views import MethodView
class Cart(MethodView):
    def get(self): ...
    def put(self): ...
def about(): ...
app = Flask(__name__)
app.add_url_rule("/cart", view_func=Cart.as_view("cart"))
app.route("/about")(about)
--- star.py
from starlette.applications import Starlette
from starlette.routing import Mount, Route
async def user(request): ...
app = Starlette(routes=[Mount("/users", routes=[Route("/{id:int}", user)])])
--- urls.py
from django.contrib.auth.decorators import login_required
from django.urls import include, path, re_path
def year(request, year): ...
urlpatterns = [path("news/", include([re_path(r"^(?P<year>[0-9]{4})/$", login_required(year))]))]
"#,
    );
    assert_snapshot!(routes(&project), @r"
    GET /about about
    GET /cart Cart.get
    PUT /cart Cart.put
    * /news/{year}/ year
    GET /users/{id} user
    ");
}

#[test]
fn commands_pages_and_hooks_are_entries() {
    let project = Fixture::new(
        r#"
--- go.mod
module internal
--- main.go
package main
import "github.com/spf13/cobra"
func main() { _ = &cobra.Command{Use: "sync", RunE: runSync} }
func runSync() {}
--- cli.py
import argparse, typer
from json import JSONEncoder
app = typer.Typer()
@app.command()
def hello(): ...
def prune(): ...
argparse.ArgumentParser().add_subparsers().add_parser("prune").set_defaults(func=prune)
class Encoder(JSONEncoder):
    def default(self, value): ...
class Refusal(ValueError):
    def explain(self): ...
--- App.tsx
import { Route, createBrowserRouter } from "react-router-dom";
function Home() {}
function Help() {}
export const App = () => <Route path="/" element={<Home />} />;
createBrowserRouter([{ children: [{ path: "help", Component: Help }] }]);
"#,
    );
    assert_snapshot!(project.rows("SELECT node_id, kind FROM v_entries ORDER BY 1"), @r"
    symbol:App.tsx#Help page
    symbol:App.tsx#Home page
    symbol:cli.py#Encoder.default hook
    symbol:cli.py#hello command
    symbol:cli.py#prune command
    symbol:main.go#main main
    symbol:main.go#runSync command
    ");
}

#[test]
fn a_urlconf_that_the_root_is_not_seen_to_include_has_no_whole_path() {
    let urls =
        "from django.urls import path\ndef view(request): ...\nurlpatterns = [path('NAME/', view)]";
    let (root, plugin) = (urls.replace("NAME", "home"), urls.replace("NAME", "login"));
    let project =
        Fixture::new(&format!("--- root/urls.py\n{root}\n--- plugin/urls.py\n{plugin}\n"));
    assert_snapshot!(routes(&project), @r"
    * /home/ view
    * /login/ view
    ");
    project.write("settings.py", "ROOT_URLCONF = 'root.urls'\n");
    assert_snapshot!(routes(&project), @"* /home/ view");
    assert!(project.run(&["routes"]).contains("1 route left out"));
}

#[test]
fn a_function_may_build_its_routes_step_by_step() {
    let project = Fixture::new(
        r#"
--- urls.py
from django.urls import include, path
def view(request): ...
def build(is_open):
    patterns = [path("a", view)]
    patterns.extend([path("b", view)])
    if is_open:
        patterns.append(path("c", view))
    patterns += [path("d", view)]
    return patterns
urlpatterns = [path("v1/", include(build(True)))]
"#,
    );
    assert_snapshot!(routes(&project), @r"
    * /v1/a view
    * /v1/b view
    * /v1/c view
    * /v1/d view
    ");
}

#[test]
fn a_variable_has_the_router_or_the_path_that_it_was_last_given() {
    let project = Fixture::new(
        r#"
--- server.js
const express = require("express");
const app = express();
function a() {}
function b() {}
let router = express.Router();
router.get("/a", a);
app.use("/one", router);
router = express.Router();
let path = "/old";
path = "/b";
path += "/:id";
router.get(path, b);
app.use("/two", router);
--- client.py
import requests
def ask(id):
    url = "/two/b"
    url += f"/{id}"
    requests.get(url)
--- main.go
package main
import "github.com/gin-gonic/gin"
func c() {}
func main() {
	engine := gin.Default()
	group := engine.Group("/g")
	group = group.Group("/h")
	group.GET("/c", c)
	group = engine.Group("/other")
	group.GET("/c", c)
}
"#,
    );
    assert_snapshot!(routes(&project), @r"
    GET /g/h/c c
    GET /one/a a
    GET /other/c c
    GET /two/b/{id} b
    ");
    assert_eq!(super::edges(&project, "requests"), "ask -> b\n");
}

#[test]
fn options_that_change_a_path_or_a_method() {
    let project = Fixture::new(
        r#"
--- nest.ts
import { Controller, Get } from "@nestjs/common";
import { NestFactory } from "@nestjs/core";
@Controller() class Pages { @Get("health") health() {} @Get("cats") cats() {} }
NestFactory.create().setGlobalPrefix("api", { exclude: ["health"] });
--- others.ts
import Fastify from "fastify";
import plugin from "fastify-plugin";
import Router from "@koa/router";
import { Hono } from "hono";
function handle() {}
Fastify().register(plugin(async (app) => { app.get("/shared", handle); }), { prefix: "/ignored" });
new Router().get("user", "/users/:id", handle);
new Hono().on("PURGE", "/cache", handle);
--- urls.py
from django.urls import include, path
from rest_framework import routers, viewsets
class Books(viewsets.ViewSet):
    def list(self): ...
    def retrieve(self): ...
router = routers.SimpleRouter(trailing_slash=False)
router.register("books", Books)
urlpatterns = [path("", include(router.urls))]
--- main.go
package main
import "net/http"
func hosted() {}
func main() { http.HandleFunc("GET example.com/hosted", hosted) }
"#,
    );
    assert_snapshot!(routes(&project), @r"
    GET /api/cats Pages.cats
    GET /books Books.list
    GET /books/{pk} Books.retrieve
    PURGE /cache handle
    GET /health Pages.health
    GET /hosted hosted
    GET /shared handle
    GET /users/{id} handle
    ");
}

#[test]
fn a_syntax_error_that_may_hide_a_route_is_a_caveat() {
    let project = Fixture::new("--- app.py\nfrom flask import Flask half edited\napp = Flask()\n");
    assert!(project.run(&["routes"]).contains("caveat: syntax errors may hide uses in app.py"));
}
