"""Random small projects and random edits to them, all as shell scripts."""
import random

FILES = ["src/a", "src/b", "src/c.in", "src/d.in", "src/lib/e", "src/lib/f.in", "conf/g", "conf/h"]
LINKS = ["link", "src/link"]

# The ways in which a setup can depend on the tree.  {out} is a file of its own to write.
SETUP_STEPS = [
    "echo constant >{out}",
    "echo once more >>{out}",
    "cat {file} >{out}",
    "(cd src/lib && cat ../../{file}) >{out}",
    "wc -c <{file} >{out}",
    "stat -c %s {file} >{out}",
    "cat src/*.in >{out}",
    "echo {folder}/* >{out}",
    "find {folder} -type f | sort >{out}",
    "cp -R {folder} {out}",
    "if test -e {file}; then echo present; fi >{out}",
    "if test -d {folder}; then echo present; fi >{out}",
    "if test -x {file}; then echo executable; fi >{out}",
    "test -x {file} && ./{file} >{out}",
    "cat {link} >{out}",
    "readlink {link} >{out}",
    "cat folder/* >{out}",
    "ln -s ../{file} {out}",
    "ln {file} {out} && cat {out} >{out}.copy && rm {out}",
    "cat {file} >tracked-product",
    "cat stray.ignored >{out}",
    "! grep -q word0 {file} || exit 1",
]

# What a gate may leave behind, once it has looked.
GATE_TRACES = [
    "touch report",
    "touch stray.ignored",
    "mkdir -p out/cache && touch out/cache/entry",
    "echo spent >>out/0",
    "rm -rf out/0",
    "chmod +x out/0",
    "echo formatted >>{file}",
]

EDITS = [
    "mkdir -p $(dirname {file}) && echo 'echo {word}' >{file}",
    "echo 'echo {word}' >{file}",
    "echo 'echo {word}' >>{file}",
    "rm -f {file}",
    "rm -rf {folder}",
    "mv {file} {other}",
    "chmod +x {file}",
    "chmod -x {file}",
    "ln -sfnr {file} {link}",
    "ln -sfn {folder} folder",
    "echo {word} >notes/{word}",
    "echo {word} >stray.ignored",
    "echo {word} >out/0",
    "rm -rf out",
]

# The gate names the tree by its stamp, and its verdict is a hash of all that it can see.  So
# any difference from a fresh clone may turn the verdict, and every difference shows in the log.
GATE = r"""
view=$(find . -path ./.git -prune -o -type l -printf '%p -> %l\n' -o -type d -printf '%p/\n' \
    -o -perm -100 -printf '%p is executable\n' -exec cksum {} + -o -exec cksum {} + | sort)
printf '%s\n' "$view" >"$(mktemp "$VIEWS/$(cat stamp).XXXXXX")"
sum=$(printf '%s\n' "$view" | cksum)
"""


class Project:
    def __init__(self, seed: str):
        self.random = random.Random(seed)
        # Few files, so that edits often meet what setup looks at.
        self.files = self.random.sample(FILES, 4)
        steps = self.random.sample(SETUP_STEPS, self.random.choice([0, 1, 2, 2, 3, 3, 4, 6]))
        self.setup = "mkdir -p out\n" + "".join(
            self.fill(step, out=self.product(n)) + "\n" for n, step in enumerate(steps)) + ":\n"
        traces = self.random.sample(GATE_TRACES, self.random.choice([0, 0, 1, 2]))
        self.gate = GATE + "".join(self.fill(trace) + "\n" for trace in traces)
        self.gate += "test $((${sum%% *} % 5)) != 0\n"

    def product(self, n: int) -> str:
        """Most are ignored, and some are not."""
        return f"out/{n}" if self.random.random() < 0.8 else f"generated{n}"

    def fill(self, template: str, **more: str) -> str:
        file, other = self.random.sample(self.files, 2)
        return template.format(
            file=file, other=other, link=self.random.choice(LINKS),
            folder=self.random.choice(["src", "src/lib", "conf"]),
            word=f"word{self.random.randrange(6)}", **more)

    def start(self) -> str:
        """A script that writes the first tree, but for setup.sh and gate.sh."""
        lines = ["mkdir -p src/lib conf notes", "touch notes/first tracked-product",
                 "printf '%s\\n' /out '*.ignored' >.gitignore", "ln -s conf folder",
                 f"echo {self.random.random()} >notes/salt", "echo base >stamp"]
        for file in self.random.sample(FILES, 6):
            lines.append(f"echo 'echo first' >{file}; chmod {self.random.choice('+--')}x {file}")
        lines += [self.fill("ln -sr {file} ") + link for link in LINKS]
        return "\n".join(lines) + "\n"

    def edit(self, stamp: str) -> str:
        """A script for any tree: a line that does not apply fails, and does no harm."""
        edits = self.random.choices(EDITS, k=self.random.choice([0, 1, 1, 2, 3]))
        return "".join(self.fill(edit) + "\n" for edit in edits) + f"echo {stamp} >stamp\n"
