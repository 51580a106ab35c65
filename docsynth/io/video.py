"""Which files are videos, and how their times are written. `docsynth_models.video` decodes them."""

from pathlib import PurePath

VIDEO_SUFFIXES = (".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi")


def is_video(file: str | PurePath) -> bool:
    return PurePath(file).suffix.lower() in VIDEO_SUFFIXES


def clock(seconds: float) -> str:
    """A time as players show it: `4:07`, or `1:04:07`."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02d}:{second:02d}" if hours else f"{minute}:{second:02d}"
