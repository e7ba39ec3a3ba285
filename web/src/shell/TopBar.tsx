import { ChartNoAxesColumn, Dices, LogOut, Trophy, UserRound, UsersRound } from "lucide-react";
import { Link, useLocation } from "wouter";
import { AdminIcon } from "../admin/entrances";
import { signOut, useMe } from "../auth/signIn";
import { WaitingGames } from "../lobby/WaitingGames";
import { useAppDispatch } from "../store";
import { ConfirmButton } from "../ui/ConfirmButton";
import { UserName } from "../ui/UserName";
import { Logo } from "./Logo";
import { PreferencesButton } from "./PreferencesButton";

const SECTIONS = [
  { href: "/", text: "Play", Icon: Dices, covers: /^\/($|game\/)/ },
  { href: "/people", text: "People", Icon: UsersRound, covers: /^\/people/ },
  { href: "/leagues", text: "Leagues", Icon: Trophy, covers: /^\/league/ },
  { href: "/leaderboard", text: "Leaderboard", Icon: ChartNoAxesColumn, covers: /^\/leaderboard/ },
];

export function TopBar() {
  const dispatch = useAppDispatch();
  const me = useMe();
  const [path] = useLocation();
  const logOut = () => void dispatch(signOut());
  return (
    <header className="topbar">
      <Link href="/" className="brand" aria-label="Hexzones">
        <Logo />
        <span>Hexzones</span>
      </Link>
      <nav aria-label="Main">
        {SECTIONS.map(({ href, text, Icon, covers }) => (
          <Link key={href} href={href} aria-current={covers.test(path) ? "page" : undefined}>
            <Icon />
            <span>{text}</span>
          </Link>
        ))}
      </nav>
      <WaitingGames />
      <Link href={`/user/${me.id}`} className="me" title="Your profile">
        <UserRound />
        <UserName user={me} />
      </Link>
      <AdminIcon />
      <PreferencesButton />
      {me.guest ? (
        <ConfirmButton
          className="button icon"
          label="Log out"
          question="Log out?"
          consequence="A guest cannot log in again, so you will not get back to your games."
          answer="Log out"
          onConfirm={logOut}
        >
          <LogOut />
        </ConfirmButton>
      ) : (
        <button className="button icon" aria-label="Log out" title="Log out" onClick={logOut}>
          <LogOut />
        </button>
      )}
    </header>
  );
}
