# shellcheck shell=bash
# Submodules and nested repositories.  A submodule is a workspace within the workspace, with
# a home of its own under $home/modules.  Nothing in either can land, so edits there are
# saved and undone.

# each_submodule COMMAND...: with ws, home and git_dir its own, and `module` its path.
each_submodule() {
	local outer=$ws outer_home=$home outer_git=$git_dir home ws git_dir module commit
	for home in "$outer_home"/modules/*; do
		[[ -f $home/about ]] || continue
		{ read -r -d '' module && read -r -d '' commit && read -r -d '' git_dir; } <"$home/about"
		ws=$outer/$module
		# Through a link, we would write where the agent could not.
		if [[ $(realpath -m -- "$ws") == "$ws" ]]; then "$@" || return; else rm -f -- "$outer_home/ready"; fi
	done
}

# Those that the user's checkout has; the others stay empty, as they are there.
add_submodules() {
	local pending=() i own
	[[ -e $ws/.gitmodules ]] || return 0
	list_gitlinks "$git_dir" "$(<"$ws/.git/HEAD")" '' || return
	for ((i = 0; i < ${#pending[@]}; i += 3)); do
		own=$home/modules/$((1000 + i / 3))
		mkdir -p -- "$own" && printf '%s\0' "${pending[@]:i:3}" >"$own/about" || return
	done
	each_submodule build_submodule
}

# list_gitlinks GIT_DIR COMMIT PREFIX: adds path, commit and store to `pending`, outer ones first.
list_gitlinks() {
	local entry entries path store
	git --git-dir="$1" ls-tree -r -z -d --full-tree "$2" >"$home/others" || return
	mapfile -t -d '' entries <"$home/others"
	for entry in "${entries[@]}"; do
		[[ $entry == '160000 commit '* ]] || continue
		path=$3${entry#*$'\t'} entry=${entry%%$'\t'*} store=''
		[[ ! -e $repo/$path/.git ]] || store=$(git rev-parse --resolve-git-dir "$repo/$path/.git")
		[[ $store ]] && git --git-dir="$store" cat-file -e "${entry##* }" 2>/dev/null || store=''
		pending+=("$path" "${entry##* }" "$store")
		[[ ! $store ]] || list_gitlinks "$store" "${entry##* }" "$path/" || return
	done
}

build_submodule() {
	remove "$ws" "$home/index" && mkdir -p -- "$ws" || return
	[[ $git_dir ]] || {
		# With no store, anything in it is a change from nothing.
		printf '%s\0' "$module" "$commit" "$outer_git" >"$home/about"
		: >"$home/empty"
		return
	}
	[[ ! -e $home/empty ]] || return 0
	clone_store "$git_dir" "$ws" && check_out "$commit" &&
		cp -p -- "$home/index" "$ws/.git" && echo "$commit" >"$ws/.git/HEAD"
}

# Sets `edits` to the submodule's changed files.
list_submodule_edits() {
	edits=(.)
	[[ -d $ws ]] || return 0
	workspace_git ls-files -z --others --modified --exclude-standard >"$home/others" &&
		mapfile -t -d '' edits <"$home/others"
}

# For snapshot().
note_submodule_changes() {
	local edits
	spec+=(":(exclude,literal)$module")
	list_submodule_edits || return
	foreign+=("${edits[@]/#/"$module"/}")
	# Its removal cannot land, so neither may the other half of that.
	[[ -d $ws ]] || foreign+=(.gitmodules)
}

# Saves a submodule's files, in the outer repository, and builds it again.
reset_submodule() {
	local edits store=$git_dir own_home=$home saved
	list_submodule_edits || return
	((${#edits[@]})) || return 0
	if [[ -d $ws && $id ]]; then
		saved=$(
			git_dir=$outer_git home=$own_home/draft
			mkdir -p -- "$home" && rm -f -- "$home"/index* && workspace_git add -A 2>/dev/null &&
				workspace_git write-tree
		) && git_dir=$outer_git save_tree "saved-${saved:0:12}" "$saved" || return
	fi
	git_dir=$store build_submodule
}

# Makes the files of nested repositories ordinary ones, which a snapshot holds, and keeps
# their history among the step's logs.  Submodules are put back at once.
absorb_foreign() {
	local path kept
	each_submodule reset_submodule && snapshot || return
	while ((${#foreign[@]})); do
		for path in "${foreign[@]}"; do
			kept=$(mktemp -d -- "$logs/nested.XXXXXX") && mv -- "$ws/$path/.git" "$kept/git" || return
			absorbed+=("$path")
		done
		snapshot || return
	done
}
