use insta::assert_snapshot;

use super::{edges, routes};
use crate::fixture::Fixture;

#[test]
fn a_request_goes_where_its_framework_would_send_it() {
    let project = Fixture::new(
        r#"
--- server.py
from fastapi import FastAPI
app = FastAPI()
@app.get("/users/{id}")
def user(id): ...
@app.get("/users/me")
def shadowed(): ...
@app.post("/users")
def create(): ...
--- client.py
import httpx, requests
def me(): requests.get("http://localhost:8000/users/me")
def elsewhere(): requests.get("https://example.com/users/me")
def wrong_method(): requests.delete("/users")
def based(base):
    with httpx.Client(base_url="http://api") as client:
        client.post("/users")
--- client/sdk.gen.ts
import { client } from "./core";
export const createUser = (options) => (options.client ?? client).post({ url: "/users", ...options });
export const listUsers = (options) => client.get({ url: "/users", ...options });
export const readUser = (data) => request(config, { method: "GET", url: "/users/{id}" });
--- ky.ts
import ky from "ky";
class Api {
  constructor(private base: string) {}
  send(path: string) { return ky.post(this.base + path); }
}
export const viaClass = () => new Api("/").send("/users");
"#,
    );
    assert_snapshot!(edges(&project, "requests"), @r"
    based -> create
    createUser -> create
    me -> user
    readUser -> user
    viaClass -> create
    ");
    assert!(project.run(&["callers", "POST /users"]).contains("based [requests]"));
}

#[test]
fn a_test_client_keeps_to_its_own_application() {
    let project = Fixture::new(
        r#"
--- apps.js
const express = require("express");
const shop = express(), admin = express();
function shopHome() {}
function adminHome() {}
shop.get("/", shopHome);
admin.get("/", adminHome);
module.exports = { shop, admin };
--- apps.test.js
const request = require("supertest");
const { admin } = require("./apps");
test("admin", () => request(admin).get("/"));
test("either", () => fetch("/"));
"#,
    );
    assert_snapshot!(edges(&project, "requests"), @r"
    admin -> adminHome
    ");
}

#[test]
fn trpc_procedures_are_routes_and_its_clients_request_them() {
    let project = Fixture::new(
        r#"
--- server.ts
import { initTRPC } from "@trpc/server";
const t = initTRPC.context().create();
export const createRouter = t.router, open = t.procedure;
--- routers.ts
import { createRouter, open } from "./server";
const user = createRouter({ byId: open.input(id).query(() => 1), rename: open.mutation(() => 2) });
export const root = createRouter({ user });
--- client.ts
import { createTRPCReact } from "@trpc/react-query";
const trpc = createTRPCReact();
export const Name = () => trpc.user.rename.useMutation();
"#,
    );
    assert_snapshot!(routes(&project), @r"
    GET /user.byId user.query byId
    POST /user.rename user.mutation rename
    ");
    assert_snapshot!(edges(&project, "requests"), @r"
    Name -> user.mutation rename
    ");
}

#[test]
fn a_foreign_call_may_return_a_type_of_the_project() {
    let project = Fixture::new(
        r#"
--- orders.py
from django.db import models
from sqlalchemy import select
from sqlalchemy.orm import Session
class Buyer(models.Model):
    def greet(self): ...
class Order(models.Model):
    buyer = models.ForeignKey(Buyer)
class Row:
    def show(self): ...
def managed(): Order.objects.filter(paid=True).first().buyer.greet()
def selected(session: Session): session.scalars(select(Row).where(1)).one().show()
--- hook.ts
import { useRef } from "react";
class Cart { total() {} }
export const hooked = () => useRef<Cart>().current.total();
"#,
    );
    assert_snapshot!(edges(&project, "calls"), @r"
    hooked -> Cart.total
    managed -> Buyer.greet
    selected -> Row.show
    ");
}

#[test]
fn a_request_with_another_host_or_an_unread_pattern_has_no_edge() {
    let project = Fixture::new(
        r#"
--- server.js
const app = require("express")();
function list() {}
function create() {}
function year() {}
function word() {}
app.get("/items", list);
app.post("/items", create);
app.get("/on/:year([0-9]{4})", year);
app.get("/on/:word([a-z]+)", word);
--- client.js
import axios from "axios";
function near() { fetch(new URL("/items", location.origin)); }
function far() { fetch(new URL("/items", "https://example.com")); }
function based() { axios.get("/items", { baseURL: "https://example.com" }); }
function built() { fetch(new Request("/items", { method: "POST" })); }
function replaced() { fetch("/items".replace("items", "others")); }
function doubtful() { fetch("/on/abc"); }
"#,
    );
    assert_snapshot!(edges(&project, "requests"), @r"
    built -> create
    near -> list
    ");
}
