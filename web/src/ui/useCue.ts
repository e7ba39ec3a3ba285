import { useEffect, useEffectEvent, useRef } from "react";
import { useAppSelector } from "../store";
import { playSound, type Sound } from "./sounds";

/** Plays a sound whenever `cue` changes to something true. `before` stands for its earlier value. */
export function useCue(sound: Sound, cue: unknown, before = cue): void {
  const isWanted = useAppSelector((state) => state.preferences.sound);
  const last = useRef(before);
  const play = useEffectEvent(() => isWanted && playSound(sound));
  useEffect(() => {
    if (cue && cue !== last.current) play();
    last.current = cue;
  }, [cue]);
}
