"""What a person does to a widget, and sees in it."""

from playwright.sync_api import expect

from clocklab.cards import RANK_NAMES

expect.set_options(timeout=20_000)

# Freezes the page once, as the next widget's script loads, for longer than anywidget will wait.
STALL = """() => {
  const address = URL.createObjectURL;
  window.stalled = false;
  URL.createObjectURL = (blob) => {
    if (!stalled && blob.type === "text/javascript") {
      window.stalled = true;
      for (const start = performance.now(); performance.now() - start < 2500; );
    }
    return address.call(URL, blob);
  };
}"""

# A widget of stock ipywidgets, whose picture comes from matplotlib.
PANEL = """
import io
import ipywidgets
from matplotlib.figure import Figure
from clocklab.widgets.still_pictures import Pictured

class Panel(Pictured, ipywidgets.VBox):
    def __init__(self):
        super().__init__([ipywidgets.Button(description="More"), ipywidgets.IntSlider(5)])
        self.add_class("clocklab")

    def _picture(self):
        file = io.StringIO()
        Figure(figsize=(12, 1)).savefig(file, format="svg", metadata={"Title": "An empty plot"})
        return file.getvalue()
"""


def button(widget, name):
    return widget.get_by_role("button", name=name, exact=True)


def press(widget, name, times=1):
    for _ in range(times):
        button(widget, name).click()


def pause(widget):
    """Wait as long as someone would before clicking on something new in the same place."""
    widget.page.wait_for_timeout(750)


def click_on(control, times):
    """Click where a control is now, again and again, whatever comes to lie there."""
    control.scroll_into_view_if_needed()
    place = middle(control)
    for _ in range(times):
        control.page.mouse.click(*place)
        control.page.wait_for_timeout(80)


def head(explorer, hour, drawing="dial"):
    """The middle of an arrow's head, once it has come to rest."""
    arrowhead = explorer.locator(f'.cl-{drawing} .cl-arrow[data-pile="{hour}"] > :last-child')
    arrowhead.scroll_into_view_if_needed()
    return middle(arrowhead)


def pile(widget, number):
    return widget.locator(f'.cl-pile[data-pile="{number}"]')


def figure(widget, name):
    return widget.locator(".cl-figure", has=widget.page.get_by_text(name, exact=True)).locator("dd")


def active_card(clock):
    return clock.locator('.cl-card[data-side="active"]').get_attribute("data-card")


def active_rank(clock):
    return RANK_NAMES.index(active_card(clock).split()[0]) + 1


def at_move(clock, position):
    expect(clock).to_have_attribute("data-position", str(position))


def code_of(widget):
    return widget.locator(".cl-code").text_content()


def new_game(clock):
    before = code_of(clock)
    press(clock, "New game")
    expect(clock.locator(".cl-code")).not_to_have_text(before)


def finish(clock):
    clock.get_by_label("Pace").select_option("instant")
    press(clock, "Play it for me")


def record(clock):
    return figure(clock, "On this device")


def visible_marks(widget, kind):
    """The piles whose marks of this kind can be seen."""
    return widget.locator(f".cl-dial .cl-{kind}").evaluate_all(
        """(marks) => marks.filter((mark) => getComputedStyle(mark).visibility === "visible")
             .map((mark) => +mark.dataset.pile).sort((a, b) => a - b)"""
    )


def paste(widget, text):
    if not widget.get_by_label("A deal or a code").is_visible():
        widget.get_by_text("Examples, or your own deal").click()
    widget.get_by_label("A deal or a code").fill(text)
    press(widget, "Load this deal")


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
