"""What starts a slide, and what does not."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from support.tiny_videos import HEIGHT, SIZE, WIDTH, generated, inked, slide, steadily, write_video

from docsynth.labels import SLIDE
from docsynth.page import Region
from docsynth_models.video.watching import watch

CORNERS = np.float32([(90, 30), (450, 45), (440, 240), (100, 250)])
KEYSTONE = cv2.getPerspectiveTransform(np.float32([(0, 0), (WIDTH, 0), SIZE, (0, HEIGHT)]), CORNERS)
PATCHES = np.random.default_rng(0).integers(30, 130, (18, 32, 3), np.uint8)
ROOM = cv2.resize(PATCHES, SIZE, interpolation=cv2.INTER_NEAREST)


@pytest.fixture
def slides(tmp_path):
    """Records a function of the time, and gives the slides that are found."""

    def find(picture_at, seconds, segment=inked):
        return watch(write_video(tmp_path / "a.mp4", steadily(picture_at, seconds, rate=2)), segment).slides

    return find


def near(*times):
    return pytest.approx(times, abs=1)


def starts(found):
    return tuple(shown.page.time for shown in found)


def in_room(picture):
    washed = cv2.convertScaleAbs(picture, None, 0.7, 40)
    return cv2.warpPerspective(washed, KEYSTONE, SIZE, ROOM.copy(), borderMode=cv2.BORDER_TRANSPARENT)


def with_speaker(picture, x):
    picture = cv2.rectangle(picture.copy(), (x - 35, 130), (x + 35, HEIGHT), (90, 30, 30), -1)
    return cv2.circle(picture, (x, 105), 22, (150, 110, 90), -1)


def test_a_build_up_is_one_slide_in_its_fullest_state(slides):
    states = [slide(0, 0), slide(0, 1), slide(0, 3), slide(1, 1), slide(1, 2)]
    found = slides(lambda time: states[int(time // 3)], 15)
    assert starts(found) == near(0, 9)
    assert 6 <= found[0].moment < 9 and found[1].moment >= 12


def test_a_picture_that_is_added_last_is_in_the_fullest_state(slides):
    full = slide(0).copy()
    full[100:220, 340:500] = ROOM[:120, :160]
    [found] = slides(lambda time: slide(0) if time < 3 else full, 6)
    assert found.moment >= 3


def test_a_slide_with_the_same_title_and_other_items_is_new(slides):
    other = np.vstack([slide(0)[:80], slide(1)[80:]])
    assert starts(slides(lambda time: slide(0) if time < 4 else other, 8)) == near(0, 4)


def test_a_fade_is_one_change_and_its_middle_is_no_slides_frame(slides):
    def fading(time):
        part = float(np.clip((time - 4) / 2, 0, 1))
        return cv2.addWeighted(generated(0), 1 - part, generated(1), part, 0)

    found = slides(fading, 10)
    assert starts(found) == near(0, 5) and found[0].moment <= 4 and found[1].moment >= 6


def test_a_pointer_a_clip_and_captions_start_no_slide(slides):
    def busy(time):
        picture = slide(0).copy()
        picture[100:220, 340:500] = np.roll(ROOM, 23 * round(2 * np.clip(time, 3, 9)), axis=1)[:120, :160]
        picture[260:] = slide(int(time // 3) % 4)[95:123]
        return cv2.circle(picture, (60 + 50 * int(time // 2.5), 45), 5, (255, 0, 0), -1)

    assert starts(slides(busy, 14)) == near(0)


def test_a_shaking_camera_and_a_speaker_in_front_start_no_slide(slides):
    rng = np.random.default_rng(1)

    def filmed(time):
        x = round(np.interp(time, [0, 3, 5, 8, 10], [180, 180, 280, 280, 480]))
        picture = with_speaker(in_room(slide(int(time >= 14))), x)
        shake = cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), rng.uniform(-0.5, 0.5), 1.05)
        shake[:, 2] += rng.uniform(-3, 3, 2)
        return cv2.convertScaleAbs(cv2.warpAffine(picture, shake, SIZE), None, 1 + 0.15 * np.sin(time / 2))

    found = slides(filmed, 18)
    assert starts(found) == near(0, 14)
    assert found[0].moment >= 9, "the speaker hides nothing then"


def test_cutting_away_and_back_starts_no_slide_and_the_larger_view_is_kept(slides):
    away = with_speaker(ROOM, 250)
    shots = [away, in_room(slide(0)), away, slide(0), in_room(slide(0)), slide(1)]
    found = slides(lambda time: shots[int(time // 3)], 18)
    assert starts(found) == near(3, 15) and 9 <= found[0].moment < 12


def test_a_picture_that_changes_beside_the_slides_region_starts_no_slide(slides):
    def two_screens(time):
        return np.hstack([slide(0), slide(1 + int(time >= 4))])

    def left_screen(pixels):
        page = inked(pixels[:, :WIDTH])
        corners = [[0, 0], [WIDTH, 0], [WIDTH, HEIGHT], [0, HEIGHT]]
        return replace(page, width=2 * WIDTH, regions=[Region(SLIDE, corners), *page.regions])

    assert starts(slides(two_screens, 8)) == near(0, 4)
    assert starts(slides(two_screens, 8, left_screen)) == near(0)


def test_a_speaker_who_steps_onto_the_slide_costs_no_run_of_the_model(slides):
    def stepping(time):
        picture = slide(0) if time < 3 else with_speaker(slide(0), 430)
        return cv2.circle(
            picture.copy(), (385, 150 + 30 * (round(2 * time) % 3)), 12 * (time >= 3), (0, 0, 0), -1
        )

    seen = []
    assert len(slides(stepping, 7, lambda pixels: seen.append(pixels) or inked(pixels))) == len(seen) == 1


def test_the_sharpest_frame_is_kept(slides):
    [found] = slides(lambda time: slide(0) if 3 <= time < 4 else cv2.GaussianBlur(slide(0), (0, 0), 1), 7)
    assert 3 <= found.moment < 4
