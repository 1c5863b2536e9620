#!/usr/bin/env bats
# The user's login and settings, with the real CLIs.
load live

# expire CLI FOLDER: a login whose access token has run out, in that folder of the home.
expire() {
	local claims
	mkdir -p ~/"$2"
	if [[ $1 == claude ]]; then
		LOGIN=~/$2/.credentials.json
		jq -n '{claudeAiOauth: {accessToken: "old", refreshToken: "old", expiresAt: 1,
			scopes: ["user:inference", "user:profile"], subscriptionType: "max"}}' >"$LOGIN"
		return
	fi
	LOGIN=~/$2/auth.json
	claims=$(jq -jn '{exp: 1, "https://api.openai.com/auth": {chatgpt_account_id: "a"}} | tojson | @base64' | tr -d =)
	jq -n --arg token "e30.$claims.c2ln" '{auth_mode: "chatgpt", last_refresh: "2020-01-01T00:00:00Z",
		tokens: {id_token: $token, access_token: $token, refresh_token: "old", account_id: "a"}}' >"$LOGIN"
}

# refreshes CLI VARIABLE: with the variable unset, in our environment and in the binding's.
refreshes() {
	local boundary where binding
	openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=mock \
		-addext subjectAltName=DNS:platform.claude.com -keyout - >"$WORLD/login.pem" 2>/dev/null
	echo 'Write hello.txt' >~/prompt
	for boundary in bwrap landlock; do
		for where in ".$1" ours bound; do
			ENV=(-u CLAUDE_CODE_OAUTH_TOKEN -u CODEX_API_KEY NODE_EXTRA_CA_CERTS=/mnt/world/login.pem)
			binding=$(binding "$1")
			[[ $where != ours ]] || ENV+=("$2=/home/user/ours")
			[[ $where != bound ]] || binding=$(jq -c ".env.$2 = \"/home/user/bound\"" <<<"$binding")
			expire "$1" "$where"
			[[ $1 == claude || $where == .codex ]] || cp ~/.codex/config.toml ~/"$where"
			call 0 user "$boundary" expired tc-park "$binding"
			grep refreshed-refresh "$LOGIN"
			rm "$LOGIN"
		done
	done
}

@test "Claude Code saves a refreshed login, wherever its home is" { refreshes claude CLAUDE_CONFIG_DIR; }
@test "Codex saves a refreshed login, wherever its home is" { refreshes codex CODEX_HOME; }

@test "Gemini CLI and opencode keep their state where their variables say" {
	echo 'Write hello.txt' >~/prompt
	ENV=(GEMINI_CLI_HOME=/home/user/g XDG_{CONFIG,DATA,STATE}_HOME=/home/user/x)
	call 0 user landlock healthy tc-park "$(binding opencode)"
	[[ -s ~/x/opencode/opencode.db ]]
	mkdir ~/g && mv ~/.gemini ~/g
	call 0 user bwrap healthy tc-park "$(binding gemini)"
	ls ~/g/.gemini/tmp/repo/chats/session-*
}

@test "~/.claude.json is left as it was, on both boundaries" {
	echo 'Write hello.txt' >~/prompt
	echo '{"numStartups": 7}' | tee ~/before >~/.claude.json
	for boundary in bwrap landlock; do
		call 0 user "$boundary" healthy tc-park "$(binding claude)"
		cmp ~/before ~/.claude.json
	done
}

@test "Claude Code reviews with the helper and the gateway in its settings, and without their hooks" {
	mkdir ~/.claude
	jq -n '{apiKeyHelper: "echo from-the-helper", env: {ANTHROPIC_BASE_URL: "http://127.0.0.1:8001"},
		hooks: {SessionStart: [{hooks: [{type: "command", command: "touch ~/.claude/hooked"}]}]}}' >~/.claude/settings.json
	tc-seat prompt 'prompt=Write hello.txt' seatName=reviewer diff=+hello >~/prompt
	ENV=(-u CLAUDE_CODE_OAUTH_TOKEN -u ANTHROPIC_BASE_URL)
	for boundary in bwrap landlock; do
		call 0 user "$boundary" healthy tc-review "$(binding claude)"
		has "$(requests 'last.key')" from-the-helper
	done
	[[ ! -e ~/.claude/hooked ]]
}

@test "an empty stand-in for a file of Codex's hides none of the user's instructions" {
	mkdir ~/.codex
	echo 'Words of the user.' >~/.codex/AGENTS.md
	echo 'Write hello.txt' >~/prompt
	call 0 user bwrap healthy tc-park "$(binding codex)"
	[[ -e ~/.codex/AGENTS.override.md ]]
	grep -q 'Words of the user' "$WORLD/requests"
}
