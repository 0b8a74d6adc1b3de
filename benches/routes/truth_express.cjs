// Prints the route table of an Express 4 application, as the framework has it.
// In the application's folder: `node truth_express.cjs MAIN_SCRIPT`. The server never listens.

const { createRequire } = require("node:module");
const { resolve } = require("node:path");

const main = resolve(process.argv[2]);
const express = createRequire(main)("express");

// A layer keeps only the regular expression of its prefix, so the text is noted as it is mounted.
const use = express.Router.use;
express.Router.use = function (...args) {
  const before = this.stack.length;
  const result = use.apply(this, args);
  for (const layer of this.stack.slice(before)) layer.prefix = typeof args[0] === "string" ? args[0] : "";
  return result;
};

function* routes(router, prefix) {
  for (const { route, handle, prefix: part } of router.stack) {
    for (const method of Object.keys(route?.methods ?? {})) {
      yield [method === "_all" ? "*" : method.toUpperCase(), prefix + route.path];
    }
    if (handle.stack) yield* routes(handle, prefix + part.replace(/\/$/, ""));
  }
}

express.application.listen = function () {
  process.stdout.write(JSON.stringify([...routes(this._router, "")]), () => process.exit());
};
require(main);
