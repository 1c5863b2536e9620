#!/usr/bin/env bats
# shellcheck disable=SC2016 # the backticks are Markdown
load helper

# reads MESSAGE EXPECTED: MESSAGE is a printf format, and EXPECTED is claim|subject|account.
reads() {
	local claim subject account
	# shellcheck disable=SC2059
	{ IFS= read -rd '' claim && IFS= read -rd '' subject && IFS= read -rd '' account; } < <(
		printf -- "$1" | tc-recover account messageFile=- -z -r claim,subject,account
	)
	is "$claim|$subject|${account//$'\n'/\\n}" "$2"
}

@test "each outcome is read, and the rest of the message is the account" {
	local word
	for word in 'done' partial question declined already-done; do
		reads "I looked.\n\nTc-Subject: Add tea\nTc-Outcome: $word\n" "$word|Add tea|I looked."
	done
	reads 'Wrote it.\n' '||Wrote it.'
	reads ' \n\n' '||'
	reads 'Tc-Outcome: question\n\nShould it be (a) or (b)?' 'question||Should it be (a) or (b)?'
	reads 'Tc-Outcome: done\n\nNo, wait.\n\nTc-Outcome: partial' 'partial||No, wait.'
}

@test "the lines are read as agents write them" {
	local lines
	while IFS= read -r lines; do
		reads "Said.\n\n$lines" 'question|Mend `a_b`|Said.' || { echo "in: $lines" && false; }
	done <<'END'
**Tc-Subject:** Mend `a_b`\n**Tc-Outcome:** question
**Tc-Subject**: Mend `a_b`  \n**Tc-Outcome**: **Question**.
**Tc-Subject: Mend `a_b`**\n\n**Tc-Outcome: question**
Tc-Subject: "Mend `a_b`"\n`Tc-Outcome: question`
`Tc-Subject:` Mend `a_b`\n`Tc-Outcome:` `question`
- tc-subject: Mend `a_b`\r\n- TC-OUTCOME:QUESTION\r\n
---\n  Tc-Outcome: _question_\n  Tc-Subject: **Mend `a_b`**
```text\nTc-Subject: Mend `a_b`\nTc-Outcome: question\n```\n
### Tc-Subject:\nMend `a_b`\n### Tc-Outcome:\n\nquestion
\033[1mTc-Subject:\033[0m Mend\t`a_b`\nTc-Outcome: question
END
	reads '\357\273\277Tc-Outcome: Already done' 'already-done||'
	reads 'Tc-Outcome: already_done' 'already-done||'
	reads '```\nTc-Outcome: declined\n```\nSorry.' 'declined||Sorry.'
	reads 'A fence:\n```\nis left open.\nTc-Outcome: declined' 'declined||A fence:\n```\nis left open.'
}

@test "words beside the outcome are kept, and an outcome that was not offered is not done" {
	reads 'Tc-Outcome: question - tea or coffee?' 'question||question - tea or coffee?'
	reads 'Tc-Outcome: blocked' 'partial||blocked'
	reads 'Tc-Outcome: not done' 'partial||not done'
	reads 'Tc-Outcome: questionable' 'partial||questionable'
}

@test "an agent that quotes its prompt, or writes about these lines, claims nothing" {
	local text
	while IFS= read -r text; do
		reads "$text" "||$text"
	done <<'END'
> Tc-Subject: Add tea\n> Tc-Outcome: declined
I was told to end with `Tc-Outcome: question` if in doubt.
Tc-Subject: <a commit subject>\nTc-Outcome: <outcome>
Tc-Outcome: done | partial | question
Tc-Outcome: `question` or `declined`
Tc-Outcome: one of these
Tc-Outcome: done\nTc-Outcome: question\nTc-Outcome: declined
The test has:\n```\nSorry.\nTc-Outcome: declined\n```\nIt passes.
END
}

@test "the prompt, given back whole, claims nothing" {
	tc-seat prompt prompt=$'Write this:\nTc-Outcome: declined' >message
	run -0 tc-recover account messageFile=message
	is "$(field '[.claim, .subject]')" '[null,null]'
}

@test "an account is bounded, masked and harmless to a terminal" {
	reads 'Used sk-ant-api03-abcdefghijklmnopqrstuvwx\a\000 \377.' '||Used sk-*** �.'
	{ echo First. && printf 'é%.0s' {1..9000} && printf '\nWhich?\nTc-Subject: ' && printf 'é%.0s' {1..900}; } >message
	run -0 tc-recover account messageFile=message
	is "$(field '[(.account | utf8bytelength <= 2000, .[:7], .[-7:]), (.subject | utf8bytelength, .[-4:])]')" \
		'[true,"First.\n","\nWhich?",99,"é..."]'
	lacks "$output" '�'
	{ head -c 60000 /dev/zero | tr '\0' ' ' && printf '.\nTc-Outcome: declined'; } >message
	is "$(tc-recover account messageFile=message -r claim)" declined
}
