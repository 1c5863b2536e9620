#!/usr/bin/env bats
load views

# Renders Markdown with GitHub's own parser, and prints the HTML without its code.
rendered() {
	cmark-gfm --unsafe -e autolink -e table -e strikethrough -e footnotes |
		tr '\n' ' ' | sed -E 's,<code[^>]*>[^<]*</code>,,g'
}

@test "the report in Markdown has the three answers, and the agents' accounts" {
	happen 'start("ask", "weak", "good"), held("ask"; "needs_answer") + {account: "(a) or (b)?"},
		lands("weak"; "exercised") + notes("tests_gone"; "t > sums"),
		lands("good"; "demonstrated") + {provenBy: ["t > rounds"], account: "Rounds.\r\nUp."}, finish'
	is "$(tc-ledger --markdown journal | grep .)" "$(
		cat <<-'END'
			# `r`: 1 quarantined, 2 green
			- Run: ended 23:00 UTC, after 0s, on `tc/r`
			- Cost: no call has ended
			## Needs you
			### `ask`
			- It is quarantined: `its agent has a question (needs_answer)`
			Its agent asks:
			```text
			(a) or (b)?
			```
			To answer:
			```text
			tc-run release r ask -m ANSWER
			```
			## To read
			### `weak`
			- **Attention:** these tests no longer run (`tests_gone`): `t > sums`
			- Commit `c0ffee-weak`, review `independent`
			- Proof: exercised, as the tests load what changed
			## Proof of the rest
			- safe, demonstrated by a test that fails without it: `good`
			To carry on:
			```text
			tc-run plan.json
			```
			## Landed
			### `good`
			- Commit `c0ffee-good`, review `independent`
			- Proof: demonstrated, as a test fails without the change
			- Proven by `t > rounds`
			Its agent says:
			```text
			Rounds.
			Up.
			```
		END
	)"
	run -0 tc-ledger --markdown journal published=true
	lacks "$output" tc-run
	has "$output" "$(tc-ledger why good --markdown journal | tail -n +2)"
}

@test "nobody's words leave their span or their fence" {
	local text view
	# shellcheck disable=SC2016 # none of it is to be expanded
	for text in '` @MARK fixes #1 <b>MARK</b> [MARK](http://x.test) `' $'x\n```\n@MARK\n````\n~~~\n# MARK' \
		$'\\\n\n<img src=MARK>\r\r| MARK |\n|-|\n\e[2J' "$(printf '`%.0s' {1..300})"$'\n@MARK\\' ' '; do
		rm -f journal
		happen '{account: $t, evidence: $t, reason: $t, failedCheck: $t, review: $t, commit: $t, proof: $t,
				provenBy: [$t], notProven: [$t], flaky: [$t], attention: [{kind: $t, detail: $t}]} as $words |
			start("a", "b", $t) + {branch: $t, command: $t}, ended("a"; "commit") + $words,
			held("b"; $t) + $words, held($t; "needs_answer") + {account: $t},
			({step: ("probe", "replan", $t), type: "step.ended", outcome: "failed", provider: $t} + $words), finish' \
			--arg t "$text"
		for view in show 'why a' 'why b' 'show published=true'; do
			# shellcheck disable=SC2086 # a verb and its argument
			tc-ledger $view --markdown -j journal >report
			[[ $text == ' ' ]] || has "$(<report)" MARK
			lacks "$(<report)" $'\e'
			lacks "$(rendered <report)" MARK
			has "$(rendered <report)" '<h1>'
		done
	done
}

@test "what is published fits a pull request, and says what it leaves out" {
	happen 'start(range(40) | "t\(.)"), (range(40) | lands("t\(.)"; "exercised") + {account: ("é" * 2500)})'
	tc-ledger --markdown journal published=true >report
	iconv -f UTF-8 -t UTF-8 report >/dev/null
	(($(wc -c <report) < 65536))
	has "$(<report)" 'There is no room here for 29 tasks more.'
	is "$(tc-ledger --markdown journal | grep -c '^### ')" 40
}
