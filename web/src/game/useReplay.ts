import { useEffect, useState } from "react";

const STEP_MS = 800;
/** A long game goes faster, so that it ends within this time. */
const LONGEST_MS = 120_000;

export interface Replay {
  /** The ply on the board, or null for the latest. */
  shown: number | null;
  isPlaying: boolean;
  show(ply: number): void;
  /** Goes through the moves by itself, from that ply. */
  play(from: number): void;
}

export function useReplay(plies: number): Replay {
  const [place, setPlace] = useState<{ ply: number; isPlaying: boolean } | null>(null);
  const isPast = place !== null && place.ply < plies;
  // After a take-back, the next moves must not bring a place back that is gone.
  if (place && !isPast) setPlace(null);
  const isPlaying = isPast && place.isPlaying;
  useEffect(() => {
    if (!isPlaying) return;
    const step = () => setPlace({ ply: place.ply + 1, isPlaying });
    const timer = setTimeout(step, Math.min(STEP_MS, LONGEST_MS / plies));
    return () => clearTimeout(timer);
  }, [isPlaying, place, plies]);
  return {
    shown: isPast ? place.ply : null,
    isPlaying,
    show: (ply) => setPlace(ply < plies ? { ply, isPlaying: false } : null),
    play: (ply) => setPlace({ ply, isPlaying: true }),
  };
}
