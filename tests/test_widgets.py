"""The widgets' Python side. What they do on screen is tested in browser/."""

import json
import re
import subprocess
import sys
import threading
import xml.etree.ElementTree as ET
from collections import Counter
from fractions import Fraction
from functools import partial
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import clocklab as cl
from clocklab.widgets import assets, clock_data
from clocklab.widgets.challenges import CHALLENGES


def ask(widget, action, **arguments):
    """Send a request as the browser would, and return the reply."""
    replies = []
    widget.send = replies.append
    widget._answer({"id": 1, "action": action, "arguments": arguments})
    return json.loads(json.dumps(replies[0]))


def loaded_by(code):
    listing = f"import sys, clocklab as cl; {code}; print(*sys.modules)"
    found = subprocess.run(
        [sys.executable, "-c", listing], capture_output=True, text=True, check=True
    )
    return {"matplotlib", "networkx", "scipy", "ipywidgets"} & set(found.stdout.split())


def test_heavy_libraries_load_only_when_needed():
    assert loaded_by("cl.play(cl.Deal.shuffled())._repr_svg_()") == set()
    shown = "[widget()._repr_mimebundle_() for widget in (cl.Clock, cl.Explorer)]"
    assert loaded_by(shown) == {"ipywidgets"}


@pytest.mark.parametrize("entry", ["explorer.js", "live.js", "deck-odds.js"])
def test_inlined_scripts_do_not_reuse_a_name(entry):
    source = assets.javascript(entry)
    names = Counter(re.findall(r"^(?:const|function) (\w+)", source, re.MULTILINE))
    assert max(names.values()) == 1
    assert not re.search(r"^(import|export) ", source, re.MULTILINE)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: cl.Clock("win"), "must be a Deal"),
        (lambda: cl.Clock(deck=cl.Deck(52, 8)), "up to 30 ranks"),
        (lambda: cl.Clock(cl.example("win"), deck=cl.Deck(3, 2)), "a deal or a deck"),
        (lambda: cl.Clock(watch="peek"), "True or False"),
        (lambda: cl.Clock(cl.example("quickest-loss"), position=5), "from 0 to 4"),
        (lambda: cl.Clock(cl.example("quickest-loss"), watch=True, position=4), "from 0 to 3"),
        (lambda: setattr(cl.Explorer(), "deal", None), "must be a Deal"),
        (lambda: cl.Explorer().save("arrows.jpg"), r"\.svg, \.png or \.pdf"),
        (lambda: cl.DeckOdds().save("odds.svg", paper=True), "a clock or an explorer"),
        (lambda: cl.LiveSimulation(-1), "number of deals"),
        (lambda: cl.DeckOdds(cl.Deck(21, 4)), "from 2 to 20"),
    ],
)
def test_mistakes_are_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize(
    "deck", [cl.Deck(1, 1), cl.Deck(2, 1), cl.Deck(3, 8), cl.Deck(30, 2)], ids=str
)
def test_every_widget_takes_odd_decks(deck, tmp_path):
    for widget in (
        cl.Clock(deck=deck, watch=True, show_arrows=True),
        cl.Explorer(deck=deck),
        cl.Explorer(deck=deck, predict=True),
        cl.LiveSimulation(20, deck=deck, show_exact=True),
    ):
        json.dumps(widget.get_state(), allow_nan=False)
        widget.save(tmp_path / "picture.svg")
        assert "<desc>" in (tmp_path / "picture.svg").read_text(encoding="utf-8")


def test_only_a_fresh_shuffle_gets_a_ticket():
    clock = cl.Clock(deck=cl.Deck(1, 1))  # Every shuffle of this deck is the same deal.
    first = clock._script["ticket"]
    clock.new_game()
    assert None is not first != clock._script["ticket"] is not None
    clock.deal = cl.example("win")
    assert clock._script["ticket"] is None


def test_a_late_click_does_not_move_the_next_deal():
    clock = cl.Clock(cl.example("win"))
    late = clock._progress | {"position": 40}
    clock.deal = cl.example("long-loop")
    clock.position = 3
    clock.set_state({"_progress": late})
    assert clock.position == clock._progress["position"] == 3


def test_the_script_holds_every_watch_swap():
    deal = cl.example("long-loop")
    swaps = clock_data.script(deal, watch=True)["swaps"]
    winning = {deal.deck.cards[int(card)] for card, line in swaps.items() if line["won"]}
    assert len(swaps) == 52 - 36
    assert winning == {deal.bottom_cards[hour] for hour in cl.loops(deal)[0]}


REQUESTS = st.one_of(
    st.tuples(
        st.just("redirect"),
        st.fixed_dictionaries({"hour": st.integers(1, 12), "target": st.integers(1, 13)}),
    ),
    st.tuples(st.just("travel"), st.fixed_dictionaries({"steps": st.sampled_from([-1, 1])})),
    st.tuples(st.just("vote"), st.fixed_dictionaries({"wins": st.booleans()})),
    st.tuples(st.just("reveal"), st.fixed_dictionaries({"count": st.sampled_from([1, 13])})),
    st.tuples(
        st.just("challenge"),
        st.fixed_dictionaries({"name": st.sampled_from(list(CHALLENGES)), "fresh": st.booleans()}),
    ),
    st.tuples(st.sampled_from(["new", "reshuffle", "predict", "explore", "retry"]), st.just({})),
)


@settings(max_examples=25)
@given(st.lists(REQUESTS, min_size=5, max_size=15))
def test_whatever_is_pressed_the_screen_matches_the_deal(requests):
    explorer = cl.Explorer(rng=0)
    for action, arguments in requests:
        ask(explorer, action, **arguments)
        view = explorer._view
        assert view["code"] == explorer.deal.code
        if view["state"] != "open":
            assert (view["state"] == "won") == cl.play(explorer.deal).won
        if view["mode"] in ("reveal", "result"):
            assert explorer._prediction.deal == explorer.deal


def test_the_grand_loop_challenge_is_solved_only_by_twelve_hours():
    explorer = cl.Explorer(cl.example("twelve-self-loops"))
    ask(explorer, "challenge", name="grand-loop", fresh=False)
    for hour in range(1, 13):
        assert not explorer._view["solved"]
        ask(explorer, "redirect", hour=hour, target=hour % 12 + 1)
    assert explorer._view["solved"]


def test_a_challenge_too_big_for_the_dial_is_refused():
    explorer = cl.Explorer(deck=cl.Deck(2, 2))
    assert "needs 2 hours" in ask(explorer, "challenge", name="grand-loop", fresh=True)["error"]


def test_prediction_deals_win_about_half_the_time():
    explorer, wins = cl.Explorer(rng=0), 0
    for _ in range(100):
        ask(explorer, "predict")
        wins += cl.play(explorer.deal).won
    assert 35 <= wins <= 65


def test_the_live_simulation_keeps_a_short_history():
    live = cl.LiveSimulation(300_000, rng=1)
    low, high = live.run.interval(0.9999)
    assert live.run.deals == live._history[-1].x == 300_000
    assert low < 1 / 13 < high
    assert len(live._history) < 300


def bars(chart):
    """The middle and the height of each bar in a histogram, from left to right."""
    paths = [path.get("d") for path in ET.fromstring(chart).iterfind(".//*[@class='cl-glide']")]
    corners = [list(map(float, re.findall(r"-?[\d.]+", d))) for d in "".join(paths).split("Z")[:-1]]
    return [((c[0] + c[4]) / 2, c[1] - c[3]) for c in corners]


@pytest.mark.parametrize("make", [partial(cl.LiveSimulation, 5000), cl.DeckOdds])
def test_each_bar_of_the_histogram_stands_over_its_own_number(make):
    widget = make(deck=cl.Deck(3, 2), rng=1)
    chart, counts = widget._view["charts"][1], widget._run.cards_turned
    ticks = {text.text: float(text.get("x")) for text in ET.fromstring(chart).findall(".//{*}text")}
    middles, heights = zip(*bars(chart), strict=True)
    assert middles == pytest.approx([ticks[str(turned)] for turned in range(1, 7)], abs=0.2)
    shares = [counts[turned] / widget._run.deals for turned in range(1, 7)]
    assert [height / sum(heights) for height in heights] == pytest.approx(shares, abs=0.001)


@pytest.mark.parametrize("name", ["win", "long-loop"])
@pytest.mark.parametrize("vote", [True, False])
def test_a_vote_is_right_when_play_agrees_with_it(name, vote):
    explorer = cl.Explorer(cl.example(name), predict=True)
    ask(explorer, "vote", wins=vote)
    ask(explorer, "reveal", count=12)
    right = vote == cl.play(explorer.deal).won
    said = "You were right. Your score: 1 of 1." if right else "You were wrong. Your score: 0 of 1."
    assert explorer._view["note"] == said


def test_the_live_chance_is_the_share_of_wins_among_deals_that_begin_alike():
    games = [cl.play(deal) for deal in cl.all_deals(cl.Deck(3, 2))]
    for game in games[::7]:
        for seen, shown in enumerate(cl.Clock(game.deal)._script["chances"], 1):
            route = [move.target for move in game.moves[:seen]]
            alike = [g.won for g in games if [move.target for move in g.moves[:seen]] == route]
            chance = Fraction(sum(alike), len(alike))
            assert float(shown.split()[-1].rstrip("%")) == pytest.approx(100 * chance, abs=0.06)
            assert "/" not in shown or Fraction(shown.split()[0]) == chance


@pytest.mark.parametrize("detour", [[], [(5, 12)]])
def test_a_rescue_is_solved_only_in_one_swap_for_each_loop(detour):
    explorer = cl.Explorer(cl.example("several-loops"))
    ask(explorer, "challenge", name="rescue", fresh=False)
    for hour, target in [*detour, (1, 10), (2, 10), (3, 12)]:
        assert not explorer._view["solved"]
        assert "error" not in ask(explorer, "redirect", hour=hour, target=target)
    assert cl.play(explorer.deal).won
    assert explorer._view["solved"] == (not detour)
    assert ("Rescued in 4 swaps" if detour else "Solved in 3 swaps") in explorer._view["task"]


def test_the_long_run_rate_is_for_the_plain_game_or_a_random_swap():
    deck = cl.Deck(3, 2)

    def with_a_random_swap(deal):
        left = cl.play(deal).face_down
        places = [(pile, depth) for pile in left for depth in range(len(left[pile]))]
        return fmean([cl.play(deal, watch=lambda _, at=at: at).won for at in places] or [True])

    for watch, won in ((False, lambda deal: cl.play(deal).won), (True, with_a_random_swap)):
        rate = fmean(map(won, cl.all_deals(deck)))
        shown = cl.Clock(deck=deck, watch=watch)._script["rate"]
        assert shown["value"] == pytest.approx(rate) and f"{rate:.1%}" in shown["text"]


def test_a_vote_counts_even_if_its_round_is_left():
    explorer = cl.Explorer(cl.example("long-loop"), predict=True, rng=0)
    ask(explorer, "vote", wins=True)
    ask(explorer, "explore")
    ask(explorer, "predict")
    ask(explorer, "vote", wins=cl.play(explorer.deal).won)
    ask(explorer, "reveal", count=12)
    assert explorer._view["note"] == "You were right. Your score: 1 of 2."


@pytest.mark.parametrize("widget", [cl.Clock, cl.Explorer])
def test_the_paste_box_takes_a_full_deck_or_its_first_deck_after_another(widget):
    first, small = cl.Deal.shuffled(1, cl.Deck(5, 2)), cl.Deal.shuffled(1, cl.Deck(3, 2))
    shown = widget(first)
    for deal in (cl.example("win"), first):
        for text, wanted in [(small.code, small), (str(deal), deal)]:
            assert "error" not in ask(shown, "paste", text=text)
            assert shown.deal == wanted


CARDS = [str(card) for card in cl.Deck().cards]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("7H 8H", "2 cards"),
        ("2 3 4 5 6 7 8 9 10 J Q 14", "not a card"),
        ("\n".join(" ".join(CARDS[n : n + 4]) for n in range(0, 52, 4)), "write it on one line"),
        (f"{cl.example('win').code}\n{cl.example('long-loop').code}", "a second deal"),
        (f"Pile,Cards (bottom to top)\n{cl.example('win')}", "Write the top card first"),
        ("", "no cards"),
    ],
)
@pytest.mark.parametrize("deck", [cl.Deck(), cl.Deck(3, 2)], ids=str)
def test_the_paste_box_gives_no_advice_that_needs_python(text, said, deck):
    error = ask(cl.Clock(deck=deck), "paste", text=text)["error"]
    assert said in error and error.endswith(".")
    assert not re.search(r"\w=|read_|pass ", error)


def test_a_swap_changes_the_bottom_card_in_the_picture():
    deal = cl.example("seven-under-seven")
    clock = cl.Clock(deal, watch=True, show_arrows=True, position=46)
    taken = deal.deck.cards.index(deal.bottom_cards[7])
    for position, target in [(47, "13"), (46, "7")]:
        clock.set_state({"_progress": clock._progress | {"position": position, "taken": taken}})
        arrow = ET.fromstring(clock._picture()).find(".//*[@data-target][@data-pile='7']")
        assert arrow.get("data-target") == target


@pytest.mark.parametrize(
    ("widget", "options"),
    [
        (cl.Clock, {}),
        (partial(cl.Clock, position=36), {"answer": True}),
        (cl.Explorer, {"show": "arrows", "answer": True}),
        (partial(cl.Explorer, predict=True), {"show": "bottom-cards"}),
    ],
)
def test_a_figure_for_paper_tells_the_result_only_if_the_screen_does(widget, options, tmp_path):
    widget(cl.example("long-loop")).save(tmp_path / "widget.svg", paper=True)
    cl.save_figure(cl.example("long-loop"), tmp_path / "figure.svg", **options)
    assert (tmp_path / "widget.svg").read_bytes() == (tmp_path / "figure.svg").read_bytes()


def test_clicks_on_another_thread_do_not_race_with_a_cell():
    explorer, live, replies = cl.Explorer(rng=0), cl.LiveSimulation(rng=0), []
    explorer.send = live.send = replies.append
    deals = [cl.example(name) for name in cl.EXAMPLES] * 3
    stale = []
    explorer.observe(lambda _: stale.append(explorer._view["code"] != explorer.deal.code), "deal")

    def browser():
        for _ in deals:
            for widget, action, arguments in [
                (explorer, "new", {}),
                (live, "frame", {"wanted": 1}),
            ]:
                content = {"id": 1, "action": action, "arguments": arguments}
                message = {"data": {"method": "custom", "content": content}}
                widget._handle_msg({"content": message, "buffers": []})

    clicks, interval = threading.Thread(target=browser), sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        clicks.start()
        for deal in deals:
            explorer.deal = deal
            live.add(1)
        clicks.join()
    finally:
        sys.setswitchinterval(interval)
    assert [reply.get("error") for reply in replies] == [None] * 2 * len(deals)
    assert not any(stale) and len(explorer._history) == 1 + 2 * len(deals)
    assert live.run.deals == 2 * len(deals)
