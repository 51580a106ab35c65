"""Writes docs/api.md from the docstrings: python docs/make_api.py.

This file states what is public. The members of a class that the page shows follow its name, each after a dot.
"""

import ast
import inspect
import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from docsynth_models.config import Decoding

PAGE = Path(__file__).with_name("api.md")
INTRODUCTION = """\
<!-- Made by docs/make_api.py from the docstrings. Do not edit it. -->
# API reference

The names on this page are public: a program that uses them keeps working, or the [changelog](../CHANGELOG.md)
gives the upgrade step. Everything else may change. `help()` on a name shows its types and whole docstring.

Bad input raises `DocsynthError`. A call changes no thread counts, signal handlers or random state in your
process. It sets only `ORT_DISABLE_TELEMETRY`, before ONNX Runtime loads."""

SECTIONS = {
    "Generating": {
        "docsynth": "Generator.decide.lay_out.render Excerpt Decision "
        "Sample.image.mask.page.layer.ink "
        "collate generate open Dataset verify repair huggingface_features "
        "extract_backgrounds resemble DocsynthError",
        "docsynth.dataset.making": "PageError",
        "docsynth.stats": "summarise",
    },
    "Annotations and previews": {
        "docsynth": "Page.lines.to_json.from_json Region.lines_in Line Word Cell Scheme draw_mask",
        "docsynth.preview": "preview_pages write_preview",
        "docsynth.preview.overlay": "draw_overlay",
        "docsynth.preview.sheet": "contact_sheet",
    },
    "Other tools' files": {
        "docsynth": "export_pages",
        "docsynth.formats": "read_labelled WRITERS Format.write Options",
        "docsynth.formats.line_images": "straighten",
        "docsynth.formats.text": "text_of",
        "docsynth.formats.book": "book_of",
    },
    "Running models": {
        "docsynth_models": "Segmenter.segment.segment_pages segment_files read_deck evaluate",
        "docsynth_models.ocr": "Reader.read.read_pages read_files",
        "docsynth_models.order": "order_page",
        "docsynth_models.metrics": "Scores.add.result.headline",
    },
    "Training": {
        "docsynth_models": "train_model",
        "docsynth.memory": "keep_freed_memory",
        "docsynth_models.config": "ModelConfig.read model_folder",
        "docsynth_models.networks": "load_predictor NETWORKS",
        "docsynth_models.networks.base": "Network as_logits",
    },
    "Your own kinds and effects": {
        "docsynth": "Kind Layout Box.inset.trim.part.columns.rows "
        "add_text set_paragraph Paragraph Galley.take Block TextLine Style Align Assets Family Face "
        "Hand Typewriter PenStroke Shape Picture Gradient ellipse rounded Colour hsl mix readable_on "
        "Effect.apply Warp.move Canvas",
    },
}
MAIN_CALLS = {
    *("Generator", "generate", "export_pages", "read_labelled", "preview_pages", "add_text"),
    *("Segmenter", "segment_files", "read_deck", "Reader", "read_files", "evaluate", "train_model"),
}
"""These get their whole docstring, and every other name gets its first paragraph."""
SCRIPT_PARTS = {
    "docsynth.page_set": "PageSet",
    "docsynth.formats.labels": "TEXT_BLOCKS",
    "docsynth.formats.shapes": "resized",
    "docsynth.formats.native": "parse_json",
    "docsynth.files": "read_text write_whole",
    "docsynth.cli.running": "run",
    "docsynth.errors": "DocsynthError",
    "docsynth.geometry": "Box",
    "docsynth.backgrounds": "extract_backgrounds",
    "docsynth_models.metrics.detection": "Item average_precisions",
    "docsynth_models.metrics.pixels": "Confusion",
    "docsynth_models.metrics.report": "table",
    "docsynth_models.networks": "find_device",
    "docsynth_models.networks.weights": "fetch_pretrained",
    "docsynth_models.train.learner": "has_bfloat16",
}
CONSTANTS = {
    "WRITERS": "Every `Format` of labels, by its name.",
    "NETWORKS": "Every network's class, by its name.",
    "Align": "One of `start`, `left`, `centre`, `right` and `justify`. `start` follows the text's direction.",
    "Colour": "A tuple of red, green and blue, from 0 to 255.",
}
"""These can have no docstring of their own."""
CONSTRUCTED = {"Page", "Region", "Line", "Word", "Cell", "Box", "Layout", "Block", "Style", "Galley"}
CONSTRUCTED |= {"Shape", "Picture", "Gradient", "PenStroke", "Scores", "Options"}
"""The other classes whose signature is shown. Users are handed the rest, or subclass them."""


class Entry(NamedTuple):
    """A public name, with the module that it is imported from."""

    module: str
    name: str
    members: list[str]

    @property
    def path(self) -> str:
        return f"{self.module}.{self.name}"

    @property
    def thing(self) -> Any:
        return getattr(import_module(self.module), self.name)


def entries(modules: dict[str, str]) -> Iterator[Entry]:
    for module, names in modules.items():
        for name, *its_members in (word.split(".") for word in names.split()):
            yield Entry(module, name, its_members)


def public() -> list[Entry]:
    return [entry for modules in [*SECTIONS.values(), SCRIPT_PARTS] for entry in entries(modules)]


def reference() -> str:
    """The whole page. In each section, the main calls come first."""
    blocks = [INTRODUCTION]
    for title, modules in SECTIONS.items():
        main = [in_full(entry) for entry in entries(modules) if entry.name in MAIN_CALLS]
        others = [in_brief(entry) for entry in entries(modules) if entry.name not in MAIN_CALLS]
        blocks += [f"## {title}", *main, *(["### Also"] if main else []), "\n".join(others)]
    blocks += [
        "## Decoding settings",
        "These are the defaults. A model may store others.",
        "\n".join(settings()),
    ]
    blocks += ["## Parts for scripts", "The [examples](../examples) also use these.", "\n".join(parts())]
    return "\n\n".join(blocks) + "\n"


def in_full(entry: Entry) -> str:
    """A heading, the signature, the whole docstring and the members."""
    blocks = [f"### {entry.path}", f"`{entry.name}{signature(entry.thing)}`", as_markdown(entry.thing)]
    if entry.members:
        blocks += ["Its methods are:", "\n".join(members(entry))]
    return "\n\n".join(blocks)


def in_brief(entry: Entry) -> str:
    """An item of a list."""
    if entry.name in CONSTANTS:
        return f"- `{entry.path}`: {CONSTANTS[entry.name]}"
    is_called = not inspect.isclass(entry.thing) or entry.name in CONSTRUCTED
    item = f"- `{entry.path}{signature(entry.thing) if is_called else ''}`: {summary(entry.thing)}"
    return "\n  ".join([item, *members(entry)])


def members(entry: Entry) -> Iterator[str]:
    for name in entry.members:
        member = getattr(entry.thing, name)
        yield f"- `.{name}{signature(member)}`: {summary(member)}"


def signature(function: Any) -> str:
    """Its parameters and their defaults, without types. A property has none."""
    if not callable(function):
        return ""
    shown = []
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind is parameter.KEYWORD_ONLY and "*" not in shown:
            shown.append("*")
        if parameter.kind is parameter.VAR_KEYWORD:
            shown.append(f"**{name}")
        elif parameter.default is not parameter.empty:
            is_literal = isinstance(parameter.default, str | int | float | tuple | None)
            shown.append(f"{name}={parameter.default!r}" if is_literal else f"{name}=...")
        elif name != "self":
            shown.append(name)
    return f"({', '.join(shown)})"


def summary(thing: Any) -> str:
    """The first paragraph of its docstring."""
    return " ".join(docstring(thing).partition("\n\n")[0].split())


def docstring(thing: Any) -> str:
    text = inspect.getdoc(thing)
    if not text:
        raise ValueError(f"{thing} is public, and has no docstring")
    return text


def as_markdown(thing: Any) -> str:
    """A docstring, with its `Args` as a list."""
    paragraphs = []
    for paragraph in docstring(thing).split("\n\n"):
        heading, _, body = paragraph.partition(":\n    ")
        if heading.endswith("Args"):
            arguments = re.split(r"\n {4}(?=\w)", body)
            pairs = (" ".join(argument.split()).split(": ", 1) for argument in arguments)
            paragraphs += ["Its further keywords are:"] if heading == "Keyword Args" else []
            paragraphs.append("\n".join(f"- `{name}`: {meaning}" for name, meaning in pairs))
        elif heading != "Example":  # the guides have those
            paragraphs.append(" ".join(paragraph.split()))
    return "\n\n".join(paragraphs)


def settings() -> Iterator[str]:
    """The fields of `Decoding`, whose docstrings only its source has."""
    [definition] = ast.parse(inspect.getsource(Decoding)).body
    strings = [node.value for node in ast.iter_child_nodes(definition) if isinstance(node, ast.Expr)]
    for (name, field), string in zip(Decoding.model_fields.items(), strings[1:], strict=True):
        yield f"- `{name}={str(field.default).lower()}`: {ast.literal_eval(string)}"


def parts() -> Iterator[str]:
    for module, names in SCRIPT_PARTS.items():
        yield f"- `{module}`: {', '.join(f'`{name}`' for name in names.split())}"


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")
