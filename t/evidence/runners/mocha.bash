# shellcheck shell=bash disable=SC2034 # its variables are read elsewhere
# shellcheck source=t/evidence/runners/javascript.bash
. "${BASH_SOURCE[0]%/*}/javascript.bash"
RUN=mocha

expected_to_fail() {
	echo "it('$1', () => { assert.throws(() => { $2 }) });"
}

leave_out() {
	echo "{\"fgrep\": \"t_$1\", \"invert\": true}" >.mocharc.json
}
