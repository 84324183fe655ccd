// The rule for keys in every widget and panel. A plain key never reaches Jupyter, where X would cut
// the cell. Tab, Shift+Enter and the shortcuts with Ctrl or Cmd do, and Escape leaves the widget.

const BOXES = "textarea, input:read-write, [contenteditable=true]";
const EDITING = /^([acvxyz]|arrow.+|home|end|backspace|delete|insert)$/i;

function isJupyters({ key, target, shiftKey, altKey, ctrlKey, metaKey }) {
  const command = ctrlKey || metaKey;
  if (key === "Enter") return command || altKey || shiftKey;
  if (target.matches(BOXES)) return command && !altKey && !EDITING.test(key); // Alt helps to type.
  return command || altKey || key === "Tab";
}

// WebKit leaves the caret in a cell when the focus moves on, and would go on typing there.
export function dropCaret() {
  if (getSelection().anchorNode?.parentElement?.closest(".cm-editor")) getSelection().removeAllRanges();
}

// `onkey` is offered the plain keys that no box or menu needs, and says whether it used one.
export function keepKeys(root, onkey = () => false) {
  // A stock text box stops every key, so these are taken before it sees them.
  function arriving(event) {
    const { key, target } = event;
    if (target.closest(".clocklab") !== root) return;
    if (!target.matches(BOXES)) dropCaret();
    if (key === "Escape") {
      if (!onkey("escape")) leave(target);
      event.preventDefault();
      event.stopPropagation();
    } else if (target.matches(BOXES) && isJupyters(event)) {
      event.stopPropagation();
      if (!root.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
    }
  }

  function leaving(event) {
    if (isJupyters(event)) return;
    event.stopPropagation();
    if (!event.target.matches(`${BOXES}, select`) && onkey(event.key.toLowerCase())) event.preventDefault();
  }

  function leave(target) {
    target.blur();
    root.closest(".jp-Cell")?.focus({ preventScroll: true });
  }

  root.tabIndex = -1; // Or a click on a picture would give the focus to the cell.
  root.addEventListener("keydown", arriving, true);
  root.addEventListener("keydown", leaving);
}
