// Quiet sounds, made on the spot.

import { recall } from "./preferences.js";

/** Each is some notes, in hertz. */
const TUNES = { move: [330], capture: [260, 200], end: [392, 494, 587] };
const NOTE_SECONDS = 0.09;
const LOUDNESS = 0.06;

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof TUNES} name */
export function sound(name) {
  // A browser plays nothing before the user has done something.
  if (recall("sound") === "off" || !navigator.userActivation?.hasBeenActive || !globalThis.AudioContext)
    return;
  audio ??= new AudioContext();
  // iOS suspends the sound when another tab or program has had the screen.
  if (audio.state !== "running") audio.resume().catch(() => {});
  for (const [index, frequency] of TUNES[name].entries()) {
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    const start = audio.currentTime + index * NOTE_SECONDS;
    volume.gain.setValueAtTime(LOUDNESS, start).exponentialRampToValueAtTime(0.001, start + NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + NOTE_SECONDS);
  }
}
