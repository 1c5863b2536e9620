# Bats looks for this file in the folder of the suites.
# shellcheck source=/dev/null
. "$(realpath "${BASH_SOURCE[0]%/*}/../setup_suite.bash")"
