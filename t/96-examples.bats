#!/usr/bin/env bats
# The README and the manual are held to the programs.  examples.py says what an example is.

load helper

setup() {
	seal
	export TC_NOW=2030-01-01T00:00:00Z
}

# A page as its reader sees it, with no line broken.
rendered() {
	mandoc -Tascii -Owidth=1000 "$ROOT/man/$1" | sed 's/.\x08//g'
}

# mentions PAGE WORD...
mentions() {
	local text word status=0
	text=$(rendered "$1")
	(($# > 1))
	for word in "${@:2}"; do
		grep -qE -- "(^|[^[:alnum:]_-])$word([^[:alnum:]_-]|$)" <<<"$text" && continue
		echo "$1 does not mention $word" >&2
		status=1
	done
	return "$status"
}

# The options in a usage text, a line each.
options() {
	grep -oE -- '[[ ]--?[a-zA-Z][a-z-]*' | cut -c 2- | sort -u
}

# block PAGE START: its literal block that starts so.
block() {
	sed -n "/^$2/,/^\.Ed/p" "$ROOT/man/$1" | sed '$d; s/\\e/\\/g'
}

@test "the README's examples take a new user from a first task to the morning after" {
	# On a virtual clock no park would last until it is woken.
	unset TC_NOW
	mkdir your-repository
	printf 'test:\n\ttrue\n' >your-repository/Makefile
	commit_all your-repository
	cat >"$BATS_TEST_TMPDIR/bin/claude" <<-'END'
		#!/bin/sh
		message='"result":"Done."'
		if [ "$TC_SEAT" = reviewer ]; then
			message='"result":"","structured_output":{"verdict":"PASS","findings":[]}'
		else
			echo 1.0 >version
		fi
		echo '{"type":"result","subtype":"success","is_error":false,'"$message}"
	END
	chmod +x "$BATS_TEST_TMPDIR/bin/claude"
	"$ROOT/t/examples.py" "$ROOT/README"
	is "$(<your-repository/shop/cake.txt)" 3.50
}

@test "the examples of every page print what the page says" {
	local page failed=''
	for page in "$ROOT"/man/*.[157]; do
		mkdir "${page##*/}"
		(cd "${page##*/}" && "$ROOT/t/examples.py" "$page" >/dev/null) || failed+=" ${page##*/}"
		[[ $page != *.1 ]] || grep -q '^\$ ' "$page"
	done
	is "$failed" ''
}

@test "an example fails on other output, a bad status or an early end" {
	example() { printf '    %s\n' "$@" >page && "$ROOT/t/examples.py" page; }
	run -0 example '$ seq 11 13' '1...' '...' '$ false'
	is "$output" 2
	run -1 example '$ echo a' b
	run -1 example '$ seq 2' '1...'
	run -1 example '$ echo a >&2'
	run -1 example '$ (exit 2)'
	run -1 example '$ exit' '$ true'
}

@test "the plan, the preset and the wrapper that the pages show all work" {
	block tc-plan.5 '{"runId"' >plan.json
	run -0 tc-manifest settings plan.json -r waves
	is "$output" $'writer\ndocs'
	block tc-preset.5 '{"requireIndependent"' >preset.json
	run -0 tc-seat check preset.json
	block tc-wrapper.7 '#!' >wrapper
	printf '#!/bin/sh\necho Done.\n' >"$BATS_TEST_TMPDIR/bin/my-agent"
	chmod +x wrapper "$BATS_TEST_TMPDIR/bin/my-agent"
	run -0 tc-park run stdoutFile=message -- ./wrapper
	is "$(<message)" Done.
}

@test "every verb and option of a filter's --help is in its page, or in the conventions" {
	local source name verbs verb own common
	mapfile -t common < <(tc-route --help | options)
	mentions trustcore.7 "${common[@]}"
	for source in "$ROOT"/cmd/*.c; do
		name=$(basename "$source" .c)
		mapfile -t verbs < <("$name" --help | awk '/^Fields/ { exit } /^  / { print $1 }')
		mapfile -t own < <(for verb in "${verbs[@]}"; do "$name" "$verb" --help; done |
			options | grep -vxFf <(printf '%s\n' "${common[@]}"))
		mentions "$name.1" "${verbs[@]}" "${own[@]}"
	done
}

@test "every command and option of tc-run --help is in its page" {
	local words
	mapfile -t words < <(tc-run --help | options)
	mentions tc-run.1 "${words[@]}"
	mapfile -t words < <(tc-run --help | sed -n '/^$/q; s/.*tc-run//p' | sed "s/'.*'//; s/\[[^]]*]//g; s/ -m//" |
		grep -oE '[a-z]+')
	has "${words[*]}" 'release stop'
	mentions tc-run.1 "${words[@]}"
}

@test "every reason for which a task stops is in tc-run(1)" {
	local reasons
	mapfile -t reasons < <(sed -nE 's/.* STEP_(QUARANTINE|BLOCK), .*"([a-z_]+)" \},$/\2/p' \
		"$ROOT/lib/policy/task/next.c")
	has "${reasons[*]}" stop_loss
	mentions tc-run.1 "${reasons[@]}"
}

@test "every reference to a page of ours resolves" {
	local pages page
	pages=$({
		sed -nE 's/^\.(.* )?Xr (tc-[a-z]+|trustcore) ([0-9]).*/\2.\3/p' "$ROOT"/man/*.[157]
		grep -rhoE '\<(tc-[a-z]+|trustcore)\([0-9]\)' "$ROOT"/{README,scripts,presets,cmd,lib} | tr '(' . | tr -d ')'
	} | sort -u)
	is "$pages" "$(for page in "$ROOT"/man/*.[157]; do echo "${page##*/}"; done | sort)"
}

@test "README and HACKING keep to 80 columns, and name only files that exist" {
	local name
	silent awk 'length > 80' "$ROOT"/{README,HACKING}
	while read -r name; do
		[[ $name == *NAME* ]] || ls -d "$ROOT/${name%.}" >/dev/null
	done < <(grep -ohE '\<(cmd|lib|man|presets|scripts|t)/[A-Za-z0-9_./-]*' "$ROOT"/{README,HACKING})
}
