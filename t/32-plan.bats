#!/usr/bin/env bats
load helper

# plan FILTER: writes a minimal plan, changed by a jq filter, to p.json.
plan() {
	jq -n '{tasks: [{id: "a", prompt: "Do it."}]} | '"$1" >p.json
}

# refused MESSAGE FILTER
refused() {
	plan "$2"
	run -2 --separate-stderr tc-manifest tasks p.json
	has "$(field .error)" "$1"
	run -2 tc-manifest settings p.json
}

@test "a task needs only an id and a prompt" {
	plan .
	run -0 tc-manifest tasks p.json
	is "$(field 'del(.taskHash)')" '{"id":"a","taskId":"a","runId":"p","prompt":"Do it.","paths":["."],"acceptance":"Do it.","check":null,"targets":[],"risk":"unknown","taskClass":"implementation","blockedBy":[],"allowFewerTests":false,"wave":0,"setup":null,"repair":null,"copy":[],"writable":[],"gate":null,"allowRedBase":false,"limits":{"maxAttempts":3,"maxSeconds":1800,"maxCalls":12,"backoffSeconds":5}}'
}

@test "all that a plan gives reaches each task" {
	plan '{schema_version: 1, runId: "r", setup: "", repair: "fix", copy: [".env"], writable: ["/c"],
		gate: [{name: "t", cmd: "x", timeoutSeconds: 9}], allowRedBase: true,
		limits: {maxAttempts: 1, maxSeconds: 2, maxCalls: 3, backoffSeconds: 0},
		tasks: [{id: "a", prompt: "p", paths: ["s"], acceptance: "ok", check: "c", targets: ["x"],
			risk: "low", taskClass: "planning", blockedBy: [], allowFewerTests: true}]}'
	run -0 tc-manifest tasks p.json
	is "$(field 'del(.taskId, .taskHash, .wave)' | jq -Sc .)" "$(jq -Sc '. + .tasks[0] | del(.tasks, .schema_version)' p.json)"
}

@test "tasks come in wave order, and settings sums them up" {
	plan '.tasks = [{id: "a", prompt: "p", paths: ["x"], blockedBy: ["c"]},
		{id: "b", prompt: "p", paths: ["y"], taskClass: "planning"}, {id: "c", prompt: "p", paths: ["z"]}]'
	run -0 tc-manifest tasks p.json
	is "$(field '"\(.id)\(.wave)"' | xargs)" 'b0 c0 a1'
	run -0 tc-manifest settings p.json
	is "$(field '[.taskIds, .taskClasses, .waves]')" '[["b","c","a"],["planning","implementation"],["b c","a"]]'
}

@test "a task's hash follows its own entry, and not its layout or its neighbours" {
	hash() { plan "$1" && tc-manifest tasks p.json | jq -r 'select(.id == "a").taskHash'; }
	is "$(hash '.tasks[0] |= {prompt, id} | .tasks = [{id: "b", prompt: "x"}] + .tasks | .setup = "s"')" "$(hash .)"
	[[ $(hash '.tasks[0].prompt = "Other."') != "$(hash .)" && $(hash '.tasks[0].paths = ["x"]') != "$(hash .)" ]]
}

@test "limits beat the settings, which beat the defaults" {
	export LOKI_RECOVERY_MAX_ATTEMPTS=5 LOKI_RECOVERY_MAX_SECONDS=60
	plan '.limits.maxSeconds = 7'
	is "$(tc-manifest settings p.json -r limits)" '{"maxAttempts":5,"maxSeconds":7,"maxCalls":12,"backoffSeconds":5}'
	LOKI_RECOVERY_MAX_ATTEMPTS=many run -0 tc-manifest settings p.json -r limits.maxAttempts
	is "$output" $'tc-manifest: LOKI_RECOVERY_MAX_ATTEMPTS=many is not a positive number: using 3\n3'
}

@test "a prompt is a plan of one task, named by its words and a hash" {
	run -0 tc-manifest tasks prompt='Fix the "CSV" writer, so that it quotes newlines' paths+=src/
	[[ $(field .runId) =~ ^fix-the-csv-writer-so-that-[0-9a-f]{8}$ ]]
	is "$(field '[.id, .paths]')" '["fix-the-csv-writer-so-that",["src"]]'
	is "$(tc-manifest settings prompt=x -r runId)" "$(tc-manifest settings prompt=x gateCommand=y -r runId)"
	[[ $(tc-manifest settings prompt=x -r runId) != "$(tc-manifest settings prompt=x paths=y -r runId)" ]]
	is "$(tc-manifest tasks prompt='直して' -r id)" task
}

@test "gateCommand beats the plan's gate" {
	plan '.gate = [{name: "lint", cmd: "x"}]'
	is "$(tc-manifest settings p.json gateCommand='make check' -r gate)" '{"name":"test","cmd":"make check"}'
}

@test "a file name that is no id still names its run" {
	plan .
	cp p.json 'my plan é.json' && cp p.json 'my plan è.json'
	run -0 tc-manifest settings 'my plan é.json' -r runId
	[[ $output =~ ^my-plan-[0-9a-f]{6}$ && $output != "$(tc-manifest settings 'my plan è.json' -r runId)" ]]
	is "$(tc-manifest settings -r runId <p.json)" plan
}

@test "a BOM, CRLF and no last newline make no difference" {
	plan .
	mkdir saved
	printf '\xef\xbb\xbf%s' "$(sed 's/$/\r/' p.json)" >saved/p.json
	is "$(tc-manifest tasks saved/p.json)" "$(tc-manifest tasks p.json)"
}

@test "a mistyped key is named, with its line and its likely spelling" {
	refused 'p.json: line 6: tasks.0: unknown key "blockBy": did you mean "blockedBy"?' '.tasks[0].blockBy = []'
	refused 'unknown key "colour"' '.colour = 1'
	refused 'did you mean "maxCalls"' '.limits.max_calls = 1'
	refused 'unknown key "command"' '.gate = [{name: "t", command: "x"}]'
	run -2 tc-manifest tasks 'plan={"tasks":[],"colour":1}'
	has "$output" 'unknown key "colour"'
}

@test "a plan that is not one is refused with its cause" {
	refused 'reads only 1' '.schema_version = 2 | .later = true'
	refused 'tasks is missing' 'del(.tasks)'
	refused 'there are none' '.tasks = []'
	refused 'expected an object' '[.]'
	printf '{"tasks": [\n,]}' >p.json
	run -2 tc-manifest tasks p.json
	has "$output" 'line 2'
	run -2 tc-manifest tasks absent.json
	plan .
	run -2 tc-manifest tasks p.json prompt=x
}

@test "a bad task is refused" {
	refused 'prompt is missing' 'del(.tasks[0].prompt)'
	refused 'prompt is empty' '.tasks[0].prompt = "\n"'
	refused 'id "-a"' '.tasks[0].id = "-a"'
	refused 'id "a/b"' '.tasks[0].id = "a/b"'
	refused 'at most 64' '.tasks[0].id = "a" * 65'
	refused 'two tasks have the id "a"' '.tasks += .tasks'
	refused 'task a: no scope' '.tasks[0].paths = []'
	refused 'an unknown task' '.tasks[0].blockedBy = ["z"]'
	refused cycle '.tasks[0].blockedBy = ["a"]'
	plan '.tasks[0].id = "a" * 64'
	tc-manifest tasks p.json
}

@test "bad settings are refused" {
	refused 'runId "../r"' '.runId = "../r"'
	for path in /etc/passwd ../x a/../b . .git/config; do
		refused 'copy: ' ".copy = [\"$path\"]"
	done
	for name in setup repair task-check; do
		refused reserved ".gate = [{name: \"$name\", cmd: \"x\"}]"
	done
	refused repeated '.gate = [{name: "t", cmd: "x"}, {name: "t", cmd: "y"}]'
	refused 'name "a b"' '.gate = [{name: "a b", cmd: "x"}]'
	refused 'cmd is empty' '.gate = [{name: "t", cmd: " "}]'
	refused timeoutSeconds '.gate = [{name: "t", cmd: "x", timeoutSeconds: 0}]'
	refused 'gate: no check' '.gate = []'
	refused 'maxAttempts: expected more than 0' '.limits.maxAttempts = 0'
	refused 'maxCalls: expected a whole number' '.limits.maxCalls = 1.5'
}

@test "a recorded plan replays with its file gone, and keeps no key" {
	local key=sk-ant-api03-abcdefghijklmnopqrstuvwxyz0123456789
	plan ".tasks[0].prompt = \"Use $key.\""
	has "$(tc-manifest tasks p.json runId=p --record journal -r prompt)" "$key"
	tc-manifest tasks "prompt=$key é"$'\xff' --record journal
	rm p.json
	is "$(tc-manifest --replay journal -r result | xargs)" 'same same'
	lacks "$(<journal)" abcdefghijklmnop
}

@test "allowMarkers is printed only where it is true" {
	plan '.tasks += [{id: "b", prompt: "p", allowMarkers: true}, {id: "c", prompt: "p", allowMarkers: false}]'
	run -0 tc-manifest tasks p.json
	is "$(field .allowMarkers | xargs)" 'null true null'
	refused 'allowMarkers: expected' '.tasks[0].allowMarkers = "yes"'
}

# sum JSON: the hash of an entry.
sum() { jq -Scj . <<<"$1" | sha256sum | cut -c1-64; }

@test "a hash is of the whole entry, and the masked one is printed where it is another" {
	local whole masked
	whole=$(sum '{"id":"b","prompt":"Use token=alphaalphaalpha1."}')
	masked=$(sum '{"id":"b","prompt":"Use token=***."}')
	plan '.tasks += [{id: "b", prompt: "Use token=alphaalphaalpha1."}]'
	run -0 tc-manifest tasks p.json
	is "$(field '.taskHash, .maskedTaskHash' | xargs)" "$(sum '{"id":"a","prompt":"Do it."}') null $whole $masked"
	run -0 tc-manifest settings p.json
	is "$(field '[.taskHashes.b, .maskedTaskHashes, .maskedRunId]')" "[\"$whole\",{\"b\":\"$masked\"},null]"
}

@test "prompts that differ only in a secret are two runs, which replay" {
	local one two old
	one=$(tc-manifest settings 'prompt=Use token=alphaalphaalpha1' --record journal runId=r -r taskHashes)
	two=$(tc-manifest settings 'prompt=Use token=bravobravobravo2' --record journal runId=r -r taskHashes)
	[[ $one != "$two" ]]
	old=$(sum '{"id":"use-token","prompt":"Use token=***"}')
	run -0 tc-manifest settings 'prompt=Use token=alphaalphaalpha1' --record journal
	is "$(field .runId)" "use-token-$(jq -r '.[][:8]' <<<"$one")"
	is "$(field .maskedRunId)" "use-token-${old:0:8}"
	is "$(tc-manifest --replay journal -r result | xargs)" 'same same same'
	lacks "$(<journal)" alphaalpha
}

# waves FILTER EXPECTED: compares the waves of tasks a, b and c, whose scopes are a, b and c.
waves() {
	plan '.tasks = [("a", "b", "c") | {id: ., prompt: "p", paths: [.]}] | '"$1"
	is "$(tc-manifest settings p.json -r waves | paste -sd/)" "$2"
}

@test "after orders as blockedBy does; shared paths order nothing, nor any scope under merge" {
	waves '.tasks[0].after = ["c"]' 'b c/a'
	waves '.tasks[].paths += ["docs/NEWS"]' 'a/b/c'
	waves '.tasks[].paths += ["docs/NEWS"] | .sharedPaths = ["./docs/"]' 'a b c'
	waves '.tasks[].paths += ["docs"] | .sharedPaths = ["docs/NEWS"] | .overlap = "wait"' 'a/b/c'
	waves 'del(.tasks[].paths) | .overlap = "merge" | .tasks[1].blockedBy = ["a"]' 'a c/b'
	refused 'after names "z", an unknown task' '.tasks[0].after = ["z"]'
	refused 'after "a" closes a cycle' '.tasks[0].after = ["a"]'
	refused 'overlap: expected one of wait merge' '.overlap = "yes"'
	refused 'sharedPaths: the scope "../a"' '.sharedPaths = ["../a"]'
	refused 'title: expected one line' '.tasks[0].title = "a\nb"'
}

@test "a task's line has its title, context, after and what is shared, and only the title is in its hash" {
	plan .
	hash=$(tc-manifest tasks p.json -r taskHash)
	plan '. + {context: "All.", sharedPaths: ["./NEWS"], overlap: "merge"} |
		.tasks = [{id: "b", prompt: "p", title: "Be"}, .tasks[0] + {context: "Own.", after: ["b"]}]'
	run -0 tc-manifest tasks p.json
	is "$(field '[.title, .context, .after, .sharedPaths, .overlap]')" \
		'["Be","All.",null,["NEWS"],"merge"]
[null,"All.\n\nOwn.",["b"],["NEWS"],"merge"]'
	is "$(field .taskHash | xargs)" "$(sum '{"id":"b","prompt":"p","title":"Be"}') $hash"
	plan '.tasks += [{id: "b", prompt: "- [x] p", blockedBy: ["a"]}]'
	is "$(tc-manifest settings p.json -r taskHashes.b)" "$(sum '{"id":"b","prompt":"- [x] p","blockedBy":["a"]}')"
}

@test "shared paths are in every task's scope" {
	plan '.sharedPaths = ["NEWS"] | .tasks[0].paths = ["src"]'
	tc-manifest tasks p.json >line
	run -1 tc-manifest scope - 'changedPaths=["NEWS","src/a","README"]' -r outOfScope <line
	is "$output" README
	run -0 tc-manifest validate --on - name=a baseSha=b headSha=b acceptanceMet=true changedPaths=NEWS <line
}

@test "a path that is not there and is nearly one that is gets a warning, and a new one does not" {
	printf '%s\0' src/parser.js src/a.js src/util/clock.js test/case1.js README.md CHANGELOG.md >files
	plan '.sharedPaths = ["CHANGLOG.md"] | .tasks[0].paths = ["src/praser.js", "scr/new.js", "readme.md", "tests",
		"util/clock.js", ".", "src", "src/a.js", "src/b.js", "test/case2.js", "docs/guide.md", "src/writer.js"]'
	run -0 tc-manifest typos p.json files@=files -r warnings
	is "$output" 'sharedPaths: CHANGLOG.md is not there: did you mean CHANGELOG.md?
task a: src/praser.js is not there: did you mean src/parser.js?
task a: scr/new.js is not there: did you mean src/new.js?
task a: readme.md is not there: did you mean README.md?
task a: tests is not there: did you mean test?
task a: util/clock.js is not there: did you mean src/util/clock.js?'
}

@test "a task's evidence keys beat the plan's, and only its own are in its hash" {
	plan .
	hash=$(tc-manifest tasks p.json -r taskHash)
	plan '. + {evidence: false, requireTest: true} |
		.tasks += [{id: "b", prompt: "p", requireTest: false, protectTests: true}]'
	run -0 tc-manifest tasks p.json
	is "$(field '[.evidence, .protectTests, .requireTest]' | xargs)" '[false,null,true] [false,true,false]'
	is "$(field .taskHash | xargs)" "$hash $(sum '{"id":"b","prompt":"p","requireTest":false,"protectTests":true}')"
	refused 'requireTest: expected' '.requireTest = "yes"'
}

@test "a check may name its report, and the limits an outage" {
	plan '.gate = [{name: "t", cmd: "x", report: "out/junit.xml"}] | .limits.maxOutageSeconds = 0'
	is "$(tc-manifest tasks p.json -r gate.0.report,limits.maxOutageSeconds | xargs)" 'out/junit.xml 0'
	for path in /tmp/junit.xml ../junit.xml ''; do
		refused 'gate: t: report: expected a relative path' ".gate = [{name: \"t\", cmd: \"x\", report: \"$path\"}]"
	done
	refused 'maxOutageSeconds: expected' '.limits.maxOutageSeconds = -1'
}

@test "a description has every line of every command, masked and harmless, and the run's own gate" {
	touch here
	plan '. + {setup: "cd a\nmake", repair: "fix", copy: ["./here", ".env"], gate: [{name: "t", cmd: "old"}]} |
		.tasks[0].check = "try token=alphaalphaalpha1 \u001b[2J" | .limits.backoffSeconds = 0.5'
	run -0 tc-manifest describe p.json 'gate:=[{"cmd":"lint","optional":true}]' maxCost=2.50 meteredKeys+=A meteredKeys+=B -r lines
	is "$output" 'wave 0: a
setup: cd a
setup: make
repair: fix
gate: lint
that check is dropped if it fails on the untouched tree
check of a: try token=*** \x1b[2J
limits: maxAttempts 3, maxSeconds 1800, maxCalls 12, backoffSeconds 0.5, maxCost 2.5
metered keys that agents will use: A, B
copy: there is no .env in the checkout'
	has "$(tc-manifest describe prompt=x paths+=here paths+='new/**' -r lines)" $'it may change here\nit may create new'
}
