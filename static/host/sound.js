// Plays the samples that Python synthesizes. Without Web Audio or a device, the game is silent.
"use strict";

function createSound() {
  const WAKING_MS = 400;
  const buffers = new Map();
  const { attach, ...music } = createMusic();
  let context = null;
  let gain = null;
  let lastVolume = 1;
  let wokenAt = -Infinity;

  // Browsers let sound start only from a gesture, and may suspend it again at any time.
  function wake() {
    if (context?.state === "running") return;
    if (navigator.userActivation && !navigator.userActivation.hasBeenActive) return;
    try {
      if (!context) attach((context = new AudioContext({ latencyHint: "interactive" })));
      gain ??= new GainNode(context);
      gain.connect(context.destination);
      context.resume().catch(() => {});
      wokenAt = performance.now();
    } catch {
      context = null;
    }
  }
  for (const kind of ["keydown", "pointerdown", "pointerup", "touchend"]) {
    addEventListener(kind, (event) => event.isTrusted && wake(), true);
  }

  return {
    ...music,
    /** For a gamepad's press, which has no event but which some browsers count as a gesture. */
    wakeSound: wake,
    loadSound(name, bytes, rate) {
      if (typeof AudioBuffer !== "function") return;
      const samples = new Int16Array(bytes.slice().buffer);
      const buffer = new AudioBuffer({ length: samples.length, sampleRate: rate });
      const channel = buffer.getChannelData(0);
      for (let n = 0; n < samples.length; n++) channel[n] = samples[n] / 32768;
      buffers.set(name, buffer);
    },
    playSound(name, volume) {
      // Sounds started while suspended would pile up and all come at once.
      if (!context || (context.state !== "running" && performance.now() - wokenAt > WAKING_MS)) return;
      if (volume !== lastVolume) gain.gain.value = lastVolume = volume;
      const source = new AudioBufferSourceNode(context, { buffer: buffers.get(name) });
      source.connect(gain);
      source.start();
    },
  };
}
