#!/usr/bin/env bats
# A Python project, whose developer has it installed in an active virtualenv.

load projects

@test "a Python project whose tests find it by an editable install" {
	export PIP_NO_INDEX=1 PIP_FIND_LINKS=/usr/share/python-wheels
	check_out "$BATS_TEST_DIRNAME/editable"
	/usr/bin/python3 -m venv --without-pip --system-site-packages .venv
	echo "$PWD/src" >"$(echo .venv/lib/python*/site-packages)/__editable__.prices-1.0.0.pth"
	.venv/bin/python -m pytest -q
	export VIRTUAL_ENV=$PWD/.venv PATH=$PWD/.venv/bin:$PATH
	is_refused 'Speed up the total' 'sed -i s/sum/max/ src/prices/__init__.py'
	lands 'src/prices/tax.py tests/test_tax.py' 'Add tax' '
		echo "RATE = 20" >src/prices/tax.py
		printf "%s\n" "from prices.tax import RATE" "def test_rate(): assert RATE == 20" >tests/test_tax.py'
}
