import { Component, type ReactNode } from "react";
import { absolute } from "../address";
import { useTitle } from "../ui/useTitle";

export function DeadEnd({ title, children }: { title: string; children: ReactNode }) {
  useTitle(title);
  return (
    <main className="page narrow centred stack">
      <h1>{title}</h1>
      <p className="muted">{children}</p>
      <a className="button primary large" href={absolute("/")}>
        Back to the lobby
      </a>
    </main>
  );
}

/** Keeps a screen that fails to draw, such as a plug-in's odd board, from blanking the page. */
export class CrashBarrier extends Component<
  { children: ReactNode; fallback?: ReactNode },
  { crashed: boolean }
> {
  state = { crashed: false };

  static getDerivedStateFromError() {
    return { crashed: true };
  }

  render() {
    if (!this.state.crashed) return this.props.children;
    return (
      this.props.fallback ?? (
        <DeadEnd title="This page could not be drawn">Your games are safe on the server.</DeadEnd>
      )
    );
  }
}
