// A room's page: takes a seat if there is one, and says how the match stands.

import { ask, find, identity, kindOf, sentenceOf } from "./common.js";

/** @import { VitrinePlayer, VitrineRoom } from "../page/vitrine.js" */

/** @type {VitrinePlayer} */
const player = find("vitrine-player");
const { code, socket = "", src = "" } = player.dataset;
const link = new URL(find("#link").dataset.link ?? "", location.href).href;
const status = find("#status");
/** Each tab keeps its own key, so that it returns to its seat and another tab takes another. */
const KEY = `vitrine-arcade-seat/1 ${code}`;

/**
 * Where storage is blocked, the seat lasts as long as the page.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

/**
 * @param {string} [secret]
 * @returns {Promise<string>} The key to a seat, or nothing if all are taken.
 */
async function takeSeat(secret) {
  try {
    const { key } = await ask(`rooms/${code}/seats`, { body: "", secret });
    withStorage((storage) => storage.setItem(KEY, key));
    return key;
  } catch (thrown) {
    if (kindOf(thrown) === "unauthorized" && secret) {
      return takeSeat();
    } else if (kindOf(thrown) === "no_seat") {
      return "";
    }
    throw thrown;
  }
}

/** @param {VitrineRoom} room */
function describe({ phase, countdown, seat, seats, end, hash }) {
  const free = seats.filter((occupant) => !occupant).length;
  const role = seat === null ? "You are watching." : `You are player ${seat + 1}.`;
  const agreement = end?.hash && end.hash === hash ? " Your game agrees with the server's." : "";
  return {
    waiting: free
      ? `Waiting for ${free} more. Send them the link.`
      : `${seats.length ? "Waiting for everyone to be here" : "Connecting"}.`,
    starting: `Starting in ${countdown}. ${role}`,
    playing: role,
    reconnecting: "The connection is lost. Reconnecting.",
    over: `The match is over.${agreement}`,
  }[phase];
}

/** @param {VitrineRoom} room */
function show(room) {
  status.textContent = describe(room);
  const chips = room.seats.map((occupant, seat) => {
    const name = occupant ? (occupant.name ?? "Guest") : "Free seat";
    const note = seat === room.seat ? " (you)" : occupant && !occupant.present ? " (away)" : "";
    return { textContent: name + note, className: occupant?.present ? "present" : "" };
  });
  if (room.watchers > 0) {
    chips.push({ textContent: `${room.watchers} watching`, className: "" });
  }
  find("#seats").replaceChildren(...chips.map((chip) => Object.assign(document.createElement("li"), chip)));
  find("#begin").hidden = room.phase !== "waiting" || room.seat === null;
  find("#result").hidden = room.phase !== "over";
  find("#copy").hidden = find("#invitation").hidden = room.phase === "over";
}

player.addEventListener("room", ({ detail }) => show(detail));
player.addEventListener("failure", ({ detail }) => {
  status.textContent = "You are out of the room.";
  Object.assign(find("#result"), { hidden: false, textContent: "Open it again" });
  // A key that the room has refused would be refused again.
  if (detail.error.includes("has no seat")) {
    withStorage((storage) => storage.removeItem(KEY));
  }
});

find("#link").textContent = link;
find("#begin").onclick = () => {
  player.begin();
  player.focus();
};
find("#copy").onclick = async () => {
  try {
    await navigator.clipboard.writeText(link);
    find("#copy").textContent = "Copied";
    player.focus();
  } catch {
    // A page without TLS has no clipboard.
    prompt("Copy this link", link);
  }
};

try {
  if (/^#[0-9a-f]{32}$/.test(location.hash)) {
    // It must not stay in the address, which people pass on.
    withStorage((storage) => storage.setItem(KEY, location.hash.slice(1)));
    history.replaceState(null, "", location.pathname);
  }
  const isWatching = new URLSearchParams(location.search).has("watch");
  const key = isWatching
    ? ""
    : (withStorage((it) => it.getItem(KEY)) ?? (await takeSeat(identity()?.secret)));
  const address = new URL(socket, location.origin.replace("http", "ws"));
  player.setAttribute("room", `${address}#${key}`);
  player.setAttribute("touch", key ? "on" : "off");
  player.src = src;
} catch (thrown) {
  status.textContent = `No seat: ${sentenceOf(thrown)}`;
}
