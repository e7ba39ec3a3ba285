import { useNow } from "../ui/useNow";
import { clockText } from "../ui/wording";

/** The time left until `until`, in whole seconds. */
export function Countdown({ until }: { until: string }) {
  const now = useNow(500);
  const seconds = Math.max(0, Math.ceil((Date.parse(until) - now) / 1000));
  return (
    <span role="timer" className="countdown">
      {clockText(seconds * 1000).replace(/\.\d$/, "")}
    </span>
  );
}
