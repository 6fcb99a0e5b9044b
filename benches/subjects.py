"""Real projects to measure on. They are downloaded into target/subjects, and none of their code is committed."""

import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

TARGET = Path(__file__).resolve().parent.parent / "target"
FOLDER = TARGET / "subjects"


@dataclass(frozen=True)
class Subject:
    title: str
    # Downloads into the given empty folder, and returns the project's root.
    fetch: Callable[[Path], Path]
    flags: tuple[str, ...] = ()
    # A quick test class, for runs that only ask what compiles.
    quick_test: str = ""


def call(*arguments: str | Path, folder: Path) -> str:
    return subprocess.run(arguments, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


def unpack(archive: Path) -> Path:
    with tarfile.open(archive) as opened:
        opened.extractall(archive.parent / "unpacked", filter="data")
    (root,) = (archive.parent / "unpacked").iterdir()
    return root


@cache
def apt_options() -> list[str]:
    """Source lists of our own for the system's Debian mirror, so that the system's stay as they are."""
    state = FOLDER / "apt"
    for partial_folder in ("lists/partial", "cache/archives/partial"):
        (state / partial_folder).mkdir(parents=True, exist_ok=True)
    mirrors = call("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian", folder=state).split()
    if not mirrors:
        sys.exit("error: the C subjects come from Debian's sources; run `apt-get update` on a Debian system first")
    keyring = "/usr/share/keyrings/debian-archive-keyring.gpg"
    (state / "sources.list").write_text(f"deb-src [signed-by={keyring}] {mirrors[0]} bookworm main\n")
    settings = {
        "Etc::SourceList": "sources.list",
        "Etc::SourceParts": "none",
        "State::Lists": "lists",
        "Cache": "cache",
    }
    options = [f"-oDir::{name}={state / path}" for name, path in settings.items()]
    call("apt-get", *options, "-qq", "update", folder=state)
    return options


def debian(package: str, folder: Path) -> Path:
    call("apt-get", *apt_options(), "-qq", "source", "--download-only", "--tar-only", package, folder=folder)
    return unpack(next(folder.glob("*.orig.tar.*z")))


def jdk(folder: Path) -> Path:
    """Unpacked, since installing the package would upgrade the JDK."""
    call("apt-get", "-qq", "download", "openjdk-17-source", folder=folder)
    call("dpkg-deb", "-x", next(folder.glob("*.deb")), "package", folder=folder)
    with zipfile.ZipFile(next(path for path in folder.rglob("src.zip") if not path.is_symlink())) as opened:
        opened.extractall(folder, [name for name in opened.namelist() if name.startswith("java.base/")])
    return folder / "java.base"


def maven(artifact: str, folder: Path) -> Path:
    for kind in ("pom", "jar:sources", "jar:test-sources"):
        call(
            "mvn", "-B", "-q", "dependency:copy", f"-Dartifact={artifact}:{kind}", "-DoutputDirectory=.", folder=folder
        )
    root = folder / "project"
    for jar in folder.glob("*.jar"):
        part = "test" if jar.name.endswith("-test-sources.jar") else "main"
        with zipfile.ZipFile(jar) as opened:
            for name in opened.namelist():
                if not name.startswith("META-INF") and not name.endswith("/"):
                    opened.extract(name, root / "src" / part / ("java" if name.endswith(".java") else "resources"))
    next(folder.glob("*.pom")).rename(root / "pom.xml")
    return root


def crate(name: str, version: str, folder: Path) -> Path:
    manifest = f'[package]\nname = "fetch"\nedition = "2021"\n[dependencies]\n{name} = "={version}"\n[workspace]\n'
    (folder / "Cargo.toml").write_text(manifest + '[lib]\npath = "lib.rs"\n')
    (folder / "lib.rs").touch()
    call("cargo", "vendor", "--quiet", folder=folder)
    return folder / "vendor" / name


def pypi(requirement: str, folder: Path) -> Path:
    call(
        sys.executable,
        "-m",
        "pip",
        "download",
        "--quiet",
        "--no-deps",
        "--no-binary",
        requirement.split("=")[0],
        requirement,
        folder=folder,
    )
    return unpack(next(folder.glob("*.tar.gz")))


AUTOTOOLS = ("--build", "(test -f Makefile || ./configure) && make", "--test", "make check")
SUBJECTS = {
    "cjson": Subject("cJSON 1.7.15", partial(debian, "cjson")),
    "libcsv": Subject("libcsv 3.0.3", partial(debian, "libcsv"), AUTOTOOLS),
    "libyaml": Subject("libyaml 0.2.5", partial(debian, "libyaml")),
    "commons-cli": Subject("Commons CLI 1.4", partial(maven, "commons-cli:commons-cli:1.4"), quick_test="UtilTest"),
    "commons-csv": Subject("Commons CSV 1.9.0", partial(debian, "commons-csv"), quick_test="TokenMatchersTest"),
    "commons-lang": Subject("Commons Lang 3.12.0", partial(debian, "libcommons-lang3-java"), quick_test="BitFieldTest"),
    "jdk": Subject("OpenJDK 17, `java.base`", jdk),
    "strsim": Subject("strsim 0.11.1", partial(crate, "strsim", "0.11.1")),
    "semver-rust": Subject("semver 1.0.26 (Rust)", partial(crate, "semver", "1.0.26")),
    "inflection": Subject("inflection 0.5.1", partial(pypi, "inflection==0.5.1")),
    "semver-python": Subject("semver 3.0.4 (Python)", partial(pypi, "semver==3.0.4")),
}


def root(name: str) -> Path:
    """The subject's folder, downloaded if it is not there."""
    if not (FOLDER / name).exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as folder:
            shutil.move(SUBJECTS[name].fetch(Path(folder)), FOLDER / name)
    return FOLDER / name
