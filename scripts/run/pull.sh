# shellcheck shell=bash
# `tc-run pr`: pushing the run's work, and opening or updating pull requests through gh.
#
# `names` lists the branches to push, each of which gets one pull request, and `tips[NAME]` is the
# commit to push to each.  The first pull request targets `trunk`.  With --stack there is a branch
# for each task, and each later pull request targets the branch before it.

command_pr() {
	local -A theirs=() tips=() urls=() old_bases=()
	local names=() trunk problem=''
	open_run
	[[ ! $id ]] || refuse "pr is for the whole run: leave out $id, and give --stack for one a task"
	[[ $tc_rewound != true ]] || refuse "$branch was rewound, and has to be proved again; $(how_to_carry_on)"
	[[ $head && $head != "$first_head" ]] || {
		[[ ! $stack ]] || (choose_remote && read_remote && name_stale_branches)
		say "nothing to open: nothing has landed on $branch" && return 1
	}
	is_proved "$head" || say "no gate has seen the tip of $branch; $(how_to_carry_on)"
	choose_remote
	read_remote
	choose_trunk
	if [[ $stack ]]; then list_stack; else propose "$branch" "$head"; fi
	if type -P gh >/dev/null; then find_pull_requests || problem='gh failed'; else problem='gh is not installed'; fi
	((${#names[@]})) || { name_stale_branches && say "nothing to open: $branch has been merged" && return 1; }
	[[ $problem ]] || unstack_moved
	push_proposed
	if [[ $problem ]]; then say_how_to_open "$problem"; else write_pull_requests; fi
	name_stale_branches
	[[ $problem != 'gh failed' ]] || exit 3
}

choose_remote() {
	local remotes
	mapfile -t remotes < <(checkout_git remote)
	[[ $remote ]] || remote=$(checkout_git config remote.pushDefault)
	[[ $remote ]] || ! is_among origin "${remotes[@]}" || remote=origin
	[[ $remote || ${#remotes[@]} != 1 ]] || remote=${remotes[0]}
	[[ $remote ]] || refuse 'there is no remote to push to: add one with git remote add, or give --push REMOTE'
	check_remote
}

choose_trunk() {
	trunk=$base
	[[ $trunk || ! -s $run/settled/trunk ]] || trunk=$(<"$run/settled/trunk")
	trunk=${trunk#"$remote"/}
	if [[ ! $trunk || ! ${theirs[$trunk]-} ]]; then
		[[ ! $base && $their_default ]] ||
			refuse "the remote has no branch ${trunk:-to merge into}: push it, or give --base BRANCH"
		trunk=$their_default
	fi
	is_ancestor "$first_head" "${theirs[$trunk]}" || (($? != 1)) ||
		say "the remote's $trunk lacks commits from before the run, so the pull request has those too"
}

# propose NAME COMMIT: adds the branch to `names`, unless the remote's trunk already has the commit.
propose() {
	! is_ancestor "$2" "${theirs[$trunk]}" || return 0
	[[ ${tips[$1]-} ]] || names+=("$1")
	tips[$1]=$2
}

# Proposes a branch for each task.  A commit that a person made goes into the pull request of the
# next task, or of the last task if none follows it.
list_stack() {
	local commits commit of_run task
	commits=$(list_commits "$head") || exit 3
	while read -r commit _ _ _ of_run task; do
		[[ $of_run != "$run_id" ]] || propose "tc-stack/$run_id/$task" "$commit"
	done <<<"$commits"
	((${#names[@]} == 0)) || tips[${names[-1]}]=$head
}

in_checkout() (
	cd "$repo" && GH_PROMPT_DISABLED=1 GH_PAGER='' exec "$@" 8>&- 9>&-
)

# Sets `urls` and `old_bases` for the branches that have an open pull request.  A branch whose pull
# request was merged at its current tip is dropped from `names`.
find_pull_requests() {
	local name found left=()
	for name in "${names[@]}"; do
		found=$(in_checkout gh pr list --head "$name" --state all \
			--json state,url,baseRefName,headRefOid,isCrossRepository --jq "
			map(select(.isCrossRepository | not)) |
			(map(select(.state == \"OPEN\") | .url + \" \" + .baseRefName) +
			map(select(.state == \"MERGED\" and .headRefOid == \"${tips[$name]}\") | \"merged\"))[0] // \"\"") ||
			return
		[[ $found == merged ]] || left+=("$name")
		[[ $found != *' '* ]] || urls[$name]=${found% *} old_bases[$name]=${found#* }
	done
	names=("${left[@]}")
}

# base_of NAME: prints the branch that this pull request should target.  If a person has changed the
# target of the first pull request, that choice is kept unless --base is given.
base_of() {
	local each before=$trunk
	[[ $base || ${old_bases[$1]-tc-stack/} == tc-stack/* ]] || before=${old_bases[$1]}
	for each in "${names[@]}"; do
		[[ $each != "$1" ]] || break
		before=$each
	done
	printf '%s\n' "$before"
}

# GitHub marks a pull request as merged as soon as its base contains its head, which can happen when
# reordered branches are pushed.  So each pull request whose base will change is first pointed at
# the trunk.
unstack_moved() {
	local name
	for name in "${names[@]}"; do
		[[ ${old_bases[$name]-} != tc-stack/* || ${old_bases[$name]} == "$(base_of "$name")" ]] ||
			edit_pull_request "$name" "$trunk"
	done
}

push_proposed() {
	local name refspecs=()
	for name in "${names[@]}"; do
		refspecs+=("${tips[$name]}:$name")
	done
	push_with_lease "${refspecs[@]}"
}

say_how_to_open() {
	local name
	for name in "${names[@]}"; do
		say "pushed $name: open a pull request from it into $(base_of "$name")"
	done
	say "$1, so none was opened or updated; tc-run status $run_id --markdown prints a description"
}

# describe_pull_request NAME: prints the body, cut to fit GitHub's limit of 65,536 characters.
describe_pull_request() {
	local about=(show) text
	[[ ! $stack ]] || about=(why "${1##*/}")
	capture text tc-ledger "${about[@]}" -j "$journal" --markdown published=true "running=$(yes_if is_running)"
	((${#text} <= 60000)) || text=${text:0:60000} text=${text%$'\n'*}
	printf '%s\n' "$text"
}

# edit_pull_request NAME BASE: updates the base and the body.  Before version 2.82, `gh pr edit`
# fails because it queries classic projects, which GitHub has removed.  The REST API is the
# fallback.
edit_pull_request() {
	local body host owner repository number
	body=$(describe_pull_request "$1") || exit
	IFS=/ read -r _ _ host owner repository _ number <<<"${urls[$1]}"
	in_checkout gh pr edit "${urls[$1]}" --base "$2" --body-file - <<<"$body" &>/dev/null ||
		in_checkout gh api --silent --hostname "$host" -X PATCH "repos/$owner/$repository/pulls/$number" \
			-f "base=$2" -F body=@- <<<"$body" || broken "gh could not update ${urls[$1]}"
}

open_pull_request() {
	local body title
	body=$(describe_pull_request "$1") || exit
	if [[ $stack ]]; then
		capture title checkout_git log -1 --no-show-signature --format=%s --grep "^Tc-Task: ${1##*/}\$" "${tips[$1]}"
	else
		capture title tc-ledger summary -j "$journal" -r title
	fi
	urls[$1]=$(in_checkout gh pr create --head "$1" --base "$2" --title "$title" --body-file - <<<"$body") ||
		broken "pushed $1, but gh could not open its pull request"
}

write_pull_requests() {
	local name
	for name in "${names[@]}"; do
		if [[ ${urls[$name]-} ]]; then
			edit_pull_request "$name" "$(base_of "$name")"
			say "updated the pull request of $name"
		else
			open_pull_request "$name" "$(base_of "$name")"
			say "opened a pull request of $name"
		fi
		printf '%s\n' "${urls[$name]}"
	done
}

name_stale_branches() {
	local name id advice
	[[ $stack ]] || return 0
	for name in "${!theirs[@]}"; do
		id=${name#"tc-stack/$run_id/"}
		if [[ $id == "$name" ]] || stands_as landed; then continue; fi
		advice="close its pull request with gh pr close $name"
		type -P gh >/dev/null || advice="close its pull request, and $(quoted git push "$remote" --delete "$name")"
		say "$id is no longer on the branch: $advice"
	done
}
