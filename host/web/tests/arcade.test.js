// The arcade in Chromium. `host/cli/tests/cli/browser.rs` runs this, with the command to test in VITRINE.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { serveGames, slowWayTo, start } from "./arcade-support.js";
import { PHONE, folder, open, read, until, vitrine, write } from "./support.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const NAME = '<i>Ada</i> & "co"';
const SMALL = { viewport: { width: 480, height: 560 } };

cpSync(here("trio"), join(folder, "trio"), { recursive: true });
vitrine("build trio --out games/trio.wasm");
for (const name of ["lane-runner", "duel"]) {
  vitrine(`build --out games/${name}.wasm`, here(`../../../sample-games/${name}`));
}
const rules = (fields) => JSON.stringify({ vitrine: "rules/1", ...fields });
// In the scene `planted` the craft has two gems by tick 85, whatever the seed.
const score = { entity: "craft", path: "state.score" };
write("games/lane-runner.rules.json", rules({ scenes: ["planted"], values: { score } }));
const paths = { first: "hops.0", second: "hops.1", third: "hops.2", clicks: "clicks", slid: "x.1" };
const values = Object.entries(paths).map(([name, path]) => [name, { path: `game.${path}` }]);
write("games/trio.rules.json", rules({ values: Object.fromEntries(values) }));

/** Runs in a page. A breach of its policy then fails the test, as any error does. */
function reportBreaches() {
  addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) => {
    throw new Error(`${violatedDirective} blocked ${blockedURI}`);
  });
}

const visit = (t, address, device) => open(t, address, { before: [reportBreaches], ...device });

/** Tabs to the element with this text, and presses Enter. */
async function chooseByKeys({ page }, text) {
  await page.getByText(text).first().waitFor();
  for (let presses = 0; !(await page.evaluate(isOn, text)); presses++) {
    assert.ok(presses < 30, `Tab never reaches ${text}`);
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Enter");
}

function isOn(text) {
  const { activeElement } = document;
  return activeElement.matches("a, button") && activeElement.textContent.includes(text);
}

/** Leaves a picture of the page, which must be no wider than its screen. */
async function shoot(tab, name) {
  await tab.page.waitForLoadState();
  const width = await tab.page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= tab.page.viewportSize().width, `${name} is ${width} wide`);
  await tab.shoot(`arcade-${name}`);
}

const hasPlayer = ({ page }) =>
  page.waitForFunction(() => document.querySelector("vitrine-player")?.tick > 0);

test("a run that is played by keyboard is on the board after a restart, and can be watched", async (t) => {
  const server = await serveGames(t);
  const tab = await visit(t, server.origin, { viewport: { width: 1100, height: 760 } });
  const { page } = tab;
  await shoot(tab, "games");
  await chooseByKeys(tab, "Lane runner");
  await chooseByKeys(tab, "Play for the board");
  await page.locator("#name:focus").waitFor();
  await page.keyboard.type(NAME);
  await shoot(tab, "name");
  await page.keyboard.press("Enter");
  await hasPlayer(tab);
  await tab.passTicks(90);
  await page.keyboard.press("Home");
  await tab.sees("Download recording");
  assert.equal(await page.getByText("Load state").count(), 0);
  await page.keyboard.press("Home");
  await page.getByText("Download recording").waitFor({ state: "hidden" });
  await shoot(tab, "ranked");
  await chooseByKeys(tab, "Finish and hand in");
  await tab.sees("That is rank 1 on the board.");
  await shoot(tab, "verdict");
  const [entry] = (await server.get("games/lane-runner/board")).entries;
  assert.ok(entry.score >= 2);
  await tab.sees(`You scored ${entry.score}`);

  // The next run ends while the server is away, and is handed in when that is back.
  await chooseByKeys(tab, "Play again");
  await page.locator("#finish").waitFor();
  await server.stop("SIGKILL");
  await page.keyboard.press("Escape");
  await tab.sees("the server cannot be reached");
  const again = await serveGames(t, server.port);
  await chooseByKeys(tab, "Hand it in again");
  await tab.sees("You scored");

  await chooseByKeys(tab, "See the board");
  const [best] = (await again.get("games/lane-runner/board")).entries;
  assert.ok(best.score >= entry.score && (await again.get(`runs/${entry.id}`)).status === "ranked");
  await page.locator("tr.own").waitFor();
  const cells = await page.locator("tr.own td").allTextContents();
  assert.deepEqual(cells.slice(0, 3), ["1", NAME, `${best.score}`]);
  await shoot(tab, "board");
  await chooseByKeys(tab, "Watch");
  await hasPlayer(tab);
  await tab.call("seek", best.ticks);
  await until("the end", async () => (await tab.tick()) === best.ticks);
  assert.match((await tab.heard("title")).at(-1), new RegExp(`score ${best.score}\\b`));
  await shoot(tab, "replay");

  // The name goes to a phone by its secret.
  await page.goto(`${server.origin}/me`);
  await page.getByText("Show your secret").click();
  await shoot(tab, "me");
  const secret = await page.locator("#secret").textContent();
  await page.goto(`${server.origin}/nowhere`);
  await shoot(tab, "not-found");
  const phone = await visit(t, `${server.origin}/me`, PHONE);
  await phone.page.getByLabel("Or the secret").fill(secret);
  await phone.page.getByRole("button", { name: "Use it" }).tap();
  await phone.sees(`You play as ${NAME}`);
  const pages = { games: "", board: "g/lane-runner", duel: "g/duel", practice: "g/duel/practice" };
  for (const [name, path] of Object.entries({ ...pages, replay: `runs/${best.id}` })) {
    await phone.page.goto(`${server.origin}/${path}`);
    await (/practice|runs/.test(path) && hasPlayer(phone));
    await shoot(phone, `phone-${name}`);
  }
});

test("two browsers and a native player finish a match over a slow network, and a fourth watches", async (t) => {
  const server = await serveGames(t);
  const [steady, flaky] = [await slowWayTo(t, server.port), await slowWayTo(t, server.port)];
  const first = await visit(t, `${steady.origin}/g/trio`, { viewport: { width: 800, height: 620 } });
  await chooseByKeys(first, "Play with friends");
  await first.sees("Waiting for 2 more");
  await shoot(first, "room-waiting");
  const code = first.page.url().split("/").at(-1);

  const second = await visit(t, flaky.origin, SMALL);
  await second.page.getByLabel("Room code").fill(code.toLowerCase());
  await second.page.keyboard.press("Enter");
  await first.sees("Waiting for 1 more");
  const hops = Array.from({ length: 300 }, (_, second) => 60 * second + 1).flatMap((tick) => [
    { tick, player: 2, press: ["hop"] },
    { tick: tick + 30, player: 2, release: ["hop"] },
  ]);
  write("script.json", JSON.stringify(hops));
  const flags = "--display framebuffer:panel:64x48,xrgb8888 --input script.json --record native.json";
  const native = start(t, `play --join ${steady.origin}/r/${code} ${flags}`);
  await native.says(/playing as player 3/);
  await second.sees("You are player 2.");
  await Promise.all([hasPlayer(first), hasPlayer(second)]);

  // A title comes from the ticks that are final.
  const shows = (tab, pattern) => until(pattern, async () => pattern.test((await tab.heard("title")).at(-1)));
  await first.page.keyboard.press("Space");
  await shows(second, /^hops 1 0/);
  await second.player.click();
  await second.page.keyboard.down("ArrowRight");
  await shows(first, /clicks 1$/);
  await first.passTicks(240);
  await second.page.keyboard.up("ArrowRight");

  flaky.cut();
  await second.sees("Reconnecting");
  await first.page.keyboard.press("Space");
  await first.passTicks(120);
  const watcher = await visit(t, `${steady.origin}/r/${code}`, { ...PHONE, deviceScaleFactor: 1 });
  await watcher.sees("You are watching.");
  await shows(watcher, /^hops 2 0/);
  await first.sees("Guest (away)");
  await shoot(first, "room-playing");
  await shoot(watcher, "phone-watching");
  flaky.mend();
  await shows(second, /^hops 2 0/);
  await first.page.getByText("Guest (away)").waitFor({ state: "hidden" });
  await second.page.keyboard.press("Space");
  await shows(first, /^hops 2 1/);
  await second.page.keyboard.press("Escape");

  assert.deepEqual(await native.exited, [0, null], native.log());
  const { result } = await server.get(`rooms/${code}`);
  const { slid, third, ...counts } = result.values;
  assert.deepEqual([result.ending, counts], ["quit", { first: 2, second: 1, clicks: 1 }]);
  assert.ok(slid > 10 && third >= 1, JSON.stringify(result));
  assert.equal(JSON.parse(read("native.json")).trace_hash, result.trace_hash);
  assert.ok(Number(native.log().match(/(\d+) rollback/)[1]) > 0, native.log());
  for (const tab of [first, second, watcher]) {
    await tab.sees("Your game agrees with the server's.");
    assert.equal(JSON.parse(await tab.call("recording")).trace_hash, result.trace_hash);
  }
  write("match.json", await watcher.call("recording"));
  assert.equal(vitrine("verify games/trio.wasm match.json").passed, 1);
  await shoot(first, "room-over");
  await chooseByKeys(first, "See the result");
  await first.sees(result.trace_hash);
  await hasPlayer(first);
  await shoot(first, "room-result");
  const { y, height } = await first.player.boundingBox();
  assert.ok(y + height <= first.page.viewportSize().height, "the replay's controls are off the screen");
  await watcher.page.reload();
  await hasPlayer(watcher);
  await shoot(watcher, "phone-result");
});
