// One game on a page: its loading, and then a turn of the worker's at each frame.

import { DEEDS } from "./deeds.js";
import { Pads, listenToKeys, listenToPointer } from "./devices.js";
import { fetchFile } from "./files.js";
import { Link, reportOf } from "./link.js";
import { Speaker } from "./speaker.js";
import { Shelf } from "./storage.js";

/** @import { Bytes, Happening, News } from "./protocol.js" */
/** @import { VitrineEvents, VitrineGame } from "./vitrine.js" */
/** @import { View } from "./view.js" */

/**
 * The element's attributes, with their defaults filled in.
 * @typedef {Record<"game" | "host" | "saveKey", string> & Record<OptionalSetting, string | null>} Settings
 * @typedef {"recording" | "renderer" | "start" | "room"} OptionalSetting
 *
 * What a session needs of its element.
 * @typedef {object} Owner
 * @property {View} view
 * @property {() => boolean} isPaused
 * @property {() => void} pause
 * @property {(build?: string) => void} startAnew With the address of a build, it plays that from now on.
 * @property {<K extends keyof VitrineEvents>(type: K, detail: VitrineEvents[K]) => void} emit
 */

/** A turn that takes this long is offered to be cut short. */
const STUCK_MS = 5000;
const NO_GPU = "There is no WebGPU here, so the game is drawn in software.";

let hasSaidNoGpu = false;

export class Session {
  #owner;
  #view;
  #settings;
  #ending = new AbortController();
  #speaker = new Speaker((happening) => this.tell(happening));
  #pads = new Pads();
  /** @type {Happening[]} */
  #happenings = [];
  #title = "";
  /** The room as it was last told of, as JSON. */
  #room = "null";
  #game = /** @type {VitrineGame} */ ({});
  #link = new Link();
  #shelf = new Shelf((notice) => this.#view.say(notice));
  /** @type {Map<string, [number, number]>} The bytes that have arrived of each file, and its size. */
  #arrived = new Map();
  /** The address of a build in which the run could not go on. A restart takes it up. */
  #waitingBuild = "";
  tick = 0;
  /** Whether a replay stands at its last tick. */
  isAtEnd = false;
  speed = 1;

  /**
   * @param {Owner} owner
   * @param {Settings} settings
   */
  constructor(owner, settings) {
    this.#owner = owner;
    this.#view = owner.view;
    this.#settings = settings;
    this.#view.reset(settings.recording !== null);
    this.hostFile = this.#fetch("the player", settings.host);
    this.gameFile = this.#fetch("the game", settings.game);
    this.ready = this.#start();
    this.ready.then(
      () => this.#play().catch((thrown) => this.#giveUp("The game has stopped", thrown)),
      (thrown) => this.#giveUp("The game cannot be started", thrown),
    );
  }

  get isClosed() {
    return this.#ending.signal.aborted;
  }

  /** @param {Happening} happening */
  tell(happening) {
    // Not from the worker's news, so that it reads back at once.
    if ("speed" in happening && this.#settings.recording !== null) {
      this.speed = happening.speed.speed;
    }
    this.#happenings.push(happening);
  }

  /** The worker, once the game runs. */
  async link() {
    await this.ready;
    return this.#link;
  }

  async restart() {
    await this.ready;
    if (this.#waitingBuild) {
      return this.#owner.startAnew(this.#waitingBuild);
    }
    await this.#link.call("restart");
    await this.#turn(0);
  }

  /** @param {Uint8Array} snapshot */
  async restore(snapshot) {
    await this.ready;
    await this.#link.call("restore", snapshot);
    await this.#turn(0);
  }

  /** @param {string} url */
  async reload(url) {
    const file = await fetchFile("the new build", url);
    const game = await this.#link.call("open", file);
    this.#waitingBuild = url;
    await this.#link.call("reload").catch((cause) => {
      throw new Error(`${reportOf(cause).error}\nRestart, in the menu, plays the new build.`, { cause });
    });
    this.#waitingBuild = "";
    this.#game = game;
    this.gameFile = Promise.resolve(file);
    this.ready = Promise.resolve(game);
    this.#speaker.load(await this.#link.call("loadSounds"));
    this.#view.say(`Reloaded at tick ${this.tick}.`);
    this.#owner.emit("ready", game);
  }

  close() {
    this.#ending.abort();
    this.#view.releaseDevices();
    this.#link.close();
    this.#shelf.close();
    this.#speaker.close();
  }

  /**
   * @param {string} what
   * @param {string} url
   * @returns {Promise<Bytes>}
   */
  #fetch(what, url) {
    const { signal } = this.#ending;
    const file = fetchFile(what, url, {
      signal,
      onProgress: (bytes, total) => {
        const files = [...this.#arrived.set(what, [bytes, total]).values()];
        const [arrived, all] = [0, 1].map((at) => files.reduce((sum, it) => sum + it[at], 0));
        if (!signal.aborted) {
          this.#view.showProgress(arrived / all);
        }
      },
    });
    // Whoever needs the file meets the error.
    file.catch(() => {});
    return file;
  }

  async #start() {
    const { recording, start, room } = this.#settings;
    if (room !== null && start === null) {
      throw new Error("a player in a room needs the attribute start too");
    }
    const recordingFile = recording === null ? null : this.#fetch("the recording", recording);
    const link = this.#link;
    await link.call("boot", await this.hostFile);
    this.#game = await link.call("open", await this.gameFile);
    await (recordingFile ? link.call("view", await recordingFile) : this.#startWithSaves());
    this.#listen();
    this.#view.hideProgress();
    await this.#turn(0);
    this.#owner.emit("ready", this.#game);
    return this.#game;
  }

  async #startWithSaves() {
    const saves = await this.#shelf.load(`${this.#game.name} ${this.#settings.saveKey}`);
    const { start, room } = this.#settings;
    await (start === null ? this.#playFrom(saves) : this.#link.call("compete", start, room));
    const bindings = this.#shelf.bindings();
    if (bindings) {
      await this.#link.call("rebind", bindings);
    }
  }

  /** @param {import("./protocol.js").Saves} saves */
  async #playFrom(saves) {
    try {
      await this.#link.call("play", saves);
    } catch (thrown) {
      if (reportOf(thrown).failure) {
        throw thrown;
      }
      // The saves themselves were refused. If it was something else, that is met again.
      await this.#link.call("play", {});
      this.#shelf.giveUp();
    }
  }

  #listen() {
    const [view, signal] = [this.#view, this.#ending.signal];
    const tell = this.tell.bind(this);
    listenToKeys(view, tell, signal);
    listenToPointer(view, tell, signal);
    for (const gesture of ["keydown", "pointerdown", "pointerup"]) {
      view.root.addEventListener(gesture, () => this.#speaker.wake(), { signal });
    }
    document.addEventListener("visibilitychange", () => this.#speaker.pause(this.#isStill), { signal });
  }

  get #isStill() {
    return document.hidden || this.#owner.isPaused();
  }

  async #play() {
    this.#speaker.load(await this.#link.call("loadSounds"));
    const { renderer } = this.#settings;
    if (renderer !== "software") {
      this.#openGpu(renderer === "gpu").catch(() => {});
    }
    // A hidden tab gets no frames. A turn that has outlasted one is followed by the next at once.
    const nextFrame = () => new Promise(requestAnimationFrame);
    let last = await nextFrame();
    for (let frame = nextFrame(); ;) {
      const now = await frame;
      frame = nextFrame();
      this.#speaker.pause(this.#isStill);
      this.#pads.poll(this.#view.hasFocus, this.tell.bind(this));
      await this.#turn(this.#isStill ? 0 : (now - last) / 1000);
      last = now;
    }
  }

  /** @param {boolean} takesAny */
  async #openGpu(takesAny) {
    if (!(await this.#link.call("openGpu", takesAny)) && !hasSaidNoGpu) {
      hasSaidNoGpu = true;
      this.#view.say(NO_GPU);
    }
  }

  /** @param {number} seconds */
  async #turn(seconds) {
    let isStuck = false;
    const watchdog = setTimeout(() => {
      isStuck = true;
      const text = "It may still go on. The rest of the page is not affected.";
      this.#view.showPanel("The game is not responding", text, {
        "Start anew": () => this.#owner.startAnew(),
      });
    }, STUCK_MS);
    try {
      const news = await this.#link.call("turn", seconds, this.#view.screen, this.#happenings.splice(0));
      if (isStuck) {
        this.#view.hidePanel();
      }
      this.#show(news);
      this.#passOn(news);
    } finally {
      clearTimeout(watchdog);
    }
  }

  /** @param {News} news */
  #show({ tick, frame, picture, menu, devices, notices, viewer, room, resumed, quit, failure }) {
    const view = this.#view;
    this.tick = tick;
    if (frame && picture) {
      view.showFrame(frame, picture);
    }
    view.showMenu(menu);
    if (devices) {
      view.showDevices(devices);
    }
    notices.forEach((notice) => view.say(notice));
    if (viewer) {
      const wasAtEnd = this.isAtEnd;
      this.isAtEnd = tick === viewer.ticks && viewer.target === null;
      if (this.isAtEnd && !wasAtEnd) {
        this.#owner.pause();
        this.#owner.emit("ended", null);
      }
      view.bar.show(viewer, { tick, tickRate: this.#game.tickRate, isPaused: this.#owner.isPaused() });
    }
    if (resumed) {
      view.hidePanel();
    }
    if (failure || quit) {
      const labels = [...(this.#settings.start === null ? ["Restart"] : []), "Download recording"];
      const deeds = Object.fromEntries(labels.map((label) => [label, () => this.#carryOut(label)]));
      const alone = failure ? "The game has failed" : "The game has ended";
      view.showPanel(room ? "The match is over" : alone, failure?.error ?? "", deeds);
    }
  }

  /** @param {News} news */
  #passOn({ title, log, saves, bindings, sounds, chosen, room, quit, failure }) {
    const { emit } = this.#owner;
    this.#shelf.store(saves);
    if (bindings) {
      this.#shelf.keepBindings(bindings);
    }
    sounds.forEach((order) => this.#speaker.obey(order));
    chosen.forEach((label) => this.#carryOut(label));
    if (title !== this.#title) {
      this.#view.showTitle((this.#title = title));
      emit("title", title);
    }
    for (const line of log) {
      console.log("%s", line);
      emit("log", line);
    }
    if (JSON.stringify(room) !== this.#room && room) {
      this.#room = JSON.stringify(room);
      emit("room", room);
    }
    if (failure) {
      emit("failure", failure);
    } else if (quit) {
      emit("quit", null);
    }
  }

  /** @param {string} label */
  async #carryOut(label) {
    const [view, link, shelf] = [this.#view, this.#link, this.#shelf];
    const done = DEEDS[label]({ name: this.#game.name, link, shelf, view, restart: () => this.restart() });
    const notice = await done.catch((thrown) => `${label} did not work: ${reportOf(thrown).error}`);
    if (notice) {
      view.say(notice);
    }
  }

  /**
   * @param {string} heading
   * @param {unknown} thrown
   */
  #giveUp(heading, thrown) {
    if (this.isClosed) {
      return;
    }
    const report = reportOf(thrown);
    this.close();
    this.#view.showMenu(null);
    this.#view.showPanel(heading, report.error, { "Try again": () => this.#owner.startAnew() });
    this.#owner.emit("failure", report);
  }
}
