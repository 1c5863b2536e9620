# shellcheck shell=bash
# The user's repository: finding it, running git in it, and reading and writing the run's refs.  Git
# always runs with hooks turned off, and nothing here changes the user's files or index.

# Git runs clean and smudge filters in the workspace, outside the sandbox.  A filter that names a
# file of the repository by a relative path would run whatever an agent wrote there.
check_filters() {
	local entry word words user_filters
	mapfile -t -d '' user_filters < <(checkout_git config -z --get-regexp '^filter\.')
	for entry in "${user_filters[@]}"; do
		read -r -a words <<<"${entry#*$'\n'}"
		for word in "${words[@]//[\"\']/}"; do
			[[ $word == /* || $word != *[./]* || ! -f $repo/$word ]] ||
				refuse "git's ${entry%%$'\n'*} runs $word, which an agent could rewrite: give its absolute path there"
		done
	done
}

# How many settings the user gave git through the environment.  Ours are added after them.
users_git_settings=${GIT_CONFIG_COUNT:-0}

# Since git 2.54 a hook can also be defined in the configuration, where core.hooksPath does not
# affect it.  This disables each such hook, through the environment, for every git that we start.
turn_off_hooks() {
	local setting count=${GIT_CONFIG_COUNT:-0}
	while IFS= read -r -d '' setting; do
		export "GIT_CONFIG_KEY_$count=${setting%.event}.enabled" "GIT_CONFIG_VALUE_$count=false"
		export GIT_CONFIG_COUNT=$((++count))
	done < <(checkout_git config -z --name-only --get-regexp '^hook\..*\.event$')
}

# Runs git in the user's checkout, with the user's settings but without hooks.  A caller may set the
# array `launcher` to a command that git is run through.
checkout_git() {
	"${launcher[@]}" git -C "$repo" --no-optional-locks -c core.hooksPath=/dev/null -c core.fsmonitor=false \
		-c gc.auto=0 -c maintenance.auto=false "$@"
}

# Sets `git_version`, and succeeds if that version has `merge-tree --write-tree`.
git_is_recent() {
	git_version=$(git --version 2>/dev/null) && git_version=${git_version#git version } &&
		sort -V -C <<<$'2.38\n'"$git_version"
}

# A caller such as a git hook may have pointed these at another repository.
unset_git_locations() {
	unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_COMMON_DIR GIT_OBJECT_DIRECTORY GIT_NAMESPACE
}

find_repository() {
	local top
	unset_git_locations
	top=$(checkout_git rev-parse --show-toplevel 2>&1) ||
		refuse "cannot use $repo: ${top%%$'\n'*}; run inside a checkout, or give -C REPO"
	prefix=$(checkout_git rev-parse --show-prefix) || exit 3
	repo=$top
	git_dir=$(checkout_git rev-parse --path-format=absolute --git-common-dir) || exit 3
	turn_off_hooks
}

# Sets `runs` to the folder that holds this repository's runs.  If another repository of the same
# name already uses that folder, a hash is added to the name.
find_runs() {
	local owner sum
	runs=${XDG_STATE_HOME:-$HOME/.local/state}/trustcore/${repo##*/}
	[[ -s $runs/.repository ]] && owner=$(<"$runs/.repository") || return 0
	[[ $owner == "$git_dir" ]] || {
		sum=$(sha256sum <<<"$git_dir")
		runs+=-${sum:0:8}
	}
}

name_run() {
	run_id=$1
	run=${state:-$(realpath -m -- "$runs/$run_id")}
	journal=$run/journal.ndjson
	branch=tc/$run_id
}

# Sets `apart` to true if the workspaces are kept outside the run's folder, which is the default.
place_workspaces() {
	apart=false
	[[ $state && $state != "$(realpath -m -- "${XDG_STATE_HOME:-$HOME/.local/state}")"/trustcore/* ]] || apart=true
}

drain_workspaces() {
	decided tc-park drain "state=$run" "apart=$apart"
}

# Prints the first path that makes the checkout dirty.  The plan, the preset, the run's folder and
# the files that our own output goes to, such as nohup.out, do not count.
first_dirt() {
	local own spec=() dirt outputs
	mapfile -t -d '' outputs < <(readlink -z /proc/$$/fd/{1,2})
	for own in "$plan" "$preset" "$run" "${outputs[@]}"; do
		[[ $own != "$repo"/?* ]] || spec+=(":(exclude,literal)${own#"$repo"/}")
	done
	dirt=$(checkout_git status --porcelain --untracked-files=normal -- . "${spec[@]}") || return 3
	dirt=${dirt%%$'\n'*}
	printf '%s\n' "${dirt:3}"
}

# Sets `head` and `head_tree` from the run's branch, and `checked_out` to the work tree that has the
# branch checked out.  Each is empty if there is none.
read_branch() {
	local name
	name=$(checkout_git for-each-ref --format='%(objectname) %(tree) %(refname) %(worktreepath)' \
		"refs/heads/$branch") || return
	read -r head head_tree name checked_out <<<"$name"
	[[ ! $name || $name == "refs/heads/$branch" ]] ||
		refuse "the branch ${name#refs/heads/} is in the way of $branch: choose another runId"
}

refuse_if_checked_out() {
	[[ ! $checked_out ]] ||
		refuse "$branch is checked out in $checked_out: switch away from it, then give the same command again"
}

# write_ref REF NEW [OLD]: only this run writes its refs, so a lock file on one of them was left by
# a process that died, and is safe to remove.
write_ref() {
	local update=(checkout_git -c core.fsync=committed update-ref --no-deref -m "tc-run $run_id" "$@")
	"${update[@]}" 2>/dev/null || { rm -f -- "$git_dir/$1.lock" && "${update[@]}"; } ||
		broken "cannot write $1; mend the cause, then give the same command again"
}

trailers_format='%(trailers:key=Tc-Run,valueonly,separator=%x2C) %(trailers:key=Tc-Task,valueonly,separator=%x2C)'

# list_trailers COMMIT: prints "COMMIT RUN TASK" for each task's commit between the run's base and
# COMMIT.  Each line is a JSON string followed by a comma.
list_trailers() {
	checkout_git log --first-parent --no-show-signature --format="%H $trailers_format" "$first_head..$1" |
		LC_ALL=C sed -nE 's/^[0-9a-f]+( [A-Za-z0-9_-]+){2}$/"&",/p'
}

# list_commits COMMIT: describes each commit after the run's base up to COMMIT, oldest first.
list_commits() {
	describe_commits --first-parent --reverse "$first_head..$1"
}

# describe_commits ARGUMENT...: prints "COMMIT TREE PARENT PARENT-TREE RUN TASK" for each commit
# that git log lists with these arguments.  RUN and TASK are left out if no task made the commit.
describe_commits() {
	local commit tree trailers parent
	checkout_git log --no-show-signature --format="%H %T $trailers_format" "$@" -- | while read -r commit tree trailers; do
		parent=$(checkout_git rev-parse "$commit^" "$commit^^{tree}") || exit
		[[ $trailers =~ ^[A-Za-z0-9_-]+\ [A-Za-z0-9_-]+$ ]] || trailers=''
		echo "$commit $tree ${parent/$'\n'/ }${trailers:+ $trailers}"
	done
}

is_ancestor() {
	checkout_git merge-base --is-ancestor "$1" "$2" 2>/dev/null
}

tree_of() {
	checkout_git rev-parse "$1^{tree}"
}

# picked_tree BASE COMMIT: prints the tree that cherry-picking COMMIT onto BASE would give.  Returns
# 1 on a conflict.
picked_tree() {
	local ours
	ours=$(checkout_git commit-tree -p "$2^" -m Ours "$1^{tree}") || return 3
	checkout_git merge-tree --write-tree "$ours" "$2"
}

# has_change BASE COMMIT: succeeds if cherry-picking COMMIT onto BASE would change nothing.
has_change() {
	[[ $(picked_tree "$1" "$2") == "$(tree_of "$1")" ]]
}

# has_merged BASE COMMIT: succeeds if BASE contains COMMIT, or a squash of COMMIT and its ancestors.
# Later commits of BASE may have changed the same lines again, so the squash is looked for among the
# first 20 commits that touch one of the changed files.
has_merged() {
	local file each
	! is_ancestor "$2" "$1" || return 0
	IFS= read -r -d '' file < <(checkout_git diff --name-only --no-renames -z "$1...$2" -- 2>/dev/null) || return 1
	for each in $(checkout_git rev-list --first-parent --reverse "$2..$1" -- ":(literal)$file" | head -n 20); do
		[[ $(checkout_git merge-tree --write-tree "$each" "$2") != "$(tree_of "$each")" ]] || return 0
	done
	return 1
}

# A user who has checked out the run's own branch, or a detached HEAD, has not merged anything.
is_on_another_branch() {
	local current
	current=$(checkout_git symbolic-ref -q HEAD) && [[ $current != "refs/heads/$branch" ]]
}

# is_merged COMMIT: succeeds if the commit has been merged into the checkout's branch.
is_merged() {
	is_on_another_branch && has_merged HEAD "$1"
}

# is_proved COMMIT: succeeds if this is the last tip of the branch that the gate ran on.  A person
# may have added commits since.
is_proved() {
	[[ $(tc-ledger standing -j "$journal" -r provedHead) == "$1" ]]
}

# commit_named OPTION REF: prints the commit that REF names, or refuses the option's value.
commit_named() {
	checkout_git rev-parse -q --verify --end-of-options "$2^{commit}" || refuse "$1: $repo has no commit named $2"
}

# discover_gate OPERAND...: runs `tc-profile gate` on the files that the run starts from.  For a new
# run with --base, those files are first checked out into a temporary folder.
discover_gate() (
	[[ $base && $started == false ]] || exec tc-profile gate "repo=$repo" "$@"
	copy=$(mktemp -d) || exit 3
	trap 'rm -rf -- "$copy"' EXIT
	export GIT_INDEX_FILE=$copy/index
	mkdir -- "$copy/files" && checkout_git read-tree "$first_head" &&
		checkout_git checkout-index -a "--prefix=$copy/files/" || exit 3
	tc-profile gate "repo=$copy/files" "$@"
)

check_identity() {
	{ checkout_git var GIT_AUTHOR_IDENT && checkout_git var GIT_COMMITTER_IDENT; } &>/dev/null ||
		refuse 'git does not know who you are: set user.name and user.email with git config'
}

signs_commits() {
	[[ $(checkout_git config --type=bool commit.gpgSign) == true ]]
}

# commit_tree ARGUMENT...: runs git commit-tree, and signs if commit.gpgSign is set, which that
# command ignores.  Nobody is there to type a passphrase, so the signer gets no terminal or display.
commit_tree() {
	local sign=() launcher=()
	if signs_commits; then
		sign=(-S)
		launcher=(tc-park tether -- env -u GPG_TTY -u DISPLAY -u WAYLAND_DISPLAY SSH_ASKPASS_REQUIRE=never
			timeout 30 setsid -w)
	fi
	checkout_git -c core.fsync=committed commit-tree "${sign[@]}" "$@"
}

# Checks that signing works unattended.  The trial commit goes to a temporary object directory.
check_signer() {
	local objects tree problem status=0
	signs_commits || return 0
	objects=$(mktemp -d) && tree=$(checkout_git hash-object -t tree /dev/null) || exit 3
	problem=$(GIT_OBJECT_DIRECTORY=$objects commit_tree -m Trial "$tree" 2>&1 >/dev/null </dev/null) || status=$?
	rm -rf -- "$objects"
	((status != 124)) || problem='it waited for half a minute'
	((status == 0)) || refuse "commit.gpgSign is on, but git cannot sign unattended (${problem%%$'\n'*}):" \
		'unlock the key in its agent, or turn commit.gpgSign off for this repository'
}
