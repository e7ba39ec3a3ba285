import { useState } from "react";
import type { State } from "../protocol";
import { counted } from "../ui/wording";
import type { LoggedMove } from "./log";

export interface Takeback {
  /** Whether the viewer has asked, or has agreed while another has yet to. */
  hasAgreed: boolean;
  isAsked: boolean;
  wasDeclined: boolean;
  news: string | false;
}

/** How a request for a take-back stands for `seat`. `last` is the log's row for the State's ply. */
export function useTakeback(state: State, seat: number | null, last?: LoggedMove): Takeback {
  const offers = state.takebackOffers ?? [];
  const isPlaying = seat !== null && !state.out.includes(seat);
  const hasAgreed = isPlaying && offers.includes(seat);
  const isAsked = isPlaying && offers.length > 0 && !hasAgreed;
  // A move and a take-back both raise the ply, so a request that ends without that was refused.
  const [agreedAt, setAgreedAt] = useState<number | null>(null);
  if (hasAgreed && agreedAt !== state.ply) setAgreedAt(state.ply);
  const wasDeclined = offers.length === 0 && agreedAt === state.ply;

  function news() {
    const name = (each: number) => (each === seat ? "You" : state.players[each]!.username);
    if (isAsked) return `${name(offers[0]!)} asks to take back their last move.`;
    if (hasAgreed) return "Waiting for consent to the take-back.";
    if (wasDeclined) return "The take-back was declined.";
    return !!last?.takenBack && `${name(last.seat)} took back ${counted(last.takenBack, "move")}.`;
  }
  return { hasAgreed, isAsked, wasDeclined, news: news() };
}
