"""Games and arrows in words, to go under a picture or in its place."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from clocklab.arrows import arrows_of, loops, roles
from clocklab.atlas import Shape, numbered_deal
from clocklab.deal import Deal
from clocklab.game import Game, loops_to_blame
from clocklab.phrases import capitalised, count_of, last_king, listing, loops_named, pile_name

RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def ending(game: Game) -> tuple[str, str]:
    """What happened in a game: a headline, and the reason."""
    deck = game.deal.deck
    king = capitalised(last_king(deck))
    came = "came back" if game.swap else "came"
    if game.won:
        return (
            "Rescued!" if game.swap else "You won!",
            f"{king} {came} last, so every card was turned.",
        )
    headline = f"Lost, with {count_of(deck.size - game.turned, 'card')} face down."
    found = loops_to_blame(game)
    if game.swap is None:
        return headline, f"{king} {came} too soon. The bottom cards make {loops_named(found)}."
    left = f" The swap left {loops_named(found)}." if found else ""
    return headline, f"{king} {came} too soon.{left}"


def arrows_described(deal: Deal) -> str:
    """A deal's arrows and loops, in words."""
    pairs = (f"{h} to {pile_name(to, deal.deck)}" for h, to in arrows_of(deal).items())
    return f"Arrows from {', '.join(pairs)}. They make {loops_named(loops(deal))}."


def one_in(chance: Fraction) -> str:
    """'1 deal in 7.9', '1 deal in 12,301' or '1 deal in 5.9 trillion'."""
    deals = Decimal(chance.denominator) / chance.numerator
    thousands = deals.adjusted() // 3
    if thousands < 2:
        return f"1 deal in {deals:,.{1 if deals < 100 else 0}f}".removesuffix(".0")
    if thousands > 4:
        leading, power = f"{deals:.1e}".split("e+")
        return f"1 deal in {leading} × 10{power.translate(RAISED)}"
    word = ("million", "billion", "trillion")[thousands - 2]
    return f"1 deal in {float(f'{deals.scaleb(-3 * thousands):.3g}'):g} {word}"


def loops_described(lengths: Sequence[int]) -> str:
    """'No loop', 'A loop of 3', or 'Loops of 1, 1 and 2'."""
    if not lengths:
        return "No loop"
    return f"{'Loops' if len(lengths) > 1 else 'A loop'} of {listing(lengths)}"


def shape_described(shape: Shape) -> str:
    """'A loop of 3; 9 hours leading home; no symmetry.'"""
    home = count_of([*roles(numbered_deal(shape)).values()].count("tree") - 1, "hour")
    symmetries = "no symmetry" if shape.symmetries == 1 else f"{shape.symmetries:,} symmetries"
    return f"{loops_described(shape.loop_lengths)}; {home} leading home; {symmetries}."
