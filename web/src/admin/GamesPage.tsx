import { useState } from "react";
import { Link } from "wouter";
import { useKinds } from "../link/queries";
import type { ListedGame } from "../protocol";
import { Dialog } from "../ui/Dialog";
import { Select } from "../ui/fields";
import { Form } from "../ui/Form";
import { nameOf, Opponents } from "../ui/UserName";
import { listed } from "../ui/wording";
import { Moment, Rows } from "./parts";
import { admin, useChange } from "./queries";

export function GamesPage() {
  const kinds = useKinds();
  const list = admin.useRunningGamesInfiniteQuery();
  const [ending, setEnding] = useState<ListedGame | null>(null);
  return (
    <>
      <Rows label="Games" empty="No game is being played." list={list} itemsOf={(p) => p.games}>
        {(game) => (
          <div>
            <span className="text">
              <b>
                <Opponents players={game.players} />
              </b>
              <small>
                {game.private ? (
                  kinds(game.kind).title
                ) : (
                  <Link href={`/game/${game.id}`}>{kinds(game.kind).title}</Link>
                )}
                {game.private && " · Private"}
                {game.rated && " · Rated"}
                {game.league && " · League"} · Since <Moment at={game.startedAt} />
              </small>
            </span>
            <button
              className="button"
              aria-label={`End the game of ${listed(game.players.map(nameOf))}`}
              onClick={() => setEnding(game)}
            >
              End
            </button>
          </div>
        )}
      </Rows>
      {ending && <EndDialog game={ending} onClose={() => setEnding(null)} />}
    </>
  );
}

function EndDialog({ game, onClose }: { game: ListedGame; onClose(): void }) {
  const change = useChange();
  const [winner, setWinner] = useState<number | null>(null);
  const wins = game.players.map((user, seat): [number, string] => [seat, `${nameOf(user)} wins`]);
  return (
    <Dialog title="End this game?" onClose={onClose}>
      <Form
        submit="End the game"
        onSubmit={() => change("admin.end", { game: game.id, winner }).then(onClose)}
      >
        <p>
          <Opponents players={game.players} />
        </p>
        <Select
          label="Result"
          value={winner}
          choices={[[null, "Aborted, with no winner"], ...wins]}
          onChange={setWinner}
          hint="This cannot be undone. An aborted game changes no rating."
        />
      </Form>
    </Dialog>
  );
}
