# shellcheck shell=bash disable=SC2034 # its variables are read elsewhere
# shellcheck source=t/evidence/runners/javascript.bash
. "${BASH_SOURCE[0]%/*}/javascript.bash"
RUN='jest --transform={}'

expected_to_fail() {
	echo "it.failing('$1', () => { $2 });"
}

leave_out() {
	echo "module.exports = { testNamePattern: '^(?!t_$1)' };" >jest.config.js
}
