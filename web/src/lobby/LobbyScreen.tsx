import { Bot, Link2, Plus, Zap } from "lucide-react";
import { useState } from "react";
import { useMe } from "../auth/signIn";
import { LiveBoard } from "../game/LiveBoard";
import { AwaitingLeagues } from "../league/AwaitingLeagues";
import { useCatalog } from "../link/queries";
import { inLobbyOrder } from "../looks";
import { Emblem } from "../looks/Emblem";
import { ChallengeList } from "../people/Challenges";
import type { Kind, Room } from "../protocol";
import { prefer } from "../shell/preferences";
import { useAppDispatch, useAppSelector } from "../store";
import { Select } from "../ui/fields";
import { Placeholder } from "../ui/Placeholder";
import { useTitle } from "../ui/useTitle";
import { QUICK_CLOCK, QUICK_CLOCKS } from "./clocks";
import { GameChooser } from "./GameChooser";
import { NewGameDialog, type Plan } from "./NewGameDialog";
import { currentSeek } from "./pairing";
import { PasswordDialog } from "./PasswordDialog";
import { changeSeek } from "./pending";
import { RoomList } from "./RoomList";
import { SeekDialog } from "./SeekDialog";
import { useLobby } from "./useLobby";

const LIVE_BOARDS = 4;
const MOST_WATCHABLE = 24;

export function LobbyScreen() {
  const dispatch = useAppDispatch();
  const me = useMe();
  const games = inLobbyOrder(useCatalog()?.games ?? []);
  const preferred = useAppSelector((state) => state.preferences.game);
  const chosen = games.find(({ kind }) => kind === preferred) ?? games[0];
  const { isListed, mine, open, watchable } = useLobby(me.id);
  const [plan, setPlan] = useState<Plan | null>(null);
  const [unlocking, setUnlocking] = useState<Room | null>(null);
  const seek = useAppSelector(currentSeek);
  const [clock, setClock] = useState(QUICK_CLOCK);
  useTitle();

  return (
    <main className="page lobby">
      <header className="spread">
        <h1>
          Hello, <bdi>{me.username}</bdi>
        </h1>
        <button
          className="button primary"
          disabled={!chosen}
          onClick={() => setPlan({ opponent: "anyone", game: chosen! })}
        >
          <Plus /> New game
        </button>
      </header>
      <div className="side">
        <ChallengeList />
        <AwaitingLeagues />
        {mine.length > 0 && (
          <section className="mine" aria-labelledby="mine">
            <h2 id="mine">Your games</h2>
            <RoomList rooms={mine} />
          </section>
        )}
        <section className="open" aria-labelledby="open">
          <h2 id="open">Open games</h2>
          {open.length > 0 ? (
            <RoomList rooms={open} onUnlock={setUnlocking} />
          ) : isListed ? (
            <p className="card empty">Nobody is waiting right now. New games appear here.</p>
          ) : (
            <Placeholder />
          )}
        </section>
        {watchable.length > 0 && <Watch rooms={watchable} />}
      </div>
      <section className="start" aria-labelledby="start">
        <div className="spread">
          <h2 id="start">Start a game</h2>
          <Select
            label="Quick match clock"
            value={clock}
            onChange={setClock}
            choices={QUICK_CLOCKS}
          />
        </div>
        {chosen ? (
          <div className="card kinds">
            <Chosen
              game={chosen}
              onSeek={() => dispatch(changeSeek({ kind: chosen.kind, clock, options: {} }))}
              onPlan={(opponent) => setPlan({ opponent, game: chosen })}
            />
            <GameChooser
              games={games}
              value={chosen}
              onChange={({ kind }) => dispatch(prefer({ game: kind }))}
            />
          </div>
        ) : (
          <Placeholder />
        )}
      </section>
      {plan && <NewGameDialog plan={plan} games={games} onClose={() => setPlan(null)} />}
      {unlocking && <PasswordDialog room={unlocking} onClose={() => setUnlocking(null)} />}
      {seek && (
        <SeekDialog
          seek={seek}
          onClose={() => dispatch(changeSeek(null))}
          onPlayComputer={() => {
            dispatch(changeSeek(null));
            const game = games.find(({ kind }) => kind === seek.kind);
            if (game) setPlan({ opponent: "computer", game });
          }}
        />
      )}
    </main>
  );
}

function Chosen(props: { game: Kind; onSeek(): void; onPlan(to: Plan["opponent"]): void }) {
  const { kind, title } = props.game;
  return (
    <div className="chosen" role="group" aria-label={`Start ${title}`}>
      <Emblem kind={kind} />
      <div>
        <h3>{title}</h3>
        <p className="muted">{props.game.tagline || "A game added to this server"}</p>
      </div>
      <div className="ways">
        <button className="button soft" onClick={props.onSeek}>
          <Zap /> Quick match
        </button>
        <button className="button" onClick={() => props.onPlan("computer")}>
          <Bot /> Computer
        </button>
        <button className="button" onClick={() => props.onPlan("friend")}>
          <Link2 /> Friend
        </button>
      </div>
    </div>
  );
}

function Watch({ rooms }: { rooms: Room[] }) {
  return (
    <section className="watch" aria-labelledby="watch">
      <h2 id="watch">Games to watch</h2>
      <div className="live-boards">
        {rooms.slice(-LIVE_BOARDS).map(({ id, kind, players }) => (
          <LiveBoard key={id} {...{ id, kind, players }} />
        ))}
      </div>
      {rooms.length > LIVE_BOARDS && (
        <details>
          <summary>More games</summary>
          <RoomList rooms={rooms.slice(-MOST_WATCHABLE, -LIVE_BOARDS)} />
        </details>
      )}
    </section>
  );
}
