#!/usr/bin/env python3
"""Edits a broken project at random. After each edit, a warm build must do just what a cold one does.

The warm build has the cache of all earlier ones, and the cold build has none. Each edit changes the
program, a repair or a refusal, so a stale answer shows.
"""

import argparse
import difflib
import os
import pathlib
import random
import re
import shutil
import subprocess
import sys
import tempfile

FILES = {
    "Makefile": """\
NVCCFLAGS = -arch=sm_20 -Ifirst -Isecond
CFLAGS = -Ifirst -Isecond
app: main.o report.o libparts.so
\tnvcc main.o report.o -L. -lparts -o app
main.o: main.cu
\tnvcc $(NVCCFLAGS) -c main.cu
report.o: report.cpp
\tg++ $(CFLAGS) -c report.cpp
libparts.so: count.o scale.o
\tgcc -shared count.o scale.o -o libparts.so
%.o: %.c
\tgcc $(CFLAGS) -c $<
""",
    "main.cu": """\
#include "shape.h"
void report();
__global__ void fill(Shape* shape) { shape->cells[0] = 7; }
int main(int count, char**) {
    if (count > 1)
        cudaThreadSynchronize();
    report();
}
""",
    "report.cpp": """\
#include <cstdio>
#include <zlib.h>
#include "numbers.h"
extern "C" int count(), scale();
void report() {
    uint32_t sum = crc32(0, nullptr, 0);
    std::printf("%d %d %u\\n", count(), scale(), sum);
}
""",
    "count.c": '#include "numbers.h"\nint counter;\nint count(void) { return ++counter + BASE + 100; }\n',
    "scale.c": '#include "numbers.h"\nint factor = 3;\nint scale(void) { return factor * FACTOR; }\n',
    "second/shape.h": "struct Shape { int cells[4]; };\n",
    "second/numbers.h": """\
#define BASE 10
#if __has_include(<site_factor.h>)
#include <site_factor.h>
#elif !defined FACTOR
#define FACTOR 1
#endif
""",
    "site/site_factor.h": "#define FACTOR 5\n",
    "tools/options": "\n",
    "tools/gcc": '#!/bin/sh\nexec "$REAL_GCC" $(cat "$TOOLS/options") $SITE_OPTIONS "$@"\n',
}

# A file, a text in it, and what takes its place. Without a text, the file is new.
TEXT_EDITS = {
    "source: a value": ("count.c", "100", "200"),
    "source: a kernel": ("main.cu", "= 7", "= 8"),
    "source: mended": ("main.cu", "cudaThreadSync", "cudaDeviceSync"),
    "source: tests the name": (
        "main.cu",
        "void report();",
        "#ifdef cudaThreadSynchronize\n#define report abort\n#endif\nvoid report();",
    ),
    "source: has its header": ("report.cpp", "<cstdio>", "<cstdio>\n#include <cstdint>"),
    "header: a value": ("second/numbers.h", "BASE 10", "BASE 20"),
    "header: supplies the type": ("second/numbers.h", "#endif", "#endif\ntypedef unsigned uint32_t;"),
    "header: depends on the GPU": (
        "second/shape.h",
        "int cells",
        "\n#if __CUDA_ARCH__ >= 300\nlong pad;\n#endif\nint cells",
    ),
    "header: one that hides another": ("first/numbers.h", None, "#define BASE 30\n#define FACTOR 9\n"),
    "header: one that is only tested for": ("first/site_factor.h", None, "#define FACTOR 4\n"),
    "flags: a macro": ("Makefile", "\nCFLAGS = ", "\nCFLAGS = -DFACTOR=2 "),
    "flags: mended": ("Makefile", "gcc $(CFLAGS)", "gcc -fPIC $(CFLAGS)"),
    "flags: the architecture": ("Makefile", "sm_20", "sm_35"),
    "compiler: a file that it reads": ("tools/options", "\n", "-DFACTOR=6\n"),
    "compiler: itself": ("tools/gcc", '"$@"', '"$@" -O1'),
}
VARIABLE_EDITS = {
    "environment: CPATH": ("CPATH", "site"),
    "environment: read by a script": ("SITE_OPTIONS", "-UFACTOR -DFACTOR=7"),
    "environment: nvcc's flags": ("NVCC_APPEND_FLAGS", "-DcudaThreadSynchronize=cudaGetLastError"),
}
TOOLKIT_EDIT = "toolkit: has the name again"
EDITS = [*TEXT_EDITS, *VARIABLE_EDITS, TOOLKIT_EDIT, "touch"]
OUTPUTS = ["app", "libparts.so", "main.o", "report.o", "count.o", "scale.o"]


def nvcc_variable(nvcc: str | pathlib.Path, pattern: str) -> pathlib.Path:
    """The path that the pattern finds among the variables that nvcc lists before its steps."""
    steps = subprocess.run([nvcc, "--dryrun", "-c", "x.cu"], capture_output=True, text=True)
    return pathlib.Path(re.findall(pattern, steps.stderr)[0]).resolve()


def copy_toolkit(copy: pathlib.Path) -> pathlib.Path:
    """Makes a toolkit of links, and returns its cuda_runtime.h. nvcc finds its parts from its real path."""
    # The nvcc on PATH may be a script that starts the real one.
    programs = nvcc_variable("nvcc", r"_HERE_=(.*)")
    subprocess.run(["cp", "-rsL", programs.parent, copy], check=True)
    (copy / "bin/nvcc").unlink()
    shutil.copy(programs / "nvcc", copy / "bin/nvcc")
    folder = nvcc_variable(copy / "bin/nvcc", r'INCLUDES="-I([^"]*)"')
    assert copy in folder.parents, f"{folder} is not in the copy"
    return folder / "cuda_runtime.h"


class Project:
    def __init__(self, root: pathlib.Path) -> None:
        self.root = root
        self.folder = root / "project"
        self.runtime_header = copy_toolkit(root / "toolkit")
        self.runtime_text = self.runtime_header.read_text()
        self.runtime_header.unlink()
        self.edits: set[str] = set()
        (self.folder / "first").mkdir(parents=True)

    def write_files(self) -> None:
        """Writes only what has changed, in place and with its old time, as the hardest kind of edit."""
        texts = {self.folder / name: text for name, text in FILES.items()}
        for edit, (name, old, new) in TEXT_EDITS.items():
            path = self.folder / name
            if edit in self.edits:
                texts[path] = texts[path].replace(old, new, 1) if old else new
            elif not old:
                path.unlink(missing_ok=True)
        texts[self.runtime_header] = self.runtime_text
        if TOOLKIT_EDIT in self.edits:
            texts[self.runtime_header] += "#define cudaThreadSynchronize cudaDeviceReset\n"

        for path, text in texts.items():
            if not path.exists() or path.read_text() != text:
                path.parent.mkdir(exist_ok=True)
                path.write_text(text)
                os.utime(path, (10**9, 10**9))
        (self.folder / "tools/gcc").chmod(0o755)

    def toggle(self, edit: str) -> None:
        self.edits ^= {edit}
        if edit == "touch":
            for name in FILES:
                (self.folder / name).touch()

    def environment(self, cache: pathlib.Path) -> dict[str, str]:
        variables = {
            "PATH": f"{self.folder}/tools:{self.root}/toolkit/bin:{os.environ['PATH']}",
            "TOOLS": str(self.folder / "tools"),
            "REAL_GCC": shutil.which("gcc") or "",
            "XDG_CACHE_HOME": str(cache),
            "CUDACC_REPORT": str(self.root / "report"),
            "CUDACC_LOG": str(self.root / "log"),
        }
        variables.update(pair for edit, pair in VARIABLE_EDITS.items() if edit in self.edits)
        return {**os.environ, **variables}

    def build(self, cache: pathlib.Path) -> list[str]:
        """Returns all that a user could see of the build, as lines."""
        kept = [self.root / "report", self.root / "patch"]
        for path in [*kept, self.root / "log", *(self.folder / name for name in OUTPUTS)]:
            path.unlink(missing_ok=True)
        command = ["cudacc", "wrap", "--patch", str(self.root / "patch"), "--", "make", "-k"]
        run = subprocess.run(command, cwd=self.folder, env=self.environment(cache), capture_output=True, text=True)
        seen = [f"status {run.returncode}", run.stdout, run.stderr, *self.describe_program()]
        seen += [path.read_text() for path in kept if path.exists()]
        return re.sub(r"cudacc-[0-9A-Za-z]{6}\b|tmpxft_[0-9a-f]+", "TEMPORARY", "\n".join(seen)).splitlines()

    def describe_program(self) -> list[str]:
        """nvcc's objects differ from run to run, so it takes their kernels and their symbols."""
        script = """
            ls -d app *.o *.so; cksum libparts.so report.o
            nm -u main.o; readelf -x .nv_fatbin main.o | cksum
            LD_LIBRARY_PATH=. ./app"""
        run = subprocess.run(script, shell=True, cwd=self.folder, capture_output=True, text=True)
        return [run.stdout, run.stderr]

    def recalls(self) -> int:
        return (self.root / "log").read_text().count("] recall: ")


def run_seed(seed: int, steps: int, root: pathlib.Path) -> bool:
    chooser = random.Random(seed)
    project = Project(root)
    project.write_files()
    outcomes = {str(project.build(root / "warm"))}
    recalls_saved = 0
    for step in range(steps):
        # Undoing keeps a refusal from hiding all later edits.
        undone = [edit for edit in sorted(project.edits) if chooser.random() < 0.3]
        for edit in [*undone, chooser.choice(EDITS)]:
            project.toggle(edit)
        project.write_files()

        warm = project.build(root / "warm")
        recalls_saved += project.recalls()
        cold = project.build(root / "cold")
        recalls_saved -= project.recalls()
        shutil.rmtree(root / "cold")
        outcomes.add(str(cold))
        if warm != cold:
            print(f"seed {seed}, step {step}, with {sorted(project.edits)}:")
            print("\n".join(difflib.unified_diff(cold, warm, "cold", "warm", lineterm="")))
            return False
    print(f"seed {seed}: {steps} steps, {len(outcomes)} outcomes, {recalls_saved} runs saved")
    return recalls_saved > 0 and len(outcomes) > 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=20)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as root:
        return 0 if run_seed(arguments.seed, arguments.steps, pathlib.Path(root).resolve()) else 1


if __name__ == "__main__":
    sys.exit(main())
