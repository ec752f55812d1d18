// A running `vitrine serve`, a native player, and a slow network to put before them.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";

import { folder, until } from "./support.js";

/** Starts the command that is being tested. It ends with the test. */
export function start(test, line) {
  const env = { ...process.env, ALSA_CONFIG_PATH: "/dev/null", XDG_DATA_HOME: `${folder}/data` };
  const child = spawn(process.env.VITRINE, line.split(" "), { cwd: folder, env });
  const exited = once(child, "exit");
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  const stop = (signal) => {
    child.kill(signal);
    return exited;
  };
  test.after(() => stop("SIGKILL"));
  return { exited, stop, log: () => log, says: (pattern) => until(`${pattern}`, () => log.match(pattern)) };
}

/** Serves the folder's `games`, and waits until they are ready. */
export async function serveGames(test, port = 0) {
  const server = start(test, `serve games --listen 127.0.0.1:${port} --rate 10`);
  const [, origin, taken] = await server.says(/at (http:\/\/127\.0\.0\.1:(\d+))/);
  const get = async (path) => (await fetch(`${origin}/api/${path}`)).json();
  await until("the games", async () => (await get("games")).preparing === 0);
  return { ...server, origin, port: Number(taken), get };
}

/** Passes connections on to a port, 100 to 130 ms late in each direction. */
export async function slowWayTo(test, port) {
  const sockets = new Set();
  let isCut = false;
  let dice = 1;
  const carry = (from, to) => {
    let queue = Promise.resolve();
    const later = (deed) => {
      dice = (dice * 48271) % 2147483647;
      const due = new Promise((resolve) => setTimeout(resolve, 100 + (dice % 31)));
      queue = Promise.all([queue, due]).then(deed);
    };
    sockets.add(from.setNoDelay());
    from.on("data", (bytes) => later(() => to.write(bytes)));
    from.on("close", () => later(() => to.end()));
    from.on("error", () => {});
  };
  const proxy = createServer((near) => {
    if (isCut) {
      return near.destroy();
    }
    const far = connect(port, "127.0.0.1");
    carry(near, far);
    carry(far, near);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const cut = () => {
    isCut = true;
    sockets.forEach((socket) => socket.destroy());
  };
  test.after(() => {
    cut();
    proxy.close();
  });
  return { origin: `http://127.0.0.1:${proxy.address().port}`, cut, mend: () => (isCut = false) };
}
