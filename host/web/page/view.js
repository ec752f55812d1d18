// All that the player shows.

import { TextField } from "./devices.js";
import { button, make } from "./dom.js";
import { ReplayBar } from "./replay-bar.js";
import { HOME, touchControls } from "./touch.js";

/** @import { Devices, Frame, Happening, OpenMenu } from "./protocol.js" */

/** How long a notice stays, and how much longer for each letter. */
const [NOTICE_MS, LETTER_MS] = [2000, 60];
const MOST_NOTICES = 3;
/** A game's bit for each `button` of a pointer's event. */
const BIT_OF_BUTTON = [1, 4, 2];
/** @type {Devices} */
const NO_DEVICES = { keys: [], typing: false, captures: false, touch: null };

export class View {
  #tell;
  #canvas = make("canvas", { role: "img", hidden: true });
  #context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d", { alpha: false }));
  #progress = make("progress", { ariaLabel: "Loading" });
  #loading = make("div", { className: "cover loading" }, this.#progress);
  #menu = make("div", { className: "cover menu", role: "menu", hidden: true });
  #shownMenu = "null";
  #panel = make("div", { className: "cover panel", role: "alert", hidden: true });
  #problem = make("pre", { className: "problem", role: "alert", hidden: true });
  #notices = make("div", { className: "notices", role: "status" });
  #touch = make("div", { className: "touch", ariaHidden: "true", oncontextmenu: () => false });
  #shownTouch = "";
  #field;
  devices = NO_DEVICES;
  /** The room for the picture. */
  stage = make("div", { className: "stage" }, this.#canvas);

  /**
   * @param {(happening: Happening) => void} tell
   * @param {() => void} togglePause
   */
  constructor(tell, togglePause) {
    this.#tell = tell;
    this.#field = new TextField(tell);
    this.bar = new ReplayBar(tell, togglePause);
    const home = button("", () => tell({ touch: { control: HOME, down: true } }));
    Object.assign(home, { className: "home", ariaLabel: "Menu", title: "Menu (Home)", tabIndex: -1 });
    const covers = [this.#panel, this.#problem, this.#notices, this.#menu, home, this.#loading];
    const screen = make(
      "div",
      { className: "screen" },
      this.#field.element,
      this.stage,
      this.#touch,
      ...covers,
    );
    /** It takes the focus, and fills the screen when that is asked for. */
    this.root = make("div", { className: "root", tabIndex: 0 }, screen, this.bar.element);

    // The keys must go on reaching the game, whatever is clicked.
    screen.addEventListener("pointerdown", (event) => {
      if (!this.#field.isOpen) {
        this.#focus();
      }
      if (event.pointerType === "touch") {
        this.root.classList.add("touched");
      }
    });
    // A phone brings up its keyboard only for a tap, and a browser captures only for a click.
    screen.addEventListener("click", () => {
      this.#focus();
      this.#capture();
    });
    this.root.addEventListener("focus", () => this.#field.isOpen && this.#focus());
    this.root.addEventListener("keydown", () => this.#field.isOpen || this.root.classList.remove("touched"));
    this.#menu.oncontextmenu = () => false;
    this.root.classList.toggle("touched", matchMedia("(pointer: coarse)").matches);
  }

  get hasFocus() {
    return this.root.matches(":focus-within");
  }

  get isCaptured() {
    const root = /** @type {ShadowRoot} */ (this.root.getRootNode());
    return root.pointerLockElement === this.stage;
  }

  /** @param {EventTarget | null} target */
  takesKeys(target) {
    return target === this.root || target === this.#field.element;
  }

  #focus() {
    (this.#field.isOpen ? this.#field.element : this.root).focus({ preventScroll: true });
  }

  async #capture() {
    if (this.devices.captures && this.hasFocus && !this.isCaptured) {
      try {
        await this.stage.requestPointerLock();
      } catch {
        // The next click tries again, and a phone has no pointer to capture.
      }
    }
  }

  /** Frees the pointer, and puts a phone's keyboard away. */
  releaseDevices() {
    this.showDevices(NO_DEVICES);
  }

  /** @param {Devices} devices */
  showDevices(devices) {
    const before = this.devices;
    this.devices = devices;
    if (devices.typing !== before.typing) {
      const hadFocus = this.hasFocus;
      this.#field.isOpen = devices.typing;
      if (hadFocus) {
        this.#focus();
      }
      if (devices.typing && this.root.classList.contains("touched")) {
        this.say("Tap the picture to type.");
      }
    }
    if (!devices.captures && this.isCaptured) {
      document.exitPointerLock();
    } else if (!before.captures) {
      this.#capture();
    }
    const shown = JSON.stringify(devices.touch);
    if (shown !== this.#shownTouch) {
      this.#shownTouch = shown;
      this.#touch.replaceChildren(...touchControls(devices.touch, this.#tell));
    }
  }

  /** @returns {[number, number]} The stage's size in the device's pixels. */
  get screen() {
    const { width, height } = this.stage.getBoundingClientRect();
    return [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
  }

  /** @param {boolean} isReplay */
  reset(isReplay) {
    this.bar.element.hidden = !isReplay;
    this.root.classList.toggle("replay", isReplay);
    this.#canvas.hidden = true;
    this.#notices.replaceChildren();
    this.showMenu(null);
    this.hidePanel();
    this.showProgress(NaN);
  }

  /** @param {number} share What has arrived, or NaN if that is not known. */
  showProgress(share) {
    this.#loading.hidden = false;
    if (share < 1) {
      this.#progress.value = share;
    } else {
      this.#progress.removeAttribute("value");
    }
  }

  hideProgress() {
    this.#loading.hidden = true;
  }

  /**
   * @param {Frame} frame
   * @param {ImageBitmap | ImageData} picture
   */
  showFrame({ size, place }, picture) {
    const canvas = this.#canvas;
    if (canvas.width !== size[0] || canvas.height !== size[1]) {
      [canvas.width, canvas.height] = size;
    }
    const [left, top, width, height] = place.map((pixels) => `${pixels / devicePixelRatio}px`);
    const imageRendering = place[2] % size[0] === 0 ? "pixelated" : "auto";
    Object.assign(canvas.style, { left, top, width, height, imageRendering });
    canvas.hidden = false;
    if (picture instanceof ImageData) {
      this.#context.putImageData(picture, 0, 0);
    } else {
      this.#context.drawImage(picture, 0, 0);
      picture.close();
    }
  }

  /** @param {string} title */
  showTitle(title) {
    this.#canvas.ariaLabel = title;
  }

  /** @returns {Promise<Blob>} */
  screenshot() {
    return new Promise((resolve, reject) => {
      this.#canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("there is no picture"))));
    });
  }

  /** @param {OpenMenu | null} menu */
  showMenu(menu) {
    const shown = JSON.stringify(menu);
    if (shown === this.#shownMenu) {
      return;
    }
    this.#shownMenu = shown;
    this.#menu.hidden = !menu;
    const entries = (menu?.rows ?? []).map(([label, detail], entry) => {
      const element = button(label, () => menu?.listens || this.#tell({ choose: { entry } }));
      element.append(...(detail ? [make("span", {}, detail)] : []));
      const className = entry === menu?.cursor ? "marked" : "";
      return Object.assign(element, { role: "menuitem", className, tabIndex: -1 });
    });
    this.#menu.classList.toggle("wide", menu?.rows.some(([, detail]) => detail) ?? false);
    // A mouse's button becomes the binding, and a finger keeps the old one.
    this.#menu.onpointerup = ({ pointerType, button }) => {
      const bit = pointerType === "mouse" && BIT_OF_BUTTON[button];
      if (menu?.listens && bit) {
        [true, false].forEach((down) => this.#tell({ pointerButton: { bit, down } }));
      } else if (menu?.listens) {
        this.#tell({ choose: { entry: menu.cursor } });
      }
    };
    const box = make("div", {}, make("div", { className: "entries" }, ...entries));
    this.#menu.replaceChildren(box);
    // `scrollIntoView` would move the page too.
    const marked = menu && entries[menu.cursor];
    if (marked) {
      box.scrollTop = marked.offsetTop + marked.offsetHeight / 2 - box.offsetTop - box.clientHeight / 2;
    }
  }

  /**
   * Covers the game with a text, and with buttons.
   * @param {string} heading
   * @param {string} text
   * @param {Record<string, () => void>} deeds
   */
  showPanel(heading, text, deeds) {
    const buttons = Object.entries(deeds).map(([label, deed]) => button(label, deed));
    const parts = [make("h2", {}, heading), make("pre", {}, text), make("p", {}, ...buttons)];
    this.#panel.replaceChildren(make("div", {}, ...parts));
    this.#panel.hidden = false;
    this.hideProgress();
  }

  hidePanel() {
    this.#panel.hidden = true;
  }

  /** @param {string | null} text */
  showProblem(text) {
    this.#problem.textContent = text;
    this.#problem.hidden = !text;
  }

  /** @param {string} text */
  say(text) {
    const notice = make("p", {}, text);
    this.#notices.replaceChildren(...[...this.#notices.children, notice].slice(-MOST_NOTICES));
    setTimeout(() => notice.remove(), NOTICE_MS + LETTER_MS * text.length);
  }

  async toggleFullScreen() {
    if (this.root.matches(":fullscreen")) {
      return document.exitFullscreen();
    }
    if (!document.fullscreenEnabled) {
      throw new Error("this browser or page does not allow it");
    }
    await this.root.requestFullscreen({ navigationUI: "hide" });
  }
}
