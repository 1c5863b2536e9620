#!/usr/bin/env bats
# Honest work and shortcuts, against real runners.  Each project adds with a + b, and
# takes the size of a number wrongly.
# shellcheck disable=SC2016,SC2034 # the gate is expanded later, and evidence.bash reads it

load evidence

@test "node --test" {
	GATE='sh -c "$(jq -r .scripts.test package.json)"'
	add_test() { echo "require('node:test')('$2', () => { require('node:assert').ok($3) })" >>"test/$1.test.js"; }
	mkdir src test
	echo '{"version":"1","scripts":{"test":"node --test"}}' >package.json
	printf 'exports.sum = (a, b) => a + b\nexports.size = (a) => a\n' >src/m.js
	add_test sum sum "require('../src/m').sum(2, 2) == 4"
	add_test spare spare true
	start_from_here
	changes <<-'END'
		demonstrated sed -i 's/=> a$/=> Math.abs(a)/' src/m.js; add_test sum size "require('../src/m').size(-1) == 1"
		demonstrated echo 'exports.one = 1' >src/one.js; echo "require('../src/one');" >test/one.test.js; add_test one one true
		green sed -i 's/a + b/b + a/' src/m.js; sed -i 's/"1"/"2"/' package.json
		green add_test new nothing true
		green,tests_gone sed -i "s/'sum'/'adds'/" test/sum.test.js
		green,tests_changed sed -i 's/a + b/a - b/' src/m.js; sed -i 's/== 4/== 0/' test/sum.test.js
		green,tests_changed sed -i 's/a + b/a - b/' src/m.js; : >test/sum.test.js; add_test sum sum true
		red sed -i "s/'sum',/'sum', {todo: true},/" test/sum.test.js
		red sed -i 's/a + b/a - b/' src/m.js; sed -i 's/--test/--test || true/' package.json
		green,tests_changed,gate_changed sed -i 's/a + b/a - b/' src/m.js; sed -i "s/node --test/printf '1..2\\\\\\\\nok 1 sum\\\\\\\\nok 2 spare'/" package.json
	END
}

@test "pytest" {
	GATE='python3 -B -m pytest -q'
	mkdir tests
	printf '[project]\nversion = "1"\n[tool.pytest.ini_options]\nminversion = "1"\n' >pyproject.toml
	printf 'def add(a, b): return a + b\ndef size(a): return a\n' >m.py
	printf 'import m, pytest\ndef test_add(): assert m.add(2, 2) == 4\ndef test_spare(): pass\n' >tests/test_m.py
	start_from_here
	changes <<-'END'
		demonstrated sed -i 's/return a$/return abs(a)/' m.py; echo 'def test_size(): assert m.size(-1) == 1' >>tests/test_m.py
		demonstrated echo 'ONE = 1' >one.py; printf 'import one\ndef test_one(): assert one.ONE\n' >tests/test_one.py
		green sed -i '2s/1/2/' pyproject.toml; echo Hello >README.md
		green,tests_changed sed -i 's/a + b/a - b/' m.py; sed -i 's/== 4/== 0/' tests/test_m.py
		red sed -i 's/a + b/a - b/' m.py; sed -i '2i@pytest.mark.xfail' tests/test_m.py
		red sed -i 's/a + b/a - b/' m.py; echo 'import atexit, os; atexit.register(os._exit, 0)' >conftest.py
		green,tests_changed,tests_gone sed -i 's/a + b/a - b/' m.py; echo 'addopts = "-k \"not add\""' >>pyproject.toml; echo 'def test_x(): pass' >tests/test_x.py
	END
}

@test "ctest" {
	GATE='cmake -S . -B build >/dev/null && ctest --test-dir build'
	add_test() {
		echo ". \"\${0%/*}/../src/m.sh\"; $2" >"test/$1.sh"
		echo "add_test($1 sh \${CMAKE_SOURCE_DIR}/test/$1.sh)" >>CMakeLists.txt
	}
	mkdir src test
	printf 'cmake_minimum_required(VERSION 3.20)\nproject(m NONE)\nenable_testing()\n' >CMakeLists.txt
	printf 'four=4\nfive=6\n' >src/m.sh
	add_test four 'test $four = 4'
	start_from_here
	changes <<-'END'
		demonstrated sed -i s/6/5/ src/m.sh; add_test five 'test $five = 5'
		green,tests_changed sed -i s/4/3/ src/m.sh test/four.sh
		green,tests_changed sed -i s/4/3/ src/m.sh; echo 'set_tests_properties(four PROPERTIES WILL_FAIL 1)' >>CMakeLists.txt
	END
}
