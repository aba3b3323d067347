// Quiet sounds, made on the spot.

import { recall } from "./preferences.js";

/** Each is some notes, in hertz. */
const TUNES = { move: [330], capture: [260, 200], end: [392, 494, 587] };
const [NOTE_SECONDS, LOUDNESS] = [0.09, 0.06];

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof TUNES} name */
export function sound(name) {
  // A browser plays nothing before the user has done something.
  if (recall("sound") === "off" || !navigator.userActivation?.hasBeenActive || !globalThis.AudioContext)
    return;
  const output = (audio ??= new AudioContext());
  TUNES[name].forEach((frequency, index) => {
    const [tone, volume] = [
      new OscillatorNode(output, { frequency, type: "triangle" }),
      new GainNode(output),
    ];
    const start = output.currentTime + index * NOTE_SECONDS;
    volume.gain.setValueAtTime(LOUDNESS, start).exponentialRampToValueAtTime(0.001, start + NOTE_SECONDS);
    tone.connect(volume).connect(output.destination);
    tone.start(start);
    tone.stop(start + NOTE_SECONDS);
  });
}
