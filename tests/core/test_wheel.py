"""A package that pyproject.toml does not list misses the wheel in silence."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
NOT_SHIPPED = ("benchmarks", "build", "docs", "examples", "tests", "training")
SHIPPED = [
    each.name
    for each in ROOT.iterdir()
    if each.name.isalpha() and each.is_dir() and each.name not in NOT_SHIPPED
]


def test_the_wheel_holds_every_file_and_runs_the_main_job(tmp_path, home, select):
    source = tmp_path / "source"
    for folder in SHIPPED:
        shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    shutil.copy(ROOT / "__init__.py", source)
    expected = {f"paperhouse/{p.relative_to(source)}" for p in source.rglob("*") if p.is_file()}
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    build = "import sys, setuptools.build_meta as backend; backend.build_wheel(sys.argv[1])"
    subprocess.run(
        [sys.executable, "-c", build, tmp_path], cwd=source, check=True, capture_output=True
    )

    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if name.startswith("paperhouse/")} == expected
        wheel.extractall(tmp_path / "site")
    job = "import paperhouse, sys; print(paperhouse.__file__); paperhouse.run(*sys.argv[1:])"
    ran = subprocess.run(
        [sys.executable, "-c", job, ROOT / "examples", home],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    assert ran.stdout.startswith(str(tmp_path / "site"))
    assert select("select count(*) > 50 from papers") == [(True,)]
