"""The one error that users are meant to see."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Bad input. The message names the file, the place and the cure."""


def listed(names: Iterable[object], last: str = "or", most: int = 24) -> str:
    words = [str(name) for name in names]
    if len(words) > most:
        return f"{', '.join(words[:most])} and {len(words) - most} more"
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def nearest(word: str, known: Iterable[str]) -> list[str]:
    spelled = {name.casefold(): name for name in known}
    return [spelled[match] for match in get_close_matches(word[:100].casefold(), spelled, n=1)]


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or else all of them."""
    names = list(known)
    if close := nearest(word, names):
        return f"Did you mean {close[0]}?"
    return f"Choose from {listed(names)}." if names else "There are none to choose from."
