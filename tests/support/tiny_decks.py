"""PDF decks with a text layer, written operator by operator."""

from pathlib import Path


def text(x, y, words, size=26, style=""):
    data = words.encode("cp1252").hex()
    return f"q BT {style} /F {size} Tf {x} {540 - y} Td <{data}> Tj ET Q\n"


def item(x, y, marker, *lines, size=26):
    """A marker that is no text is drawn as a square."""
    drawn = text(x - 32, y, marker, size) if marker else f"{x - 26} {544 - y} 8 8 re f\n"
    return drawn + "".join(text(x, y + 32 * row, line, size) for row, line in enumerate(lines))


def write_deck(path, *slides, page="/MediaBox [0 0 960 540]", matrix="1 0 0 1 0 0"):
    font = "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>"
    fonts = f"/Font << /F {font} /M {font.replace('Helvetica', 'Courier')} >>"
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(slides)))
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", f"<< /Type /Pages /Kids [{kids}] /Count {len(slides)} >>"]
    for slide in (f"{matrix} cm\n{slide}" for slide in slides):
        own = f"/Contents {len(objects) + 2} 0 R /Resources << {fonts} /ExtGState << /Clear << /ca 0 >> >> >>"
        objects.append(f"<< /Type /Page /Parent 2 0 R {page} {own} >>")
        objects.append(f"<< /Length {len(slide)} >>\nstream\n{slide}\nendstream")
    body = "".join(f"{number} 0 obj\n{own}\nendobj\n" for number, own in enumerate(objects, 1))
    Path(path).write_bytes(f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R >>\n".encode())
    return path


def shipped(marker="•"):
    return (
        text(60, 85, "What shipped in März", 42)
        + item(
            100, 160, marker, "Search answers most queries at once, thanks to a state-of-", "the-art index"
        )
        + item(
            150,
            235,
            marker,
            "Filters are cached, first in the staging cluster and then",
            "everywhere",
            size=22,
        )
        + item(150, 305, marker, "Results come in pages", size=22)
        + item(100, 355, marker, "Single sign-on for all customers")
    )
