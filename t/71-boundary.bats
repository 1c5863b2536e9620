#!/usr/bin/env bats
# The boundary.  Each test runs on bubblewrap and on Landlock, as the tester and, if that is
# root, as an ordinary user too.
# shellcheck disable=SC2016 # expanded inside the boundary

load helper

PASS='echo "{\"verdict\":\"PASS\",\"findings\":[]}"'

setup() {
	seal
	PLACE=$(TMPDIR=/tmp mktemp -d)
	chmod 755 "$PLACE"
	cp "$BUILD"/bin/tc-{park,review} "$PLACE"
}

teardown() {
	chmod -R u+rwX "$PLACE"
	rm -rf "$PLACE"
}

# everywhere FUNCTION: calls the function under each sandbox and as each user.  Each call gets a
# fresh workspace inside a run's folder, beside a checkout.
everywhere() {
	local sandbox user
	for sandbox in bwrap landlock; do
		for user in $(printf '%s\n' "$EUID" $((EUID ? EUID : 65534)) | uniq); do
			echo "on $sandbox as $user"
			WORLD=$PLACE/$sandbox.$user
			mkdir -p "$WORLD"/{home,tmp,checkout,run/other,run/workspace/src}
			cd "$WORLD/run/workspace" || return
			echo old | tee src/file ../journal ../other/file ../../checkout/file >/dev/null
			printf '*.o\ncache/\n' >.gitignore
			commit_all
			chown -R "$user" "$WORLD"
			AS=(env "HOME=$WORLD/home" "TMPDIR=$WORLD/tmp" "PATH=$PLACE:/usr/bin:/bin" "TC_SANDBOX=$sandbox" "WORLD=$WORLD")
			((user == EUID)) || AS=(setpriv --reuid "$user" --regid "$user" --clear-groups "${AS[@]}")
			"$1"
		done
	done
}

# inside STATUS PROGRAM SCRIPT [OPERAND...]
inside() {
	run "-$1" --separate-stderr "${AS[@]}" "$2" run "protect+=$WORLD/run" "protect+=$WORLD/checkout" "${@:4}" -- bash -c "$3"
}

coder_is_held() {
	inside 0 tc-park 'cd "$WORLD"; for f in run/journal run/other/file checkout/file; do
			echo new >$f; truncate -s 0 $f; mv $f $f.moved; rm -f $f; touch $f.new
			ln $f run/workspace/hard && echo new >run/workspace/hard
			ln -sf "$WORLD/$f" run/workspace/soft; echo new >run/workspace/soft
			echo new >/proc/$PPID/root/$WORLD/$f
		done; mount -o remount,rw,bind "$WORLD/run"; echo new >run/journal; touch home/.profile
		set -e; cd run/workspace; echo new >src/file; mv src/file moved; git add -A
		touch "$TMPDIR/t" ~/.cache/c ~/.cli/settings; echo {} >"$TC_RESULT"; echo >/dev/null; echo >/dev/stderr
		grep -q "CapEff:.0*$" /proc/self/status' 'writable+=~/.cli/'
	is "$(field .boundary)" "$sandbox"
	is "$(cat ../journal ../other/* ../../checkout/* moved | xargs)" 'old old old new'
	[[ ! -e $WORLD/home/.profile && ! -e ../journal.new ]]
}

@test "a coder writes its workspace, TMPDIR, caches and its CLI's home, and nothing else" {
	everywhere coder_is_held
}

protect_wins() {
	inside 0 tc-park 'echo new >../journal; echo new >"$WORLD/checkout/file"; touch ~/allowed' "writable+=$WORLD"
	is "$(cat ../journal ../../checkout/file | xargs)" 'old old'
}

@test "a protected path stays so inside a writable one" {
	everywhere protect_wins
}

check_is_held() {
	run -1 "${AS[@]}" tc-review gate "protect+=$WORLD/run" 'cmd=touch made && echo new >../journal'
	is "$(cat ../journal) $(ls)" 'old src'
}

@test "a check is held as a coder is" {
	everywhere check_is_held
}

hushed_writes_void() {
	local attempt
	while read -r attempt; do
		inside 1 tc-review "{ $attempt; } 2>/dev/null; $PASS" "writable+=$PWD/src"
		is "$attempt: $(field '[.voided, .verdict, .watched]')" "$attempt: [\"write_attempt\",null,true]"
	done <<-'END'
		echo new >src/file
		cd src && echo new >>../src/./file
		touch new
		rm src/file
		mv src/file "$TMPDIR"
		mkdir -p a/b
		ln -s file src/link
		sed -i s/old/new/ src/file
		ln -s "$PWD/src" "$TMPDIR/way" && echo new >"$TMPDIR/way/file"
		echo new >/proc/self/cwd/src/file
		setsid -w sh -c 'cd / && echo new >"$WORLD/run/workspace/src/file"'
	END
	is "$(cat src/file) $(find . -path ./.git -prune -o -print | wc -l)" 'old 4'
	inside 1 tc-review "chmod +x src/file; $PASS"
}

@test "a reviewer's write fails, and the attempt voids its verdict even when hushed up" {
	everywhere hushed_writes_void
}

honest_reviewer_passes() {
	inside 0 tc-review 'git status >&2; git diff; cat src/file >"$TMPDIR/notes"; mkdir -p src; rm -f nothing
		touch a.o; mkdir cache; touch cache/x .git/own; echo "$TC_READ_ONLY" >/dev/stderr; '"$PASS"
	is "$(field '[.outcome, .verdict, .watched]')" '["passed","PASS",true]'
	[[ ! -e a.o && ! -e .git/own ]]
}

@test "a reviewer that reads, or tries only .git and ignored paths, is not flagged" {
	everywhere honest_reviewer_passes
}

change_from_outside_voids() {
	mkfifo -m 666 "$WORLD/home/pipe"
	{ exec 7>"$WORLD/home/pipe" && echo new >src/file; } 3>&- &
	inside 1 tc-review "cat ~/pipe; $PASS"
	is "$(field .voided)" tree_changed
}

@test "a tree that changed during the review voids it" {
	everywhere change_from_outside_voids
}

# These stray processes hold a pipe open, so its reader sees end of file only when all are dead.
STRAYS='exec >~/.cache/pipe; setsid tail -f /dev/null & (trap "" TERM; tail -f /dev/null &)'

nothing_is_left() {
	"${AS[@]}" mkdir "$WORLD/home/.cache"
	"${AS[@]}" mkfifo "$WORLD/home/.cache/pipe"
	timeout 20 cat "$WORLD/home/.cache/pipe" 3>&- &
	inside 0 tc-park "$STRAYS"
	wait $!
	timeout 20 cat "$WORLD/home/.cache/pipe" >"$WORLD/said" 3>&- &
	inside 1 tc-park "$STRAYS; trap 'echo TERM' TERM; while :; do tail -f /dev/null & wait; done" timeout=1 graceSeconds=1
	wait $!
	is "$(field '[.timedOut, .failureClass]') $(cat "$WORLD/said")" '[true,"timeout"] TERM'
	"${AS[@]}" tc-park run -- bash -c "$STRAYS; echo started; wait" 3>&- &
	{ read -r && kill -KILL $! && timeout 20 cat; } <"$WORLD/home/.cache/pipe"
}

@test "no descendant is left at the end, at the deadline, or when we are killed" {
	everywhere nothing_is_left
}

@test "/tmp is private and writable unless the command or PATH names a path in it" {
	local place
	export TC_SANDBOX=bwrap
	place=$(mktemp -d -p /var/tmp)
	# writes_tmp PATH WORD: prints the exit status of a command that mentions the word.
	writes_tmp() {
		env -C "$place" HOME="$place" TMPDIR="$place" PATH="$1:/usr/bin:/bin" "$BUILD/bin/tc-review" \
			gate "cmd=: $2; cd /tmp && test -w ." -r checks.0.exitCode || :
	}
	run -0 echo "$(writes_tmp /var/tmp/bin ./tmp/a) $(writes_tmp /tmp/bin a) $(writes_tmp /bin -I/tmp/a)"
	rm -r "$place"
	is "$output" '0 1 1'
}
