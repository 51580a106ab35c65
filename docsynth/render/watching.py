"""Learning which fields of a dataclass are read, so that a page can record the decisions that it used."""

from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, TypeVar, cast

T = TypeVar("T")
_ORIGINAL = "_watched"


def watched(decisions: T) -> T:
    """A stand-in for a dataclass, of a subclass of its own, which notes each field that is read."""
    if hasattr(decisions, "__post_init__"):  # which may have read any field already
        return decisions
    stand_in = _blank_stand_in(type(decisions))
    vars(stand_in)[_ORIGINAL] = decisions
    return cast(T, stand_in)


def fields_read(decisions: object) -> object:
    """The fields of a stand-in that were read, as nested dicts. Anything else is returned as it is."""
    if not isinstance(decisions, _StandIn):
        return decisions
    noted = vars(decisions)
    read = {name: noted[name] for name in decisions._field_names if name in noted}
    for name, value in list(read.items()):
        if isinstance(value, _StandIn):
            read[name] = fields_read(value)
            if not read[name]:
                del read[name]
    return read


class _Field:
    """Copies a field into the stand-in's `__dict__`, where Python then finds it at the usual speed."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, stand_in: object, owner: type) -> Any:
        if stand_in is None:
            return getattr(owner.__bases__[-1], self._name)
        noted = stand_in.__dict__
        value = getattr(noted[_ORIGINAL], self._name)
        if not isinstance(value, (int, float, str)) and is_dataclass(value):
            value = watched(value)
        noted[self._name] = value
        return value


class _StandIn:
    """The first base of every stand-in. It lets a Layout that holds one be copied and pickled."""

    _field_names: tuple[str, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return _blank_stand_in, (type(self).__bases__[-1],), vars(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)


def _blank_stand_in(cls: type) -> object:
    return object.__new__(_stand_in_class(cls))


@cache
def _stand_in_class(cls: type) -> type:
    if _StandIn in cls.__bases__:  # `replace` makes a copy of a stand-in's own class
        return cls
    names = tuple(field.name for field in fields(cls))
    return type(
        cls.__name__, (_StandIn, cls), {"_field_names": names} | {name: _Field(name) for name in names}
    )
