// Prints the milliseconds from the end of a game's download to its first frame, in browsers with
// nothing cached. The argument is a folder with game.wasm and the host.

import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { launch, serve } from "./site.js";

const folder = process.argv[2];
const page =
  '<!doctype html><script src="vitrine.js"></script><vitrine-player src="game.wasm"></vitrine-player>';
writeFileSync(join(folder, "index.html"), page);
const site = await serve(folder);
const times = [];
for (let round = 0; round < 7; round++) {
  const browser = await launch();
  const tab = await browser.newPage();
  await tab.addInitScript(() => {
    globalThis.shown = new Promise((resolve) => {
      addEventListener("ready", () => resolve(performance.now()), { capture: true });
    });
  });
  await tab.goto(`http://127.0.0.1:${site.port}/index.html`);
  const time = await tab.evaluate(async () => {
    const shown = await globalThis.shown;
    const files = performance.getEntriesByType("resource").filter(({ name }) => name.endsWith(".wasm"));
    return shown - Math.max(...files.map((file) => file.responseEnd));
  });
  times.push(time);
  await browser.close();
}
site.close();
console.log(JSON.stringify(times));
