import { useState } from "react";
import { toasted } from "../shell/toasts";
import { useAppDispatch } from "../store";
import { spendClick } from "../ui/doubleClick";
import { asRefusal, type Refusal } from "./refusal";

/**
 * Runs what a person asked for, even while an earlier action awaits its answer, but once for a
 * double click. A refusal becomes a toast, unless a form takes it.
 */
export function useAction(onRefusal?: (refusal: Refusal) => void) {
  const dispatch = useAppDispatch();
  const [running, setRunning] = useState(0);
  async function run(action: () => Promise<unknown>) {
    spendClick();
    setRunning((count) => count + 1);
    try {
      await action();
    } catch (thrown) {
      const refusal = asRefusal(thrown);
      if (onRefusal) onRefusal(refusal);
      else dispatch(toasted({ text: refusal.message }));
    } finally {
      setRunning((count) => count - 1);
    }
  }
  return { run, busy: running > 0 };
}
