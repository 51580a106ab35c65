"""Made-up mathematics with the structure of the real thing."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from docsynth.assets.text.language import language
from docsynth.colour import Colour
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.content.formulas.setting import Piece, Setter, row

_LETTERS = "aabbcdefghkmnpqrstuvwxxxyyzABCDEFHIKLMNPQRSTVWX" + "αβγδεηθθλμξπρσστφψωΔΣΦΩ"
_INDICES = ("i", "i", "j", "k", "n", "t", "0", "1", "2", "ij", "t+1", "n−1", "max")
_POWERS = ("2", "2", "2", "3", "n", "T", "−1", "k", "(i)", "*", "′")
_NUMBERS = ("1", "1", "2", "2", "3", "4", "10", "0.5", "100")
_FACTORS = ("2", "2", "3", "4", "0.5")
_FUNCTIONS = ("log", "exp", "sin", "cos", "ln", "max", "tanh", "det", "Var", "softmax", "Pr")
_OPERATORS = weighted({"+": 5, "−": 4, "·": 1, "×": 1, "/": 1})
_RELATIONS = weighted({"=": 14, "≈": 1, "≤": 1, "≥": 1, "<": 1, "→": 1, "≠": 1, ":=": 1})
_BRACKETS = weighted({"(": 6, "[": 2, "|": 1})
_MATRIX_SIDE = (2, 4)
_BOLD_CHANCE = 0.08
_ACCENT_CHANCE = 0.07
_STRESSED_CHANCE = 0.3
_WORDED_LIMIT_CHANCE = 0.12

# In ems
_OPERATOR_SPACE = 0.22
_RELATION_SPACE = 0.28
_THIN_SPACE = 0.15


@dataclass(frozen=True, slots=True)
class Author:
    """Writes the parts of an equation. `depth` is how much further they may nest."""

    rng: Random
    m: Setter
    depth: int = 2
    stress: Colour | None = None
    """The colour of the terms to which it draws the eye."""

    @property
    def inner(self) -> "Author":
        return replace(self, depth=self.depth - 1)

    @property
    def script(self) -> "Author":
        return Author(self.rng, self.m.smaller, 0)

    def letter(self) -> Piece:
        bold = self.rng.random() < _BOLD_CHANCE
        return self.m.text(self.rng.choice(_LETTERS), not bold, bold)

    def number(self) -> Piece:
        return self.m.text(self.rng.choice(_NUMBERS))

    def word(self) -> Piece:
        return self.m.text(language("code").make(self.rng, "quantity"), italic=self.m.italic_words)

    def one_of(self, texts: tuple[str, ...]) -> Piece:
        text = self.rng.choice(texts)
        return self.m.text(text, italic=text[0].isalpha())

    def variable(self) -> Piece:
        letter = self.letter()
        if self.depth and self.rng.random() < _ACCENT_CHANCE:
            letter = self.m.barred(letter, pointed=self.rng.random() < 0.5)
        lower = self.script.one_of(_INDICES) if self.rng.random() < 0.4 else None
        upper = self.script.one_of(_POWERS) if self.rng.random() < (0.1 if lower else 0.25) else None
        return self.m.scripted(letter, lower, upper)

    def product(self) -> Piece:
        factor = self.one_of(_FACTORS) if self.rng.random() < 0.4 else self.variable()
        return row(factor, self.variable())

    def call(self) -> Piece:
        name = self.m.text(self.rng.choice(_FUNCTIONS)) if self.rng.random() < 0.5 else self.letter()
        if self.depth and self.rng.random() < 0.5:
            return row(name, self.m.fenced(self.inner.sum(2)))
        more = [self.m.text(self.rng.choice(",|")), self.m.space(_THIN_SPACE), self.letter()]
        return row(name, self.m.fenced(row(self.variable(), *self.rng.choice([[], more]))))

    def group(self) -> Piece:
        fenced = self.m.fenced(self.inner.sum(2, least=2), self.rng.choice(_BRACKETS))
        if self.rng.random() < 0.5:
            return self.m.scripted(fenced, upper=self.script.one_of(_POWERS))
        return row(self.variable(), fenced)

    def exponential(self) -> Piece:
        exponent = row(self.script.m.text("−"), self.script.letter(), self.script.letter())
        return self.m.scripted(self.m.text("e", italic=True), upper=exponent)

    def fraction(self) -> Piece:
        over = self.rng.choice([self.number, self.inner.sum, self.inner.sum])()
        return self.m.fraction(over, self.inner.sum(2))

    def derivative(self) -> Piece:
        sign = self.rng.choice("d∂")
        return self.m.fraction(*(row(self.m.text(sign, italic=True), self.letter()) for _ in range(2)))

    def root(self) -> Piece:
        return self.m.root(self.inner.sum(2))

    def series(self) -> Piece:
        start = self.script.one_of(("i=1", "i=1", "k=0", "j", "t=1", "n=0"))
        if self.rng.random() < _WORDED_LIMIT_CHANCE:
            start = row(self.script.letter(), self.script.m.text("in", space=0.3), self.script.word())
        end = self.script.one_of(("n", "N", "∞", "T", "m")) if self.rng.random() < 0.7 else None
        place = self.m.stacked if self.rng.random() < 0.75 else self.m.scripted
        sign = place(self.m.large(self.rng.choice("∑∑∑∏")), start, end)
        return row(sign, self.m.space(_THIN_SPACE), self.inner.term(), self.variable())

    def integral(self) -> Piece:
        limits = self.script.one_of(("0", "a", "−∞")), self.script.one_of(("1", "b", "∞", "T"))
        sign = self.m.scripted(self.m.large("∫"), *limits)
        return row(sign, self.inner.call(), self.m.space(_THIN_SPACE), self.m.text("d"), self.letter())

    def limit(self) -> Piece:
        name, under = self.rng.choice([("lim", "n→∞"), ("min", "w"), ("argmax", "θ"), ("max", "x≥0")])
        operator = self.m.stacked(self.m.text(name), self.script.one_of((under,)))
        return row(operator, self.m.space(_THIN_SPACE), self.inner.call())

    def norm(self) -> Piece:
        bars = self.m.fenced(self.m.fenced(self.inner.sum(2), "|"), "|")
        return self.m.scripted(bars, upper=self.script.m.text("2"))

    def explained(self) -> Piece:
        """A term with its meaning under a brace."""
        return self.m.braced(row(self.inner.call(), self.inner.product()), self.script.word())

    def condition(self) -> Piece:
        """What may follow an equation after a comma."""
        simple = replace(self, depth=0)
        return row(self.m.text(","), self.m.space(1), simple.letter(), self.relation(), simple.sum(2))

    def term(self) -> Piece:
        if self.stress and self.rng.random() < _STRESSED_CHANCE:
            return Author(self.rng, replace(self.m, colour=self.stress), 0).term()
        return self.rng.choice(_NESTING if self.depth > 0 else _SIMPLE)(self)

    def sum(self, most: int = 2, least: int = 1, term: Callable[["Author"], Piece] | None = None) -> Piece:
        term = term or Author.term
        pieces = [term(self)]
        for _ in range(self.rng.randint(least, max(most, least)) - 1):
            pieces += [self.m.text(self.rng.choice(_OPERATORS), space=_OPERATOR_SPACE), term(self)]
        return row(*pieces)

    def relation(self) -> Piece:
        return self.m.text(self.rng.choice(_RELATIONS), space=_RELATION_SPACE)

    def subject(self) -> Piece:
        """What stands to the left of a relation."""
        simple = replace(self, depth=0)
        return self.rng.choice([simple.variable, simple.variable, simple.call, simple.call, self.term])()

    def matrices(self, most: int) -> Piece:
        down = self.rng.randint(*_MATRIX_SIDE)
        bracket = self.rng.choice("([[")
        simple = replace(self, depth=0)
        pieces: list[Piece] = []
        for _ in range(self.rng.randint(1, most)):
            entry = self.rng.choice([simple.number, simple.variable, simple.variable, simple.term])
            across = self.rng.choice([1, down, down]) if pieces else down
            entries = [[entry() for _ in range(across)] for _ in range(down)]
            pieces.append(self.m.fenced(self.m.array(entries), bracket))
        return row(*pieces)

    def cases(self, most: int) -> Piece:
        simple = replace(self, depth=0)
        rows = [
            [
                simple.sum(most),
                row(self.m.text("if"), self.m.space(0.3), self.letter(), self.relation(), self.number()),
            ]
            for _ in range(self.rng.randint(1, 2))
        ]
        rows.append([self.number(), self.m.text("otherwise")])
        return self.m.fenced(self.m.array(rows, anchor=0), "{", closed=False)

    def in_words(self, most: int) -> Piece:
        """A definition such as that of a rate, whose quantities are spelt out."""
        over, under = (self.sum(most, term=Author.word) for _ in range(2))
        return self.m.fraction(over, under)


_SIMPLE = weighted({Author.variable: 4, Author.product: 3, Author.number: 1, Author.call: 2})
_NESTING = _SIMPLE + weighted(
    {
        Author.fraction: 5,
        Author.series: 3,
        Author.group: 3,
        Author.call: 2,
        Author.root: 1,
        Author.integral: 1,
        Author.derivative: 1,
        Author.exponential: 1,
        Author.limit: 1,
        Author.norm: 1,
        Author.explained: 1,
    }
)
