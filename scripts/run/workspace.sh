# shellcheck shell=bash
# Workspaces.  `home` is a folder that only we write: it holds the workspace `ws`, our index
# of it, what to leave out of its diff, and `ready` while it is whole.
# Between steps the index describes exactly the workspace's tree.

# in_workspace COMMAND...: any git that it runs sees the workspace through our index.
in_workspace() {
	GIT_DIR=$git_dir GIT_WORK_TREE=$ws GIT_INDEX_FILE=$home/index GIT_CONFIG_COUNT=11 \
		GIT_CONFIG_KEY_10=core.excludesFile GIT_CONFIG_VALUE_10=$home/exclude "$@"
}

workspace_git() {
	in_workspace git -C "$ws" "$@"
}

# clone_store GIT_DIR FOLDER: a .git that borrows every object, and can harm none.
clone_store() {
	git -c "safe.directory=$1" clone -q --shared --no-checkout --template= -- "$1" "$2" 2>"$2.log" ||
		{ cat -- "$2.log" >&2 && return 1; }
	mkdir -p -- "$2/.git/objects/info" && printf '%s\n' "$1/objects" >"$2/.git/objects/info/alternates" &&
		rm -f -- "$2.log"
}

make_template() {
	rm -rf -- "$run/template" && clone_store "$git_dir" "$run/template"
}

# Agents and tests leave folders that cannot be written, as Go's module cache is.
remove() {
	local path
	for path; do
		[[ -e $path || -L $path ]] || continue
		rm -rf -- "$@" 2>/dev/null || { chmod -R u+rwX -- "$@" 2>/dev/null; rm -rf -- "$@"; }
		return
	done
}

# give_git COMMIT: the workspace's own .git, for its agent and its tests, with the index as it is.
give_git() {
	cp -R -- "$run/template/.git" "$ws" && cp -p -- "$home/index" "$ws/.git" && echo "$1" >"$ws/.git/HEAD"
}

# exclude PATH...: keeps them out of every diff.
exclude() {
	local path special
	for path; do
		for special in \\ '*' '?' '[' ' '; do
			path=${path//"$special"/\\"$special"}
		done
		printf '/%s\n' "${path//$'\n'/?}" || return
	done >>"$home/exclude"
}

# Into an empty workspace, where no link can lead a copy astray.
copy_ignored_files() {
	local path
	for path in "${copies[@]}"; do
		[[ ! -e $repo/$path ]] || (cd "$repo" && cp -RLp --parents -- "$path" "$ws") || return
	done
	exclude "${copies[@]}"
}

# build_workspace COMMIT [TREE]: afresh, at the commit, with the tree as uncommitted work.
build_workspace() {
	remove "$home"/{ready,set-up,index,index.lock,exclude,modules} "$ws" && mkdir -p -- "$ws" || return
	[[ ! -f $global_ignore ]] || { cat -- "$global_ignore" && echo; } >"$home/exclude" || return
	copy_ignored_files && check_out "$1" && give_git "$1" && add_submodules || return
	[[ ! ${2-} ]] || check_out "$2"
}

check_out() {
	workspace_git read-tree --reset -u "$1"
}

# Sets `found` to the workspace's tree, committed or not, and `foreign` to what changed in
# submodules and nested repositories.  Those are never entered: they have their own config.
snapshot() {
	local path others spec=(.)
	foreign=()
	workspace_git ls-files -z --others --exclude-standard >"$home/others" 2>/dev/null || return
	mapfile -t -d '' others <"$home/others"
	for path in "${others[@]}"; do
		[[ $path != */ ]] || foreign+=("${path%/}") spec+=(":(exclude,literal)$path")
	done
	each_submodule note_submodule_changes || return
	# A name that git cannot hold, such as .GIT, is as good as ignored.
	LC_ALL=C workspace_git add -A --ignore-errors -- "${spec[@]}" &>"$home/complaint" ||
		[[ $(<"$home/complaint") == *'invalid path'* ]] || {
		say "$(<"$home/complaint")"
		chmod -R u+rwX -- "$ws"
		return 1
	}
	found=$(workspace_git write-tree)
}

# Read as files: git would read the configuration that an agent left there.
is_corrupt() {
	local magic=DIRC
	[[ ! -f $ws/.git/index ]] || read -r -N 4 magic <"$ws/.git/index"
	[[ $magic == DIRC && -f $ws/.git/HEAD && -d $ws/.git/objects && -d $ws/.git/refs ]] || return 0
	read -r -N 40 magic <"$ws/.git/HEAD"
	[[ $magic != 'ref: refs/'* && ! $magic =~ ^[0-9a-f]{40}$ ]] || [[ ! -e $home/ready ]]
}

# run_checks NAME TASK OPERAND...: inside the boundary, with the answer in $logs/NAME.json.
run_checks() {
	make_logs
	decided in_workspace tc-review gate - "cwd=$ws" "outputDir=$logs/$1" "boundary=$boundary" \
		"protect+=$run" "protect+=$repo" "protect+=$git_dir" "${@:3}" <<<"$2" >"$logs/$1.json"
}

# run_command NAME COMMAND [OPERAND...]: a setup or a repair, whose effects stay.
run_command() {
	run_checks "$1" "$settings" gate:=null keep=true "name=$1" "cmd=$2" "${@:3}"
}

# Takes all that has appeared or changed since the index was written out of the diff.
disown_leftovers() {
	local paths
	workspace_git ls-files -z --others --exclude-standard --directory --no-empty-directory >"$home/folders" &&
		workspace_git ls-files -z --others --exclude-standard >"$home/others" &&
		tc-manifest leftovers "folders@=$home/folders" "files@=$home/others" -z -r exclude >"$home/leftovers" &&
		mapfile -t -d '' paths <"$home/leftovers" && exclude "${paths[@]}" &&
		workspace_git checkout-index -a -f -u
}

# install NAME COMMAND: runs it for what it leaves in the workspace, none of which is work.
install() {
	run_command "$@"
	local status=$?
	thrice disown_leftovers
	thrice each_submodule disown_leftovers
	return "$status"
}

# needs_setup TREE: it never went well here, or a manifest or a lockfile has changed since.
needs_setup() {
	[[ $setup ]] || return
	[[ -s $home/set-up ]] || return 0
	thrice list_changes "$(<"$home/set-up")" "$1" "$home/since-setup"
	decided tc-manifest kinds "changedPaths@=$home/since-setup" >/dev/null
}

# ensure_setup TREE
ensure_setup() {
	needs_setup "$1" || return 0
	rm -f -- "$home/set-up"
	install setup "$setup" || return
	echo "$1" >"$home/set-up" || exit 3
}

# renew_workspace [TREE].  A setup that fails is tried again before the gate, where it counts.
renew_workspace() {
	thrice build_workspace "$base" "$@"
	ensure_setup "$tree"
	: >"$home/ready" || exit 3
}

# The task's workspace at its last snapshot, built if it is not there.
open_workspace() {
	[[ -e $home/ready && -d $ws ]] || renew_workspace "$tree"
}

# Keeps what is in the workspace under a ref, unless it is just the last snapshot.
save_workspace() {
	saved_ref=''
	[[ -d $ws && -f $home/index ]] || return 0
	thrice snapshot
	[[ ${#foreign[@]} == 0 ]] || thrice absorb_foreign
	[[ $found == "$tree" ]] || thrice save_tree "saved-${found:0:12}" "$found"
}

restore_workspace() {
	[[ -e $home/ready && -d $ws ]] || return 0
	save_workspace
	[[ $found == "$tree" ]] || thrice check_out "$tree"
}
