"""Installs ohscript three ways, each into a clean environment, and uses it as a newcomer would.

    python scripts/check_install.py [wheel] [sdist] [git]
    python scripts/check_install.py installed      checks the environment that runs this script

It builds what is committed, outside the checkout, in a folder with a space and an accent.
"""

import json
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WAYS = ("wheel", "sdist", "git")
SHIPPED_FOLDERS = ("formulas", "tablemaps", "examples")
QUIETLY = ("--quiet", "--disable-pip-version-check")


def run(*command: object, folder: Path) -> str:
    """The command's output. A file opened in the system's default encoding is an error."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment |= {"OHSCRIPT_CACHE_DIR": str(folder / "cache"), "PYTHONIOENCODING": "utf-8"}
    if Path(str(command[0])).stem == "ohscript":
        environment |= {
            "PYTHONWARNDEFAULTENCODING": "1",
            "PYTHONWARNINGS": "error::EncodingWarning",
        }
    words = list(map(str, command))
    done = subprocess.run(
        words, cwd=folder, env=environment, capture_output=True, encoding="utf-8", timeout=1200
    )
    require(not done.returncode, f"{' '.join(words)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def require(holds: object, fault: str) -> None:
    if not holds:
        sys.exit(f"error: {fault}")


def check_files(package: Path, source: Path) -> int:
    """Every file of the package and of the shipped folders is installed."""
    wanted = [file.relative_to(source / "ohscript") for file in source.glob("ohscript/**/*")]
    wanted += [
        f.relative_to(source) for name in SHIPPED_FOLDERS for f in source.glob(f"{name}/**/*")
    ]
    wanted = [f for f in wanted if "__pycache__" not in f.parts and not f.name.startswith("_core.")]
    missing = [str(file) for file in wanted if not (package / file).exists()]
    require(not missing, f"these were not installed: {', '.join(missing)}")
    return len(wanted)


def check_use(python: Path, source: Path, folder: Path) -> str:
    def ohscript(*words: object) -> str:
        return run(python.with_name("ohscript"), *words, folder=folder)

    def rows(*words: object) -> list[dict[str, object]]:
        return [json.loads(line) for line in ohscript(*words, "--format", "json").splitlines()]

    where = run(python, "-c", "import ohscript; print(ohscript.__file__)", folder=folder)
    package = Path(where.strip()).parent
    require(source not in package.parents, f"{package} is the checkout's, not an installed copy")
    files = check_files(package, source)

    turns = rows("replay", "six-max", package / "examples" / "session.txt")
    require(turns and all(turn["decision"] for turn in turns), "the replay decided nothing")
    ohscript("init", "my bot")
    ohscript("check", "--strict", "my bot/bot.ohf")
    require(rows("test", "my bot/bot.ohf"), "the new folder has no spot tests")
    ohscript("replay", "my bot/bot.ohf", "my bot/session.txt", "--html", "report.html")
    require(b"<script" in (folder / "report.html").read_bytes(), "the report has no script")
    ohscript("decide", "omaha", "--spot", "AsAhKsKh", "--tablemap", "6max", "--why")
    require(rows("range", "QQ+,AKs")[0]["count"] == 3 * 6 + 4, "the range is miscounted")
    ohscript("equity", "AA", "10%")
    require(len(rows("match", "starter", "six-max", "--hands=40", "--jobs=2")) == 2, "no match")
    return f"{files} files in place, {len(turns)} turns replayed"


def new_environment(folder: Path) -> Path:
    run(sys.executable, "-m", "venv", "--without-pip", folder, folder=folder.parent)
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def pip(python: Path, *words: object) -> None:
    run(sys.executable, "-m", "pip", "--python", python, *words, *QUIETLY, folder=python.parent)


def build(source: Path, folder: Path, *, wheel: bool) -> None:
    """The sdist, and from it alone the wheel."""
    python = new_environment(folder / "builder")
    pip(python, "install", "build")
    run(python, "-m", "build", *([] if wheel else ["--sdist"]), "-o", folder, source, folder=folder)
    with tarfile.open(next(folder.glob("*.tar.gz"))) as archive:
        built = [name for name in archive.getnames() if name.endswith((".so", ".pyd", ".pyc"))]
    require(not built, f"the sdist holds built files: {built}")


def main(ways: list[str]) -> None:
    require(ways == ["installed"] or set(ways) <= set(WAYS), f"no such way\n{__doc__}")
    with tempfile.TemporaryDirectory(prefix="ohscript é ") as name:
        folder, source = Path(name), Path(name, "source")
        if ways == ["installed"]:
            print(check_use(Path(sys.executable), ROOT, folder))
            return
        run("git", "clone", "--quiet", ROOT, source, folder=folder)
        if {"wheel", "sdist"} & set(ways):
            copy = folder / "copy"
            run("git", "clone", "--quiet", source, copy, folder=folder)
            build(copy, folder, wheel="wheel" in ways)
        for way in ways:
            built = folder.glob("*.whl" if way == "wheel" else "*.tar.gz")
            python = new_environment(folder / way)
            pip(python, "install", f"git+{source.as_uri()}" if way == "git" else next(built))
            print(f"{way}: {check_use(python, source, folder / way)}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or list(WAYS))
