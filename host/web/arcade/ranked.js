// A run for the board: takes a ticket, plays from its start, and hands the recording in.

import { ask, askForName, find, identity, kindOf, sentenceOf } from "./common.js";

/** @import { VitrinePlayer } from "../page/vitrine.js" */

/** After these, the same run may be taken later. */
const PASSING = ["unreachable", "busy", "too_many", "too_early", "timeout", "internal", "disk_full"];

/** @type {VitrinePlayer} */
const player = find("vitrine-player");
const outcome = find("#outcome");
const finishButton = find("#finish");
/** @type {{id: string, secret: string} | null} The ticket of the run that is being played. */
let ticket = null;
let isUnsent = false;
/** The run whose verdict the page waits for. */
let handedIn = "";

/**
 * @param {string} heading
 * @param {string} text
 * @param {{watch?: string, retry?: () => void, isBusy?: boolean}} offers
 */
function tell(heading, text, { watch, retry, isBusy = false } = {}) {
  outcome.hidden = false;
  finishButton.hidden = true;
  find("h2", outcome).textContent = heading;
  find(".sentence", outcome).textContent = text;
  find(".row", outcome).hidden = isBusy;
  Object.assign(find("#watch"), { hidden: !watch, href: `/runs/${watch}` });
  Object.assign(find("#retry"), { hidden: !retry, onclick: retry });
  // Not a button: the game's keys may still be going down.
  Object.assign(outcome, { tabIndex: -1 }).focus();
}

async function takeTicket() {
  let { secret } = identity() ?? (await askForName());
  for (;;) {
    try {
      return { ...(await ask(`games/${player.dataset.game}/tickets`, { body: "", secret })), secret };
    } catch (thrown) {
      if (kindOf(thrown) !== "unauthorized") {
        throw thrown;
      }
      find("#name-form .problem").textContent = "This server no longer knows your name.";
      ({ secret } = await askForName());
    }
  }
}

async function play() {
  outcome.hidden = player.hidden = true;
  isUnsent = false;
  handedIn = "";
  try {
    const { id, secret, start, game_hash: hash } = await takeTicket();
    ticket = { id, secret };
    player.setAttribute("start", JSON.stringify(start));
    player.src = `/api/builds/${hash}/game.wasm`;
  } catch (thrown) {
    return tell("No ticket", sentenceOf(thrown));
  }
  player.paused = player.hidden = false;
  player.focus();
}

async function finish() {
  if (!ticket) {
    return;
  }
  const { id, secret } = ticket;
  ticket = null;
  player.paused = true;
  const body = await player.recording();
  player.hidden = true;
  await handIn(id, secret, body);
}

/**
 * @param {string} id
 * @param {string} secret
 * @param {string} body
 */
async function handIn(id, secret, body) {
  isUnsent = true;
  handedIn = id;
  tell("Handing it in", "The server is playing your run again.", { isBusy: true });
  try {
    // A used ticket means that an earlier try did arrive.
    await ask(`tickets/${id}/run`, { body, secret }).catch((thrown) => {
      if (kindOf(thrown) !== "ticket_used") {
        throw thrown;
      }
    });
    isUnsent = false;
    let run;
    do {
      run = await ask(`runs/${id}?wait=true`);
      // Another run may have begun meanwhile.
      if (handedIn !== id) {
        return;
      }
      showVerdict(run);
    } while (run.status === "pending");
  } catch (thrown) {
    isUnsent &&= PASSING.includes(kindOf(thrown));
    const retry = PASSING.includes(kindOf(thrown)) ? () => handIn(id, secret, body) : undefined;
    tell("No verdict yet", sentenceOf(thrown), { retry });
  }
}

/** @param {{id: string, status: string, score: number, rank: number | null, rejection: {reason: string} | null}} run */
function showVerdict({ id, status, score, rank, rejection }) {
  if (status === "ranked") {
    const place = rank ? `That is rank ${rank} on the board.` : "An earlier run of yours is still your best.";
    tell(`You scored ${score}`, place, { watch: id });
  } else if (status === "pending") {
    tell("It is handed in", "It waits to be replayed. You can leave this page.", { watch: id });
  } else {
    tell("It is not ranked", `${rejection?.reason}.`);
  }
}

player.addEventListener("ready", () => (finishButton.hidden = !ticket));
player.addEventListener("quit", finish);
player.addEventListener("failure", ({ detail }) => {
  ticket = null;
  player.hidden = true;
  tell("The game has failed", detail.error);
});
finishButton.onclick = finish;
find("#again").onclick = play;
addEventListener("beforeunload", (event) => (isUnsent || ticket) && event.preventDefault());

play();
