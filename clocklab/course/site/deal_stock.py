"""The deals that the site's clocks play: the examples, and a stock of real shuffles."""

import json
import re
import secrets

from clocklab.cards import STANDARD
from clocklab.deal import Deal
from clocklab.deals.examples import EXAMPLES, example
from clocklab.widgets import clock_data, deal_choice

SIZE = 200


def javascript() -> str:
    """A script that defines `clocklabStock`. A page opened from a disk may not fetch JSON."""
    tags: dict[str, int] = {}

    def packed(deal: Deal, ticket: str | None = None) -> clock_data.Json:
        clock, watch = (clock_data.script(deal, watch=w, ticket=ticket) for w in (False, True))
        changes = {key: value for key, value in watch.items() if value != clock[key]}
        # The drawings are most of the bulk, and share most of their tags, so each is kept once.
        for part in (clock, *(watch["swaps"] or {}).values()):
            if "secrets" in part:
                drawing = re.split(r"(?=<)", part["secrets"])
                part["secrets"] = [tags.setdefault(tag, len(tags)) for tag in drawing]
        return {"clock": clock, "watch": changes}

    stock = {
        "kit": clock_data.kit(STANDARD),
        "titles": deal_choice.TITLES,
        "examples": {name: packed(example(name)) for name in EXAMPLES},
        "shuffled": [packed(Deal.shuffled(), secrets.token_hex(6)) for _ in range(SIZE)],
        "tags": list(tags),
    }
    return f"const clocklabStock = {json.dumps(stock, separators=(',', ':'))};\n"
