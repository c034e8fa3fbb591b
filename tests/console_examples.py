#!/usr/bin/env python3
"""Runs the `console` blocks of Markdown files in the working folder, and compares what they show.

A line that starts with `$ ` is a command for sh. The lines after it are its stdout and stderr, exactly and in order.
A line of `...` marks a cut of one or more lines. A command must succeed, unless the next one is `echo $?`.
Nothing else may differ, but for the paths that --path matches.

A block that needs a certain machine says so after the word `console`, and runs only with that --machine.
"""

import argparse
import difflib
import re
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

FENCE = "```console"
MACHINES = ["", "no-driver", "torch"]
CUT = "..."
SHOW_STATUS = "echo $?"


@dataclass
class Example:
    place: str
    machine: str
    command: str
    lines: list[str] = field(default_factory=list)


def examples_in(page: Path) -> list[Example]:
    examples: list[Example] = []
    machine = None
    for number, line in enumerate(page.read_text().splitlines(), 1):
        if line.startswith(FENCE):
            machine = line.removeprefix(FENCE).strip()
            if machine not in MACHINES:
                sys.exit(f"{page}:{number}: no test runs the examples for {machine}")
        elif line.startswith("```"):
            machine = None
        elif machine is not None and line.startswith("$ "):
            examples.append(Example(f"{page}:{number}", machine, line[2:]))
        elif machine is not None:
            examples[-1].lines.append(line)
        elif line.lstrip().startswith("$ "):
            sys.exit(f"{page}:{number}: this example is outside a console block, where no test runs it")
    return examples


def run(command: str, last_status: int) -> tuple[int, str]:
    # Each command has a shell of its own, in which the first line sets $?.
    script = f"(exit {last_status})\n{command}"
    result = subprocess.run(
        ["sh", "-c", script], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    return result.returncode, result.stdout


def fits(shown: list[str], printed: str) -> bool:
    pattern = ""
    for line in shown:
        if line == CUT:
            pattern += r"(?:.*\n)+"
        else:
            pattern += re.escape(line + "\n")
    return re.fullmatch(pattern, printed) is not None


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="+", type=Path)
    parser.add_argument("--machine", choices=MACHINES, default="")
    parser.add_argument(
        "--path", nargs=2, action="append", default=[], metavar=("REGEX", "SHOWN"), help="read each match as SHOWN"
    )
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    all_examples = [example for page in arguments.pages for example in examples_in(page)]
    examples = [example for example in all_examples if example.machine == arguments.machine]
    if not examples:
        sys.exit("there is no example")

    faults = []
    status = 0
    next_commands = [example.command for example in examples[1:]] + [""]
    for example, next_command in zip(examples, next_commands):
        status, printed = run(example.command, status)
        for pattern, shown in arguments.path:
            printed = re.sub(pattern, shown, printed)
        if not fits(example.lines, printed):
            faults.append(f"{example.place}: `{example.command}` prints something else")
            lines = printed.splitlines()
            faults += difflib.unified_diff(example.lines, lines, "the manual", "the command", lineterm="")
        if status != 0 and next_command != SHOW_STATUS:
            faults.append(f"{example.place}: `{example.command}` exits with {status}; show that with `$ {SHOW_STATUS}`")

    for line in faults:
        print(line)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
