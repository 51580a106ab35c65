"""Videos as people record them. `inked` stands in for the segmenter, which these tests are not about."""

from fractions import Fraction

import cv2
import numpy as np
import pytest
from support.tiny_videos import (
    HEIGHT,
    SIZE,
    WIDTH,
    inked,
    slide,
    steadily,
    write_sound,
    write_talk,
    write_video,
)

from docsynth import DocsynthError
from docsynth.io.omissions import Omissions
from docsynth_models.video import sampling
from docsynth_models.video.decoding import Video
from docsynth_models.video.watching import watch


def assert_shows(path, numbers, times):
    """Each page must have its time, and give its slide upright when it is read again."""
    omissions = Omissions()
    pages = watch(path, inked).pages(path, "", omissions)
    assert [page.lines.time for page in pages] == pytest.approx(times, abs=0.6)
    for page, number in zip(pages, numbers, strict=True):
        assert page.size == SIZE and cv2.absdiff(page.image, slide(number)).mean() < 4
    return omissions.skipped


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.mp4", {}),
        ("a:b.MOV", {"options": {"g": "1"}}),
        ("open-groups.mkv", {"options": {"x264-params": "open-gop=1:keyint=5:scenecut=0"}}),
        ("fragments.mp4", {"muxing": {"movflags": "frag_keyframe+empty_moov"}}),
        ("browser.webm", {"codec": "libvpx-vp9", "muxing": {"live": "1"}}),
        ("deep.mp4", {"prepare": lambda stream: setattr(stream.codec_context, "pix_fmt", "yuv420p10le")}),
    ],
)
def test_every_container_gives_its_slides(name, options, tmp_path):
    assert not assert_shows(write_talk(tmp_path / name, **options), [0, 1], [0, 4])


def test_a_tag_need_not_be_utf_8(tmp_path):
    path = write_talk(tmp_path / "a.mkv", prepare=lambda stream: stream.metadata.update(title="Vortrag?"))
    assert b"Vortrag?" in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(b"Vortrag?", "Vorträge".encode("latin-1")))
    assert not assert_shows(path, [0, 1], [0, 4])


@pytest.mark.parametrize(("degrees", "mirrored"), [(90, False), (180, False), (270, False), (0, True)])
def test_a_turned_video_is_set_upright(degrees, mirrored, tmp_path):
    stored = np.rot90(slide(0)[:, ::-1] if mirrored else slide(0), -degrees // 90)
    path = write_video(
        tmp_path / "a.mov",
        [(0, stored)],
        end=3,
        prepare=lambda stream: stream.set_display_rotation(degrees, hflip=mirrored),
    )
    assert_shows(path, [0], [0])


def test_oblong_pixels_are_made_square(tmp_path):
    def oblong(stream):
        stream.codec_context.sample_aspect_ratio = Fraction(4, 3)

    stored = cv2.resize(slide(0), (WIDTH * 3 // 4, HEIGHT), interpolation=cv2.INTER_AREA)
    assert_shows(write_video(tmp_path / "a.mp4", [(0, stored)], end=3, prepare=oblong), [0], [0])


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv"])
def test_a_recorder_may_write_one_frame_for_each_slide(name, tmp_path):
    times = [0, 2.5, 700.25, 4000]
    frames = [(time, slide(number)) for number, time in enumerate(times)]
    path = write_video(tmp_path / name, frames, end=4010, options={"sc_threshold": "0", "bf": "0"})
    assert not assert_shows(path, range(4), times)


def test_a_slide_that_comes_and_goes_between_two_key_frames_is_found(tmp_path):
    frames = steadily(lambda time: slide(int(11 <= time < 14)), 22)
    path = write_video(tmp_path / "a.mp4", frames, options={"g": "32", "sc_threshold": "0"})
    assert_shows(path, [0, 1, 0], [0, 11, 14])


def test_only_key_frames_are_decoded_while_nothing_changes(tmp_path, monkeypatch):
    path = write_video(tmp_path / "a.mp4", steadily(lambda _: slide(0), 40), options={"g": "32"})
    decode, packets = Video.decode, []
    monkeypatch.setattr(Video, "decode", lambda *arguments: packets.append(1) or decode(*arguments))
    assert len(watch(path, inked).slides) == 1 and len(packets) < 160 / 2


def test_a_video_with_one_key_frame_is_read_in_parts(tmp_path, monkeypatch):
    monkeypatch.setattr(sampling, "_MOST_PACKETS", 4)
    path = write_talk(tmp_path / "a.mkv", (0, 1, 2), options={"sc_threshold": "0"})
    assert_shows(path, [0, 1, 2], [0, 4, 8])


@pytest.mark.parametrize(
    ("name", "muxing", "whole"),
    [
        ("a.mp4", {"movflags": "faststart"}, " of 0:12"),
        ("a.mkv", {}, " of 0:12"),
        ("a.mkv", {"live": "1"}, ""),
    ],
)
def test_a_file_that_is_cut_short_gives_what_it_has_and_says_so(name, muxing, whole, tmp_path):
    path = write_talk(tmp_path / name, (0, 1, 2), muxing=muxing, options={"g": "8", "sc_threshold": "0"})
    with Video(path) as video:
        third = [packet for packet in video.packets() if packet.is_keyframe][2]
    path.write_bytes(path.read_bytes()[: third.pos + third.size // 2])
    [said] = assert_shows(path, [0, 1], [0, 4])
    assert said in [f"part of {path}, which is cut short at 0:0{second}{whole}" for second in (7, 8)]


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (write_sound, "has no video: it holds only sound"),
        (lambda path: path.write_bytes(b""), "is not a readable video"),
        (
            lambda path: path.write_text(
                f"ffconcat version 1.0\nfile {write_talk(path.with_name('b.mp4')).name}\n"
            ),
            "is not a readable video",
        ),
        (
            lambda path: path.write_bytes(write_talk(path).read_bytes()[:3000]),
            "is cut short or damaged, and lacks its index",
        ),
    ],
)
def test_what_is_no_video_gets_one_line(write, cause, tmp_path, capfd):
    write(tmp_path / "a.mp4")
    with pytest.raises(DocsynthError, match=rf"a\.mp4 {cause}$"):
        watch(tmp_path / "a.mp4", inked)
    assert capfd.readouterr() == ("", "")
