"""The images that a gathered file links to. Which they are is known only once all its pages are."""

from collections import defaultdict
from collections.abc import Mapping

from docsynth.io.ledger import Method
from docsynth.io.output import OutputFolder
from docsynth.io.pages import Origin

_PRODUCT = "figure of "


def earlier_illustrations(folder: OutputFolder) -> dict[str, dict[str, Method]]:
    """For each file, the images that earlier runs wrote for it, and how."""
    earlier: dict[str, dict[str, Method]] = defaultdict(dict)
    for name, version in folder.ledger:
        if version.method.product.startswith(_PRODUCT):
            earlier[version.method.product.removeprefix(_PRODUCT)][name] = version.method
    return earlier


class Illustrations:
    """The images of the file of this name, under the rules of its output folder."""

    def __init__(
        self, name: str, origin: Origin | None, folder: OutputFolder, earlier: Mapping[str, Method]
    ) -> None:
        self._product = _PRODUCT + name
        self._earlier = earlier
        self._origin = origin
        self._folder = folder

    def check(self) -> None:
        """Refuses to go on if someone has changed an image that may have to be replaced."""
        for name in self._earlier:
            self._folder.check(name, self._origin, Method(self._product))

    def are_done(self, method: Method) -> bool:
        """Whether all are still there that were written for the file as this method makes it."""
        own = self._method(method)
        linked = (name for name, earlier in self._earlier.items() if earlier == own)
        return all(self._folder.is_done(name, self._origin, own) for name in linked)

    def write(self, images: Mapping[str, bytes], method: Method) -> None:
        """Writes those that are not done, and sets the earlier ones aside that are no longer linked."""
        own = self._method(method)
        waiting = [name for name in images if not self._folder.is_done(name, self._origin, own)]
        for name in waiting:
            self._folder.check(name, self._origin, own)
        for name in waiting:
            self._folder.write(name, images[name], self._origin, own)
        unlinked = self._earlier.keys() - images.keys()
        if stale := [name for name in unlinked if (self._folder.path / name).is_file()]:
            self._folder.remove(stale)

    def _method(self, of_file: Method) -> Method:
        return of_file._replace(product=self._product)
