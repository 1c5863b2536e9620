# shellcheck shell=bash disable=SC2034 # its variables are read elsewhere
RUN='cmake -S . -B build >/dev/null && cmake --build build >/dev/null && ctest --test-dir build'
SCRIPT=Makefile CODE=src/m.h TESTS=(tests/cases.h CMakeLists.txt) UNLOADED=src/unloaded.c

# Looking for a compiler would take most of the time.
start() {
	cat >CMakeLists.txt <<-'END'
		cmake_minimum_required(VERSION 3.20)
		project(shop NONE)
		add_custom_target(cases ALL cc -w -o run ${CMAKE_SOURCE_DIR}/tests/main.c)
		enable_testing()
	END
	cat >tests/main.c <<-'END'
		#include "../src/m.h"
		int main(int count, char **words) {
		#include "cases.h"
		return 1; }
	END
	echo build >.gitignore
	echo 'int one = 1;' >"$UNLOADED"
}

add_code() {
	echo "static int f_$1(int a, int b) { return $2; }" >>"$CODE"
}

add_test() {
	local wrong="f_$1(3, 2) != $2"
	echo "add_test(t_$1 run t_$1)" >>CMakeLists.txt
	case ${3-} in
	skipped) echo "set_tests_properties(t_$1 PROPERTIES DISABLED 1)" ;;
	expected) echo "set_tests_properties(t_$1 PROPERTIES WILL_FAIL 1)" ;;
	empty) wrong=0 ;;
	esac >>CMakeLists.txt
	echo "if (!__builtin_strcmp(words[1], \"t_$1\")) return $wrong;" >>tests/cases.h
}

leave_out() {
	run_instead "$RUN -E t_$1"
}

exit_early() {
	sed -i '1i return 0;' tests/cases.h
}
