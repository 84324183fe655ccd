"""Marking our own unchanged notebooks as trusted, so that Jupyter shows their saved pictures."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import nbformat
from jupyter_core.application import JupyterApp
from nbformat.sign import NotebookNotary


def trust(notebooks: Iterable[Path]) -> None:
    """Sign these files. Jupyter trusts contents and not names, so an edit elsewhere undoes it."""
    settings = JupyterApp()
    for name in ("jupyter_lab_config", "jupyter_server_config"):  # As JupyterLab reads them.
        settings.config_file_name = name
        settings.load_config_file()
    notary = NotebookNotary(config=settings.config)
    with closing(notary.store):
        if notary.db_file == ":memory:":
            raise ValueError("this Jupyter is set to keep no record of trust")
        for path in notebooks:
            notary.sign(nbformat.read(path, as_version=4))
