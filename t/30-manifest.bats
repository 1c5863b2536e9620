#!/usr/bin/env bats
load helper

MANIFEST=.loki/manifest/exec-manifest.json

# request STREAM...: each is NAME:PATH,PATH[:BLOCKER,BLOCKER].
request() {
	jq -nc '{baseSha: "b1", integrationOwner: "lead", streams: [$ARGS.positional[] | split(":") |
		{name: .[0], paths: (.[1] | split(",")), acceptance: "works"} +
		if .[2] then {blockedBy: (.[2] | split(","))} else {} end]}' --args "$@"
}

# waves 'WAVE...' STREAM...
waves() {
	run -0 tc-manifest plan --on -n < <(request "${@:2}")
	is "$(field '[.streams[].wave] | join(" ")')" "$1"
}

# refused MESSAGE FILTER: the default request, changed by a jq filter, has to be refused.
refused() {
	run -2 --separate-stderr tc-manifest plan --on < <(request a:src b:doc | jq "$2")
	has "$(field .error)" "$1"
	[[ ! -e .loki ]]
}

# judged VERDICT OPERAND...
judged() {
	run "-$([[ $1 == accepted ]] && echo 0 || echo 1)" tc-manifest validate --on \
		name=a baseSha=b1 changedPaths=src/x acceptanceMet=true "${@:2}"
	is "$(field .verdict)" "$1"
}

@test "off, plan and validate say nothing and touch nothing" {
	run -0 tc-manifest < <(request a:src)
	is "$output" ''
	run -0 tc-manifest validate no-such-file
	is "$output" ''
	LOKI_EXEC_MANIFEST=true run -0 tc-manifest plan < <(request a:src)
	is "$output$(ls -A)" ''
}

@test "plan prints the manifest that it writes" {
	LOKI_EXEC_MANIFEST=1 run -0 tc-manifest < <(request a:./src/ 'b:doc/**:a')
	is "$output" '{"schema_version":1,"base_sha":"b1","integration_owner":"lead","streams":[{"name":"a","paths":["src"],"acceptance":"works","wave":0},{"name":"b","paths":["doc"],"acceptance":"works","blockedBy":["a"],"wave":1}],"profile_snapshot":""}'
	is "$(jq -c . "$MANIFEST")" "$output"
}

@test "the manifest goes under DIR, else LOKI_DIR, and nowhere with -n" {
	request a:src >request.json
	LOKI_DIR=unused tc-manifest plan --on request.json given
	LOKI_DIR=named tc-manifest plan --on request.json
	tc-manifest plan --on -n request.json
	is "$(find . -name exec-manifest.json | sort | xargs)" \
		'./given/manifest/exec-manifest.json ./named/manifest/exec-manifest.json'
	echo '{"name":"a","baseSha":"b1","changedPaths":[],"acceptanceMet":true}' >result.json
	run -0 tc-manifest validate --on result.json given -r verdict
	is "$output" accepted
}

@test "a manifest that cannot be written is exit 3" {
	: >.loki
	run -3 tc-manifest plan --on < <(request a:src)
}

@test "the snapshot is the one given, else the fresh fragment, and no profile is written" {
	export LOKI_EXEC_MANIFEST=1 LOKI_REPO_PROFILE=1
	echo 'module m' >go.mod
	request a:src >request.json
	silent tc-manifest plan request.json -r profile_snapshot
	[[ ! -e .loki/profile ]]
	tc-profile facts
	has "$(tc-manifest plan request.json -r profile_snapshot)" 'language=go'
	is "$(tc-manifest plan request.json profileSnapshot=mine -r profile_snapshot)" mine
	LOKI_REPO_PROFILE='' silent tc-manifest plan request.json -r profile_snapshot
	echo 'go 1.22' >>go.mod
	silent tc-manifest plan request.json -r profile_snapshot
}

@test "overlapping scopes serialise, on segment boundaries" {
	waves '0 0 0' a:src b:srcery c:doc
	waves '0 1 2' a:src b:src c:src
	waves '0 1 1 2' a:src b:src/x c:src/y d:src
	waves '0 0 1 2' a:src b:doc c:. d:t
	waves '0 1 2' 'a:src/**' b:./src/ c:src//x
	waves '0 0 1 0' a:x b:y c:x,y,x/z d:z
}

@test "a stream follows what blocks it, earlier or later" {
	waves '0 1 2' a:a b:b:a c:c:b
	waves '1 0' a:a:b b:b
	waves '1 2 0' a:x:c b:x c:c
	waves '2 0 1' a:a:c b:x c:x
}

@test "where blockedBy and the written order disagree, blockedBy wins, and only there" {
	waves '1 0' a:src:b b:src
	waves '3 1 2 0' a:a:c b:x,y:d c:x d:y
}

@test "waves agree with a pairwise reading of the rule, on random plans" {
	python3 "$ROOT/t/fixtures/waves.py" requests >plans
	tc-manifest plan --on -n <plans >manifests
	run -0 python3 "$ROOT/t/fixtures/waves.py" check <manifests
	is "$output" '500 manifests hold'
}

@test "no streams at all is valid" {
	waves ''
}

@test "plan refuses what it could not enforce" {
	refused 'no scope' '.streams[0].paths = []'
	refused 'stream "b": no scope' 'del(.streams[1].paths)'
	refused 'no acceptance' '.streams[0].acceptance = " "'
	refused 'no acceptance' 'del(.streams[0].acceptance)'
	refused 'integrationOwner is missing' 'del(.integrationOwner)'
	refused 'single owner' '.integrationOwner = ""'
	refused 'single owner' '.integrationOwner = "ann, bob"'
	refused 'integrationOwner: expected a string' '.integrationOwner = ["ann", "bob"]'
	refused 'two streams have the name "a"' '.streams[1].name = "a"'
	refused '"z", an unknown stream' '.streams[0].blockedBy = ["z"]'
	refused cycle '.streams[0].blockedBy = ["a"]'
	refused cycle '.streams[0].blockedBy = ["b"] | .streams[1].blockedBy = ["a"]'
	refused 'did you mean "blockedBy"' '.streams[1].blocked_by = ["a"]'
}

@test "plan refuses a scope that is absolute, climbs or is a pattern" {
	refused absolute '.streams[0].paths = ["/etc"]'
	refused absolute '.streams[0].paths = ["/**"]'
	refused '..' '.streams[0].paths = ["src/../.."]'
	refused pattern '.streams[0].paths = ["src/*.c"]'
	refused pattern '.streams[0].paths = ["src/**/x"]'
	refused pattern '.streams[0].paths = ["src**"]'
	refused empty '.streams[0].paths = [""]'
}

@test "10,000 streams in one chain are planned, and one more is refused" {
	chain() {
		jq -nc --argjson n "$1" '{baseSha: "b", integrationOwner: "o", streams: [range($n) |
			{name: "s\(.)", paths: ["src"], acceptance: "x", blockedBy: ["s\(. + 1)"]}]} |
			del(.streams[-1].blockedBy)'
	}
	is "$(chain 10000 | tc-manifest plan --on -n -r streams.0.wave)" 9999
	run -2 tc-manifest plan --on < <(chain 10001)
	has "$output" 'limit of 10,000'
}

@test "each verdict, and the first that fits" {
	request a:src b:doc | tc-manifest plan --on
	local wrong=(acceptanceMet=false changedPaths=doc/y baseSha=b0 integrator=ann name=z)
	judged accepted
	judged accepted integrator=lead
	judged rejected_acceptance acceptanceMet=
	judged rejected_acceptance "${wrong[@]:0:1}"
	judged rejected_out_of_scope "${wrong[@]:0:2}"
	judged rejected_stale_base "${wrong[@]:0:3}"
	judged rejected_not_owner "${wrong[@]:0:4}"
	judged rejected_unknown_stream "${wrong[@]}"
}

@test "a base is stale against the head, else against the manifest's" {
	request a:src | tc-manifest plan --on
	judged rejected_stale_base headSha=b2
	has "$(field .detail)" 'began at b1, but the head is b2'
	judged accepted baseSha=b2 headSha=b2
}

@test "every path out of scope is named" {
	request a:src | tc-manifest plan --on
	judged rejected_out_of_scope changedPaths+=srcery/x changedPaths+=src/../x changedPaths+=/src/x
	is "$(field .outOfScope)" '["srcery/x","src/../x","/src/x"]'
}

@test "a manifest in the request beats the stored one" {
	request a:doc | tc-manifest plan --on
	judged accepted "manifest=$(request a:src | tc-manifest plan --on -n)"
}

@test "a manifest that is missing, corrupt or of another version is exit 2" {
	absent() {
		run -2 tc-manifest validate --on name=a baseSha=b1 changedPaths=src/x acceptanceMet=true
		has "$output" 'no manifest'
	}
	absent
	request a:src | tc-manifest plan --on >good
	for change in '.schema_version = 2' '.streams = 1' '.streams[0].paths = [1]' '[.]' 'del(.base_sha)'; do
		jq "$change" good >"$MANIFEST"
		absent
	done
	head -c 40 good >"$MANIFEST"
	absent
}

@test "a line of tasks is its own manifest" {
	request a:doc | tc-manifest plan --on
	tc-manifest tasks prompt=Do paths=src >task
	judged accepted - headSha=b1 <task
	judged rejected_stale_base - headSha=b2 <task
	judged rejected_out_of_scope - headSha=b1 changedPaths=doc/x <task
	run -2 tc-manifest validate --on - name=a baseSha=b1 changedPaths=src/x <task
	has "$output" 'headSha is missing'
}

@test "plan and validate replay with their files gone" {
	request a:src | tc-manifest plan --on --record journal
	judged accepted --record journal
	rm -r .loki
	run -0 tc-manifest --replay journal -r result
	is "$output" $'same\nsame'
}
