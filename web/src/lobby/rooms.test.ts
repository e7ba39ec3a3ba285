import { expect, test } from "vitest";
import type { Room } from "../protocol";
import { rooms, roomsHeard, roomsMissed } from "./rooms";

const room = (version: number, status: Room["status"], id = "a") =>
  ({ id, version, status }) as Room;

function after(...actions: Parameters<typeof rooms.reducer>[1][]) {
  return actions.reduce(rooms.reducer, rooms.getInitialState()).byId;
}

test("a slow list does not reopen a room that has closed since", () => {
  const known = after(roomsHeard([room(2, "closed")]), roomsHeard([room(1, "waiting")]));
  expect(known.a?.status).toBe("closed");
});

test("a room that a list leaves out goes, unless it changed meanwhile", () => {
  const before = [room(1, "waiting", "gone"), room(1, "waiting", "changed")];
  const change = roomsHeard([room(2, "started", "changed")]);
  expect(Object.keys(after(roomsHeard(before), change, roomsMissed(before)))).toEqual(["changed"]);
});

test("a lobby left open does not keep every room that ever ended", () => {
  const ended = Array.from({ length: 1000 }, (_, index) => room(3, "over", `room ${index}`));
  const known = after(roomsHeard([room(1, "waiting")]), roomsHeard(ended));
  expect(Object.keys(known).length).toBeLessThan(500);
  expect(known.a?.status).toBe("waiting");
});
