// Listens to the keyboard, the pointer and the pads.

import { HOME } from "./touch.js";

/** @import { Happening } from "./protocol.js" */
/** @typedef {(happening: Happening) => void} Tell */

/** The bits of the left, right and middle buttons, both in a `PointerEvent` and in a game. */
const POINTER_BITS = [1, 2, 4];
/** A notch of the wheel in pixels, lines and pages. */
const NOTCH = [100, 3, 1];

/**
 * @param {HTMLElement} target It has the focus while the game is played.
 * @param {string[]} codes The keys that hold the game's buttons.
 * @param {Tell} tell
 * @param {AbortSignal} signal
 */
export function listenToKeys(target, codes, tell, signal) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const { code, type } = event;
    const down = type === "keydown";
    // A Mac does not report the keys that are let go of while Command is held.
    if (event.key === "Meta") {
      tell({ blur: {} });
    }
    // Tab must lead out of the player, and shortcuts belong to the browser.
    const isForPage = code === "Tab" || (down && (event.ctrlKey || event.metaKey || event.altKey));
    if (event.target !== target || isForPage || !(code === "Home" || codes.includes(code))) {
      return;
    }
    event.preventDefault();
    // A repeat is all that is seen of a key that went down while the game loaded.
    if (code !== "Home") {
      tell({ key: { code, down } });
    } else if (!event.repeat) {
      tell({ touch: { control: HOME, down } });
    }
  };
  target.addEventListener("keydown", onKey, { signal });
  target.addEventListener("keyup", onKey, { signal });
  target.addEventListener("blur", () => tell({ blur: {} }), { signal });
}

/**
 * @param {HTMLElement} stage
 * @param {() => boolean} hasFocus Without it, the wheel scrolls the page.
 * @param {Tell} tell
 * @param {AbortSignal} signal
 */
export function listenToPointer(stage, hasFocus, tell, signal) {
  let held = 0;
  /** @type {number | null} The one finger or mouse that holds those. */
  let holder = null;
  /** @param {PointerEvent} event */
  const onPointer = (event) => {
    if (event.type === "pointerdown" && holder === null) {
      holder = event.pointerId;
      stage.setPointerCapture(holder);
    }
    if (holder === null ? event.buttons !== 0 : holder !== event.pointerId) {
      return;
    }
    const isCancelled = event.type === "pointercancel";
    if (!isCancelled) {
      const { left, top } = stage.getBoundingClientRect();
      const [x, y] = [event.clientX - left, event.clientY - top];
      tell({ pointer: { at: [x * devicePixelRatio, y * devicePixelRatio] } });
    }
    const buttons = isCancelled ? 0 : event.buttons;
    for (const bit of POINTER_BITS.filter((bit) => (buttons ^ held) & bit)) {
      tell({ pointerButton: { bit, down: (buttons & bit) !== 0 } });
    }
    held = buttons;
    holder = held === 0 ? null : holder;
  };
  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    stage.addEventListener(type, onPointer, { signal });
  }
  stage.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  /** @param {WheelEvent} event */
  const onWheel = (event) => {
    if (hasFocus() && !event.ctrlKey) {
      event.preventDefault();
      tell({ wheel: { notches: -event.deltaY / NOTCH[event.deltaMode] } });
    }
  };
  stage.addEventListener("wheel", onWheel, { signal, passive: false });
}

/** Pads have no events, so each look at them is compared with the last. */
export class Pads {
  /** @type {Map<number, {buttons: boolean[], x: number, y: number}>} */
  #last = new Map();

  /**
   * @param {boolean} hasFocus Without it nothing is held, as other players may be on the page.
   * @param {Tell} tell
   */
  poll(hasFocus, tell) {
    const present = connectedPads();
    for (const pad of this.#last.keys()) {
      if (!present.some(({ index }) => index === pad)) {
        this.#last.delete(pad);
        tell({ padOut: { pad } });
      }
    }
    for (const { index: pad, mapping, buttons, axes } of present) {
      const last = this.#last.get(pad);
      if (!last) {
        tell({ padIn: { pad, standard: mapping === "standard" } });
      }
      const held = buttons.slice(0, 32).map(({ pressed }) => hasFocus && pressed);
      held.forEach((down, button) => {
        if (down !== (last?.buttons[button] ?? false)) {
          tell({ padButton: { pad, button, down } });
        }
      });
      const [x, y] = [0, 1].map((axis) => (hasFocus && axes[axis]) || 0);
      if (x !== last?.x || y !== last.y) {
        tell({ padStick: { pad, x, y } });
      }
      this.#last.set(pad, { buttons: held, x, y });
    }
  }
}

function connectedPads() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // The page that embeds this one does not allow pads.
    return [];
  }
}
