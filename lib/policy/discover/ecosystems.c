#include "policy/discover/ecosystem.h"

#define C_FAMILY "c cc cpp cxx h hh hpp"

/* Node comes last among the languages, since projects in any language may have a package.json. */
const struct ecosystem ecosystems[] = {
	{ "cargo", "Cargo.toml", "rs", cargo_clues, cargo_rules },
	{ "go", "go.mod|go.work", "go", go_clues, go_rules },
	{ "mix", "mix.exs", "ex exs", mix_clues, mix_rules },
	{ "maven", "pom.xml", "java kt scala groovy", maven_clues, maven_rules },
	{ "gradle", "build.gradle|build.gradle.kts|settings.gradle|settings.gradle.kts",
	    "java kt scala groovy", gradle_clues, gradle_rules },
	{ "composer", "composer.json", "php", composer_clues, composer_rules },
	{ "ruby", "Gemfile|Rakefile|*.gemspec", "rb", ruby_clues, ruby_rules },
	{ "python",
	    "pyproject.toml|setup.py|setup.cfg|requirements.txt|requirements*.txt|tox.ini|"
	    "pytest.ini|noxfile.py|Pipfile|manage.py|test_*.py|test*/test_*.py",
	    "py", python_clues, python_rules },
	{ "node", "package.json|tsconfig.json|*.test.*js|test/*.test.*js",
	    "js jsx mjs cjs ts tsx mts cts vue svelte", node_clues, node_rules },
	{ "make",
	    "GNUmakefile|makefile|Makefile !Makefile.am|Makefile.in|Makefile.pre.in|CMakeCache.txt",
	    C_FAMILY, make_clues, make_rules, ROLE_TASK_RUNNER },
	{ "cmake", "CMakeLists.txt", C_FAMILY, cmake_clues, cmake_rules },
	{ "meson", "meson.build", C_FAMILY, meson_clues, meson_rules },
	{ "autotools", "configure.ac|configure.in|configure", C_FAMILY, autotools_clues,
	    autotools_rules },
	{ "just", "justfile|Justfile|.justfile", "", just_clues, just_rules, ROLE_TASK_RUNNER },
	{ "script", "", "", script_clues, script_rules, ROLE_TASK_RUNNER },
	{ "ci", WORKFLOWS, "", ci_clues, ci_rules, ROLE_STOPGAP },
	{ 0 },
};
