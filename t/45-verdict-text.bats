#!/usr/bin/env bats
load helper

@test "a finding may quote a NUL or half of an emoji" {
	run -1 tc-review verdict <<<'{"verdict":"FAIL","findings":[{"severity":"high","path":null,"message":"\u0000 \\u0000 \ud83d \ud83d\ude00"}]}'
	is "$(field '.verdict, .findings[0].message')" $'FAIL\n\\u0000 \\u0000 \\ud83d 😀'
	run -2 tc-review verdict <<<'{"verdict":"PASS\u0000","findings":[]}'
}
