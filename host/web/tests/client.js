// The VITRINE_HOST of `with-browser.js`: it hands its command line to that server.

import { request } from "node:http";

const [url, ...args] = process.argv.slice(2);
const asked = request(url, { method: "POST", agent: false }, (response) => {
  process.exitCode = Number(response.headers.code);
  response.pipe(process.stdout);
});
asked.end(JSON.stringify([process.cwd(), ...args]));
