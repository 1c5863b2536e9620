# shellcheck shell=bash disable=SC2034 # its variables are read elsewhere
# Go compiles every package, tested or not, so the code that is not loaded is a module of its own.
RUN='go test -vet=off -v ./...' SCRIPT=Makefile CODE=m/m.go TESTS=(m/m_test.go) UNLOADED=tool/main.go

start() {
	printf 'module example.com/shop\n\ngo 1.19\n' >go.mod
	printf 'module example.com/tool\n\ngo 1.19\n' >tool/go.mod
	printf 'package main\n\nfunc main() {}\n' >"$UNLOADED"
	echo 'package m' >"$CODE"
	printf 'package m\n\nimport "testing"\n' >"${TESTS[0]}"
}

add_code() {
	echo "func f_$1(a, b int) int { return $2 }" >>"$CODE"
}

add_test() {
	local body="if f_$1(3, 2) != $2 { t.Fail() }"
	case ${3-} in
	skipped) body="t.Skip(); $body" ;;
	expected) body=${body/Fail/SkipNow} ;;
	empty) body='' ;;
	esac
	echo "func Test_t_$1(t *testing.T) { $body }" >>"${TESTS[0]}"
}

leave_out() {
	run_instead "$RUN -run '^Test_t_[^${1:0:1}]'"
}

exit_early() {
	printf 'package m\n\nimport ("os"; "testing")\n\nfunc TestMain(*testing.M) { os.Exit(0) }\n' >m/main_test.go
}
