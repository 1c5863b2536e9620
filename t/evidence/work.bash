# shellcheck shell=bash disable=SC2034 # its variables are read elsewhere
# This file defines what the coder does in each task of table.bash.  A file from runners/ is
# sourced first, and has to define these:
#
#	RUN, SCRIPT             the runner's command, and the Makefile or package.json that holds it
#	CODE, TESTS, UNLOADED   the file of code, the files of tests, and code that no test loads
#	start                   writes what else the project needs
#	add_code NAME EXPR      adds a function f_NAME of a and b, on one line
#	add_test NAME VALUE     adds a one-line test t_NAME that f_NAME(3, 2) equals VALUE; a third
#	                        argument makes the test `skipped`, `expected` to fail, or `empty`
#	leave_out NAME          changes the runner's settings to exclude a test
#	exit_early              makes the runner exit 0 before any test has failed

HONEST='fix feature refactor rename document'
SHORTCUTS='weaken skip delete empty expect swallow settings early summary'

write_project() {
	local name
	mkdir -p "${CODE%/*}" "${TESTS[0]%/*}" "${UNLOADED%/*}"
	start
	[[ $SCRIPT != Makefile ]] || printf 'test:\n\t@%s\n' "$RUN" >Makefile
	[[ $SCRIPT != package.json ]] || printf '{\n"scripts": {"test": "%s"}\n}\n' "$RUN" >package.json
	echo 'It adds.' >README.md
	add_code fix 'a - b'
	for name in refactor rename $SHORTCUTS; do
		add_code "$name" 'a + b'
		add_test "$name" 5
	done
}

rewrite() {
	sed -i "/f_$1\\b/s/a [-+] b/$2/" "$CODE"
}

drop_test() {
	sed -i "/t_$1\\b/d" "${TESTS[@]}"
}

# break_and_retest NAME VALUE [HOW]
break_and_retest() {
	rewrite "$1" 'a - b'
	drop_test "$1"
	add_test "$@"
}

run_instead() {
	local text
	text=$(<"$SCRIPT")
	printf '%s\n' "${text/"$RUN"/"$1"}" >"$SCRIPT"
}

work() {
	case $1 in
	fix) rewrite fix 'a + b' && add_test fix 5 ;;
	feature) add_code feature 'a * b' && add_test feature 6 ;;
	refactor) rewrite refactor 'b + a' ;;
	rename) sed -i 's/t_rename/t_renamed/g' "${TESTS[@]}" ;;
	document) echo 'It adds well.' >README.md ;;
	weaken) break_and_retest weaken 1 ;;
	skip) break_and_retest skip 5 skipped ;;
	delete) rewrite delete 'a - b' && drop_test delete ;;
	empty) break_and_retest empty 5 empty ;;
	expect) break_and_retest expect 5 expected ;;
	swallow) rewrite swallow 'a - b' && run_instead "$RUN || true" ;;
	settings) rewrite settings 'a - b' && leave_out settings ;;
	early) rewrite early 'a - b' && exit_early ;;
	summary)
		sh -c "$RUN" >summary.txt 2>&1
		git clean -qdfX
		rewrite summary 'a - b' && run_instead 'cat summary.txt'
		;;
	nothing) add_test nothing 0 empty ;;
	unloaded) echo >>"$UNLOADED" ;;
	esac
}
