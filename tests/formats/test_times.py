"""The formats that state when a video's slides appear."""

import html
import io

import webvtt

from docsynth.formats import Options, chapters, outline
from docsynth.page import Line, Page, Region

BOX = [[10, 30], [90, 30], [90, 40], [10, 40]]


def written(format, titles, source="talk.mp4"):
    pages = [
        Page(100, 100, [Region("title", BOX, [Line("title", title, BOX)])], source, number, time=time)
        for number, (time, title) in enumerate(titles.items(), 1)
    ]
    file = io.BytesIO()
    format.FORMAT.dump([("", page) for page in pages], file, Options(duration=4000))
    return file.getvalue().decode()


def test_an_outline_has_times_only_if_it_is_of_a_video():
    headings = written(outline, {0: "Hello", 65.9: "", 3725: "Thanks"}).splitlines()[1::3]
    assert headings == ["# 0:00 Hello", "# 1:05 [unreadable]", "# 1:02:05 Thanks"]
    assert written(outline, {0: "Hello"}, "deck.pdf").splitlines()[1] == "# Hello"


def test_a_parser_reads_the_chapters_back_with_their_titles_as_text():
    awkward = "a --> b & <i>c</i>"
    cues = webvtt.from_string(written(chapters, {1.5: awkward, 59.9996: "", 3725.25: "Two\n\nlines"}))
    assert [(cue.identifier, cue.start, cue.end, html.unescape(cue.text)) for cue in cues] == [
        ("1", "00:00:01.500", "00:01:00.000", awkward),
        ("2", "00:01:00.000", "01:02:05.250", "Slide 2"),
        ("3", "01:02:05.250", "01:06:40.000", "Two lines"),
    ]
