"""Pixels as the bytes of an image file."""

import cv2

from docsynth.geometry import Pixels


def encode_jpeg(pixels: Pixels, quality: int) -> bytes:
    return cv2.imencode(".jpg", _bgr(pixels), [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def encode_png(pixels: Pixels) -> bytes:
    return cv2.imencode(".png", _bgr(pixels))[1].tobytes()


def _bgr(pixels: Pixels) -> Pixels:
    return cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR) if pixels.ndim == 3 else pixels
