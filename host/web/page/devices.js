// Listens to the keyboard, the pointer and the pads.

import { make } from "./dom.js";
import { HOME } from "./touch.js";

/** @import { Happening } from "./protocol.js" */
/** @import { View } from "./view.js" */
/** @typedef {(happening: Happening) => void} Tell */

/** The bits of the left, right and middle buttons, both in a `PointerEvent` and in a game. */
const POINTER_BITS = [1, 2, 4];
/** A notch of the wheel in pixels, lines and pages. */
const NOTCH = [100, 3, 1];

/** The triggers' numbers among the buttons of a standard pad. */
const TRIGGERS = [6, 7];

/**
 * @param {View} view
 * @param {Tell} tell
 * @param {AbortSignal} signal
 */
export function listenToKeys(view, tell, signal) {
  const target = view.root;
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const { code, type } = event;
    const down = type === "keydown";
    // A Mac does not report the keys that are let go of while Command is held.
    if (event.key === "Meta") {
      tell({ blur: {} });
    }
    const codes = view.devices.keys;
    /** @param {string} modifier */
    const isFree = (modifier) => !codes.some((it) => it.startsWith(modifier));
    const isShortcut =
      event.metaKey || (event.ctrlKey && isFree("Control")) || (event.altKey && isFree("Alt"));
    // Tab must lead out of the player, and shortcuts belong to the browser.
    const isForPage = code === "Tab" || event.isComposing || (down && isShortcut);
    if (!view.takesKeys(event.target) || isForPage || !(code === "Home" || codes.includes(code))) {
      // It may have worked something when it went down.
      if (!down) {
        tell({ key: { code, down } });
      }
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
  /** @param {FocusEvent} event */
  const onLeaving = ({ relatedTarget }) => view.takesKeys(relatedTarget) || tell({ blur: {} });
  target.addEventListener("focusout", onLeaving, { signal });
}

/**
 * @param {View} view
 * @param {Tell} tell
 * @param {AbortSignal} signal
 */
export function listenToPointer(view, tell, signal) {
  const { stage } = view;
  let held = 0;
  let last = { clientX: 0, clientY: 0 };
  /** @type {number | null} The one finger or mouse that holds those. */
  let holder = null;
  /** @param {PointerEvent} event */
  const onPointer = (event) => {
    if (event.type === "pointerdown" && holder === null) {
      holder = event.pointerId;
      if (!view.isCaptured) {
        stage.setPointerCapture(holder);
      }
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
    if (event.type === "pointermove") {
      // Not every browser gives a finger's movement.
      const isMouse = event.pointerType === "mouse";
      const [x, y] = [event.clientX - last.clientX, event.clientY - last.clientY];
      tell({ motion: { by: isMouse ? [event.movementX || 0, event.movementY || 0] : [x, y] } });
    }
    last = event;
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
    // Without the focus, the wheel scrolls the page.
    if (view.hasFocus && !event.ctrlKey) {
      event.preventDefault();
      tell({ wheel: { notches: -event.deltaY / NOTCH[event.deltaMode] } });
    }
  };
  stage.addEventListener("wheel", onWheel, { signal, passive: false });
}

/** Pads have no events, so each look at them is compared with the last. */
export class Pads {
  /** @type {Map<number, {buttons: boolean[], leans: number[]}>} */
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
      // Only a standard pad says which of its other axes is which.
      const pulls = TRIGGERS.map((button) => buttons[button]?.value);
      const known =
        mapping === "standard" ? [axes[0], axes[1], axes[2], axes[3], ...pulls] : axes.slice(0, 2);
      const leans = known.map((value) => (hasFocus && value) || 0);
      leans.forEach((value, axis) => {
        if (value !== (last?.leans[axis] ?? 0)) {
          tell({ padLean: { pad, axis, value } });
        }
      });
      this.#last.set(pad, { buttons: held, leans });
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

/** A phone tells of Backspace only by deleting, so the field always has something to delete. */
const PADDING = " ".repeat(64);

/** Takes typed text through a hidden field, which brings up a phone's keyboard and input methods. */
export class TextField {
  element = make("textarea", {
    className: "typing",
    ariaLabel: "Text for the game",
    autocapitalize: "off",
    autocomplete: "off",
    enterKeyHint: "done",
    spellcheck: false,
    tabIndex: -1,
    hidden: true,
  });
  #known = "";
  /** @type {Set<string>} The keys that went down here. One that was held before must not repeat. */
  #pressed = new Set();

  /** @param {(happening: Happening) => void} tell */
  constructor(tell) {
    const field = this.element;
    field.setAttribute("autocorrect", "off");
    field.addEventListener("keydown", (event) => {
      if (!event.repeat) {
        this.#pressed.add(event.code);
      }
      // The game's text has no caret to move.
      if (!this.#pressed.has(event.code) || /^(Arrow|Page|End$|Home$)/.test(event.key)) {
        event.preventDefault();
      }
    });
    field.addEventListener("input", (event) => {
      const [was, now] = [[...this.#known], [...field.value]];
      const differs = was.findIndex((character, at) => character !== now[at]);
      const same = differs < 0 ? was.length : differs;
      // JSON can hold half a surrogate pair, and the host cannot.
      const added = now.slice(same).filter((character) => !/\p{Cs}/u.test(character));
      tell({ text: { text: "\b".repeat(was.length - same) + added.join("") } });
      this.#known = field.value;
      if (!(/** @type {InputEvent} */ (event).isComposing) && now.length < PADDING.length / 2) {
        this.#refill();
      }
    });
    field.addEventListener("focus", () => this.#refill());
  }

  get isOpen() {
    return !this.element.hidden;
  }

  set isOpen(isOpen) {
    this.element.hidden = !isOpen;
    this.#pressed.clear();
  }

  #refill() {
    this.element.value = this.#known = PADDING;
    this.element.setSelectionRange(PADDING.length, PADDING.length);
  }
}
