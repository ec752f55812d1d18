// What every page of the arcade has: its API, and the name that this device keeps.

/** @typedef {{name: string, secret: string}} Identity */

const IDENTITY = "vitrine-arcade-player/1";

/** The server has said no, or was not reached. */
class Refusal extends Error {
  /**
   * @param {string} kind
   * @param {string} message
   */
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

/**
 * Asks the API. With a `body`, even an empty one, it posts.
 * @param {string} path
 * @param {{body?: string, secret?: string}} options
 * @returns {Promise<any>}
 */
export async function ask(path, { body, secret } = {}) {
  const headers = {
    "content-type": "application/json",
    ...(secret && { authorization: `Bearer ${secret}` }),
  };
  let response, answer;
  try {
    response = await fetch(`/api/${path}`, { method: body === undefined ? "GET" : "POST", headers, body });
    answer = await response.json();
  } catch {
    throw new Refusal("unreachable", "the server cannot be reached");
  }
  if (!response.ok) {
    throw new Refusal(answer.kind, answer.error);
  }
  return answer;
}

/** @param {unknown} thrown */
export const kindOf = (thrown) => (thrown instanceof Refusal ? thrown.kind : "");

/** @param {unknown} thrown */
export const sentenceOf = (thrown) => `${thrown instanceof Error ? thrown.message : thrown}.`;

/**
 * An element that the server has put in the page.
 * @template {Element} [E=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {E}
 */
export function find(selector, within = document) {
  return /** @type {E} */ (within.querySelector(selector));
}

/**
 * Runs `work` when a form is sent, and shows in it why that fails.
 * @param {HTMLFormElement} form
 * @param {(fields: FormData) => Promise<void>} work
 */
export function onSubmit(form, work) {
  let isBusy = false;
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (!isBusy) {
      isBusy = true;
      find(".problem", form).textContent = "";
      await work(new FormData(form)).catch(
        (thrown) => (find(".problem", form).textContent = sentenceOf(thrown)),
      );
      isBusy = false;
    }
  };
}

/** @returns {Identity | null} */
export function identity() {
  try {
    return JSON.parse(localStorage.getItem(IDENTITY) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Identity | null} player */
export function keepIdentity(player) {
  localStorage.setItem(IDENTITY, JSON.stringify(player));
  // Without this a browser may clear the secret to make room.
  navigator.storage?.persist?.().catch(() => {});
  showIdentity();
}

/**
 * Shows the form for a new name, until one is taken.
 * @returns {Promise<Identity>}
 */
export function askForName() {
  /** @type {HTMLFormElement} */
  const form = find("#name-form");
  form.hidden = false;
  find("input", form).focus();
  return new Promise((resolve) => {
    onSubmit(form, async (fields) => {
      try {
        keepIdentity(identity());
      } catch (cause) {
        throw new Error("this browser blocks the storage that a name needs", { cause });
      }
      const player = await ask("players", { body: JSON.stringify({ name: fields.get("name") }) });
      keepIdentity(player);
      form.hidden = true;
      resolve(player);
    });
  });
}

function showIdentity() {
  const name = identity()?.name;
  find("#me").textContent = name ?? "Your name";
  for (const row of document.querySelectorAll("tr[data-player]")) {
    row.classList.toggle("own", row.getAttribute("data-player") === name);
  }
}

showIdentity();
