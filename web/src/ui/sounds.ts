type Note = [hertz: number, startSeconds: number, lengthSeconds: number];

// prettier-ignore
const SOUNDS = {
  move: [[330, 0, 0.07], [165, 0, 0.1]],
  start: [[523, 0, 0.25], [784, 0.11, 0.4]],
  end: [[659, 0.15, 0.3], [523, 0.27, 0.3], [392, 0.39, 0.6]],
  message: [[880, 0, 0.16]],
  hurry: [[988, 0, 0.1], [988, 0.16, 0.1]],
} satisfies Record<string, Note[]>;

export type Sound = keyof typeof SOUNDS;

const VOLUME = 0.16;
/** Bots can move faster than anyone wants to hear. */
const LEAST_GAP_MS = 80;

let audio: AudioContext | undefined;
const lastPlayed = new Map<Sound, number>();

/** Call it in a click or a key press: Safari keeps silent a context made or resumed elsewhere. */
export function wakeSounds(): void {
  audio ??= new AudioContext();
  if (audio.state !== "running") void audio.resume();
}

/** Synthesised, so there are no files to load. */
export function playSound(sound: Sound): void {
  if (!audio) return;
  if (Date.now() - (lastPlayed.get(sound) ?? 0) < LEAST_GAP_MS) return;
  lastPlayed.set(sound, Date.now());
  for (const [frequency, after, length] of SOUNDS[sound]) {
    const start = audio.currentTime + after;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(VOLUME, start + 0.004);
    envelope.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(envelope).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
