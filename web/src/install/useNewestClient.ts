import { useEffect, useRef } from "react";
import { useLocation } from "wouter";
import { absolute, reload } from "../address";
import { useAppSelector } from "../store";

/** Whether the server's page names another script than this one, whose name holds its hash. */
async function isOutdated(): Promise<boolean> {
  const own = document.querySelector("script[type=module][src]")!.getAttribute("src")!;
  const answer = await fetch(absolute("/"), { cache: "no-cache" });
  return answer.ok && !(await answer.text()).includes(own);
}

const wouldInterrupt = () =>
  !!document.querySelector(".table, dialog[open], :is(input, textarea):focus");

/**
 * An installed app stays open for weeks, and has no reload button. An upgrade breaks the link, so
 * the page looks when that is back. It reloads at once, or else with the next screen.
 */
export function useNewestClient(): void {
  const [path] = useLocation();
  const status = useAppSelector(({ session }) => session.link);
  const wasLost = useRef(false);
  const isWaiting = useRef(false);

  useEffect(() => {
    wasLost.current ||= status === "lost";
    if (status !== "open" || !wasLost.current) return;
    wasLost.current = false;
    isOutdated().then(
      (outdated) => {
        isWaiting.current = outdated;
        if (outdated && !wouldInterrupt()) reload();
      },
      () => {},
    );
  }, [status]);

  useEffect(() => {
    if (isWaiting.current) reload();
  }, [path]);
}
