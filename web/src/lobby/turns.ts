import { createSlice, type PayloadAction } from "@reduxjs/toolkit";
import type { GameTurn, Room, Update } from "../protocol";
import { oldestFirst } from "./rooms";

export interface Turn extends Pick<GameTurn, "seq" | "movers"> {
  /** When the time for the move runs out, in milliseconds since 1970. Null with no clock. */
  due: number | null;
}

type Turns = Record<string, Turn>;

/** Whose move it is in each of this user's games, by id. */
export const turns = createSlice({
  name: "turns",
  initialState: {} as Turns,
  reducers: {
    turnsHeard(known, { payload }: PayloadAction<Turns>) {
      for (const [id, turn] of Object.entries(payload)) {
        if (turn.seq >= (known[id]?.seq ?? 0)) known[id] = turn;
      }
    },
    turnForgotten(known, { payload: id }: PayloadAction<string>) {
      delete known[id];
    },
  },
});

export const { turnsHeard, turnForgotten } = turns.actions;

export function listedTurn({ seq, movers, timeLeft }: GameTurn, now: number): Turn {
  return { seq, movers, due: timeLeft === null ? null : now + timeLeft };
}

/** The time is this seat's while it is to move, and otherwise the least that a mover has. */
export function turnAfter(
  { seq, movers, clock, firstMove }: Pick<Update, "seq" | "movers" | "clock" | "firstMove">,
  seat: number,
  now: number,
): Turn {
  if (!clock || movers.length === 0) return { seq, movers, due: null };
  const left = (movers.includes(seat) ? [seat] : movers).map((each) => firstMove ?? clock[each]!);
  return { seq, movers, due: now + Math.min(...left) };
}

/** A paused game waits too: its player can come back to it. */
export function waitsFor(userId: string, room: Room, known: Turns): boolean {
  const movers = room.status === "started" ? known[room.id]?.movers : undefined;
  return !!movers?.some((seat) => room.players[seat]?.id === userId);
}

/** Those that wait for the user, then the others. In each, the least time comes first. */
export function byUrgency(userId: string, rooms: Room[], known: Turns): Room[] {
  const rank = (room: Room) => Number(!waitsFor(userId, room, known));
  const due = (room: Room) => known[room.id]?.due ?? Number.MAX_SAFE_INTEGER;
  return rooms.toSorted((a, b) => rank(a) - rank(b) || due(a) - due(b) || oldestFirst(a, b));
}

/** The most urgent, or from one that itself waits the one after it, so that any can be skipped. */
export function nextAfter(id: string | undefined, waiting: Room[]): Room | undefined {
  const next = waiting[waiting.findIndex((room) => room.id === id) + 1] ?? waiting[0];
  return next?.id === id ? undefined : next;
}
