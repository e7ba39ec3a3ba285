import { Smartphone } from "lucide-react";
import { useSyncExternalStore } from "react";
import { Section } from "../account/Section";
import { useAction } from "../link/useAction";

/** Chromium makes its offer once, soon after the page loads. It can be taken once. */
let offer: (Event & { prompt(): Promise<unknown> }) | null = null;
const watchers = new Set<() => void>();

function setOffer(next: Event | null) {
  offer = next as typeof offer;
  watchers.forEach((watcher) => watcher());
}

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  setOffer(event);
});
addEventListener("appinstalled", () => setOffer(null));

function watch(watcher: () => void) {
  watchers.add(watcher);
  return () => void watchers.delete(watcher);
}

export function InstallSection() {
  const offered = useSyncExternalStore(watch, () => offer);
  const { run } = useAction();
  if (matchMedia("(display-mode: standalone)").matches) return null;
  return (
    <Section title="Install the app">
      <p className="muted">
        Hexzones can open from your home screen, in a window of its own.
        {!offered &&
          " Choose “Add to Home Screen” in the browser's menu. On an iPhone, it is under Share."}
      </p>
      {offered && (
        <div className="row">
          <button
            className="button"
            onClick={() => run(() => offered.prompt().finally(() => setOffer(null)))}
          >
            <Smartphone /> Install
          </button>
        </div>
      )}
    </Section>
  );
}
