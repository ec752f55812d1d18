// The player in Chromium. `host/cli/tests/cli/browser.rs` runs this, with the command to test in VITRINE.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { LANGUAGES, newSavingGame } from "./languages.js";
import {
  PHONE,
  address,
  folder,
  open,
  publish,
  publishControls,
  publishProbe,
  publishSample,
  read,
  until,
  vitrine,
  write,
} from "./support.js";

const probe = publishProbe();
const PROBE = `${probe}/index.html`;
const PLACES = { "on a page": {}, "in a cross-site iframe on a phone": { framed: true, ...PHONE } };

/** Runs in a page, and gives it one pad with sticks, as `pad`. */
function plugInPad() {
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
  globalThis.pad = { index: 0, mapping: "standard", axes: [0, 0, 0, 0], buttons };
  navigator.getGamepads = () => [globalThis.pad];
}

/** A page that embeds the player of a site by hand. */
function embedding(site, attributes) {
  write(
    `${site}/own.html`,
    `<!doctype html><script src="vitrine.js"></script><vitrine-player autofocus ${attributes}>`,
  );
  return `${site}/own.html`;
}

async function started(t, path, settings) {
  const tab = await open(t, path, settings);
  await tab.ready();
  return tab;
}

/** Holds right and A, by touch where there is a touch screen. */
async function hold(tab, { hasTouch }, ticks) {
  const { keyboard } = tab.page;
  await (hasTouch
    ? tab.touch([".d-pad", 0.9], [".key.a"])
    : keyboard.down("ArrowRight").then(() => keyboard.down("z")));
  await tab.settle();
  await tab.passTicks(ticks);
  await (hasTouch ? tab.touch() : keyboard.up("ArrowRight").then(() => keyboard.up("z")));
  await tab.settle();
  await tab.passTicks(2);
}

for (const language of Object.keys(LANGUAGES)) {
  test(`a game in ${language}`, async (t) => {
    newSavingGame(language);
    const site = publish(language);
    const game = `${site}/game.wasm`;
    for (const [place, device] of Object.entries(PLACES)) {
      await t.test(`${place} is the run that the native host verifies, with its saves`, async (t) => {
        const tab = await started(t, `${site}/index.html`, device);
        await hold(tab, device, 40);
        await tab.logs("missed");
        await tab.sees("Saves are kept in this browser");
        const tick = await tab.pause();
        const recording = JSON.parse(await tab.download("Download recording", "run.json"));
        await tab.shoot(`${language}-${device.framed ? "phone" : "page"}`);
        assert.equal(recording.ticks, tick);
        for (const edge of ["press", "release"]) {
          assert.deepEqual(recording.inputs.flatMap((event) => event[edge] ?? []).sort(), ["a", "right"]);
        }
        assert.equal(vitrine(`verify ${game} run.json`).passed, 1);

        const native = vitrine(`simulate ${game} --scenario run.json --out run`);
        assert.ok(native.events.coin >= 1);
        const simulated = await tab.call("simulate", read("run.json").toString());
        assert.deepEqual(simulated, { ...native, scenario: "scenario", out: "", trace: "", sheet: "" });

        // The browser's snapshot is the native one to the byte, and each plays on from the other's.
        const snapshot = () => tab.player.evaluate(async (it) => (await it.snapshot()).toBase64());
        write("ours", Buffer.from(await snapshot(), "base64"));
        vitrine(`snapshot ${game} --scenario run.json --out theirs`);
        assert.ok(read("ours").equals(read("theirs")));
        assert.equal(vitrine(`snapshot ${game} --restore ours --ticks 5`).to_tick, tick + 5);
        vitrine(`snapshot ${game} --tick 500 --out later`);
        const restore = (it, file) => it.restore(Uint8Array.fromBase64(file));
        await tab.player.evaluate(restore, read("later").toString("base64"));
        await tab.player.evaluate((player) => (player.paused = false));
        await until("a later tick", async () => (await tab.tick()) > 505);
        vitrine(`snapshot ${game} --tick ${await tab.pause()} --out latest`);
        assert.ok(Buffer.from(await snapshot(), "base64").equals(read("latest")));
        await assert.rejects(tab.call("recording"), /began at a snapshot/);

        await tab.page.reload();
        await tab.ready();
        await hold(tab, device, 1);
        await tab.logs("found");
        write("again.json", await tab.call("recording"));
        write("rules.json", JSON.stringify({ vitrine: "rules/1", saves: { mark: [1] } }));
        assert.equal(vitrine(`verify ${game} again.json --rules rules.json`).passed, 1);
      });
    }
  });
}

for (const [place, device] of Object.entries(PLACES)) {
  test(`${place}, saves and the state outlive a reload`, async (t) => {
    const tab = await started(t, PROBE, device);
    await hold(tab, device, 1);
    await tab.logs("count 1");
    await tab.sees("Saves are kept in this browser");
    const tick = await tab.pause();
    await tab.choose("Save state");
    await tab.sees("Saved the state.");

    await tab.page.reload();
    await tab.logs("count 1");
    await tab.pause();
    await tab.choose("Load state");
    await tab.sees("Loaded the state.");
    await tab.settle();
    assert.equal(await tab.tick(), tick);
    await tab.frame.getByRole("button", { name: "Menu" }).click();
    await tab.sees("Import saves");
    await tab.shoot(`menu-${device.framed ? "phone" : "page"}`);
  });
}

test("saves move through a file, and their loss is said", async (t) => {
  const tab = await started(t, PROBE);
  await tab.page.keyboard.press("z");
  await tab.sees("Saves are kept in this browser");
  const file = JSON.parse(await tab.download("Export saves", "saves.json"));
  assert.deepEqual(file, { vitrine: "saves/1", game: "probe", saves: { count: '{"count":1}' } });

  await tab.page.evaluate(
    () => new Promise((done) => (indexedDB.deleteDatabase("vitrine").onsuccess = done)),
  );
  await tab.sees("has just cleared the game's saves");
  await tab.page.reload();
  await tab.sees("has cleared the game's saves");
  await tab.logs("count 0");

  const give = async (content) => {
    const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.choose("Import saves")]);
    await chooser.setFiles({
      name: "saves.json",
      mimeType: "application/json",
      buffer: Buffer.from(content),
    });
  };
  await give(JSON.stringify({ ...file, game: "other" }));
  await tab.sees("the saves of another game");
  await give(JSON.stringify({ ...file, saves: { count: "{" } }));
  await tab.sees("a starting save is refused");
  await give(`\ufeff${JSON.stringify(file, null, 2).replaceAll("\n", "\r\n")}`);
  await tab.logs("count 1");
  await tab.sees("Saves are kept in this browser");
  await tab.page.reload();
  await tab.logs("count 1");

  // A name alone gives a game nothing.
  await tab.page.goto(address(embedding(probe, 'src="game.wasm"')));
  await tab.logs("count 0");
});

test("a player is told when another tab has saved", async (t) => {
  const tab = await started(t, PROBE);
  const other = await tab.page.context().newPage();
  await other.goto(address(PROBE));
  await other.locator("vitrine-player").evaluate((player) => player.ready);
  await other.keyboard.press("z");
  await tab.sees("has just saved in another tab");
});

test("one HTML file plays from the disk, and keeps its saves", async (t) => {
  vitrine("export probe --for html --out probe.html");
  const tab = await started(t, pathToFileURL(join(folder, "probe.html")).href);
  await tab.page.keyboard.press("Space");
  await tab.sees("Saves are kept in this browser");
  await tab.page.reload();
  await tab.logs("count 1");
});

test("blocked storage and no WebGPU are each said once, and the game plays on", async (t) => {
  const block = () => {
    for (const name of ["indexedDB", "localStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  };
  const tab = await started(t, PROBE, { before: [block] });
  for (const count of [1, 2]) {
    await tab.page.keyboard.press("z");
    await tab.logs(`count ${count}`);
  }
  await tab.sees("no WebGPU");
  const [storage, gpu, ...more] = await tab.frame.locator(".notices p").allTextContents();
  assert.match(storage, /does not keep the saves/);
  assert.match(gpu, /drawn in software/);
  assert.deepEqual(more, []);
  await tab.shoot("notices");
  assert.match((await tab.download("Export saves", "saves.json")).toString(), /count\\":2/);
});

test("a bar shows while the game arrives", async (t) => {
  const holdBack = () => {
    const fetchNow = fetch;
    const arrival = new Promise((resolve) => (globalThis.letThrough = resolve));
    globalThis.fetch = async (url, options) => {
      await (url.endsWith("game.wasm") && arrival);
      return fetchNow(url, options);
    };
  };
  const tab = await open(t, PROBE, { before: [holdBack] });
  await tab.frame.getByRole("progressbar").waitFor();
  await tab.shoot("loading");
  await tab.page.evaluate("letThrough()");
  await tab.ready();
  assert.equal(await tab.frame.getByRole("progressbar").count(), 0);
});

test("a game that is damaged or missing gives one message", async (t) => {
  const whole = read(`${probe}/game.wasm`);
  write(`${probe}/cut.wasm`, whole.subarray(0, whole.length / 2));
  for (const [file, words] of [
    ["cut.wasm", /truncated/],
    ["index.html", /WebAssembly/],
    ["none.wasm", /answers 404/],
  ]) {
    const tab = await open(t, embedding(probe, `src="${file}"`));
    await assert.rejects(tab.ready(), words);
    await tab.sees("The game cannot be started");
    assert.match(await tab.frame.locator(".panel pre").textContent(), words);
    assert.equal((await tab.heard("failure")).length, 1);
    await tab.shoot(`damaged-${file}`);
  }
});

test("a title, a log and a failure stay text, and the failure's recording repeats it", async (t) => {
  const tab = await started(t, PROBE);
  assert.equal(await tab.page.title(), '</title><b id="markup">Probe & co');
  await tab.page.keyboard.press("ArrowUp");
  await until("the title", async () => (await tab.heard("title")).at(-1)?.startsWith("<img"));
  await tab.page.keyboard.press("x");
  await tab.sees('<img id="markup"');
  await tab.shoot("failure");
  assert.equal(await tab.frame.locator("#markup").count(), 0);
  assert.equal(await tab.page.evaluate(() => window.ran), undefined);

  const [{ failure }] = await tab.heard("failure");
  assert.equal(failure.kind, "message");
  assert.deepEqual((await tab.call("simulate", await tab.call("recording"))).failure, failure);
  await tab.frame.getByRole("button", { name: "Restart" }).click();
  await tab.frame.locator(".panel").waitFor({ state: "hidden" });
  await tab.page.keyboard.press("Backspace");
  await tab.sees("The game has ended");
});

test("a game that has quit plays no further tick, however its moment is taken up", async (t) => {
  const tab = await started(t, PROBE);
  await tab.page.keyboard.press("Backspace");
  await tab.sees("The game has ended");
  const tick = await tab.tick();
  const staysEnded = async () => {
    await tab.settle();
    await tab.sees("The game has ended");
    assert.equal(await tab.tick(), tick);
  };
  await tab.call("reload", "game.wasm");
  await staysEnded();
  assert.equal((await tab.heard("quit")).length, 1);
  await tab.choose("Save state");
  await tab.sees("Saved the state.");
  await tab.call("restart");
  await tab.choose("Load state");
  await tab.sees("Loaded the state.");
  await staysEnded();
  write("quit.json", await tab.call("recording"));
  assert.equal(vitrine(`verify ${probe}/game.wasm quit.json`).passed, 1);
  await tab.player.evaluate(async (player) => player.restore(await player.snapshot()));
  await staysEnded();
});

test("the menu of a tiny player scrolls to its mark", async (t) => {
  const tab = await started(t, embedding(probe, 'src="game.wasm" style="width:300px;height:160px"'));
  for (const key of ["Home", ...Array(9).fill("ArrowDown")]) {
    await tab.page.keyboard.press(key);
  }
  const mark = tab.frame.locator(".marked", { hasText: "Frame times" });
  await mark.waitFor();
  const { x, y, width, height } = await mark.boundingBox();
  const player = await tab.player.boundingBox();
  await tab.shoot("menu-tiny");
  assert.ok(x + width <= player.x + player.width && y + height <= player.y + player.height);
});

test("an endless loop meets its limit, and a worker that never answers can be left", async (t) => {
  const tab = await started(t, PROBE);
  await tab.page.keyboard.press("ArrowDown");
  await tab.sees("end the loop");
  await tab.page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = () => (Worker.prototype.postMessage = post);
  });
  await tab.sees("The game is not responding");
  await tab.frame.getByRole("button", { name: "Start anew" }).click();
  await until("a second start", async () => (await tab.heard("ready")).length === 2);
  await tab.passTicks(5);
});

test("a hidden tab pauses, and a key is let go of with the focus", async (t) => {
  const tab = await started(t, PROBE);
  await tab.page.keyboard.down("Enter");
  await tab.settle();
  await tab.passTicks(2);
  await tab.frame.locator(".root").blur();
  await tab.logs("released select");

  const hide = (value) => Object.defineProperty(document, "hidden", { value, configurable: true });
  await tab.page.evaluate(`(${hide})(true), 0`);
  await tab.settle();
  const tick = await tab.tick();
  for (let round = 0; round < 5; round++) {
    await tab.settle();
  }
  assert.equal(await tab.tick(), tick);
  await tab.page.evaluate(`(${hide})(false), 0`);
  await tab.passTicks(2);
});

test("the picture is scaled by a whole number, and the pointer is in the game's pixels", async (t) => {
  const tab = await started(t, PROBE, { viewport: { width: 1000, height: 700 } });
  assert.deepEqual(await tab.frame.locator("canvas").boundingBox(), {
    x: 180,
    y: 110,
    width: 640,
    height: 480,
  });
  await tab.page.mouse.click(180 + 2 * 30, 110 + 2 * 200 + 1);
  await tab.logs("pointer 30 200");
  await tab.page.mouse.wheel(0, -200);
  await tab.logs("wheel 2");
  const colour = (canvas) => [...canvas.getContext("2d").getImageData(300, 200, 1, 1).data];
  assert.deepEqual(await tab.frame.locator("canvas").evaluate(colour), [0x20, 0x40, 0x60, 255]);
  const png = await tab.download("Screenshot", "shot.png");
  assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [320, 240]);

  for (const key of ["Home", ...Array(4).fill("ArrowDown"), "Enter"]) {
    await tab.page.keyboard.press(key);
  }
  await tab.frame.locator(".root:fullscreen").waitFor();

  const phone = await started(t, PROBE, { ...PHONE, viewport: { width: 780, height: 360 } });
  const { width, height } = await phone.frame.locator("canvas").boundingBox();
  assert.deepEqual(
    [width, height].map((side) => Math.round(side * 3)),
    [1280, 960],
  );
  await phone.shoot("phone-sideways");
});

test("pads take their seats in the order of their first press", async (t) => {
  const plugIn = () => {
    const pad = (index) => ({
      index,
      mapping: "standard",
      axes: [0, 0],
      buttons: Array.from({ length: 17 }, () => ({ pressed: false })),
    });
    globalThis.pads = [pad(0), null, pad(2)];
    navigator.getGamepads = () => globalThis.pads;
  };
  const tab = await started(t, PROBE, { before: [plugIn] });
  const press = (pad, button) => tab.page.evaluate(`pads[${pad}].buttons[${button}].pressed = true`);
  await press(2, 0);
  await tab.logs("count 1");
  await press(0, 13);
  await tab.logs("second player down");
  await tab.page.evaluate("pads[2] = null");
  await tab.logs("released a");
  await press(0, 16);
  await tab.sees("Resume");
});

test("a loop is heard on its side until it is stopped", async (t) => {
  const tap = () => {
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (target, ...rest) {
      if (target instanceof AudioDestinationNode) {
        const splitter = connect.call(this, this.context.createChannelSplitter(2));
        globalThis.ears = [0, 1].map((side) => connect.call(splitter, this.context.createAnalyser(), side));
      }
      return connect.call(this, target, ...rest);
    };
  };
  const sounding = () =>
    globalThis.ears?.map((ear) => {
      const samples = new Float32Array(ear.fftSize);
      ear.getFloatTimeDomainData(samples);
      return samples.some((sample) => Math.abs(sample) > 0.01);
    });
  const tab = await started(t, PROBE, { before: [tap] });
  const hears = (sides) => until(sides, async () => `${await tab.page.evaluate(sounding)}` === sides);
  await tab.page.keyboard.press("ArrowLeft");
  await hears("true,false");
  await tab.page.keyboard.press("ArrowRight");
  await hears("false,false");
});

test("a replay seeks to the very moments of its run", async (t) => {
  vitrine("new viewed --template 2d --lang lua");
  const site = publish("viewed");
  const inputs = [
    { tick: 1, press: ["right"] },
    { tick: 700, release: ["right"], press: ["up"] },
  ];
  write(
    `${site}/run.json`,
    JSON.stringify({ vitrine: "scenario/1", scene: "main", seed: 3, ticks: 9000, inputs }),
  );
  const tab = await started(t, embedding(site, 'src="game.wasm" recording="run.json"'));
  await tab.frame.getByRole("button", { name: "Pause" }).click();
  for (const tick of [8999, 61, 7681, 0, 720]) {
    await tab.frame.getByRole("slider").fill(`${tick}`);
    await until(`tick ${tick}`, async () => (await tab.tick()) === tick);
    vitrine(`snapshot ${site}/game.wasm --scenario ${site}/run.json --tick ${tick} --out sought`);
    const snapshot = await tab.player.evaluate(async (player) => (await player.snapshot()).toBase64());
    assert.ok(Buffer.from(snapshot, "base64").equals(read("sought")), `tick ${tick}`);
  }
  await tab.sees("0:12 / 2:30");
  await tab.shoot("replay");
  const setSpeeds = (player) => [2, 0, Infinity, 1].map((speed) => ((player.speed = speed), player.speed));
  assert.deepEqual(await tab.player.evaluate(setSpeeds), [2, 0.125, 4, 1]);
  await tab.frame.getByRole("combobox").selectOption("4");
  await tab.call("seek", 8900);
  await tab.frame.getByRole("button", { name: "Play" }).click();
  await until("the end", async () => (await tab.tick()) === 9000);
  assert.deepEqual(await tab.player.evaluate((player) => [player.speed, player.paused]), [4, true]);

  const seekAtOnce = async (player) => {
    player.src = "game.wasm?again";
    player.seek(20);
    await player.ready;
  };
  await tab.player.evaluate(seekAtOnce);
  await until("tick 20", async () => (await tab.tick()) === 20);
});

test("a new build takes over at the same tick, and a broken one does not", async (t) => {
  const tab = await started(t, PROBE);
  await tab.passTicks(10);
  const tick = await tab.pause();
  write("probe/main.lua", read("probe/main.lua").toString().replace("count + 1", "count + 7"));
  vitrine(`build probe --out ${probe}/next.wasm`);
  await assert.rejects(tab.call("reload", "index.html"));
  await tab.sees("cannot go on in the new build");
  await tab.call("reload", "next.wasm");
  await tab.frame.locator(".problem").waitFor({ state: "hidden" });
  await tab.settle();
  assert.equal(await tab.tick(), tick);
  await tab.player.evaluate((player) => (player.paused = false));
  await tab.page.keyboard.press("z");
  await tab.logs("count 7");

  // This build fails on the way, at that press.
  write("probe/main.lua", read("probe/main.lua").toString().replace("count + 7", "nil + 7"));
  const { game_hash } = vitrine(`build probe --out ${probe}/last.wasm`);
  await assert.rejects(tab.call("reload", "last.wasm"), /Restart/);
  await tab.choose("Restart");
  await until("the last build", async () => (await tab.ready()).hash === game_hash);
});

test("WebGPU draws nearly the software renderer's picture", async (t) => {
  const flags = [
    "--enable-unsafe-webgpu",
    "--use-webgpu-adapter=swiftshader",
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
    "--use-angle=swiftshader",
  ];
  vitrine("new solid --template 3d --lang lua");
  const site = publish("solid");
  const watch = () => {
    const draw = CanvasRenderingContext2D.prototype.drawImage;
    CanvasRenderingContext2D.prototype.drawImage = function (...given) {
      draw.apply(this, given);
      globalThis.isOnGpu = true;
    };
    addEventListener("ready", (event) => (event.target.paused = true), { capture: true });
  };
  const pictures = [];
  for (const renderer of ["software", "gpu"]) {
    const page = embedding(site, `src="game.wasm" renderer="${renderer}" style="width:320px"`);
    const tab = await started(t, page, { flags, before: [watch] });
    await until("the renderer", () => tab.page.evaluate(`!!globalThis.isOnGpu === ${renderer === "gpu"}`));
    await tab.shoot(renderer);
    const pixels = (canvas) => [
      ...canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data,
    ];
    pictures.push(await tab.frame.locator("canvas").evaluate(pixels));
  }
  const apart = pictures[0].reduce((sum, byte, at) => sum + Math.abs(byte - pictures[1][at]), 0);
  assert.ok(new Set(pictures[0]).size > 20);
  assert.ok(apart / pictures[0].length < 1, `${apart}`);
  // The mean would let a missing hero pass.
  const far = pictures[0].filter((byte, at) => Math.abs(byte - pictures[1][at]) > 32).length;
  assert.ok(far / pictures[0].length < 0.001, `${far} of ${pictures[0].length}`);
});

test("a game's own controls are worked, typed, touched, captured, recorded and rebound", async (t) => {
  const path = `${publishControls()}/index.html`;
  const showing = (tab) => (words) =>
    until(words, async () => (await tab.heard("title")).at(-1)?.includes(words));

  const tab = await started(t, path, { before: [plugInPad] });
  const { keyboard, mouse } = tab.page;
  const shows = showing(tab);
  await keyboard.press("KeyZ");
  await mouse.click(400, 300, { button: "right" });
  await shows("jumps 1, shots 1,");
  await tab.page.evaluate("pad.axes = [0.65, -1, 0, 0]; pad.buttons[7].value = 1");
  await shows("shots 2, move 0.6, climb 1,");
  await tab.page.evaluate("pad.axes = [0, 0, 0, 0]");

  await keyboard.press("KeyN");
  await shows("name _,");
  await keyboard.type("Zd x");
  await keyboard.press("Backspace");
  await keyboard.insertText("\u540d");
  await shows("jumps 1, shots 2, move 0, climb 0, name Zd \u540d_,");
  await tab.page.evaluate("pad.buttons[15].pressed = true");
  await tab.settle();
  await tab.shoot("keys-on-the-screen");
  await tab.page.evaluate("pad.buttons[15].pressed = false");
  await keyboard.press("Enter");
  await shows("name Zd \u540d,");
  // Keys are text until a tick has passed in which the game asked for none.
  await tab.frame.locator("textarea:focus").waitFor({ state: "detached" });

  const isCaptured = () => tab.page.evaluate(() => document.pointerLockElement !== null);
  await keyboard.press("KeyG");
  await until("the capture", isCaptured);
  await tab.frame.locator(".stage").dispatchEvent("pointermove", { pointerType: "mouse", movementX: 1500 });
  await shows("looking 1500,");
  await keyboard.press("Home");
  await until("the menu's free pointer", async () => !(await isCaptured()));

  await tab.frame.getByRole("menuitem", { name: "Controls" }).click();
  await tab.frame.getByRole("menuitem", { name: "Jump" }).click();
  await tab.sees("press one");
  await keyboard.press("KeyK");
  await tab.frame.getByText("k", { exact: true }).waitFor();
  await tab.shoot("rebinding");
  write("controls.json", await tab.call("recording"));
  assert.equal(vitrine("verify controls-site/game.wasm controls.json").ok, true);
  await tab.page.reload();
  await tab.ready();
  for (const key of ["Space", "KeyK", "KeyN"]) {
    await keyboard.press(key);
    await tab.passTicks(3);
  }
  await shows("jumps 1, shots 0, move 0, climb 0, name _,");

  const phone = await started(t, path, PHONE);
  assert.deepEqual(await phone.frame.locator(".key").allTextContents(), [
    "Move Climb",
    "Jump",
    "Fire",
    "Your name",
  ]);
  await phone.touch([".stick", 0.1, 0.325], [".action >> text=Jump"]);
  await showing(phone)("jumps 1, shots 0, move -1, climb 0.5,");
  await phone.shoot("own-touch-controls");
  await phone.touch();
  await phone.frame.getByText("Your name").tap();
  await phone.frame.locator("textarea:focus").waitFor({ state: "attached" });
  await phone.page.keyboard.insertText("Ann");
  await showing(phone)("move 0, climb 0, name Ann_,");
});

test("Ember is played with a stick and by touch, and its recording verifies", async (t) => {
  const path = `${publishSample("ember")}/index.html`;
  for (const [name, device] of Object.entries({ pad: { before: [plugInPad] }, phone: PHONE })) {
    const tab = await started(t, path, device);
    await (name === "pad"
      ? tab.page.evaluate("pad.axes[0] = 0.8; pad.buttons[0].pressed = true")
      : tab.touch([".stick", 0.95, 0.5], [".action >> text=Jump"]));
    await until("the first level", async () => (await tab.heard("title")).at(-1) === "Ember: Sunset Meadow");
    await tab.passTicks(120);
    await tab.pause();
    await tab.shoot(`ember-${name}`);
    const recording = JSON.parse(await tab.call("recording"));
    recording.expect = [{ tick: recording.ticks, entity: "hero", path: "position.x", op: ">", value: 180 }];
    write("ember.json", JSON.stringify(recording));
    assert.equal(vitrine("verify ember-site/game.wasm ember.json").ok, true);
    if (name === "pad") {
      const won = "ember/tests/scenarios/won.scenario.json";
      const { trace_hash } = vitrine(`simulate ember-site/game.wasm --sheet false --scenario ${won}`);
      assert.equal((await tab.call("simulate", read(won).toString())).trace_hash, trace_hash);
    }
  }
});

test("Crates is played with two sticks, and its recording verifies", async (t) => {
  const device = { before: [plugInPad], viewport: { width: 480, height: 270 } };
  const tab = await started(t, `${publishSample("crates")}/index.html`, device);
  await tab.page.evaluate("pad.axes[1] = -1; pad.axes[2] = 0.3; pad.buttons[2].pressed = true");
  await tab.settle();
  await tab.passTicks(45);
  await tab.pause();
  await tab.shoot("crates");
  const recording = JSON.parse(await tab.call("recording"));
  // It began at x = 0 and z = 8, facing the camera, which has turned it to the right since.
  const hero = { tick: recording.ticks, entity: "hero" };
  recording.expect = [
    { ...hero, path: "position.z", op: "<", value: 7 },
    { ...hero, path: "position.x", op: ">", value: 0.1 },
  ];
  write("crates.json", JSON.stringify(recording));
  assert.equal(vitrine("verify crates-site/game.wasm crates.json").ok, true);
});
