#!/usr/bin/python3
"""usage: examples.py FILE  Runs the examples of the README or a page, in one shell, from here.

An example is a `$ ` line in a literal block.  It goes on after a closing backslash or pipe, and
through a here-document.  The lines below it are all that it prints, on either stream; in them
`...` is any text, and alone on a line any lines.  An exit status over 1 is a failure.
"""
import os
import pathlib
import re
import subprocess
import sys
import tempfile
import textwrap

# .ci/run runs these itself, the last by way of test-install.
RUN_BY_CI = ("scripts/bootstrap ", "make install ")
INSTALLED_LOKI = "/usr/local/share/trustcore/loki.sh"
LOKI = pathlib.Path(__file__).resolve().parent.parent / "scripts/loki.sh"


def blocks(text: str) -> list[str]:
    if not text.startswith(".Dd"):
        return [textwrap.dedent(block) for block in re.findall(r"(?m)(?:^    .*\n)+", text)]
    return [block.replace("\\&", "").replace("\\e", "\\")
            for block in re.findall(r"(?ms)^\.Bd -literal[^\n]*\n(.*?)^\.Ed", text)]


def examples(text: str) -> list[tuple[str, str]]:
    found = []
    for block in blocks(text):
        for example in re.split(r"(?m)^\$ ", block)[1:]:
            command = re.match(r".*<<'END'\n(?:.*\n)*?END\n|(?:.*[\\|]\n)*.*\n", example)[0]
            found.append((command, example[len(command):]))
    if len(found) != len(re.findall(r"(?m)^ *\$ ", text)):
        sys.exit("a `$ ` line stands outside a literal block, or is indented in one")
    return [example for example in found if not example[0].startswith(RUN_BY_CI)]


def fits(expected: str, printed: str) -> bool:
    pattern = "".join(
        r"(?:.*\n)*" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + "\n"
        for line in expected.splitlines())
    return bool(re.fullmatch(pattern, printed))


def main(path: str) -> None:
    found = examples(pathlib.Path(path).read_text())
    failures = []
    with tempfile.TemporaryDirectory() as folder:
        script = "".join(
            f"{{ {command.replace(INSTALLED_LOKI, str(LOKI))}}} >{folder}/{number} 2>&1\n"
            f"echo $? >{folder}/{number}.status\n" for number, (command, _) in enumerate(found))
        # The tether ends whatever an example left in the background.
        subprocess.run(["tc-park", "tether", "--", "timeout", "300", "bash", "-c", script],
                       stdin=subprocess.DEVNULL)
        for number, (command, expected) in enumerate(found):
            if not os.path.exists(f"{folder}/{number}.status"):
                failures.append(f"$ {command}did not end")
                break
            printed = pathlib.Path(folder, str(number)).read_text()
            status = int(pathlib.Path(folder, f"{number}.status").read_text())
            if status > 1 or not fits(expected, printed):
                failures.append(f"$ {command}{expected}but it exited {status} with:\n{printed}")
    if failures:
        sys.exit(f"{path}:\n" + "\n".join(failures))
    print(len(found))


if __name__ == "__main__":
    main(sys.argv[1])
