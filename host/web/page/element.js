// `<vitrine-player>`. `vitrine.d.ts` documents its API.

import { make } from "./dom.js";
import { Link, reportOf } from "./link.js";
import { Session } from "./session.js";
import { View } from "./view.js";

/** @import { VitrinePlayer } from "./vitrine.js" */

/** By default the host lies beside this script. */
const SCRIPT_URL = /** @type {HTMLScriptElement | null} */ (document.currentScript)?.src;
const SLOWEST = 0.125;
const FASTEST = 4;

/** @implements {Omit<VitrinePlayer, "addEventListener">} */
class PlayerElement extends HTMLElement {
  static observedAttributes = ["src", "host", "recording", "save-key", "renderer", "start", "room"];
  /** For the tests that hold this host to the conformance cases. */
  static Link = Link;

  #view = new View(
    (happening) => this.#session?.tell(happening),
    () => this.#togglePause(),
  );
  /** @type {Session | null} */
  #session = null;
  /** The build that `reload` has put in the place of `src`. */
  #reloaded = "";
  paused = false;

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    const shadow = this.attachShadow({ mode: "open", delegatesFocus: true });
    shadow.adoptedStyleSheets = [sheet];
    shadow.append(this.#view.root);
  }

  connectedCallback() {
    this.#startAnew();
    if (this.hasAttribute("autofocus")) {
      this.#view.root.focus({ preventScroll: true });
    }
  }

  disconnectedCallback() {
    this.#startAnew();
  }

  attributeChangedCallback() {
    this.#reloaded = "";
    this.#startAnew();
  }

  get src() {
    return this.getAttribute("src") ?? "";
  }

  set src(address) {
    this.setAttribute("src", address);
  }

  get ready() {
    return this.#current().then((session) => session.ready);
  }

  get tick() {
    return this.#session?.tick ?? 0;
  }

  get speed() {
    return this.#session?.speed ?? 1;
  }

  set speed(speed) {
    const held = Math.min(Math.max(Number(speed) || 0, SLOWEST), FASTEST);
    this.#ensure()?.tell({ speed: { speed: held } });
  }

  /** @param {number} tick */
  seek(tick) {
    const whole = Math.min(Math.max(Math.floor(tick) || 0, 0), Number.MAX_SAFE_INTEGER);
    this.#ensure()?.tell({ seek: { tick: whole } });
  }

  async restart() {
    return (await this.#current()).restart();
  }

  async begin() {
    return (await this.#link()).call("begin");
  }

  async recording() {
    return (await this.#link()).call("recording");
  }

  async snapshot() {
    return (await this.#link()).call("snapshot");
  }

  /** @param {Uint8Array} snapshot */
  async restore(snapshot) {
    if (!(snapshot instanceof Uint8Array)) {
      throw new TypeError("restore takes the bytes of a snapshot, as a Uint8Array");
    }
    return (await this.#current()).restore(snapshot);
  }

  /** @param {string} scenario */
  async simulate(scenario) {
    if (typeof scenario !== "string") {
      throw new TypeError("simulate takes the text of a scenario");
    }
    const { hostFile, gameFile } = await this.#current();
    const request = JSON.stringify({ scenario });
    const link = new Link();
    try {
      await link.call("boot", await hostFile);
      const made = await link.call("headless", await gameFile, request, new Uint8Array());
      return JSON.parse(made.report);
    } catch (thrown) {
      return reportOf(thrown);
    } finally {
      link.close();
    }
  }

  /** @param {string} url */
  async reload(url) {
    if (typeof url !== "string") {
      throw new TypeError("reload takes the address of a game, as a string");
    }
    const session = await this.#current();
    const isRunning = await session.ready.then(() => !session.isClosed).catch(() => false);
    try {
      await (isRunning ? session.reload(url) : this.#startAnew());
      this.#reloaded = url;
      this.showProblem(null);
    } catch (thrown) {
      this.showProblem(`The run cannot go on in the new build: ${reportOf(thrown).error}`);
      throw thrown;
    }
  }

  /** @param {string | null} text */
  showProblem(text) {
    this.#view.showProblem(text);
  }

  #togglePause() {
    if (this.paused && this.#session?.isAtEnd) {
      this.seek(0);
    }
    this.paused = !this.paused;
  }

  /** Attributes that change together start one session, a moment later. */
  #startAnew(build = "") {
    if (build) {
      this.#reloaded = build;
      this.showProblem(null);
    }
    this.#session?.close();
    this.#session = null;
    setTimeout(() => this.#ensure());
  }

  #ensure() {
    const { src } = this;
    if (this.#session || !this.isConnected || !src) {
      return this.#session;
    }
    const beside = () => new URL("vitrine-host.wasm", SCRIPT_URL || document.baseURI).href;
    /** @type {import("./session.js").Owner} */
    const owner = {
      view: this.#view,
      isPaused: () => this.paused,
      pause: () => (this.paused = true),
      startAnew: (build) => this.#startAnew(build),
      emit: (type, detail) => this.dispatchEvent(new CustomEvent(type, { detail })),
    };
    this.#session = new Session(owner, {
      game: this.#reloaded || src,
      host: this.getAttribute("host") ?? beside(),
      recording: this.getAttribute("recording"),
      saveKey: this.getAttribute("save-key") ?? placeOf(src),
      renderer: this.getAttribute("renderer"),
      start: this.getAttribute("start"),
      room: this.getAttribute("room"),
    });
    return this.#session;
  }

  async #current() {
    const session = this.#ensure();
    if (!session) {
      throw new Error("the player needs a src, and must be in a page");
    }
    return session;
  }

  async #link() {
    return (await this.#current()).link();
  }
}

/**
 * The address of a game without its query. One that is inside its page has the page's.
 * @param {string} src
 */
function placeOf(src) {
  const { href } = /^(data|blob):/.test(src) ? location : make("a", { href: src });
  return href.split(/[?#]/)[0];
}

if (!customElements.get("vitrine-player")) {
  customElements.define("vitrine-player", PlayerElement);
}
