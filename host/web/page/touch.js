// The controls that a touch screen shows.

import { make } from "./dom.js";

/** @import { Happening } from "./protocol.js" */

const [UP, DOWN, LEFT, RIGHT, A, B, SELECT, CANCEL] = [0, 1, 2, 3, 4, 5, 6, 7];
export const HOME = 8;
/** Within this share of the D-pad's radius, no direction is held. */
const DEAD_ZONE = 0.2;
/** A thumb holds two directions only near a diagonal. */
const DIAGONAL = 0.55;

/**
 * The directions that a thumb holds, from its place between -1 and 1.
 * @param {number} x
 * @param {number} y
 */
function directions(x, y) {
  const reach = Math.max(Math.abs(x), Math.abs(y));
  const least = Math.max(DEAD_ZONE, reach * DIAGONAL);
  const leans = [-y, y, -x, x];
  return [UP, DOWN, LEFT, RIGHT].filter((direction) => leans[direction] > least);
}

/**
 * An element that holds controls for as long as a finger stays down.
 * @param {string} className
 * @param {string} label
 * @param {(x: number, y: number) => number[]} controlsAt
 * @param {(happening: Happening) => void} tell
 */
function key(className, label, controlsAt, tell) {
  const element = make("div", { className: `key ${className}` }, label);
  /** @type {number[]} */
  let held = [];
  /** @param {number[]} controls */
  const hold = (controls) => {
    for (const control of new Set([...held, ...controls])) {
      const down = controls.includes(control);
      if (down !== held.includes(control)) {
        tell({ touch: { control, down } });
      }
    }
    held = controls;
    element.classList.toggle("held", held.length > 0);
  };
  /** @param {PointerEvent} event */
  const follow = ({ pointerId, clientX, clientY }) => {
    if (element.hasPointerCapture(pointerId)) {
      const { left, top, width, height } = element.getBoundingClientRect();
      hold(controlsAt((2 * (clientX - left)) / width - 1, (2 * (clientY - top)) / height - 1));
    }
  };
  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    follow(event);
  };
  element.onpointermove = follow;
  element.onpointerup = element.onpointercancel = element.onlostpointercapture = () => hold([]);
  return element;
}

/** @param {(happening: Happening) => void} tell */
export function touchControls(tell) {
  return make(
    "div",
    { className: "touch", ariaHidden: "true", oncontextmenu: () => false },
    key("d-pad", "", directions, tell),
    key("a", "A", () => [A], tell),
    key("b", "B", () => [B], tell),
    key("select", "Select", () => [SELECT], tell),
    key("cancel", "Cancel", () => [CANCEL], tell),
  );
}
