// What the tests of the player share: games that are exported, and pages that play them.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

import { launch, serve } from "./site.js";

const PATIENCE_MS = 120_000;
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const SCREENSHOTS = here("../../../target/web-screenshots");

export const folder = mkdtempSync(join(tmpdir(), "vitrine-web-"));
const site = await serve(folder);
after(() => {
  site.close();
  rmSync(folder, { recursive: true });
});

export const PHONE = {
  viewport: { width: 390, height: 780 },
  deviceScaleFactor: 3,
  hasTouch: true,
  isMobile: true,
};
export const write = (name, content) => writeFileSync(join(folder, name), content);
export const read = (name) => readFileSync(join(folder, name));
export const address = (path, host = "127.0.0.1") => `http://${host}:${site.port}/${path}`;

/** Runs the command that is being tested, and returns its report. */
export function vitrine(line, ...more) {
  const { stdout, stderr, status } = spawnSync(process.env.VITRINE, [...line.split(" "), ...more], {
    cwd: folder,
    encoding: "utf8",
  });
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

/** Exports a project of the folder, and unpacks that as `<name>-site`. */
export function publish(name) {
  vitrine(`export ${name} --for web --out ${name}.zip`);
  execFileSync("python3", ["-m", "zipfile", "-e", `${name}.zip`, `${name}-site`], { cwd: folder });
  return `${name}-site`;
}

export function publishProbe() {
  cpSync(here("probe"), join(folder, "probe"), { recursive: true });
  cpSync(here("../../assets/tests/sounds/tone.flac"), join(folder, "probe/assets/sounds/tone.flac"));
  return publish("probe");
}

export function publishControls() {
  cpSync(here("controls"), join(folder, "controls"), { recursive: true });
  return publish("controls");
}

export function publishSample(name) {
  cpSync(here(`../../../sample-games/${name}`), join(folder, name), { recursive: true });
  return publish(name);
}

/** Looks until there is something. */
export async function until(what, look) {
  for (const began = Date.now(); Date.now() - began < PATIENCE_MS;) {
    const found = await look();
    if (found) {
      return found;
    }
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  assert.fail(`never saw ${what}`);
}

/** It runs in every frame, before the page's own scripts. */
function hearEvents() {
  // Notices then stay, so that a slow machine misses none.
  Element.prototype.remove = () => {};
  globalThis.heard = [];
  for (const type of ["ready", "title", "log", "failure", "quit"]) {
    addEventListener(type, ({ detail }) => globalThis.heard.push({ type, detail }), { capture: true });
  }
}

/** A tab with a player in it. */
class Tab {
  constructor(page, isFramed) {
    this.page = page;
    this.frame = isFramed ? page.frameLocator("iframe") : page;
    this.player = this.frame.locator("vitrine-player");
  }

  call(method, ...given) {
    return this.player.evaluate((player, [method, given]) => player[method](...given), [method, given]);
  }

  ready() {
    return this.player.evaluate((player) => player.ready);
  }

  tick() {
    return this.player.evaluate((player) => player.tick);
  }

  async passTicks(count) {
    const end = (await this.tick()) + count;
    await until(`tick ${end}`, async () => (await this.tick()) >= end);
  }

  /** Waits until the worker has taken in all that has happened so far. */
  async settle() {
    await this.player.evaluate(async (player) => {
      for (let round = 0; round < 3; round++) {
        await new Promise(requestAnimationFrame);
        await player.snapshot();
      }
    });
  }

  async pause() {
    await this.player.evaluate((player) => (player.paused = true));
    await this.settle();
    return this.tick();
  }

  heard(wanted) {
    const all = this.player.evaluate(() => globalThis.heard);
    return all.then((events) => events.filter(({ type }) => type === wanted).map(({ detail }) => detail));
  }

  /** Waits for a line of the log, and forgets it with all before it. */
  logs(text) {
    const take = (_, text) => {
      const at = globalThis.heard.findIndex(
        ({ type, detail }) => type === "log" && detail.endsWith(`: ${text}`),
      );
      return globalThis.heard.splice(0, at + 1).length;
    };
    return until(`the log line ${text}`, () => this.player.evaluate(take, text));
  }

  sees(text) {
    return this.frame.getByText(text).first().waitFor();
  }

  async choose(label) {
    await this.frame.getByRole("button", { name: "Menu" }).click();
    await this.frame.getByRole("menuitem", { name: label }).click();
  }

  /** Keeps what an entry of the menu hands over, under a name in the folder. */
  async download(label, name) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.choose(label)]);
    await file.saveAs(join(folder, name));
    return read(name);
  }

  /** Puts fingers on the screen, each at a share of an element's width and height. None lifts all. */
  async touch(...fingers) {
    const touchPoints = [];
    for (const [selector, right = 0.5, down = 0.5] of fingers) {
      const { x, y, width, height } = await this.frame.locator(selector).boundingBox();
      touchPoints.push({ x: x + right * width, y: y + down * height, id: touchPoints.length });
    }
    this.devices ??= await this.page.context().newCDPSession(this.page);
    await this.devices.send("Input.dispatchTouchEvent", {
      type: fingers.length ? "touchStart" : "touchEnd",
      touchPoints,
    });
  }

  /** Leaves a picture in target/web-screenshots. In a phone's iframe, Playwright's clicks then miss. */
  async shoot(name) {
    mkdirSync(SCREENSHOTS, { recursive: true });
    await this.page.screenshot({ path: join(SCREENSHOTS, `${name}.png`) });
  }
}

/**
 * Opens a page in a new profile. When the test ends, the page must have thrown nothing and have asked
 * for nothing but loopback's files. `framed` puts it in an iframe of another site, as a shop does.
 */
export async function open(test, path, { framed = false, before = [], ...device } = {}) {
  const context = await launch({ viewport: { width: 800, height: 600 }, ...device });
  context.setDefaultTimeout(PATIENCE_MS);
  for (const script of [hearEvents, ...before]) {
    await context.addInitScript(script);
  }
  const [page] = context.pages();
  const wrongs = [];
  page.on("pageerror", (error) => wrongs.push(error.message));
  page.on("request", (request) => {
    if (!/^(blob:|data:|file:|http:\/\/(127\.0\.0\.1|localhost):)/.test(request.url())) {
      wrongs.push(request.url());
    }
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(wrongs, []);
  });
  if (framed) {
    const head = '<!doctype html><meta name="viewport" content="width=device-width"><body style="margin:0">';
    const style = "display:block;width:100vw;height:100vh;border:0";
    write("shop.html", `${head}<iframe src="${address(path)}" allow="fullscreen" style="${style}"></iframe>`);
  }
  await page.goto(framed ? address("shop.html", "localhost") : path.includes(":") ? path : address(path));
  return new Tab(page, framed);
}
