import { afterEach, expect, test, vi } from "vitest";
import { guardDoubleClicks, REPEAT_MS, spendClick } from "./doubleClick";

afterEach(() => vi.unstubAllGlobals());

/** The times of those clicks of one quick run that reach a button which spends each. */
function heeded(times: number[], spentForMs: number): number[] {
  const page = new EventTarget();
  vi.stubGlobal("addEventListener", page.addEventListener.bind(page));
  const stop = guardDoubleClicks();
  const reached = times.filter((time, index) => {
    const send = (type: string) =>
      page.dispatchEvent(
        Object.defineProperties(new Event(type, { cancelable: true }), {
          detail: { value: index + 1 },
          timeStamp: { value: time },
        }),
      );
    send("mousedown");
    const isHeeded = send("click");
    if (isHeeded) spendClick(spentForMs);
    return isHeeded;
  });
  stop();
  return reached;
}

test("a spent click swallows the rest of its run", () =>
  expect(heeded([0, 150, 450], Infinity)).toEqual([0]));

test("a button that is pressed again takes a double click once, and steady presses all", () =>
  expect(heeded([0, 150, 450, 750], REPEAT_MS)).toEqual([0, 450, 750]));
