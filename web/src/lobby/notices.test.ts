import { afterEach, expect, test, vi } from "vitest";
import type { Listener } from "../../client/link";
import { link } from "../link/link";
import type { Notice } from "../protocol";
import { toasted } from "../shell/toasts";
import type { RootState } from "../store";
import { followNotices } from "./notices";
import { pairing } from "./pairing";

vi.mock("../link/link", () => ({ link: { follow: vi.fn(), call: async () => ({}) } }));
vi.mock("./lists", () => ({ refreshMine: () => "lobby.mine" }));
afterEach(() => vi.unstubAllGlobals());

/** A user who reads the leaderboard, where a game's start is told by a toast. */
function reader() {
  vi.stubGlobal("location", { pathname: "/leaderboard" });
  const running: string[] = [];
  const pointedTo: unknown[] = [];
  function dispatch(action: unknown) {
    if (toasted.match(action)) pointedTo.push(action.payload.link?.href);
    if (action === "lobby.mine") return running.map((id) => ({ id, status: "started" }));
  }
  followNotices("blue")(
    dispatch as never,
    () => ({ pairing: pairing.getInitialState() }) as RootState,
    undefined,
  );
  const follower = vi.mocked(link.follow).mock.lastCall![1] as Listener<Notice>;
  async function connect(...games: string[]) {
    running.push(...games);
    follower.onSubscribed();
    await Promise.resolve();
  }
  return { connect, hear: follower.onEvent, pointedTo };
}

test("a start is told even if the first list of games overtook its notice", async () => {
  const { connect, hear, pointedTo } = reader();
  await connect("old", "new");
  hear({ type: "start", game: "new" });
  expect(pointedTo).toEqual(["/game/new"]);
});

test("a start that was missed while the link was down is told once", async () => {
  const { connect, hear, pointedTo } = reader();
  await connect("old");
  await connect("missed");
  expect(pointedTo).toEqual(["/game/missed"]);
  hear({ type: "start", game: "missed" });
  await connect();
  expect(pointedTo).toEqual(["/game/missed"]);
});
