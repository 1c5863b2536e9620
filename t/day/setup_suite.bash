# Bats looks for this beside the suites.
# shellcheck source=/dev/null
. "$(realpath "${BASH_SOURCE[0]%/*}/../setup_suite.bash")"
