"""The build backend of pyproject.toml: scikit-build-core, and then a manylinux tag for a wheel that has earned it.

scikit-build-core chooses a tag before it builds. Whether cudacc could be linked statically is known only afterwards.
"""

from __future__ import annotations

import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from scikit_build_core import build as scikit_build  # type: ignore[import]

PLAIN_TAG = "linux_x86_64"
PORTABLE_TAG = "manylinux_2_28_x86_64"


def runs_with_old_glibc(wheel: Path) -> bool:
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
        return subprocess.run(["bash", Path(__file__).with_name("check-glibc"), folder]).returncode == 0


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: str | None = None) -> str:
    name: str = scikit_build.build_wheel(wheel_directory, config_settings, metadata_directory)
    wheel = Path(wheel_directory, name)
    if not name.endswith(f"-{PLAIN_TAG}.whl") or not runs_with_old_glibc(wheel):
        return name
    subprocess.run(
        [sys.executable, "-m", "wheel", "tags", "--remove", "--platform-tag", PORTABLE_TAG, wheel], check=True
    )
    return name.replace(PLAIN_TAG, PORTABLE_TAG)


def __getattr__(hook: str) -> object:
    """Every other hook is scikit-build-core's own."""
    return getattr(scikit_build, hook)
