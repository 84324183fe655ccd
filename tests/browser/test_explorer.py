import re

import pytest
from playwright.sync_api import expect

import clocklab as cl
from clocklab.drawing.captions import one_in
from clocklab.phrases import loop_name
from tests.browser.player import button, click_on, finish, head, middle, paste, pause, pile, press


def show(notebook, name, options="rng=0"):
    return notebook.show(f"explorer = cl.Explorer(cl.example({name!r}), {options}); explorer")


def drag(explorer, hour, to, drawing="dial"):
    mouse = explorer.page.mouse
    mouse.move(*head(explorer, hour, drawing))
    mouse.down()
    mouse.move(*to, steps=4)
    mouse.up()


def point(explorer, hour, target):
    """Move an arrow by two taps, and wait for the new deal."""
    deal = cl.redirect(on_screen(explorer), hour, target)
    pile(explorer, hour).click()
    if hour == target:
        pause(explorer)
    pile(explorer, target).click()
    shows(explorer, deal)


def on_screen(explorer):
    return cl.Deal.from_code(explorer.get_attribute("data-code"))


def after(explorer, name):
    before = explorer.get_attribute("data-code")
    press(explorer, name)
    expect(explorer).not_to_have_attribute("data-code", before)
    return on_screen(explorer)


def piles_of(explorer, selector):
    return explorer.locator(selector).evaluate_all(
        "(parts) => parts.map((part) => +part.dataset.pile).sort((a, b) => a - b)"
    )


def shows(explorer, deal):
    """The screen agrees with the package about this deal."""
    expect(explorer).to_have_attribute("data-code", deal.code)
    game = cl.play(deal)
    drawn = explorer.locator(".cl-dial .cl-arrow").evaluate_all(
        "(arrows) => arrows.map(({dataset}) => [+dataset.pile, +dataset.target])"
    )
    assert sorted(map(tuple, drawn)) == sorted(cl.arrow_graph(deal).edges)
    expect(explorer.locator(".cl-headline")).to_contain_text("Wins" if game.won else "Loses")
    expect(explorer.locator(".cl-loops li")).to_have_text(list(map(loop_name, cl.loops(deal))))
    expect(explorer.locator(".cl-rarity")).to_have_text(
        f"{one_in(cl.shape(deal).chance)} has this shape."
    )
    assert piles_of(explorer, '[data-role="loop"]') == sorted(sum(cl.loops(deal), ()))
    unfinished = explorer.locator(".cl-detail").inner_text().partition("o’clock")[0]
    assert list(map(int, re.findall(r"\d+", unfinished))) == list(game.face_down)


def test_dragging_an_arrows_head_swaps_two_named_cards(notebook):
    explorer, deal = show(notebook, "several-loops"), cl.example("several-loops")
    for hour, target in [(3, 13), (7, 10), (9, 5), (12, 12)]:
        drag(explorer, hour, middle(pile(explorer, target)))
        before, deal = deal, cl.redirect(deal, hour, target)
        shows(explorer, deal)
        for card in (before.bottom_cards[hour], deal.bottom_cards[hour]):
            expect(explorer.locator(".cl-note")).to_contain_text(card.name)
    assert sorted(notebook.value("list(explorer.graph.edges)")) == sorted(
        map(list, cl.arrow_graph(deal).edges)
    )
    drag(explorer, 1, middle(explorer.locator(".cl-forest")))  # Dropped on no pile.
    press(explorer, "Undo")
    shows(explorer, before)
    press(explorer, "Redo")
    shows(explorer, deal)
    expect(button(explorer, "Redo")).to_be_disabled()


def test_keys_move_arrows_and_a_fifth_card_is_refused(notebook):
    explorer, deal = show(notebook, "win"), cl.example("win")
    pile(explorer, 13).focus()
    for key in ["9", "Escape", "4", "j"]:
        notebook.page.keyboard.press(key)
    deal = cl.redirect(deal, 4, 11)
    shows(explorer, deal)
    pile(explorer, 6).click()
    pile(explorer, 11).click()
    expect(explorer.locator(".cl-note")).to_contain_text("no jacks to spare")
    shows(explorer, deal)


def test_pointing_at_a_pile_lights_its_path_in_both_drawings(notebook):
    explorer = show(notebook, "several-loops")
    pile(explorer, 11).hover()
    for drawing in (".cl-dial", ".cl-forest"):
        assert piles_of(explorer, f"{drawing} .cl-arrow.cl-lit") == [2, 4, 7, 11]
    explorer.locator('.cl-forest .cl-node[data-pile="5"]').hover()
    assert piles_of(explorer, ".cl-dial .cl-arrow.cl-lit") == [5, 10]


def test_new_deals_to_order(notebook):
    explorer = show(notebook, "long-loop")
    assert (
        after(explorer, "Reshuffle the rest").bottom_cards == cl.example("long-loop").bottom_cards
    )
    shows(explorer, after(explorer, "New deal"))
    assert cl.play(after(explorer, "Find a deal")).won
    kind, k = explorer.get_by_label("Kind of deal"), explorer.get_by_label("k", exact=True)
    kind.select_option("loops")
    k.fill("11")
    assert len(cl.loops(after(explorer, "Find a deal"))) == 11
    kind.select_option("loop_length")
    assert list(map(len, cl.loops(after(explorer, "Find a deal")))) == [11]
    k.fill("13")
    press(explorer, "Find a deal")
    expect(explorer.locator(".cl-note")).to_contain_text("the dial has 12")
    paste(explorer, cl.example("win").code)
    shows(explorer, cl.example("win"))
    explorer.get_by_label("Example deals").select_option("six-two-loops")
    shows(explorer, cl.example("six-two-loops"))
    notebook.python("explorer.deal = cl.Deal.shuffled(4, cl.Deck(6, 2))")
    shows(explorer, cl.Deal.shuffled(4, cl.Deck(6, 2)))
    point(explorer, 2, 2)


def test_play_this_deal_lights_each_arrow_as_its_pile_empties(notebook):
    explorer = show(notebook, "seven-under-seven")
    press(explorer, "Play this deal")
    clock = notebook.page.locator(".cl-clock")
    expect(clock).to_be_visible()
    game = cl.play(cl.example("seven-under-seven"))
    for position in (0, 35, 42):
        clock.get_by_label("Move", exact=True).fill(str(position))
        turned = [move.card for move in game.moves[: position + 1]]
        emptied = [hour for hour, card in game.deal.bottom_cards.items() if card in turned]
        assert piles_of(clock, ".cl-arrow.cl-used") == emptied
    finish(clock)
    expect(clock).to_have_attribute("data-state", "lost")
    press(clock, "Back to the explorer")
    expect(clock).to_have_count(0)
    shows(explorer, game.deal)


def test_prediction_hides_the_verdict_until_the_last_arrow(notebook):
    explorer = show(notebook, "seven-under-seven", "predict=True, rng=0")
    arrows = explorer.locator(".cl-arrow")
    expect(arrows).to_have_count(0)
    assert "Loses" not in explorer.inner_text()
    expect(explorer.locator(".cl-rarity")).to_be_hidden()
    press(explorer, "It loses")
    press(explorer, "Next arrow")
    expect(arrows).to_have_count(1)
    pile(explorer, 7).click()
    expect(explorer.locator(".cl-detail")).to_contain_text("closes the loop 7 → 7")
    press(explorer, "All arrows")
    expect(explorer.locator(".cl-note")).to_have_text("You were right. Your score: 1 of 1.")
    won = cl.play(after(explorer, "Next deal")).won
    press(explorer, "It wins")
    press(explorer, "All arrows")
    expect(explorer.locator(".cl-note")).to_contain_text(f"Your score: {1 + won} of 2.")
    press(explorer, "Explore")
    expect(explorer).to_have_attribute("data-mode", "explore")
    after(explorer, "Predict")
    expect(arrows).to_have_count(0)


def test_challenges_check_themselves(notebook):
    explorer = show(notebook, "seven-under-seven")
    task = explorer.locator(".cl-task")
    press(explorer, "Challenges")
    expect(task).to_contain_text("0 swaps")
    point(explorer, 1, 2)
    point(explorer, 7, 13)
    expect(task).to_contain_text("it can be done in fewer")
    after(explorer, "Try again")
    point(explorer, 7, 13)
    expect(task).to_contain_text("Solved in 1 swap")
    explorer.get_by_label("Challenge", exact=True).select_option("no-self-loop")
    expect(task).to_contain_text("As it stands, it wins")
    point(explorer, 7, 3)
    expect(task).to_contain_text("Solved")
    assert cl.loops(after(explorer, "Another deal"))


@pytest.mark.parametrize(
    ("kind", "start"), [("SVG", b"<svg"), ("PNG", b"\x89PNG"), ("PDF", b"%PDF")]
)
def test_figures_download(notebook, kind, start):
    explorer = show(notebook, "win")
    with notebook.page.expect_download() as download:
        press(explorer, kind)
    assert download.value.suggested_filename == f"arrows.{kind.lower()}"
    assert download.value.path().read_bytes().startswith(start)


def test_a_figure_downloads_in_black_on_white(notebook, tmp_path):
    explorer = show(notebook, "long-loop")
    explorer.get_by_role("switch", name="Black on white").check()
    with notebook.page.expect_download() as download:
        press(explorer, "SVG")
    cl.save_figure(cl.example("long-loop"), tmp_path / "a.svg", show="arrows", answer=True)
    assert download.value.path().read_bytes() == (tmp_path / "a.svg").read_bytes()


# Press on each part of both drawings, drag a little, and note whose arrow came away.
GRABS = """(root) => [...root.querySelectorAll(
  ".cl-arrow > :last-child, .cl-node > :first-child"
)].map((part) => {
  part.scrollIntoView({ block: "center" });
  const { x, y, width, height } = part.getBoundingClientRect();
  const [clientX, clientY] = [x + width / 2, y + height / 2];
  const under = document.elementFromPoint(clientX, clientY);
  const send = (type, shift) => under.dispatchEvent(new PointerEvent(type,
    { bubbles: true, pointerId: 1, buttons: 1, clientX: clientX + shift, clientY }));
  send("pointerdown", 0);
  send("pointermove", 9);
  const held = root.querySelector(".cl-arrow.cl-held")?.dataset.pile;
  send("pointercancel", 9);
  return [+part.parentNode.dataset.pile, held ? +held : null];
})"""


@pytest.mark.parametrize("width", [1280, 390])
def test_every_head_and_card_picks_up_its_own_arrow(notebook, width):
    deals = [*map(cl.example, cl.EXAMPLES), cl.Deal.shuffled(1, cl.Deck(30, 8))]
    page, size = notebook.page, notebook.page.viewport_size
    page.set_viewport_size(size | {"width": width})
    page.emulate_media(reduced_motion="reduce")
    try:
        explorer = show(notebook, "win")
        for deal in deals:
            notebook.python(f"explorer.deal = cl.Deal.from_code({deal.code!r})")
            expect(explorer).to_have_attribute("data-code", deal.code)
            grabs = [grab for grab in explorer.evaluate(GRABS) if grab[0] != deal.deck.centre]
            assert len(grabs) == 4 * len(deal.deck.hours)
            assert [(own, held) for own, held in grabs if own != held] == []
    finally:
        page.set_viewport_size(size)
        page.emulate_media(reduced_motion="no-preference")


def test_crowded_heads_drag_in_both_drawings(notebook):
    explorer, deal = show(notebook, "win"), cl.example("win")
    drag(explorer, 1, middle(pile(explorer, 1)))
    shows(explorer, deal := cl.redirect(deal, 1, 1))
    head(explorer, 1, "forest")
    crown = explorer.locator('.cl-forest .cl-node[data-pile="13"]')
    drag(explorer, 1, middle(crown), "forest")
    shows(explorer, cl.redirect(deal, 1, 13))


def test_clicking_on_stops_at_the_result_and_no_vote_is_dropped(notebook):
    explorer = show(notebook, "seven-under-seven", "predict=True, rng=0")
    click_on(button(explorer, "It wins"), 3)
    expect(explorer).to_have_attribute("data-mode", "reveal")
    expect(explorer.locator(".cl-arrow")).to_have_count(0)
    press(explorer, "Predict")
    pause(explorer)
    click_on(button(explorer, "Next arrow"), 15)
    expect(explorer.locator(".cl-note")).to_have_text("You were wrong. Your score: 0 of 1.")
    pause(explorer)
    notebook.page.mouse.down()
    notebook.page.mouse.up()
    notebook.page.keyboard.press("Enter")
    assert notebook.value("explorer.deal.code") == cl.example("seven-under-seven").code

    for _ in range(2):
        notebook.page.keyboard.press("Tab")
    expect(button(explorer, "Next deal")).to_be_focused()
    for _ in range(4):  # Enter, held down.
        notebook.page.keyboard.press("Enter", delay=80)
    assert notebook.value("explorer._view['mode']") == "vote"


def test_a_double_click_makes_no_self_loop_and_the_active_tab_keeps_the_count(notebook):
    explorer = show(notebook, "seven-under-seven")
    press(explorer, "Challenges")
    expect(explorer.locator(".cl-task")).to_contain_text("0 swaps")
    pile(explorer, 1).dblclick()
    expect(explorer.locator(".cl-note")).to_contain_text("Where should 1 o’clock point?")
    pile(explorer, 2).click()
    shows(explorer, cl.redirect(cl.example("seven-under-seven"), 1, 2))
    press(explorer, "Challenges")
    point(explorer, 7, 13)
    expect(explorer.locator(".cl-task")).to_contain_text("Rescued in 2 swaps")
