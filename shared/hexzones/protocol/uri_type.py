"""What lets a type checker know a reply or an event by its URI."""

from typing import Generic, TypeVar

T = TypeVar("T")


class Uri(Generic[T]):
    """A URI whose reply or event is a `T`. At run time it is a plain string, cast to this.

    As a subclass of `str` it would also match the overloads for untyped names, and lose its `T`.
    """
