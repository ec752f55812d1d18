// The controls that a touch screen shows.

import { make } from "./dom.js";

/** @import { Happening, TouchAxis, TouchLayout } from "./protocol.js" */

const [UP, DOWN, LEFT, RIGHT, A, B, SELECT, CANCEL] = [0, 1, 2, 3, 4, 5, 6, 7];
export const HOME = 8;
/** Within this share of the D-pad's radius, no direction is held. */
const DEAD_ZONE = 0.2;
/** A thumb holds two directions only near a diagonal. */
const DIAGONAL = 0.55;
/** The shares of a stick's radius between which its axes go from 0 to 1. */
const [STICK_RESTS, STICK_ENDS] = [0.1, 0.6];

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
 * An element that follows a finger for as long as it stays down.
 * @param {string} className
 * @param {string} label
 * @param {(place: [number, number] | null) => void} follow The element's edges are at -1 and 1.
 */
function touchable(className, label, follow) {
  const element = make("div", { className: `key ${className}` }, label);
  /** @param {PointerEvent} event */
  const onMove = ({ pointerId, clientX, clientY }) => {
    if (element.hasPointerCapture(pointerId)) {
      const { left, top, width, height } = element.getBoundingClientRect();
      element.classList.add("held");
      follow([(2 * (clientX - left)) / width - 1, (2 * (clientY - top)) / height - 1]);
    }
  };
  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    onMove(event);
  };
  element.onpointermove = onMove;
  const onEnd = () => {
    element.classList.remove("held");
    follow(null);
  };
  element.onpointerup = element.onpointercancel = element.onlostpointercapture = onEnd;
  return element;
}

/**
 * An element that holds some of the eight buttons.
 * @param {string} className
 * @param {string} label
 * @param {(x: number, y: number) => number[]} controlsAt
 * @param {(happening: Happening) => void} tell
 */
function key(className, label, controlsAt, tell) {
  /** @type {number[]} */
  let held = [];
  return touchable(className, label, (place) => {
    const controls = place ? controlsAt(...place) : [];
    for (const control of new Set([...held, ...controls])) {
      const down = controls.includes(control);
      if (down !== held.includes(control)) {
        tell({ touch: { control, down } });
      }
    }
    held = controls;
  });
}

/**
 * @param {[TouchAxis | null, TouchAxis | null]} axes
 * @param {(happening: Happening) => void} tell
 */
function stick(axes, tell) {
  const knob = make("div", {}, axes.flatMap((it) => it?.label ?? []).join(" "));
  const shape = axes[0] && axes[1] ? "" : axes[0] ? "across" : "upright";
  const element = touchable(`stick ${shape}`, "", (place) => {
    const leans = axes.map((it, way) => {
      const at = it && place ? place[way] : 0;
      const reach = (Math.abs(at) - STICK_RESTS) / (STICK_ENDS - STICK_RESTS);
      const lean = Math.sign(at) * Math.min(Math.max(reach, 0), 1);
      if (it) {
        tell({ touchAxis: { axis: it.axis, value: it.sign * (way === 0 ? lean : -lean) } });
      }
      return lean;
    });
    knob.style.translate = leans.map((lean) => `${lean * 54}%`).join(" ");
  });
  element.append(knob);
  return element;
}

/**
 * The eight buttons, or a game's own controls.
 * @param {TouchLayout | null} layout
 * @param {(happening: Happening) => void} tell
 */
export function touchControls(layout, tell) {
  if (!layout) {
    return [
      key("d-pad", "", directions, tell),
      key("a", "A", () => [A], tell),
      key("b", "B", () => [B], tell),
      key("select", "Select", () => [SELECT], tell),
      key("cancel", "Cancel", () => [CANCEL], tell),
    ];
  }
  /** @param {boolean} minor */
  const buttons = (minor) =>
    layout.buttons
      .filter((it) => it.minor === minor)
      .map(({ action, label }) =>
        touchable(minor ? "minor" : "action", label, (place) =>
          tell({ touchAction: { action, down: !!place } }),
        ),
      );
  const sticks = layout.sticks.map((axes) => stick(axes, tell));
  return [
    make("div", { className: "left-hand" }, ...sticks.slice(0, 1)),
    make("div", { className: "right-hand" }, ...sticks.slice(1), ...buttons(false)),
    make("div", { className: "minors" }, ...buttons(true)),
  ];
}
