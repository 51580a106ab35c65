"""Painting any Layout into pixels, and measuring its labels on those pixels."""
