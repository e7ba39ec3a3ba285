import { createRoot } from "react-dom/client";
import { Provider } from "react-redux";
import { Router } from "wouter";
import { BASE, goTo, here, unglued } from "./address";
import { resume } from "./auth/signIn";
import { Embed, isEmbedded, watchAnonymously } from "./embed/Embed";
import { App } from "./shell/App";
import { store } from "./store";
import "@fontsource-variable/inter/wght.css";
import { wakeSounds } from "./ui/sounds";
import "./styles/index.css";

function startApp() {
  goTo(unglued(here()), { replace: true });
  store.dispatch(resume());
  for (const gesture of ["click", "keydown"]) {
    addEventListener(gesture, () => store.getState().preferences.sound && wakeSounds());
  }
  return (
    <Router base={BASE}>
      <App />
    </Router>
  );
}

function startEmbed() {
  store.dispatch(watchAnonymously());
  return <Embed />;
}

createRoot(document.getElementById("root")!).render(
  <Provider store={store}>{isEmbedded() ? startEmbed() : startApp()}</Provider>,
);
