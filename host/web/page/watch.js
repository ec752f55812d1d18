// The page of `vitrine play --web --watch`: asks the server for its latest build, and shows that.
"use strict";

(() => {
  /**
   * @typedef {object} Status
   * @property {string} build The hash of the last game that was built.
   * @property {string | null} problem Why a later build has failed.
   */

  const POLL_MS = 250;
  const player = /** @type {import("./vitrine.js").VitrinePlayer} */ (
    document.querySelector("vitrine-player")
  );
  /** @type {Status} */
  const shown = { build: document.currentScript?.dataset.build ?? "", problem: null };

  /** @returns {Promise<Status | null>} Nothing while the server is stopped. */
  async function ask() {
    try {
      const response = await fetch("status.json");
      return /** @type {Status} */ (await response.json());
    } catch {
      return null;
    }
  }

  /** @param {Status} status */
  async function show({ build, problem }) {
    const isNew = build !== shown.build;
    // Cleared before the reload, which may show a problem of its own.
    if (shown.problem !== null && (isNew || problem === null)) {
      shown.problem = null;
      player.showProblem(null);
    }
    if (isNew) {
      shown.build = build;
      await player.reload(`game.wasm?${build}`);
    }
    if (problem !== shown.problem) {
      shown.problem = problem;
      player.showProblem(problem);
    }
  }

  async function poll() {
    try {
      const status = await ask();
      if (status) await show(status);
    } catch (error) {
      // The element shows why a build does not load, and the next may.
      console.warn(error);
    }
    setTimeout(() => void poll(), POLL_MS);
  }

  void poll();
})();
