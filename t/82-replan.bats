#!/usr/bin/env bats
# A plan that is edited while it runs.
# shellcheck disable=SC2016 # scripts are expanded where they run

load run

@test "added, reworded and removed tasks take effect, and a broken edit leaves the last plan" {
	meeting at-work
	meeting go-on
	plan '.tasks = [task("a"), (task("b", "c", "d") + {blockedBy: ["a"]})]'
	agent coder 'echo "$prompt" >"src/$TC_TASK"'
	agent a.coder 'echo >"$AGENTS/log/at-work"; read -r <"$AGENTS/log/go-on"; echo a >src/a'
	agent b.coder 'echo >"$AGENTS/log/at-work"; read -r <"$AGENTS/log/go-on"; echo b >src/b'
	go_on
	read -r <"$AGENTS/log/at-work"
	plan '.tasks = [task("a"), (task("b", "c", "e") + {blockedBy: ["a"]})] | .tasks[2].prompt = "Anew."'
	echo >"$AGENTS/log/go-on"
	read -r <"$AGENTS/log/at-work"
	echo '{"tasks":' >"$PLAN"
	echo >"$AGENTS/log/go-on"
	ends 0
	is "$(landed), $(field .taskId | xargs)" 'a b c e, a b c e'
	has "$(git show tc/r:src/c)" Anew.
	is "$(jq -r 'select(.step == "replan").outcome' "$JOURNAL" | xargs)" 'passed failed'
}

@test "a task that is removed at work is ended, and its work is kept" {
	meeting at-work
	plan '.tasks = [task("a", "b")]'
	agent a.coder 'echo half >src/a; echo >"$AGENTS/log/at-work"; exec sleep 600'
	go_on
	read -r <"$AGENTS/log/at-work"
	plan '.tasks = [task("b")]'
	echo 'session:nudge 0' >"$STATE/endings"
	ends 0
	is "$(landed), $(git show refs/tc/r/a/work:src/a)" 'b, half'
}

@test "a task of a new class is seated like any other, whatever its provider is called" {
	meeting at-work
	meeting go-on
	preset '.probe = true | .seats.coder.provider = "my \"gateway\""'
	agent a.coder 'echo >"$AGENTS/log/at-work"; read -r <"$AGENTS/log/go-on"; echo a >src/a'
	agent n.coder '((n > 1)) || limit 600; echo n >src/n'
	go_on
	read -r <"$AGENTS/log/at-work"
	plan '.tasks += [task("n") + {taskClass: "planning"}]'
	echo >"$AGENTS/log/go-on"
	ends 0
	is "$(events park.woken .provider), $(calls 'n coder')" 'my "gateway", 2'
}

@test "an edit to a task that has landed is refused, with advice that fits any kind of plan" {
	meeting at-work
	meeting go-on
	plan '.tasks = [task("a"), (task("b") + {blockedBy: ["a"]})]'
	agent b.coder 'echo >"$AGENTS/log/at-work"; read -r <"$AGENTS/log/go-on"; echo b >src/b'
	go_on
	read -r <"$AGENTS/log/at-work"
	plan '.tasks[0].prompt = "Anew."'
	echo >"$AGENTS/log/go-on"
	ends 0
	has "$(jq -r 'select(.step == "replan").reason' "$JOURNAL")" \
		'a has landed, and cannot be reworded: put it back as it was, and give new work an id, item or section'
}
