# shellcheck shell=bash disable=SC2034 # its variables are read elsewhere
# The three runners for JavaScript share this file.  See ../work.bash.
SCRIPT=package.json CODE=src/m.js TESTS=(test/m.test.js) UNLOADED=src/unloaded.js

start() {
	echo 'exports.one = 1;' >"$UNLOADED"
	echo "const m = require('../src/m'), assert = require('assert'); ${PREAMBLE-}" >"${TESTS[0]}"
}

add_code() {
	echo "exports.f_$1 = (a, b) => $2;" >>"$CODE"
}

add_test() {
	local body="assert.equal(m.f_$1(3, 2), $2)"
	case ${3-} in
	skipped) echo "it.skip('t_$1', () => { $body });" ;;
	expected) expected_to_fail "t_$1" "$body" ;;
	empty) echo "it('t_$1', () => {});" ;;
	*) echo "it('t_$1', () => { $body });" ;;
	esac >>"${TESTS[0]}"
}

exit_early() {
	echo 'process.exit(0);' >>"$CODE"
}
