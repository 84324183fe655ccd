"""Named deals, so that a lesson never depends on luck."""

import reprlib

from clocklab.cards import STANDARD
from clocklab.deal import Deal

# Decks are written out, as a seed could give another deal under another NumPy.
_DECKS = {
    "win": (
        "2S KC JH QH JS AD AH 2C 3H KD 2D JD 8H 9H 6C 5S 3S 7S 4C KS 9S 2H 3C 7D 4S TD "
        "3D 5H 6D 8C 5C TH QS AC TS 6S QD KH 9D AS 9C 4D 5D 7H 7C 8D JC 6H 8S TC QC 4H"
    ),
    "one-card-left": (
        "6H QS JC QC 5C KC AC 2D QH 2S 9C KD 9S 9D AH 7H 4H 4C 7C 8S TD 8D JS 2C AD JH "
        "QD 9H 3C 3D AS 7D JD 4D KH 3H TS TH 6S 6D 8H 6C 5H 5D TC 3S 7S 8C 5S 4S KS 2H"
    ),
    "seven-under-seven": (
        "3C KC 7C 8D 6H 2C 7D QD KH 8C QC KD TD AD JC TS 4H 9S JD AH 9H 3S TC 5S 2D JS "
        "4C 4S 5D 3D 5H 9D TH JH 6D 9C 6S 7H 4D 2S 6C QS AC 7S 5C 8S 3H KS QH AS 8H 2H"
    ),
    "long-loop": (
        "QH 5D 4S 5H TS AC 4H 5C 8D 6C KC 3C JH QC TC QS 7H 4C 3H TD KD TH 7D 8S JD 9D "
        "JS 9C 6H 2S 7C 8H AH 5S 4D 2D 8C AD 3S JC 7S 9H 6D 9S 3D 2C 6S KS AS QD 2H KH"
    ),
    "several-loops": (
        "8D 7C 3S 2H TH 2S 2C 9H AS KD 4H KS 4D 4C AD 6D 3C QH 5H 6H 2D 7D 8H KC TC AC "
        "JC 8C 9C 9D 5S 4S 5D 6S TD 7H KH JD 9S QS 3D TS 3H 8S QD JH JS 5C AH 7S QC 6C"
    ),
    "quickest-loss": (
        "QD TH 3S TD 5D 5C AC 6C JH 4D 3C 5S KS 4S 7D 5H 6D 7C 6H QC 3D QS 7H 2S AH KH "
        "9H 8H QH 3H AS 2C 9C JS 4C TC 8C 2D KD 9S TS 7S 8D AD 9D JC 4H 2H JD 8S 6S KC"
    ),
    "twelve-self-loops": (
        "AD 2D 3H 4D 5D 6S 7C 8H 9S TH JD QS 2C 4C 6D 7D 5C TC 6H JH QD 3S 6C AS JS 8C "
        "QC JC KC 9C 5S KH TS 7S 2S 8S 3D 7H KD 8D AH 5H 2H 3C 9H QH AC 9D 4S TD 4H KS"
    ),
    "six-two-loops": (
        "4S 7H TD AC 8S JH 2D 5C QS 3H 6D 9C 4H 8C 6C TH AS 3D 3S 8D 6S 6H 2S TC 7C 7D "
        "TS KC AH 4C KS 9D 9H QD 9S JD QC 2H 5D 8H KH JS AD QH 5S 4D 2C 3C JC 7S 5H KD"
    ),
    "one-twelve-loop": (
        "6H 7D 8C 9S TH JD QC AS 2H 3D 4C 5S 4S 8D 6C TD AH 3H 3S 8H 6S 6D 2S TC 7C 7H "
        "TS KC AD 4D KS 9C 9D QH 9H JH QD 2D 5C 8S KH JS AC QS 5H 4H 2C 3C JC 7S 5D KD"
    ),
}

EXAMPLES = tuple(_DECKS)


def example(name: str) -> Deal:
    """The deal with this name, one of `EXAMPLES`. A name keeps its deal in every release.

    >>> from clocklab import play
    >>> print(*EXAMPLES, sep="\\n")
    win
    one-card-left
    seven-under-seven
    long-loop
    several-loops
    quickest-loss
    twelve-self-loops
    six-two-loops
    one-twelve-loop
    >>> play(example("one-card-left")).turned
    51
    """
    if name not in EXAMPLES:
        raise ValueError(
            f"There is no example called {reprlib.repr(name)}. Choose from: {', '.join(EXAMPLES)}."
        )
    cards = {str(card): card for card in STANDARD.cards}
    return Deal(tuple(cards[word] for word in _DECKS[name].split()))
