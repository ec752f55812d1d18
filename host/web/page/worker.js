// Runs the host off the page's thread, so that no game can freeze the page.

import { RoomSocket } from "./room-socket.js";

/** @import { News, Reply, Request, Services } from "./protocol.js" */
/** @import { Cartridge, Player } from "./bundled.js" */

/** @type {Cartridge} */
let cartridge;
/** @type {Player} */
let player;
/** @type {OffscreenCanvas} */
let gpuCanvas;
/** @type {Transferable[]} What the reply that is being made hands over without a copy. */
let handedOver = [];
let lastPanic = "";

Object.assign(globalThis, {
  /** @param {string} message */
  notePanic(message) {
    lastPanic = message;
  },
});

/** @type {Services} */
const services = {
  async boot(host) {
    try {
      await wasm_bindgen({ module_or_path: host });
    } catch (thrown) {
      const cure = "check its address, the page's content security policy, and that the browser is recent";
      throw JSON.stringify({ ok: false, error: `vitrine-host.wasm does not start; ${cure}: ${thrown}` });
    }
  },
  open(game) {
    const opened = new wasm_bindgen.Cartridge(game);
    cartridge?.free();
    cartridge = opened;
    return JSON.parse(cartridge.describe());
  },
  play(saves) {
    player = cartridge.play(JSON.stringify(saves));
  },
  compete(start, room) {
    const [address, key] = room?.split("#") ?? [];
    player = cartridge.compete(start, address ? new RoomSocket(address) : undefined, key || undefined);
  },
  begin: () => player.begin(),
  view(recording) {
    player = cartridge.view(recording);
  },
  loadSounds() {
    const sounds = player.loadSounds();
    handedOver = sounds.flatMap(([, , left, right]) => [left.buffer, right.buffer]);
    return sounds;
  },
  async openGpu(takesAny) {
    try {
      gpuCanvas = new OffscreenCanvas(1, 1);
      const opened = await wasm_bindgen.GpuCanvas.open(gpuCanvas, takesAny);
      player.useGpu(opened);
      return true;
    } catch {
      return false;
    }
  },
  turn(elapsed, screen, events) {
    /** @type {News} */
    const news = JSON.parse(player.turn(JSON.stringify({ elapsed, screen, events })));
    if (news.frame?.onGpu) {
      news.picture = gpuCanvas.transferToImageBitmap();
      handedOver = [news.picture];
    } else if (news.frame) {
      news.picture = new ImageData(player.pixels(), ...news.frame.size);
      handedOver = [news.picture.data.buffer];
    }
    return news;
  },
  rebind: (file) => player.rebind(file),
  restart: () => player.restart(),
  recording: () => player.recording(),
  snapshot: () => player.snapshot(),
  restore: (file) => player.restore(file),
  saveState: () => player.saveState(),
  loadState: (file) => player.loadState(file),
  exportSaves: () => player.exportSaves(),
  importSaves: (file) => player.importSaves(file),
  reload: () => player.reload(cartridge),
  headless(game, request, snapshot) {
    const { report, trace, file } = wasm_bindgen.headless(game, request, snapshot);
    return { report, trace, file };
  },
};

/**
 * The host throws its reports as JSON. Anything else has cut it short, as running out of memory does.
 * @param {number} id
 * @param {unknown} thrown
 * @returns {Reply}
 */
function refusal(id, thrown) {
  if (typeof thrown === "string") {
    return { id, report: JSON.parse(thrown), isFatal: false };
  }
  const error = `the host could not go on: ${lastPanic || String(thrown)}`;
  const failure = /** @type {const} */ ({ export: "host", kind: "system" });
  return { id, report: { ok: false, error, failure }, isFatal: true };
}

addEventListener("message", async (/** @type {MessageEvent<Request>} */ { data }) => {
  const { id, service, given } = data;
  try {
    const result = Reflect.apply(services[service], null, given);
    const transfer = handedOver.splice(0);
    postMessage({ id, value: await result }, { transfer });
  } catch (thrown) {
    postMessage(refusal(id, thrown));
  }
});
