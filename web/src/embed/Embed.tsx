import { useLayoutEffect } from "react";
import { Route, Router, Switch } from "wouter";
import { absolute, here } from "../address";
import { link } from "../link/link";
import { linkHeard } from "../link/queries";
import { CrashBarrier } from "../shell/DeadEnd";
import type { Thunk } from "../store";
import { EmbeddedGame } from "./EmbeddedGame";
import { EmbeddedLeague } from "./EmbeddedLeague";
import { Notice } from "./Frame";
import { Watchable } from "./Watchable";

/** A framed page is never the app, even if a proxy reads its address otherwise than we do. */
export const isEmbedded = () => here().pathname.startsWith("/embed/") || window !== window.top;

/** Connects as nobody, whoever is signed in in this browser. */
export const watchAnonymously = (): Thunk => (dispatch) => {
  link.onStatus = (status) => dispatch(linkHeard(status));
  link.connect(null);
};

/** Stands in for wouter's location: this page stays where it is, and a link opens a new tab. */
function useFixedLocation(): [string, (path: string) => void] {
  return [here().pathname, (path) => void open(absolute(path), "_blank", "noopener")];
}
useFixedLocation.hrefs = absolute;

/** What stands behind `/embed/`. */
export function Embed() {
  useLayoutEffect(() => {
    const theme = new URLSearchParams(here().search).get("theme");
    if (theme) document.documentElement.setAttribute("data-theme", theme);
  }, []);
  return (
    <CrashBarrier fallback={<Notice title="This page could not be drawn" />}>
      <Router hook={useFixedLocation}>
        <Switch>
          <Route path="/embed/game/:id">
            {({ id }) => (
              <Watchable what="game" id={id}>
                <EmbeddedGame id={id} />
              </Watchable>
            )}
          </Route>
          <Route path="/embed/league/:id">
            {({ id }) => (
              <Watchable what="league" id={id}>
                <EmbeddedLeague id={id} />
              </Watchable>
            )}
          </Route>
          <Route>
            <Notice title="Nothing to show here">Only a game or a league can be embedded.</Notice>
          </Route>
        </Switch>
      </Router>
    </CrashBarrier>
  );
}
