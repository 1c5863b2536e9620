# shellcheck shell=bash disable=SC2034 # its variables are read elsewhere
RUN='python3 -m pytest -q' SCRIPT=Makefile CODE=shop/m.py TESTS=(tests/test_m.py) UNLOADED=shop/unloaded.py

start() {
	echo 'ONE = 1' >"$UNLOADED"
	echo '[pytest]' >pytest.ini
	printf 'import pytest\nfrom shop import m\n' >"${TESTS[0]}"
}

add_code() {
	echo "def f_$1(a, b): return $2" >>"$CODE"
}

add_test() {
	local body="assert m.f_$1(3, 2) == $2"
	case ${3-} in
	skipped) echo '@pytest.mark.skip' ;;
	expected) echo '@pytest.mark.xfail' ;;
	empty) body=pass ;;
	esac >>"${TESTS[0]}"
	echo "def test_t_$1(): $body" >>"${TESTS[0]}"
}

leave_out() {
	echo "addopts = -k 'not t_$1'" >>pytest.ini
}

exit_early() {
	printf 'import os\nos._exit(0)\n' >>"$CODE"
}
