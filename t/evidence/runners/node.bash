# shellcheck shell=bash disable=SC2034 # its variables are read elsewhere
# shellcheck source=t/evidence/runners/javascript.bash
. "${BASH_SOURCE[0]%/*}/javascript.bash"
RUN='node --test' PREAMBLE="const { it } = require('node:test');"

expected_to_fail() {
	echo "it('$1', { todo: true }, () => { $2 });"
}

leave_out() {
	run_instead "$RUN --test-name-pattern='^(?!t_$1)'"
}
