// The controls of the replay viewer.

import { button, make } from "./dom.js";

/** @import { Happening, ViewerState } from "./protocol.js" */

const SPEEDS = [0.25, 0.5, 1, 2, 4];

/** @param {number} seconds */
function clockTime(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

export class ReplayBar {
  #toggle;
  #slider = make("input", { type: "range", min: "0", value: "0", ariaLabel: "Tick" });
  #time = make("span", {});
  #speed = make("select", { ariaLabel: "Speed" }, ...SPEEDS.map((it) => new Option(`${it}\u00d7`, `${it}`)));
  #isDragged = false;
  #shownSpeed = 0;

  /**
   * @param {(happening: Happening) => void} tell
   * @param {() => void} togglePause
   */
  constructor(tell, togglePause) {
    const slider = this.#slider;
    this.#toggle = button("Pause", togglePause);
    slider.oninput = () => {
      this.#isDragged = true;
      tell({ seek: { tick: slider.valueAsNumber } });
    };
    slider.onchange = slider.onpointerup = () => (this.#isDragged = false);
    this.#speed.onchange = () => tell({ speed: { speed: Number(this.#speed.value) } });
    const parts = [this.#toggle, slider, this.#time, this.#speed];
    this.element = make("div", { className: "bar", hidden: true }, ...parts);
  }

  /**
   * @param {ViewerState} viewer
   * @param {{tick: number, tickRate: number, isPaused: boolean}} now
   */
  show({ ticks, speed, target }, { tick, tickRate, isPaused }) {
    this.#toggle.textContent = isPaused ? "Play" : "Pause";
    this.#slider.max = `${ticks}`;
    if (!this.#isDragged) {
      this.#slider.value = `${target ?? tick}`;
    }
    this.#time.textContent = `${clockTime(tick / tickRate)} / ${clockTime(ticks / tickRate)}`;
    if (speed !== this.#shownSpeed) {
      this.#speed.value = `${(this.#shownSpeed = speed)}`;
    }
  }
}
