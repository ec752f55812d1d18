// Opens a room, from a game's page or from a match's result.

import { ask, find, onSubmit } from "./common.js";

/** @type {HTMLFormElement} */
const form = find("#room-form");
onSubmit(form, async (fields) => {
  const body = JSON.stringify({ listed: fields.has("listed") });
  const { code } = await ask(`games/${form.dataset.game}/rooms`, { body });
  location.assign(`/r/${code}`);
});
