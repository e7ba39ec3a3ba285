import type { ComponentType } from "react";
import { InstallSection } from "../install/InstallSection";
import { BlockedSection } from "../people/BlockedSection";
import { NotificationsSection } from "../push/NotificationsSection";
import { useTitle } from "../ui/useTitle";
import { Deletion } from "./Deletion";
import { GuestName } from "./GuestName";
import { OwnGames } from "./OwnGames";
import { SigningIn } from "./SigningIn";

/** From top to bottom. Each draws a `Section`, or nothing if it does not apply to this user. */
const SECTIONS: ComponentType[] = [
  // Signing in
  SigningIn,

  // Name
  GuestName,

  // Notifications
  NotificationsSection,
  InstallSection,

  // Other people
  BlockedSection,

  // Leaving
  OwnGames,
  Deletion,
];

export function AccountScreen() {
  useTitle("Your account");
  return (
    <main className="page narrow stack">
      <h1>Your account</h1>
      {SECTIONS.map((Each, index) => (
        <Each key={index} />
      ))}
    </main>
  );
}
