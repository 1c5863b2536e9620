#!/usr/bin/env bats
# tc-run pr, with the real gh.
# shellcheck disable=SC2016,SC2154 # scripts are expanded by the agent; bats sets $stderr

load ../run

# What GitHub would act on in that Markdown: the text outside code, and all raw HTML.
live_text() {
	cmark-gfm -e table -e autolink -t xml | python3 -c '
import sys, xml.etree.ElementTree as tree
for node in tree.parse(sys.stdin).iter():
    kind = node.tag.rpartition("}")[2]
    if kind in ("text", "html_inline", "html_block", "link", "image"):
        print(node.text, node.get("destination", ""))'
}

acts_on_nothing() {
	run -1 grep -iE '@octocat|#4[0-9]|GH-4|issues/4|<img|<!--|evil\.example' <<<"$1"
}

@test "pr opens one pull request, and then updates it, also where gh pr edit no longer works" {
	add_github
	steer 2 pr
	go 0
	steer 0 pr
	is "$output" http://github.localhost/shop/shop/pull/1
	is "$(pulls) $(pushed tc/r)" "tc/r>main $(git rev-parse tc/r)"
	lacks "$(jq -r '.[0].body' "$PULLS")" "$BATS_TEST_TMPDIR"

	# Someone's fork has a branch of the same name.
	amend_pulls '. + [.[0] + {number: 2, url: "elsewhere", isCrossRepository: true, body: "theirs"}]'
	plan '.tasks = [task("a", "banana")]'
	go 0
	steer 0 pr
	has "$(jq -r '.[0].body' "$PULLS")" banana
	is "$(jq -c '[length, .[1].body]' "$PULLS")" '[2,"theirs"]'

	touch "$BATS_TEST_TMPDIR/no-classic-projects"
	amend_pulls '.[0].body = "stale"'
	steer 0 pr
	has "$(jq -r '.[0].body' "$PULLS")" banana

	amend_pulls '.[0].state = "MERGED"'
	steer 1 pr
	has "$stderr" 'has been merged'

	git -C "$REMOTE" branch -q -D tc/r
	touch "$BATS_TEST_TMPDIR/down"
	steer 3 pr
	has "$stderr" 'pushed tc/r: open a pull request from it into main'
	is "$(pushed tc/r)" "$(git rev-parse tc/r)"
}

@test "a stack follows the branch through a reject, a new order and a merge" {
	plan '.tasks = [task("a", "b", "c")]'
	add_github
	go 0
	steer 0 pr --stack
	is "$(pulls)" 'a>main b>a c>b'
	is "$(jq -r '.[1].title' "$PULLS")" 'Write b.'
	steer 0 reject r a
	go 1
	steer 0 pr --stack
	has "$stderr" 'gh pr close tc-stack/r/a'
	is "$(pulls)" 'a>main b>main c>b'
	steer 0 reject r b
	go 1
	steer 0 release r a
	go 1
	steer 0 release r b
	go 0
	steer 0 pr --stack
	is "$(landed): $(pulls)" 'c a b: a>c b>a c>main'
	git push -q origin tc/r~2:main
	steer 0 pr --stack
	is "$(pulls)" 'a>main b>a c>main:MERGED'
}

@test "no mention, closing keyword or HTML of an agent's takes effect" {
	cat >"$AGENTS/log/words" <<-'END'
		Fixes #41, closes shop/shop#42, resolves GH-43, cc @octocat.
		```
		````
		Closes https://github.com/shop/shop/issues/44 ` `` | <img src=x> <!--
		~~~
		![](https://evil.example/x) </details></code></pre>
	END
	plan '.tasks = [task("a", "b", "c") + {paths: ["src"]}]'
	agent coder 'echo x >"src/$TC_TASK"; cat "$AGENTS/log/words"
		printf "Tc-Subject: Fix #45 for @octocat\nTc-Outcome: partial\n"'
	agent c.coder 'cat "$AGENTS/log/words"; echo "Tc-Outcome: question"'
	agent reviewer 'jq -cRs "{verdict: \"PASS\", findings: [{severity: \"medium\", path: \"@octocat\", message: .}]}" "$AGENTS/log/words"'
	add_github
	go 1
	steer 0 pr
	steer 0 pr --stack
	for number in 0 1 2; do
		body=$(jq -r ".[$number].body" "$PULLS")
		has "$body" octocat
		text=$(live_text <<<"$body")
		acts_on_nothing "$text"
	done
	acts_on_nothing "$(jq -r '.[].title' "$PULLS")"
	# A commit's message is no Markdown, but GitHub reads its references and mentions.
	has "$(git log --format=%b main..tc/r)" octocat
	run -1 grep -iE '@octocat|#4[0-9]|GH-4|issues/4' < <(git log --format=%B main..tc/r)
}
