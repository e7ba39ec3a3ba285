import type { ReactNode } from "react";
import { Link } from "wouter";
import { Logo } from "../shell/Logo";

interface Props {
  title: string;
  lead?: ReactNode;
  children: ReactNode;
}

/** A screen in front of the login. */
export function Entrance({ title, lead, children }: Props) {
  return (
    <main className="login">
      <header>
        <Logo />
        <h1>{title}</h1>
        {lead && <p className="muted">{lead}</p>}
      </header>
      {children}
    </main>
  );
}

export function WayBack({ fault, href }: { fault: string; href: string }) {
  return (
    <div className="card padded stack">
      <p role="alert">{fault}</p>
      <Link className="button primary large" href={href} replace>
        Back to Hexzones
      </Link>
    </div>
  );
}
