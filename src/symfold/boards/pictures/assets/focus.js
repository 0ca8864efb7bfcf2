// A control that is pressed may vanish or be disabled. The focus then goes to the board, and not
// to the top of the page.

function catchLostFocus() {
  const focused = document.activeElement;
  const isUsable = focused !== document.body && !focused.disabled && focused.offsetParent !== null;
  if (!isUsable && !byId("text-dialog").open) stage.focus({ preventScroll: true });
}

function listenToFocus() {
  const afterAction = ({ target }) => {
    if (target.closest("button")) requestAnimationFrame(catchLostFocus);
  };
  addEventListener("click", afterAction, { capture: true });
  addEventListener("keydown", afterAction, { capture: true });
  byId("text-dialog").onclose = catchLostFocus;
}
