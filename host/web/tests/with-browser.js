// Runs a command with a browser as its VITRINE_HOST.
//
//   node with-browser.js chromium|firefox|webkit SITE COMMAND...
//
// SITE is a folder with vitrine.js and vitrine-host.wasm. The browser's page takes jobs from a server
// on loopback, where `client.js` leaves them.

import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

import { openBrowser } from "./browsers.js";
import { carryOut } from "./commands.js";

const [browser, site, program, ...given] = process.argv.slice(2);

function formOf(files) {
  const form = new FormData();
  Object.entries(files).forEach(([name, content]) => form.set(name, new Blob([content])));
  return form;
}

/** It runs in the page. */
async function takeJobs() {
  const { Link } = customElements.get("vitrine-player");
  const host = new Uint8Array(await (await fetch("vitrine-host.wasm")).arrayBuffer());
  for (let link; ;) {
    const response = await fetch("next", { method: "POST" });
    const job = await response.formData();
    const bytes = async (name) => new Uint8Array(await job.get(name).arrayBuffer());
    const files = [await bytes("game"), await job.get("request").text(), await bytes("snapshot")];
    if (!link || link.isClosed) {
      link = new Link();
      await link.call("boot", host);
    }
    const refusal = (error) => ({ report: JSON.stringify(error.report), trace: "", file: "" });
    const made = await link.call("headless", ...files).catch(refusal);
    await fetch(`done?${response.headers.get("job")}`, { method: "POST", body: formOf(made) });
  }
}

const page = `<!doctype html><script src="vitrine.js"></script><script>${formOf} ${takeJobs} takeJobs(); takeJobs();</script>`;
const files = {
  "": ["text/html", page],
  "vitrine.js": ["text/javascript", readFileSync(join(site, "vitrine.js"))],
  "vitrine-host.wasm": ["application/wasm", readFileSync(join(site, "vitrine-host.wasm"))],
};
const jobs = [];
const idle = [];
const askers = new Map();

function handOut() {
  while (jobs.length > 0 && idle.length > 0) {
    const { headers, body } = jobs.shift();
    idle.shift().writeHead(200, headers).end(body);
  }
}

async function ask(parts) {
  const job = randomUUID();
  const form = new Response(formOf(parts));
  const headers = { job, "content-type": form.headers.get("content-type") };
  const done = new Promise((resolve) => askers.set(job, resolve));
  jobs.push({ headers, body: Buffer.from(await form.arrayBuffer()) });
  handOut();
  return done;
}

// Whoever knows it can read and write this user's files.
const secret = randomUUID();
const server = createServer(async (request, response) => {
  const [, path, job] = request.url.match(`^/${secret}/([^?]*)\\??(.*)`) ?? [];
  const body = await buffer(request);
  if (path === "command") {
    const [code, report] = await carryOut(JSON.parse(body), ask).catch((error) => [2, String(error)]);
    response.writeHead(200, { code }).end(report);
  } else if (path === "next") {
    idle.push(response);
    handOut();
  } else if (path === "done") {
    askers.get(job)(new Response(body, { headers: request.headers }).formData());
    askers.delete(job);
    response.end();
  } else if (Object.hasOwn(files, path)) {
    response.writeHead(200, { "content-type": files[path][0] }).end(files[path][1]);
  } else {
    response.writeHead(404).end();
  }
});
await once(server.listen(0, "127.0.0.1"), "listening");
const url = `http://127.0.0.1:${server.address().port}/${secret}/`;

const client = fileURLToPath(new URL("client.js", import.meta.url));
const env = { ...process.env, VITRINE_HOST: `'${process.execPath}' '${client}' ${url}command` };
const command = spawn(program, given, { env, stdio: "inherit" });
const close = openBrowser(browser, url, () => {
  console.error(`${browser} has ended`);
  command.kill();
});
const [code] = await once(command, "exit");
close();
server.close().closeAllConnections();
process.exitCode = code ?? 1;
