const assert = require("node:assert");
const { once } = require("node:events");
const { readdirSync, readFileSync } = require("node:fs");
const { test } = require("node:test");
const app = require("../app");

for (const file of readdirSync("public")) {
  test(`serves ${file}`, async (t) => {
    const server = app.listen(0, "127.0.0.1");
    t.after(() => server.close().closeAllConnections());
    await once(server, "listening");
    const response = await fetch(`http://127.0.0.1:${server.address().port}/${file.slice(0, -4)}`);
    assert.equal(await response.text(), readFileSync(`public/${file}`, "utf8"));
  });
}
