"""For each rule of the reading order, a page that comes out wrong without it, with its regions in order."""

from dataclasses import replace

from support.sketches import block, rule, shape

LEFT, RIGHT = 100, 440
COLUMNS = [block(LEFT, 100, 10), block(RIGHT, 100, 10)]


def owned(caption, parent):
    return replace(caption, parent=parent)


def named(region, name):
    return replace(region, id=name)


BY_SHAPE = {
    "columns come before bands": [block(LEFT, 100), block(LEFT, 220), block(RIGHT, 100), block(RIGHT, 220)],
    "columns run on below a heading, though their paragraphs end together": [
        block(LEFT, 40, 2, width=640),
        *(block(left, top) for left in (LEFT, RIGHT) for top in (100, 220)),
    ],
    "a short line below an indented one is no column": [block(300, 100, 2, 100), block(LEFT, 150, 2, 100)],
    "a narrow headline comes before the three columns that it heads": [
        block(400, 100, 2, 100),
        *(block(left, 160, 10, 200) for left in (130, 350, 570)),
    ],
    "a column that starts higher than its neighbours has no headline": [
        block(130, 120, 9, 200),
        block(350, 100, 1, 200),
        block(350, 120, 9, 200),
        block(570, 120, 9, 200),
    ],
    "a rule may run on into the next column": [
        block(LEFT, 100),
        rule(LEFT, 210, 365),
        block(LEFT, 220),
        block(RIGHT, 100),
        block(RIGHT, 220),
        block(LEFT, 330, 2, 640),
    ],
    "a vertical rule holds no bands together": [
        block(LEFT, 100, 2, width=640),
        block(LEFT, 160),
        block(RIGHT, 150),
        shape("rule", 419, 100, 2, 200),
    ],
    "bands may overlap": [block(LEFT, 100, 2, width=640), block(LEFT, 125), block(RIGHT, 120)],
    "a page number stands above both columns": [block(700, 60, 1, 40), *COLUMNS],
    "the page number comes before the running title": [
        block(700, 60, 1, 40),
        block(300, 60, 1, 240),
        *COLUMNS,
    ],
    "a page number stands below both columns": [*COLUMNS, block(LEFT, 320, 1, 40)],
    "a long last line stays in its column": [COLUMNS[0], block(LEFT, 320, 1), COLUMNS[1]],
    "a catchword comes before the page number below it": [
        *COLUMNS,
        block(660, 310, 1, 80),
        block(400, 340, 1, 40),
    ],
    "the foot is read in rows": [
        *COLUMNS,
        block(LEFT, 310, 1, 80),
        block(660, 310, 1, 80),
        block(LEFT, 340, 1, 40),
    ],
    "a picture in one column is read there": [
        shape("picture", LEFT, 100, 300, 200),
        block(RIGHT, 100, 10),
    ],
    "narrow blocks side by side are no columns for a picture to span": [
        block(LEFT, 100, 3, 80),
        block(320, 100, 3, 80),
        shape("picture", LEFT, 180, 300, 100),
        block(LEFT, 300, 3, 80),
        block(320, 300, 3, 80),
    ],
    "short headings of columns are no page numbers": [
        region for left in (LEFT, RIGHT) for region in (block(left + 110, 70, 1, 80), block(left, 100))
    ],
    "small notes in the margin come after the body": [
        block(200, 100, 10, 600),
        block(60, 120, 3, 120, size=14),
    ],
    "a narrow column in the body's type is no margin": [block(60, 120, 3, 120), block(200, 100, 10, 600)],
    "a wide column of small type is no margin": [block(LEFT, 100, 14, size=14), block(RIGHT, 100, 10)],
    "small type at the foot comes after both columns": [*COLUMNS, block(LEFT, 320, 2, size=14)],
    "columns run on past a picture": [
        block(LEFT, 100),
        shape("picture", LEFT, 220, 640, 200),
        block(LEFT, 440),
        block(RIGHT, 100),
        block(RIGHT, 440),
    ],
    "and past its caption": [
        block(LEFT, 100),
        shape("picture", LEFT, 220, 640, 180),
        block(220, 410, 1, 400),
        block(LEFT, 450),
        block(RIGHT, 100),
        block(RIGHT, 450),
    ],
    "and past text in a frame": [
        block(LEFT, 100),
        shape("frame", LEFT, 220, 640, 100),
        block(120, 240, 3, 600),
        block(LEFT, 340),
        block(RIGHT, 100),
        block(RIGHT, 340),
    ],
    "and past text between two rules": [
        block(LEFT, 100),
        rule(LEFT, 220, 640),
        block(120, 240, 3, 600),
        rule(LEFT, 320, 640),
        block(LEFT, 340),
        block(RIGHT, 100),
        block(RIGHT, 340),
    ],
    "but not past a whole section between two rules": [
        *(block(left, 100) for left in (LEFT, RIGHT)),
        rule(LEFT, 220, 640),
        block(120, 240, 15, 600),
        rule(LEFT, 560, 640),
        *(block(left, 580) for left in (LEFT, RIGHT)),
    ],
    "nor past columns between two rules": [
        *(block(left, 100) for left in (LEFT, RIGHT)),
        rule(LEFT, 220, 640),
        *(block(left, 240, 3) for left in (LEFT, RIGHT)),
        rule(LEFT, 320, 640),
        *(block(left, 340) for left in (LEFT, RIGHT)),
    ],
    "floats below the columns keep their order": [
        *COLUMNS,
        *(
            region
            for top in (320, 460)
            for region in (shape("frame", LEFT, top, 640, 100), block(120, top + 20, 3, 600))
        ),
    ],
    "and come before a column beside them": [
        *COLUMNS,
        shape("picture", LEFT, 320, 640, 100),
        block(780, 100, 16, 200),
    ],
    "a play's centred speakers come between the short lines that they speak": [
        region
        for top in (100, 200, 300)
        for region in (block(380, top, 1, 100), block(LEFT, top + 30, 3, 200))
    ],
    "and so do those that hang before them": [
        region for top in (100, 200, 300) for region in (block(20, top, 1, 60), block(LEFT, top, 4))
    ],
    "and the stage directions after them": [
        region for top in (100, 200, 300) for region in (block(LEFT, top, 4), block(RIGHT, top + 60, 1, 160))
    ][:-2],
    "a narrow block is no page number": [COLUMNS[0], block(RIGHT, 40, 2, 80), COLUMNS[1]],
    "a border round the page is no float": [
        shape("frame", 60, 40, 720, 400),
        block(700, 60, 1, 40),
        *COLUMNS,
    ],
}

BY_ROLE = {
    "a marginal note in the body's type": [block(200, 100, 10, 600), block(60, 120, 3, 120, "marginal-note")],
    "a footnote in the body's type": [*COLUMNS, block(LEFT, 320, 2, label="footnote")],
    "a running title of two lines": [block(RIGHT, 40, 2, label="running-title"), *COLUMNS],
    "notes, footnotes and catchword": [
        *COLUMNS,
        block(760, 340, 3, 120, "marginal-note"),
        block(LEFT, 320, 2, label="footnote"),
        block(LEFT, 380, 1, label="catchword"),
    ],
    "the head is read in rows": [
        *(block(left, top, 1, label="header") for top in (20, 50) for left in (LEFT, RIGHT)),
        *COLUMNS,
    ],
    "notes go round the text": [
        block(200, 100, 20, 500),
        *(
            block(left, top, 2, 120, "marginal-note")
            for left, top in [(400, 40), (60, 120), (60, 400), (720, 110), (720, 300), (300, 520)]
        ),
    ],
    "an initial comes just before its paragraph": [
        block(LEFT, 100),
        shape("initial", 40, 220, 50, 60),
        block(LEFT, 220),
        shape("initial", 40, 340, 50, 60),
        block(LEFT, 340),
    ],
    "a painted border holds no columns together": [
        shape("ornament", 60, 40, 720, 400),
        *(block(left, top) for left in (LEFT, RIGHT) for top in (100, 220)),
    ],
    "headings at the side come before what they head": [
        region
        for top in (100, 220, 340)
        for region in (block(LEFT, top, 2, 120, "heading"), block(260, top, 5, 480))
    ],
    "nothing is guessed on a page with roles": [
        block(700, 60, 1, 40, "page-number"),
        block(LEFT, 100, 10, 640),
        block(LEFT, 320, 3, 640, size=14),
        block(LEFT, 380, 1, 80),
        block(760, 120, 3, 120, "marginal-note"),
    ],
    "a short heading over the gutter comes before both columns": [
        block(395, 60, 1, 52, "heading"),
        *COLUMNS,
    ],
    "an apparatus over a commentary is read where it stands": [
        block(LEFT, 40, 3, 640),
        block(LEFT, 110, 2, 640, "footnote"),
        *(block(left, 170) for left in (LEFT, RIGHT)),
    ],
    "and so do two": [block(395, 30, 1, 52, "heading"), block(380, 60, 1, 62, "heading"), *COLUMNS],
    "a salutation follows both sides of a letterhead": [
        *(block(left, 40, 3, 200) for left in (LEFT, RIGHT)),
        block(LEFT, 130, 1, 100),
        block(LEFT, 170, 8, 640),
    ],
    "a form's number follows both lines of its head": [
        *(block(LEFT, top, 1, 100, "heading") for top in (40, 80)),
        block(RIGHT, 45, 1, 300),
    ],
    "a stamp comes last": [
        *COLUMNS,
        block(LEFT, 320, 1, label="catchword"),
        shape("stamp", 50, 20, 500, 200),
    ],
    "a folio number comes first from halfway down the margin": [
        block(760, 160, 1, 40, "page-number"),
        block(LEFT, 100, 2, 640),
        block(LEFT, 160, 15, 640),
    ],
    "a page number at the foot": [*COLUMNS, block(LEFT, 320, 1, 40, "page-number")],
    "a date below the masthead": [
        block(LEFT, 0, 1, 640, "heading", size=50),
        block(LEFT, 60, 1, 640, "running-title"),
        *COLUMNS,
    ],
    "a heading is no running title": [block(LEFT, 100, 10), block(RIGHT, 70, 1, 80, "heading"), COLUMNS[1]],
    "a small list is no footnote": [COLUMNS[0], block(LEFT, 320, 2, label="list", size=14), COLUMNS[1]],
    "a small list is no marginal note": [block(60, 120, 3, 120, "list", size=14), block(200, 100, 10, 600)],
    "a heading below a picture is no caption": [
        block(LEFT, 100),
        block(RIGHT, 100),
        shape("picture", LEFT, 220, 640, 180),
        block(220, 410, 1, 400, "heading"),
        block(LEFT, 450),
        block(RIGHT, 450),
    ],
    "a caption follows its parent": [
        named(shape("chart", LEFT, 100, 300, 200), "a"),
        owned(block(RIGHT, 260, 2, label="caption"), "a"),
        block(LEFT, 400),
        block(RIGHT, 400),
    ],
    "or stands above it": [
        block(LEFT, 100),
        owned(block(LEFT, 220, 1, 640, "caption"), "a"),
        named(shape("picture", LEFT, 250, 640, 200), "a"),
        block(LEFT, 470),
        block(RIGHT, 100),
        block(RIGHT, 470),
    ],
    "a caption without a parent goes with the picture above it": [
        block(LEFT, 100),
        shape("picture", LEFT, 220, 640, 180),
        block(RIGHT, 410, 1, label="caption"),
        block(LEFT, 450),
        block(RIGHT, 100),
        block(RIGHT, 450),
    ],
    "even if it is nearer to the one below": [
        block(LEFT, 100),
        shape("picture", LEFT, 220, 640, 180),
        block(RIGHT, 420, 1, label="caption"),
        block(LEFT, 450),
        block(RIGHT, 100),
        shape("picture", RIGHT, 445, 300, 100),
        block(RIGHT, 560),
    ],
    "a slide's title comes first, and its footer last": [
        block(600, 200, 2, label="title", size=40),
        block(LEFT, 100, 10, label="list"),
        block(LEFT, 500, 2, label="footer"),
        block(900, 510, 1, 30, "slide-number"),
    ],
    "a slide's number comes last from the top too": [
        block(LEFT, 100, 1, label="title"),
        block(LEFT, 200, label="bullet"),
        block(900, 20, 1, 30, "slide-number"),
    ],
    "a side bar is a header": [
        block(0, 200, 8, 80, "header"),
        block(LEFT, 100, 1, label="title"),
        block(LEFT, 200, label="list"),
    ],
    "further titles head their columns": [
        block(LEFT, 20, 1, 640, "title"),
        block(LEFT, 60, 1, 640, "subtitle"),
        *(
            region
            for left in (LEFT, RIGHT)
            for region in (block(left, 100, 1, label="title"), block(left, 130))
        ),
    ],
}
PAGES = BY_SHAPE | BY_ROLE
