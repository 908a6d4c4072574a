"""Installs ohscript four ways, each into a clean environment, and uses it as a newcomer would.

    python scripts/check_install.py [wheel] [sdist] [git] [no-compiler]
    python scripts/check_install.py FILE.whl       checks a wheel that is already built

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
WAYS = ("wheel", "sdist", "git", "no-compiler")
SHIPPED_FOLDERS = ("formulas", "tablemaps", "examples")
QUIETLY = ("--quiet", "--disable-pip-version-check")
# With the second, setuptools on Windows looks for MSVC only on the path, where it is not.
NO_COMPILER = {"CC": "no-such-compiler", "DISTUTILS_USE_SDK": "1"}
NOT_INHERITED = ("PYTHONPATH", "OHSCRIPT_PORTABLE")
# numpy asks the processor for itself.
BEST_PATH = """
from numpy._core._multiarray_umath import __cpu_features__ as has
print("avx2" if has.get("AVX2") else "portable")
"""


def run(*command: object, folder: Path, **variables: str) -> str:
    """The command's output. A file opened in the system's default encoding is an error."""
    environment = {name: value for name, value in os.environ.items() if name not in NOT_INHERITED}
    environment |= variables
    environment |= {"OHSCRIPT_CACHE_DIR": str(folder / "cache"), "PYTHONIOENCODING": "utf-8"}
    if Path(str(command[0])).stem == "ohscript":
        environment |= {
            "PYTHONWARNDEFAULTENCODING": "1",
            "PYTHONWARNINGS": "error::EncodingWarning",
        }
    words = list(map(str, command))
    done = subprocess.run(
        words,
        cwd=folder,
        env=environment,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=1200,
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


def check_use(python: Path, source: Path, folder: Path) -> tuple[str, object]:
    """A summary, and seeded results that every build must give alike."""

    def ohscript(*words: object) -> str:
        return run(python.with_name("ohscript"), *words, folder=folder)

    def rows(*words: object) -> list[dict[str, object]]:
        return [json.loads(line) for line in ohscript(*words, "--format", "json").splitlines()]

    where = run(python, "-c", "import ohscript; print(ohscript.__file__)", folder=folder)
    package = Path(where.strip()).parent
    require(source not in package.parents, f"{package} is the checkout's, not an installed copy")
    files = check_files(package, source)

    # A build that misses AVX2 gives the same answers, several times more slowly.
    path, version = run(python, "-c", BEST_PATH, folder=folder).strip(), ohscript("--version")
    require(f"({path})" in version, f"this processor's path is {path}, but it says: {version}")

    turns = rows("replay", "six-max", package / "examples" / "session.txt")
    require(turns and all(turn["decision"] for turn in turns), "the replay decided nothing")
    ohscript("init", "my bot")
    ohscript("check", "--strict", "my bot/bot.ohf")
    require(rows("test", "my bot/bot.ohf"), "the new folder has no spot tests")
    ohscript("replay", "my bot/bot.ohf", "my bot/session.txt", "--html", "report.html")
    require(b"<script" in (folder / "report.html").read_bytes(), "the report has no script")
    ohscript("decide", "omaha", "--spot", "AsAhKsKh", "--tablemap", "6max", "--why")
    require(rows("range", "QQ+,AKs")[0]["count"] == 3 * 6 + 4, "the range is miscounted")
    odds = rows("equity", "AA", "10%", "30%", "*", "--trials=20000", "--seed=1")
    match = rows("match", "starter", "six-max", "--hands=40", "--jobs=2")
    require(len(match) == 2, "no match")
    return f"{files} files in place, {len(turns)} turns replayed, {path} path", (odds, match)


def new_environment(folder: Path) -> Path:
    run(sys.executable, "-m", "venv", "--without-pip", folder, folder=folder.parent)
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def pip(python: Path, *words: object, **variables: str) -> None:
    command = (sys.executable, "-m", "pip", "--python", python, *words, *QUIETLY)
    run(*command, folder=python.parent, **variables)


def build(source: Path, folder: Path, *, wheel: bool) -> None:
    """The sdist, and from it alone the wheel."""
    python = new_environment(folder / "builder")
    pip(python, "install", "build")
    run(python, "-m", "build", *([] if wheel else ["--sdist"]), "-o", folder, source, folder=folder)
    with tarfile.open(next(folder.glob("*.tar.gz"))) as archive:
        built = [name for name in archive.getnames() if name.endswith((".so", ".pyd", ".pyc"))]
    require(not built, f"the sdist holds built files: {built}")


def check_wheel(wheel: Path, folder: Path) -> None:
    python = new_environment(folder / "wheel")
    pip(python, "install", wheel.resolve())
    print(f"{wheel.name}: {check_use(python, ROOT, folder)[0]}")


def check_ways(ways: list[str], folder: Path) -> None:
    source = folder / "source"
    run("git", "clone", "--quiet", ROOT, source, folder=folder)
    if {"wheel", "sdist"} & set(ways):
        copy = folder / "copy"
        run("git", "clone", "--quiet", source, copy, folder=folder)
        build(copy, folder, wheel="wheel" in ways)
    results = {}
    for way in ways:
        built = folder.glob("*.whl" if way == "wheel" else "*.tar.gz")
        package = next(built) if way in ("wheel", "sdist") else f"git+{source.as_uri()}"
        python = new_environment(folder / way)
        pip(python, "install", package, **(NO_COMPILER if way == "no-compiler" else {}))
        summary, results[way] = check_use(python, source, folder / way)
        require(results[way] == results[ways[0]], f"{way} and {ways[0]} give different results")
        print(f"{way}: {summary}", flush=True)


def main(words: list[str]) -> None:
    with tempfile.TemporaryDirectory(prefix="ohscript é ") as folder:
        if len(words) == 1 and words[0].endswith(".whl"):
            check_wheel(Path(words[0]), Path(folder))
        else:
            require(set(words) <= set(WAYS), f"no such way\n{__doc__}")
            check_ways(words, Path(folder))


if __name__ == "__main__":
    main(sys.argv[1:] or list(WAYS))
