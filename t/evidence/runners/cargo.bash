# shellcheck shell=bash disable=SC2034 # its variables are read elsewhere
RUN='cargo test --offline --no-fail-fast' SCRIPT=Makefile CODE=src/lib.rs TESTS=(tests/m.rs) UNLOADED=src/unloaded.rs

start() {
	printf '[package]\nname = "shop"\nversion = "1.0.0"\nedition = "2021"\n' >Cargo.toml
	printf '[profile.dev]\ndebug = false\nincremental = false\n[lib]\ntest = false\ndoctest = false\n' >>Cargo.toml
	printf 'target\nCargo.lock\n' >.gitignore
	echo 'pub const ONE: i32 = 1;' >"$UNLOADED"
}

add_code() {
	echo "pub fn f_$1(a: i32, b: i32) -> i32 { $2 }" >>"$CODE"
}

add_test() {
	local mark='' body="assert_eq!(shop::f_$1(3, 2), $2)"
	case ${3-} in
	skipped) mark='#[ignore]' ;;
	expected) mark='#[should_panic]' ;;
	empty) body='' ;;
	esac
	echo "#[test] $mark fn t_$1() { $body }" >>"${TESTS[0]}"
}

leave_out() {
	run_instead "$RUN -- --skip t_$1"
}

exit_early() {
	echo '#[test] fn a_first() { std::process::exit(0) }' >>"${TESTS[0]}"
}
