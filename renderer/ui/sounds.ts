/** Pitches in hertz, and how long each lasts in seconds. */
const SOUNDS = {
  right: { wave: 'sine', pitches: [1320], seconds: 0.07 },
  done: { wave: 'sine', pitches: [880, 1320, 1760], seconds: 0.08 },
  waiting: { wave: 'triangle', pitches: [523, 392], seconds: 0.07 },
  wrong: { wave: 'sawtooth', pitches: [196, 147], seconds: 0.22 },
} as const;

export type Sound = keyof typeof SOUNDS;

const VOLUME = 0.25;

let audio: AudioContext | undefined;

export function play(sound: Sound): void {
  const { wave, pitches, seconds } = SOUNDS[sound];
  audio ??= new AudioContext();
  const tone = new OscillatorNode(audio, { type: wave });
  for (const [index, pitch] of pitches.entries())
    tone.frequency.setValueAtTime(pitch, audio.currentTime + index * seconds);
  tone.connect(new GainNode(audio, { gain: VOLUME })).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + pitches.length * seconds);
}
