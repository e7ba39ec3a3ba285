import type { User } from "../protocol";
import { BlockButton } from "./BlockButton";
import { ChallengeButton, useChallengeDialog } from "./ChallengeButton";

export function ProfileActions({ user }: { user: User }) {
  const challenge = useChallengeDialog();
  return (
    <>
      <ChallengeButton user={user} onPress={challenge.open} />
      <BlockButton user={user} />
      {challenge.dialog}
    </>
  );
}
