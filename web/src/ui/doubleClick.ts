/**
 * A click that changes what lies under the pointer is spent: if it turns out to be the first half
 * of a double click, the second half does nothing. Other controls can be pressed as fast as one likes.
 */

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;

/** Slower than this, two presses of a button that is there to be pressed again are both meant. */
export const REPEAT_MS = 250;

let spentForMs = 0;

/** For whatever runs an action, opens or closes a dialog, or shows another screen. */
export function spendClick(forMs = Infinity): void {
  spentForMs = Math.max(spentForMs, forMs);
}

/** A mouse counts its clicks itself. Not every browser counts taps. */
function repeats(press: MouseEvent, tap: MouseEvent | null): boolean {
  if (press.detail > 1) return true;
  if (!tap || press.timeStamp - tap.timeStamp > DOUBLE_TAP_MS) return false;
  return Math.hypot(press.clientX - tap.clientX, press.clientY - tap.clientY) < DOUBLE_TAP_PX;
}

/** Returns the function that stops it. */
export function guardDoubleClicks(): () => void {
  const leaving = new AbortController();
  const first = { capture: true, signal: leaving.signal };
  let isTouch = false;
  let lastTap: MouseEvent | null = null;
  let isIgnored = false;
  let heededAt = 0;

  function swallow(event: MouseEvent) {
    // A click by the keyboard has no count.
    if (!isIgnored || event.detail === 0) return;
    event.preventDefault();
    event.stopPropagation();
  }
  function press(event: MouseEvent) {
    isIgnored = event.timeStamp - heededAt < spentForMs && repeats(event, lastTap);
    if (!isIgnored) [spentForMs, heededAt] = [0, event.timeStamp];
    lastTap = isTouch ? event : null;
    swallow(event);
  }
  addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"), first);
  addEventListener("mousedown", press, first);
  addEventListener("click", swallow, first);
  return () => leaving.abort();
}
