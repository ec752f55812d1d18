// Plays the voices that the worker's mixer orders.

/** @import { DecodedSound, Happening, SoundOrder, SoundSettings } from "./protocol.js" */

/** Changes take this long, in seconds, because a sudden one clicks. */
const GLIDE = 0.01;
/** A buffer's rate must lie in this range. A sound at another is played faster or slower. */
const [LEAST_RATE, MOST_RATE] = [8000, 96000];

/**
 * @typedef {{buffer: AudioBuffer, speed: number}} Sound
 * @typedef {{source: AudioBufferSourceNode, sides: GainNode[], speed: number}} Voice
 */

/**
 * Pairs each of a voice's parameters with its value. Panning keeps the power constant.
 * @param {Voice} voice
 * @param {SoundSettings} settings
 * @returns {[AudioParam, number][]}
 */
function parameters({ source, sides, speed }, [volume, pitch, pan]) {
  return [
    [source.playbackRate, pitch * speed],
    [sides[0].gain, volume * Math.sqrt(1 - pan)],
    [sides[1].gain, volume * Math.sqrt(1 + pan)],
  ];
}

export class Speaker {
  #tell;
  /** @type {{context: AudioContext, mix: ChannelMergerNode} | null} */
  #output = null;
  /** @type {Map<number, Sound>} */
  #sounds = new Map();
  /** @type {Map<number, Voice>} */
  #voices = new Map();
  #isPaused = false;

  /** @param {(happening: Happening) => void} tell */
  constructor(tell) {
    this.#tell = tell;
  }

  /** @param {DecodedSound[]} sounds */
  load(sounds) {
    this.#sounds.clear();
    if (sounds.length === 0 || !globalThis.AudioContext) {
      return;
    }
    if (!this.#output) {
      const context = new AudioContext();
      this.#output = { context, mix: context.createChannelMerger(2) };
      this.#output.mix.connect(context.destination);
      this.wake();
    }
    for (const [number, rate, left, right] of sounds) {
      const sampleRate = Math.min(Math.max(rate, LEAST_RATE), MOST_RATE);
      const buffer = new AudioBuffer({ numberOfChannels: 2, length: left.length, sampleRate });
      buffer.copyToChannel(left, 0);
      buffer.copyToChannel(right, 1);
      this.#sounds.set(number, { buffer, speed: rate / sampleRate });
    }
  }

  /** @param {boolean} isPaused */
  pause(isPaused) {
    if (isPaused !== this.#isPaused) {
      this.#isPaused = isPaused;
      this.wake();
    }
  }

  /** A browser keeps sound off until this is called for a key press or a touch. */
  wake() {
    const context = this.#output?.context;
    (this.#isPaused ? context?.suspend() : context?.resume())?.catch(() => {});
  }

  close() {
    this.#output?.context.close();
    this.#output = null;
  }

  /** @param {SoundOrder} order */
  obey(order) {
    if (order.kind === "start") {
      return this.#start(order);
    }
    const voice = this.#voices.get(order.voice);
    if (!voice) {
      return;
    }
    const now = voice.source.context.currentTime;
    /** @type {[AudioParam, number][]} */
    const targets =
      order.kind === "adjust" ? parameters(voice, order.settings) : voice.sides.map((it) => [it.gain, 0]);
    for (const [parameter, value] of targets) {
      parameter.setTargetAtTime(value, now, GLIDE / 3);
    }
    if (order.kind === "stop") {
      voice.source.stop(voice.source.context.state === "running" ? now + 2 * GLIDE : 0);
    }
  }

  /** @param {Extract<SoundOrder, {kind: "start"}>} order */
  #start({ voice: number, sound: soundNumber, loops, settings }) {
    const sound = this.#sounds.get(soundNumber);
    const end = () => this.#tell({ soundEnded: { voice: number } });
    // Effects that waited for the first key press would all be heard at once.
    if (!sound || !this.#output || (!loops && this.#output.context.state !== "running")) {
      return end();
    }
    const { context, mix } = this.#output;
    const source = new AudioBufferSourceNode(context, { buffer: sound.buffer, loop: loops });
    const splitter = source.connect(context.createChannelSplitter(2));
    const sides = [context.createGain(), context.createGain()];
    sides.forEach((gain, side) => splitter.connect(gain, side).connect(mix, 0, side));
    const voice = { source, sides, speed: sound.speed };
    for (const [parameter, value] of parameters(voice, settings)) {
      parameter.value = value;
    }
    source.onended = () => {
      sides.forEach((gain) => gain.disconnect());
      this.#voices.delete(number);
      end();
    };
    source.start();
    this.#voices.set(number, voice);
  }
}
