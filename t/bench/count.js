// What tc-ledger disposition is compared with: parse each event, and count one identity's failures.
const lines = require("fs").readFileSync(process.argv[2], "utf8").split("\n");
let attempts = 0;
for (const line of lines) {
	const event = line && JSON.parse(line);
	if (event.taskId === "t7" && event.failureFingerprint === "f7" && event.outcome === "failed")
		attempts++;
}
console.log(attempts);
