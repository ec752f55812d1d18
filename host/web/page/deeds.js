// What the entries of the menu do.

import { download, pickFile } from "./files.js";

/** @import { Link } from "./link.js" */
/** @import { Shelf } from "./storage.js" */
/** @import { View } from "./view.js" */
/** @typedef {{name: string, link: Link, shelf: Shelf, view: View, restart: () => Promise<void>}} Tools */

/** More than all of a game's saves take, however they are escaped. */
const LARGEST_SAVES_FILE = 128 << 20;

/** @type {Record<string, (tools: Tools) => Promise<string | void>>} Each may return a notice. */
export const DEEDS = {
  Restart: ({ restart }) => restart(),
  "Full screen": ({ view }) => view.toggleFullScreen(),
  async "Save state"({ link, shelf }) {
    const isKept = await shelf.keepState(await link.call("saveState"));
    return isKept ? "Saved the state." : "The state is kept only until the page is closed.";
  },
  async "Load state"({ link, shelf }) {
    const state = await shelf.state();
    if (!state) {
      return "No state has been saved.";
    }
    await link.call("loadState", state);
    return "Loaded the state.";
  },
  async Screenshot({ name, view }) {
    download(`${name}.png`, await view.screenshot());
  },
  async "Download recording"({ name, link }) {
    download(`${name}.scenario.json`, await link.call("recording"));
  },
  async "Export saves"({ name, link }) {
    download(`${name}.saves.json`, await link.call("exportSaves"));
  },
  async "Import saves"({ link }) {
    await link.call("importSaves", await pickFile(LARGEST_SAVES_FILE));
    return "Imported the saves, and restarted.";
  },
};
