"""Every public class and function shows how it is used, in an example that pytest runs."""

import doctest
import inspect

import pytest

import clocklab
from clocklab import exercises


def public(module):
    """The classes and functions in a module's `__all__`, and in those of the modules there."""
    for name in module.__all__:
        value = getattr(module, name)
        if inspect.ismodule(value):
            yield from public(value)
        elif callable(value):
            yield pytest.param(value, id=f"{module.__name__}.{name}")


@pytest.mark.parametrize("value", [*public(clocklab), *public(exercises)])
def test_a_public_name_has_an_example(value):
    examples = doctest.DocTestParser().get_examples(value.__doc__ or "")
    assert [example for example in examples if not example.options.get(doctest.SKIP)]
