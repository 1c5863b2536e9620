const assert = require("node:assert");
const { test } = require("node:test");
const { seconds } = require("..");

test("two minutes are 120 seconds", () => assert.equal(seconds("2m"), 120));
