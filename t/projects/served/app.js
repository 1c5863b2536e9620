const path = require("node:path");
const app = require("express")();

// Given a whole path, sendFile answers 404 if any folder in it starts with a dot.
app.get("/:page", (request, response) =>
  response.sendFile(path.join(__dirname, "public", `${path.basename(request.params.page)}.txt`)));

module.exports = app;
