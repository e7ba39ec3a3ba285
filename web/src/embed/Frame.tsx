import { ExternalLink, WifiOff } from "lucide-react";
import type { ReactNode } from "react";
import { absolute } from "../address";
import { Logo } from "../shell/Logo";
import { useAppSelector } from "../store";
import { Placeholder } from "../ui/Placeholder";

interface Props {
  /** The full page. */
  path: string;
  caption?: ReactNode;
  children?: ReactNode;
}

/** Fills the iframe, over a line that leads to the full page. Without children, it is loading. */
export function Frame({ path, caption, children }: Props) {
  const isLost = useAppSelector((state) => state.session.link === "lost");
  return (
    <main className="embed">
      {children ?? <Placeholder />}
      <footer>
        <Logo />
        {isLost ? (
          <p className="fault" role="alert">
            <WifiOff /> Reconnecting…
          </p>
        ) : (
          <p className="muted">{caption}</p>
        )}
        <a href={absolute(path)} target="_blank" rel="noopener" title="Opens in a new tab">
          Open in Hexzones <ExternalLink />
        </a>
      </footer>
    </main>
  );
}

/** Says why there is nothing to watch. */
export function Notice(props: { title: string; path?: string; children?: ReactNode }) {
  return (
    <Frame path={props.path ?? "/"}>
      <div className="embed-notice" role="status">
        <h1>{props.title}</h1>
        <p className="muted">{props.children}</p>
      </div>
    </Frame>
  );
}
