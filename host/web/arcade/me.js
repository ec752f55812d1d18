// The page of this device's name: takes one, shows its secret, or brings one from another device.

import { ask, askForName, find, identity, keepIdentity, onSubmit } from "./common.js";

function show() {
  const player = identity();
  find("#known").hidden = !player;
  find("#secret-form").hidden = find("#name-form").hidden = Boolean(player);
  find("#known-name").textContent = player?.name ?? "";
  find("#secret").textContent = player?.secret ?? "";
  if (!player) {
    askForName().then(show);
  }
}

onSubmit(find("#secret-form"), async (fields) => {
  const secret = String(fields.get("secret")).trim();
  const { name } = await ask("me", { secret });
  keepIdentity({ name, secret });
  show();
});

find("#forget").onclick = () => {
  if (confirm("Without a copy of the secret, nobody can use this name again. Forget it?")) {
    keepIdentity(null);
    show();
  }
};

show();
