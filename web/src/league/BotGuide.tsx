import { Link } from "wouter";
import { absolute, BASE, ORIGIN } from "../address";
import { InstallLine } from "../kit/InstallLine";
import type { League } from "../protocol";
import { Copyable } from "../ui/Copyable";
import { LoopbackNote } from "../ui/LoopbackNote";

export function BotGuide({ league }: { league: League }) {
  return (
    <details className="card padded" open={league.status === "waiting"}>
      <summary>Connect a bot</summary>
      <div className="stack">
        <p>
          Install <Link href="/kit">the kit</Link> once, with Python 3.11 or newer:
        </p>
        <InstallLine />
        <p>A Python bot is one function in a file. Run it with:</p>
        <Copyable
          label="Command for a bot"
          text={`hexzones bot my_bot.py --url ${absolute("")} --league ${league.number} --name NAME`}
        />
        <LoopbackNote />
        <p className="muted">
          To try it out, write <code>random</code>, <code>easy</code>, <code>medium</code> or{" "}
          <code>hard</code> in place of the file.
        </p>
        <p className="muted">
          A Socket.IO bot connects to <code>{ORIGIN}</code>
          {BASE && (
            <>
              {" "}
              with the path <code>{BASE}/socket.io</code>
            </>
          )}
          {league.botPort ? ` (or port ${league.botPort})` : ""} and signs in with{" "}
          <code>tournament_id: {league.number}</code>.
        </p>
      </div>
    </details>
  );
}
