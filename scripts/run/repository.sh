# shellcheck shell=bash
# The user's repository: finding it, calling git on it, and the run's refs.
#
# All objects and refs go straight into that repository.  A workspace is only ever a work
# tree of it, with an index of ours, so the .git that an agent can write is never read.

sealed_git=(
	GIT_CONFIG_COUNT=10
	GIT_CONFIG_KEY_0=core.hooksPath GIT_CONFIG_VALUE_0=/dev/null
	GIT_CONFIG_KEY_1=core.fsmonitor GIT_CONFIG_VALUE_1=false
	GIT_CONFIG_KEY_2=core.sparseCheckout GIT_CONFIG_VALUE_2=false
	GIT_CONFIG_KEY_3=core.splitIndex GIT_CONFIG_VALUE_3=false
	GIT_CONFIG_KEY_4=core.untrackedCache GIT_CONFIG_VALUE_4=false
	GIT_CONFIG_KEY_5=core.ignoreStat GIT_CONFIG_VALUE_5=false
	GIT_CONFIG_KEY_6=core.safecrlf GIT_CONFIG_VALUE_6=false
	GIT_CONFIG_KEY_7=core.fsync GIT_CONFIG_VALUE_7=committed
	GIT_CONFIG_KEY_8=submodule.recurse GIT_CONFIG_VALUE_8=false
	GIT_CONFIG_KEY_9=log.showSignature GIT_CONFIG_VALUE_9=false
	GIT_DEFAULT_REF_FORMAT=files
)

# Of the user's own settings only the filters remain, without which Git LFS and its like
# would have the wrong bytes committed.
seal_git() {
	local entry
	rm -f -- "$run/gitconfig.lock" && : >"$run/gitconfig" || return
	export "${sealed_git[@]}" GIT_CONFIG_GLOBAL=$run/gitconfig
	for entry in "${user_filters[@]}"; do
		[[ $entry == *$'\n'* ]] || entry+=$'\ntrue'
		git config --file "$run/gitconfig" "${entry%%$'\n'*}" "${entry#*$'\n'}" || return
	done
}

# Sets `user_filters`.  Git runs one in the workspace, outside the boundary.
read_filters() {
	local entry word words
	mapfile -t -d '' user_filters < <(checkout_git config -z --get-regexp '^filter\.')
	for entry in "${user_filters[@]}"; do
		read -r -a words <<<"${entry#*$'\n'}"
		for word in "${words[@]//[\"\']/}"; do
			[[ $word == /* || $word != *[./]* || ! -f $repo/$word ]] ||
				refuse "git's ${entry%%$'\n'*} runs $word, which an agent could rewrite: give its absolute path there"
		done
	done
}

# In the user's checkout, with the user's settings, but no hook.
checkout_git() {
	git -C "$repo" --no-optional-locks -c core.hooksPath=/dev/null -c core.fsmonitor=false \
		-c gc.auto=0 -c maintenance.auto=false "$@"
}

# On objects and refs alone.
store_git() {
	GIT_DIR=$git_dir GIT_WORK_TREE=$run GIT_INDEX_FILE=$run/no-index git -C "$run" "$@"
}

find_repository() {
	local top
	unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_COMMON_DIR GIT_OBJECT_DIRECTORY GIT_NAMESPACE
	top=$(checkout_git rev-parse --show-toplevel 2>&1) ||
		refuse "cannot use $repo: ${top%%$'\n'*}; run inside a checkout, or give -C REPO"
	prefix=$(checkout_git rev-parse --show-prefix) || exit 3
	repo=$top
	git_dir=$(checkout_git rev-parse --path-format=absolute --git-common-dir) || exit 3
}

# Sets `runs`, the folder of this repository's runs.  A namesake gets one with a hash.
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

# The first thing that makes the checkout dirty.  The run's own files may lie in it.
first_dirt() {
	local own spec=() dirt
	for own in "$plan" "$preset" "$run"; do
		[[ $own != "$repo"/?* ]] || spec+=(":(exclude,literal)${own#"$repo"/}")
	done
	dirt=$(checkout_git status --porcelain --untracked-files=normal -- . "${spec[@]}") || return 3
	dirt=${dirt%%$'\n'*}
	printf '%s\n' "${dirt:3}"
}

# Sets `head` and `head_tree` from the branch, or to nothing, and `checked_out` to where it is in use.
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

# write_ref REF NEW [OLD].  Only this run writes its refs, so a lock on one is stale.
write_ref() {
	store_git update-ref --no-deref -m "tc-run $run_id" "$@" 2>/dev/null && return
	rm -f -- "$git_dir/$1.lock"
	store_git update-ref --no-deref -m "tc-run $run_id" "$@"
}

# save_tree NAME TREE: under refs/tc/RUN/TASK/NAME, which is left in `saved_ref`.
save_tree() {
	local commit
	saved_ref=refs/tc/$run_id/$id/$1
	commit=$(store_git commit-tree -p "$base" -m "Unlanded work of $id in $run_id" "$2") &&
		write_ref "$saved_ref" "$commit"
}

# list_changes FROM TO FILE [OPTION...]: the paths, with NULs between; a rename is both.
list_changes() {
	store_git diff-tree -r -z --name-only --no-renames --ignore-submodules=none "${@:4}" "$1" "$2" >"$3"
}

# Commits are the user's, though the user's configuration is not read from here on.
adopt_identity() {
	local role ident
	for role in AUTHOR COMMITTER; do
		ident=$(checkout_git var "GIT_${role}_IDENT" 2>/dev/null) ||
			refuse 'git does not know who you are: set user.name and user.email with git config'
		ident=${ident%>*}
		export "GIT_${role}_NAME=${ident% <*}" "GIT_${role}_EMAIL=${ident##*<}"
	done
	global_ignore=$(checkout_git config --path core.excludesFile) ||
		global_ignore=${XDG_CONFIG_HOME:-$HOME/.config}/git/ignore
}
