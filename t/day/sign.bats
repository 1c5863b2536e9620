#!/usr/bin/env bats
# Signed commits, with keys that each test makes.
# shellcheck disable=SC2154 # bats sets $stderr

load ../run

teardown() {
	[[ ! ${GNUPGHOME-} ]] || { gpgconf --kill gpg-agent && rm -rf "$GNUPGHOME"; }
}

# sign_with_ssh PASSPHRASE
sign_with_ssh() {
	ssh-keygen -q -t ed25519 -N "$1" -f "$HOME/key"
	echo "test@example.com $(<"$HOME/key.pub")" >"$HOME/signers"
	git config gpg.format ssh
	git config gpg.ssh.allowedSignersFile "$HOME/signers"
	git config user.signingKey "$HOME/key"
	git config commit.gpgSign true
}

# sign_with_gpg PASSPHRASE.  The agent's socket needs a short path.
sign_with_gpg() {
	GNUPGHOME=$(mktemp -d -p "$BATS_RUN_TMPDIR" XXX)
	export GNUPGHOME
	gpg -q --batch --pinentry-mode loopback --passphrase "$1" --quick-generate-key test@example.com ed25519 sign 3>&-
	gpgconf --kill gpg-agent
	git config user.signingKey test@example.com
	git config commit.gpgSign true
}

signatures() {
	git log --format=%G? main..tc/r 3>&- | xargs
}

# The run has to be refused before any call, even on a terminal where a signer could prompt and
# wait.
is_refused_unspent() {
	local objects
	objects=$(git count-objects)
	run -2 script -qec "GPG_TTY=\$(tty) tc-run --state $STATE --preset $PRESET $PLAN" /dev/null
	has "$output" 'cannot sign unattended'
	lacks "$output" 'half a minute'
	is "$(calls) $(git count-objects)" "0 $objects"
	[[ ! -e $STATE ]]
}

@test "commits are signed with an ssh key, and again after a rebase" {
	sign_with_ssh ''
	go 0
	is "$(signatures)" G
	commit_on tc/r 'Add a note' 'echo note >note'
	commit_on main 'Move on' 'echo more >more'
	steer 0 rebase
	go 0
	is "$(signatures)" 'G G'
}

@test "commits are signed with a gpg key" {
	sign_with_gpg ''
	plan '.tasks = [task("a", "b")]'
	go 0
	is "$(signatures)" 'G G'
}

@test "an ssh key that needs a passphrase is found before anything is spent" {
	sign_with_ssh 'made up'
	is_refused_unspent
}

@test "a gpg key that needs a passphrase is found before anything is spent" {
	sign_with_gpg 'made up'
	is_refused_unspent
}
