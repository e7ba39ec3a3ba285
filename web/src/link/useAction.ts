import { useState } from "react";
import { toasted } from "../shell/toasts";
import { useAppDispatch } from "../store";
import { asRefusal, type Refusal } from "./refusal";

/** Runs what a person asked for. A refusal becomes a toast, unless a form takes it. */
export function useAction(onRefusal?: (refusal: Refusal) => void) {
  const dispatch = useAppDispatch();
  const [busy, setBusy] = useState(false);
  async function run(action: () => Promise<unknown>) {
    if (busy) return;
    setBusy(true);
    try {
      await action();
    } catch (thrown) {
      const refusal = asRefusal(thrown);
      if (onRefusal) onRefusal(refusal);
      else dispatch(toasted({ text: refusal.message }));
    } finally {
      setBusy(false);
    }
  }
  return { run, busy };
}
