#!/usr/bin/env bats
# Installed in each way, with the source gone, an ordinary user runs the demo and a TODO.md.

load ../helper

setup() {
	really=${INSTALL_PACKAGE-}
	seal
	PLACE=$(TMPDIR=/tmp mktemp -d)
	chmod 755 "$PLACE"
	cp -R "$ROOT/t/demo" "$PLACE"
}

teardown() {
	[[ ! ${INSTALLED-} ]] || PATH=/usr/sbin:/sbin:$PATH dpkg -r trustcore
	rm -rf "$PLACE"
}

# works PREFIX
works() {
	local name
	for name in route profile manifest recover ledger seat park review run; do
		has "$("$1/bin/tc-$name" --version)" "tc-$name (trustcore) "
		compgen -G "$1/share/man/man1/tc-$name.1*" >/dev/null || [[ $1 == /usr ]]
		[[ -f $1/share/bash-completion/completions/tc-$name ]]
	done
	[[ ! -e $1/bin/tc || $1 == /usr ]]
	[[ -f $1/share/trustcore/loki.sh && -f $1/share/trustcore/schema/events.schema.json ]]
	cd "$PLACE" || return
	run -0 as_ordinary_user env -i PATH=/usr/bin:/bin demo/run "$1/bin"
	is "$(grep -c '"status":"green"' <<<"$output")" 3
	mkdir -m 777 home
	run -0 as_ordinary_user env -i -C home HOME="$PLACE/home" PATH="$1/bin:/usr/bin:/bin" sh -e <<-'END'
		git config --global user.name User && git config --global user.email user@example.com
		git init -q shop && cd shop
		printf 'test:\n\ttest ! -e broken\n' >Makefile
		printf -- '- [ ] Price the tea\n  canary: coder write tea.txt 2.80\n' >TODO.md
		git add . && git commit -qm Start
		tc-run --preset canary TODO.md
		git show tc/TODO:tea.txt
	END
	is "${lines[-1]}" 2.80
}

@test "from a clone, under a path with a space; and uninstall leaves only what is the user's" {
	git -c safe.directory='*' clone -q "$ROOT/.git" source
	make -s -j 4 -C source install PREFIX="$PLACE/my prefix" CFLAGS=-O0
	mv source hidden
	works "$PLACE/my prefix"
	touch "$PLACE/my prefix/share/trustcore/presets/mine.json"
	make -s -C "$BATS_TEST_TMPDIR/work/hidden" uninstall PREFIX="$PLACE/my prefix"
	is "$(find "$PLACE/my prefix" ! -type d -printf %f)" mine.json
}

@test "from the tarball, which has one top folder, by way of DESTDIR" {
	tar -xf "$BUILD"/trustcore-*.tar.gz
	is "$(find . -mindepth 1 -maxdepth 1 | wc -l)" 1
	make -s -j 4 -C trustcore-* install DESTDIR="$PLACE/stage" PREFIX=/opt/tc CFLAGS=-O0
	rm -rf trustcore-*
	works "$PLACE/stage/opt/tc"
}

@test "from the package, which names what it needs" {
	for need in libjansson libpcre2 libnettle libyaml libseccomp git bubblewrap tzdata; do
		has "$(dpkg-deb -f "$BUILD"/trustcore_*.deb Depends)" "$need"
	done
	if [[ $really ]]; then
		PATH=/usr/sbin:/sbin:$PATH dpkg -i "$BUILD"/trustcore_*.deb
		INSTALLED=1
		works /usr
	else
		dpkg-deb -x "$BUILD"/trustcore_*.deb "$PLACE/root"
		works "$PLACE/root/usr"
	fi
}
