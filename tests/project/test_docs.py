"""The manual, followed as a user would: each page's blocks run in order, in an empty folder.

- `<!-- given: scans labelled -->` anywhere on a page lays out those of the stand-ins below.
- A block whose first line is `# NAME.py` or `# NAME.toml` is saved under that name. Other TOML is a profile.
- Python blocks share one namespace. Each line of an `sh` block is one command, with no shell but its `*`.
- Counts, steps and minutes are shrunk: `--count 1000`, `count=1000`, and so on.
- Installing is left out, and so is a block that follows `<!-- not run: why -->`.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from PIL import Image
from support.places import ROOT
from support.tiny_decks import shipped, write_deck
from support.tiny_videos import write_talk

import docsynth

PAGES = {path.relative_to(ROOT).as_posix(): path for path in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]}
BLOCK = re.compile(r"(<!-- not run: [^>]+ -->\s*)?^```(sh|python|toml)\n(.*?)^```", re.MULTILINE | re.DOTALL)
SHRUNK = {"count": "4", "steps": "2", "minutes": "0.01"}
GRAINY = {"effects.colour.chance": 0, "effects.fibres.chance": 1, "effects.fibres.grain": 10}
INSTALLERS = ("pip", "apt", "brew", "git", "make")


def pictures(count):
    generator = docsynth.Generator("historical", 7, size=600, settings=GRAINY)
    return [Image.fromarray(sample.image) for sample in generator[:count]]


def scans(path):
    path.mkdir()
    for number, picture in enumerate(pictures(4)):
        picture.save(path / f"{number}.jpg")


def book(path):
    first, *rest = pictures(2)
    first.save(path, save_all=True, append_images=rest)


def data(path):
    for split, count in ("train", 4), ("val", 2):
        docsynth.generate(docsynth.Generator(split=split, size=384), path, count, workers=1)


def labelled(path):
    made = path.with_name(f".{path.name}")
    docsynth.generate(docsynth.Generator("historical", 8, size=600), made, 4, workers=1)
    docsynth.export_pages(made, path, "page", workers=1)


def fonts(path):
    path.mkdir()
    for file in sorted(ROOT.glob("fonts/**/*.*tf"))[:3]:
        shutil.copy(file, path)


STAND_INS = {
    "scans": scans,
    "photos": scans,
    "scan.jpg": lambda path: pictures(1)[0].save(path),
    "deck.pdf": lambda path: write_deck(path, shipped(), shipped("")),
    "talk.mp4": write_talk,
    "book.pdf": book,
    "data": data,
    "labelled": labelled,
    "held-out": labelled,
    "my-fonts": fonts,
    "corpus.txt": lambda path: path.write_text("Every page needs a few plain words to set.\n" * 20, "utf-8"),
}


def shrunk(code):
    for name, value in SHRUNK.items():
        code = re.sub(rf"(--{name} |\b{name}=)[\d_.]+", rf"\g<1>{value}", code)
    return code


def expanded(word):
    return sorted(Path().glob(word.replace("*", "[!.]*"))) if "*" in word else [word]


def run_commands(code):
    for line in code.replace("\\\n", " ").splitlines():
        program, *arguments = shlex.split(line, comments=True) or [None]
        if program is None or program in INSTALLERS:
            continue
        arguments = [name for word in arguments for name in expanded(word)]
        if program == "docsynth-ocr" and not (shutil.which("tesseract") or os.environ.get("CI")):
            pytest.skip("needs Tesseract")
        if program == "docsynth-train":  # threads that wait for each other crawl on a busy machine
            arguments += ["--threads", "1", "--validation-pages", "2", "--steps", SHRUNK["steps"]]
        path = sys.executable if program == "python" else Path(sysconfig.get_path("scripts"), program)
        done = subprocess.run([path, *arguments], capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, f"{line}\n{done.stderr}"


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [name for name in sorted(PAGES) if BLOCK.search(PAGES[name].read_text("utf-8"))]
)
def test_the_pages_commands_and_code_run(page, tmp_path, monkeypatch):
    text, namespace = PAGES[page].read_text("utf-8"), {"__name__": "__main__"}
    monkeypatch.chdir(tmp_path)
    for name in " ".join(re.findall(r"<!-- given: (.+?) -->", text)).split():
        STAND_INS[name](tmp_path / name)
    for left_out, language, block in BLOCK.findall(text):
        code = shrunk(block)
        if left_out:
            compile(code if language == "python" else "", page, "exec")
        elif named := re.match(r"# ([\w-]+\.(?:py|toml))\n", code):
            Path(named[1]).write_text(code, "utf-8")
        elif language == "toml":
            Path("profile.toml").write_text(code, "utf-8")
            assert docsynth.Generator("profile.toml", size=256)[0].image.size
        elif language == "python":
            exec(compile(code, page, "exec"), namespace)
        else:
            run_commands(code)


@pytest.mark.parametrize("page", [*sorted(PAGES), "CHANGELOG.md"])
def test_links_lead_somewhere(page):
    path = ROOT / page
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", path.read_text("utf-8"), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = path.parent / file if file else path
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", own.lower()).replace(" ", "-") for own in headings]
