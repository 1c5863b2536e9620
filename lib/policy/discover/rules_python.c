/* uv, Poetry, PDM, Pipenv, Hatch, tox, nox, or else a virtual environment in the workspace. */
#include "policy/discover/ecosystem.h"

#define SETTINGS "pyproject.toml setup.cfg tox.ini"
#define REQUIREMENTS(word) \
	"*requirements*" word "*.txt *" word "*requirements*.txt requirements/*" word "*.txt"
#define TEST_FILES "test_*.py test*/test_*.py test*/*/test_*.py */tests/test_*.py test*/*_test.py"
#define NAME "[\\w-]+"
#define TESTS "tests?|testing"
#define EXTRAS "^(?:project\\.optional-dependencies|options\\.extras_require)\\."
#define NEEDS_PYTEST ": .*\\bpytest\\b"

const struct clue python_clues[] = {
	{ "uv", "pyproject.toml", "^tool\\.uv[.:]" },
	{ "poetry", "pyproject.toml", "^tool\\.poetry[.:]" },
	{ "poetry-group", "pyproject.toml",
	    "^tool\\.poetry\\.group\\.(" TESTS ")\\.optional: true" },
	{ "hatch-script", "pyproject.toml hatch.toml", "envs\\.default\\.scripts\\.(tests?): " },
	{ "hatch-env-script", "pyproject.toml hatch.toml",
	    "envs\\.test\\.scripts\\.(" NAME "): .*\\bpytest\\b" },
	{ "hatch-test", "pyproject.toml hatch.toml", "envs\\.hatch-test[.:]" },
	{ "hatch-pytest", "pyproject.toml hatch.toml", "envs\\.default\\.[\\w-]+" NEEDS_PYTEST },
	{ "hatch-types", "pyproject.toml hatch.toml", "envs\\.types\\.scripts\\.check: " },
	{ "hatch-ruff", "pyproject.toml hatch.toml", "envs\\.default\\.[\\w-]+: .*\\bruff\\b" },
	{ "tox", "tox.ini setup.cfg", "^(?:testenv|tox|tox:tox)[.:]" },
	{ "tox", "pyproject.toml", "^tool\\.tox[.:]" },
	{ "tox", "tox.toml", "^env" },
	{ "nox", "noxfile.py", "^def (tests?|unit|pytest)\\(" },
	{ "spin", "pyproject.toml", "^tool\\.spin\\.commands.*[.:]test\\b" },

	{ "package", "pyproject.toml", "^(?:build-system[.:]|project\\.name:)" },
	{ "needs-install", "pyproject.toml setup.cfg",
	    "^(?:project\\.(?:dependencies|dynamic)|options\\.install_requires): .*\\w" },
	{ "needs-install", "setup.py", "\\b(?:install_requires|ext_modules)\\b" },
	{ "synced", "pyproject.toml",
	    "^dependency-groups\\.dev: .*(?:\\bpytest\\b|include-group.*test)|"
	    "^tool\\.uv\\.(?:dev-dependencies" NEEDS_PYTEST "|default-groups: .*(?:test|all))" },
	{ "group", "pyproject.toml", "^dependency-groups\\.(" TESTS "): " },
	{ "group", "pyproject.toml", "^dependency-groups\\.(" NAME ")" NEEDS_PYTEST },
	{ "extra", SETTINGS, EXTRAS "(" TESTS "): " },
	{ "extra", SETTINGS, EXTRAS "(" NAME ")" NEEDS_PYTEST },
	{ "extra", SETTINGS, EXTRAS "(dev): " },
	{ "extra", "setup.py", "[\"'](" TESTS "|dev)[\"']\\s*:\\s*[\\[\\w]" },
	{ "test-requirements",
	    REQUIREMENTS("test") " " REQUIREMENTS("dev") " test*/requirements.txt requirements.txt",
	    "^(?:pytest|-r .*test)" },
	{ "test-requirements", REQUIREMENTS("test") " test*/requirements.txt", "^\\w" },

	{ "pytest-settings", SETTINGS, "^(?:tool[.:])?pytest[.:]" },
	{ "pytest", SETTINGS, "^(?:tool[.:])?pytest[.:]" },
	{ "pytest", SETTINGS " setup.py noxfile.py Pipfile *requirements*.txt requirements/*.txt",
	    "^[^#\\n]*(?<![.\\w-])py\\.?test\\b" },
	{ "pytest", "pyproject.toml", "dependencies\\.pytest\\b" },
	{ "pytest", TEST_FILES, "^(?:import pytest|from pytest|(?:async )?def test_)" },
	{ "stops-early", "pytest.ini " SETTINGS,
	    "addopts: .*(?:(?<![\\w-])-x\\b|--maxfail|--exitfirst)" },
	{ "names-none", "pytest.ini " SETTINGS,
	    "addopts: .*(?<![\\w-])-r[ \"',]*(?![a-zA-Z]*[afA])[EsxXpPwN]+\\b" },
	{ "ruff", "pyproject.toml", "^tool\\.ruff[.:]" },
	{ "flake8", SETTINGS, "^flake8[.:]" },
	{ "mypy-files", "mypy.ini " SETTINGS, "^(?:tool\\.)?mypy\\.(?:files|packages): " },
	{ "mypy", SETTINGS, "^(?:tool\\.)?mypy[.:]" },
	{ "pyright", "pyproject.toml", "^tool\\.pyright[.:]" },
	{ "aside", "pyproject.toml", "^tool\\.maturin\\.bindings: .bin" },
	{ "in-ci", WORKFLOWS,
	    CI_RUNS
	    "(?<!install )(?:pytest|tox|nox|unittest|hatch test|spin test|\\S*runtests\\.py)\\b" },
	{ 0 },
};

const struct rule python_rules[] = {
	{ "language", "", "python" },
	{ "pytest", "pytest.ini|conftest.py|test*/conftest.py" },
	{ "harness", "runtests.py|tests/runtests.py" },
	{ "declared", "{group}|{extra}|{test-requirements}" },
	{ "venv", ".venv|venv" },
	{ "aside",
	    "!pyproject.toml|setup.py|setup.cfg|requirements.txt|tox.ini|pytest.ini|manage.py" },

	{ "system", "{plain}", "pip" },
	{ "system", "uv.lock", "uv" },
	{ "system", "poetry.lock|{poetry}", "poetry" },
	{ "system", "pdm.lock", "pdm" },
	{ "system", "Pipfile", "pipenv" },
	{ "system", "{hatch-script}|{hatch-env-script}|{hatch-test}|{hatch-pytest}", "hatch" },
	{ "system", "{uv}", "uv" },
	/* tox and nox build an environment on every run, so they are the last resort. */
	{ "system", "{tox} !{declared}|{harness}|{venv}", "tox" },
	{ "system", "{nox} !{declared}|{harness}|{venv}", "nox" },
	{ "system", "", "pip" },

	{ "select", "{group} !{synced}", " --group {group}" },
	{ "select", "{extra} !{synced}", " --extra {extra}" },
	{ "install", "{system=uv} uv.lock", "uv sync --frozen{select}" },
	{ "install", "{system=uv}", "uv sync{select}" },
	{ "install", "{system=poetry} {poetry-group}", "poetry install --with {poetry-group}" },
	{ "install", "{system=poetry} {extra}", "poetry install --extras {extra}" },
	{ "install", "{system=poetry}", "poetry install" },
	{ "install", "{system=pdm}", "pdm install -G :all" },
	{ "install", "{system=pipenv}", "PIPENV_VENV_IN_PROJECT=1 pipenv install --dev" },
	{ "run", "{system=uv}", "uv run{select} " },
	{ "run", "{system=poetry}|{system=pdm}|{system=pipenv}|{system=hatch}", "{system} run " },
	{ "python", "{run}", "{run}python" },

	/* A project that declares no dependencies is tested in place, and nothing is fetched. */
	{ "needs-venv", "{venv}|{declared}|{needs-install}|requirements.txt {system=pip} !{bare}" },
	{ "needs-venv", "src {package}|setup.py {system=pip} !{bare}" },
	{ "folder", "{venv}", "{venv}" },
	{ "folder", "", ".venv" },
	{ "itself", "{package}|setup.py {extra}", " -e '.[{extra}]'" },
	{ "itself", "{package}|setup.py", " -e ." },
	{ "base", "requirements.txt !{test-requirements=requirements.txt}",
	    " -r requirements.txt" },
	{ "more", "{group}", " --group {group}" },
	{ "more", "{test-requirements}", " -r {test-requirements}" },
	{ "more", "{pytest}", " pytest" },
	{ "pip", "", "{folder}/bin/python -m pip install" },
	{ "new-pip", "{group}", " && {pip} 'pip>=25.1'" },
	{ "fill", "{itself}|{base}|{more}", "{new-pip} && {pip}{itself}{base}{more}" },
	{ "install", "{needs-venv}", "python3 -m venv {folder} --system-site-packages{fill}" },
	{ "python", "{needs-venv} {venv}", "{venv}/bin/python" },
	/* This form also works in a checkout where the install command has not been run. */
	{ "python", "{needs-venv}", "PATH=\"$PWD/.venv/bin:$PATH\" python3" },
	{ "python", "{bare} src", "PYTHONPATH=src python3" },
	{ "python", "", "python3" },
	{ "run", "", "{python} -m " },
	{ "isolated", "{needs-venv}|{system=poetry}|{system=pipenv}" },

	{ "keep-going", "{stops-early}", " --maxfail=0" },
	/* Failed tests are read from the summary, and a project's own -r option may omit them. */
	{ "naming", "{names-none}", " -rfE" },
	{ "test", "{system=hatch} {hatch-script}", "hatch run {hatch-script}" },
	{ "test", "{system=hatch} {hatch-env-script}", "hatch run test:{hatch-env-script}" },
	{ "test", "{system=hatch} {hatch-test}", "hatch test" },
	{ "test", "{system=tox}", "tox -e py" },
	{ "test", "{system=nox}", "nox -s {nox}" },
	{ "test", "{spin}", "{run}spin test" },
	{ "test", "{harness} !{pytest-settings}|pytest.ini", "{python} {harness}" },
	{ "test", "{pytest}", "{run}pytest{keep-going}{naming}" },
	{ "test", "manage.py", "{python} manage.py test" },
	{ "test", "{tox}", "tox -e py" },
	{ "test", "{nox}", "nox -s {nox}" },
	{ "guess", "tests/test*.py !tests/__init__.py !{pytest}",
	    "{python} -m unittest discover -s tests" },
	{ "guess", "test/test*.py !test/__init__.py !{pytest}",
	    "{python} -m unittest discover -s test" },
	{ "guess", "**/test_*.py !{pytest}", "{python} -m unittest discover" },
	/* The pytest on PATH may belong to another Python, as it does with pipx or pyenv. */
	{ "guess", "{bare} {pytest} src", "PYTHONPATH=src:. pytest{keep-going}{naming}" },
	{ "guess", "{bare} {pytest} !src", "PYTHONPATH=. pytest{keep-going}{naming}" },

	/* Hatch keeps these tools in environments of their own. */
	{ "lint", "{ruff}|ruff.toml|.ruff.toml {system=hatch} !{hatch-ruff}", "hatch fmt --check" },
	{ "typecheck", "{hatch-types} {system=hatch}", "hatch run types:check" },
	{ "lint", "{ruff}|ruff.toml|.ruff.toml", "{run}ruff check --no-fix ." },
	{ "lint", "{flake8}|.flake8", "{run}flake8" },
	{ "typecheck", "{mypy-files}", "{run}mypy" },
	{ "typecheck", "{mypy}|mypy.ini|.mypy.ini", "{run}mypy ." },
	{ "typecheck", "{pyright}|pyrightconfig.json", "{run}pyright" },
	{ 0 },
};
