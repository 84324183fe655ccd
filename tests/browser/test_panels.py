"""The widgets made of stock controls, in real JupyterLab."""

from playwright.sync_api import expect

from tests.browser.player import at_move, middle, press


def test_the_atlas_can_be_used_by_keyboard_alone(notebook):
    atlas = notebook.show(
        "import clocklab.widgets.panels.frame as f; f.DOUBLE_CLICK = 0\ncl.Atlas(cl.Deck(6, 4))"
    )
    keyboard, cells = notebook.page.keyboard, notebook.page.locator(".jp-Cell").count()
    atlas.get_by_role("slider").focus()
    keyboard.press("ArrowLeft")
    expect(atlas.locator(".widget-readout")).to_have_text("3")
    expect(atlas).not_to_contain_text("119 shapes")
    atlas.get_by_role("button", name="Loops of 1 and 2").focus()
    keyboard.press("Enter")
    expect(atlas.get_by_role("button", name="leading home").first).to_be_focused()
    keyboard.press("Space")
    expect(atlas.get_by_role("button", name="Back")).to_be_focused()
    for key in ("Tab", "Tab", "Enter"):
        keyboard.press(key)
    press(atlas.locator(".cl-clock"), "Step")
    at_move(atlas.locator(".cl-clock"), 1)
    assert notebook.page.locator(".jp-Cell").count() == cells


def test_a_bottom_card_is_turned_by_a_tap_on_it_and_the_panels_fit_a_phone(lab, new_context):
    notebook = lab.open(new_context(viewport={"width": 390, "height": 800}, has_touch=True))
    panel = notebook.show("cl.BottomCards(cl.example('win'))")
    backs = panel.locator(".cl-layered svg > g:has(> g > rect)")
    expect(backs).to_have_count(12)
    notebook.page.touchscreen.tap(*middle(backs.nth(1)))
    expect(panel).to_contain_text("7/51")
    for code in ("cl.TurnOrder()", "cl.LoopPopping()", "cl.Atlas(cl.Deck(6, 4))"):
        panel = notebook.show(code)
        expect(panel.locator("svg").first).to_be_visible()
        assert panel.evaluate("(panel) => panel.scrollWidth <= panel.clientWidth")
    assert notebook.errors == []
    notebook.close()
