"""What the examples in the docstrings and the docs need."""

import pytest

from clocklab import exercises


@pytest.fixture(autouse=True)
def forget_what_an_example_adds(request, monkeypatch):
    """Other tests go through every exercise and topic, and should meet only the lessons' own."""
    if isinstance(request.node, pytest.DoctestItem):
        for name in ("EXERCISES", "FAMILIES", "TOPICS"):
            monkeypatch.setattr(exercises, name, getattr(exercises, name).copy())
