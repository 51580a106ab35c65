"""Videos through the commands, with the bundled model."""

from pathlib import Path

import pytest
import webvtt
from support.tiny_scans import write_scan
from support.tiny_videos import TITLES, write_sound, write_talk

import docsynth_models
from docsynth import DocsynthError
from docsynth.formats import read_labelled

SEGMENT = ("docsynth-segment", "--model", "slides", "--workers", "1", "--out", "out")
OCR = ("docsynth-ocr", "--model", "slides", "--workers", "1", "--lang", "eng", "--out", "out")


def names(folder="out"):
    return sorted(path.name for path in Path(folder).glob("[!.]*"))


def test_each_slide_has_its_page_and_its_frame_and_a_second_run_decodes_nothing(program, tree, monkeypatch):
    write_talk("talk.mp4")
    assert program(*SEGMENT, "talk.mp4")[:2] == (0, "2 pages are in out\n")
    assert names() == ["talk-0001.jpg", "talk-0001.json", "talk-0002.jpg", "talk-0002.json"]
    pages = read_labelled("out")
    assert [(page.page.source, page.page.number, page.page.time) for page in pages] == [
        ("talk.mp4", 1, 0),
        ("talk.mp4", 2, 4),
    ]
    assert all(page.image.shape == (288, 512, 3) and len(page.page.lines) == 4 for page in pages)

    before = tree("out")
    Path("out/talk-0002.json").unlink()
    monkeypatch.delattr("av.open")
    assert program(*SEGMENT, "talk.mp4")[:2] == (0, "2 pages are in out; 1 done before\n")
    assert tree("out")["talk-0002.json"] == before["talk-0002.json"]


def test_the_slides_that_a_new_cut_lacks_are_set_aside(program):
    write_talk("talk.mp4")
    program(*SEGMENT, "talk.mp4")
    write_talk("talk.mp4", [2])
    status, _, errors = program(*SEGMENT, "talk.mp4")
    assert status == 0 and "moved to .docsynth-replaced: 4" in errors
    assert names() == ["talk-0001.jpg", "talk-0001.json"]


def test_a_folder_may_hold_videos_of_which_one_is_unreadable(program):
    write_talk("in/day1/b.mkv", [0])
    write_sound("in/a.mp4")
    status, _, errors = program(*SEGMENT, "in")
    assert (status, errors) == (1, "skipped: in/a.mp4 has no video: it holds only sound\n")
    assert names("out/day1") == ["b-0001.jpg", "b-0001.json"]


@pytest.mark.slow
def test_a_talk_gives_an_outline_and_chapters(program, english):
    write_talk("in/talk.mp4")
    assert program(*OCR, "in", "--to", "outline")[0] == 0
    headings = [line for line in Path("out/talk.md").read_text().splitlines() if line.startswith("#")]
    assert headings == [f"# 0:00 {TITLES[0]}", f"# 0:04 {TITLES[1]}"]

    write_scan("in/cover.jpg")
    status, _, errors = program(*OCR, "in", "--to", "chapters")
    assert (status, errors) == (0, "pages passed over, as only a video has chapters: 1\n")
    assert [(cue.start_in_seconds, cue.end_in_seconds, cue.text) for cue in webvtt.read("out/talk.vtt")] == [
        (0, 4, TITLES[0]),
        (4, 8, TITLES[1]),
    ]


@pytest.mark.slow
def test_read_deck_takes_a_video(tmp_path, english):
    path = write_talk(tmp_path / "talk.mp4")
    slides = docsynth_models.read_deck(path, "eng", workers=1)
    assert [(slide.time, slide.title) for slide in slides] == [(0, TITLES[0]), (4, TITLES[1])]
    with pytest.raises(DocsynthError, match="has no text layer; give the language"):
        docsynth_models.read_deck(path)


def test_the_wrong_command_or_model_is_told_the_right_one(program):
    write_talk("talk.mp4", [0])
    assert "read them with docsynth-ocr --model slides" in program(*SEGMENT, "talk.mp4", "--to", "outline")[2]
    status, _, errors = program(*SEGMENT, "talk.mp4", "--model", "historical")
    assert status == 1 and "take a video with --model slides" in errors
