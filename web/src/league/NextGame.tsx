import { useLocation } from "wouter";
import { link } from "../link/link";
import { useAction } from "../link/useAction";

export function NextGame({ league }: { league: string }) {
  const [, navigate] = useLocation();
  const { run, busy } = useAction();
  async function ready() {
    navigate(`/league/${league}`);
    await link.call(`league.${league}.ready`);
  }
  return (
    <button className="button primary large" aria-busy={busy} onClick={() => run(ready)}>
      Ready for the next game
    </button>
  );
}
