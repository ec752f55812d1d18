// Finds and starts the browsers of this machine.

import { spawn } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

const UNWANTED_FEATURES = [
  "AimEnabled",
  "HttpsUpgrades",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PreconnectToSearch",
  "SuppressFullscreenFromUnfocusedView",
  "Translate",
];

/**
 * These keep Chromium from calling its maker. The list of features replaces Playwright's, which would
 * deny another site's iframe the storage that it has in a person's browser.
 */
export const QUIET_CHROMIUM = [
  "--disable-background-networking",
  "--disable-component-update",
  `--disable-features=${UNWANTED_FEATURES}`,
  "--disable-quic",
  "--disable-sync",
  "--no-first-run",
];

/** Likewise. With no names to look up, Firefox reaches only loopback. */
const QUIET_FIREFOX = {
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "browser.aboutwelcome.enabled": false,
};

/** The first of some programs that is on the PATH. */
function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!found) {
    throw new Error(`${names[0]} is not on the PATH`);
  }
  return found;
}

export function findChromium() {
  return findProgram("chromium", "chromium-browser", "google-chrome");
}

const isRoot = process.getuid?.() === 0;

const COMMANDS = {
  chromium: (profile) => [
    findChromium(),
    ...["--headless", "--disable-gpu", `--user-data-dir=${profile}`, ...QUIET_CHROMIUM],
    // It stays open only while it can be debugged.
    "--remote-debugging-port=0",
    ...(isRoot ? ["--no-sandbox"] : []),
  ],
  firefox(profile) {
    const line = ([name, value]) => `user_pref("${name}", ${value});\n`;
    writeFileSync(join(profile, "user.js"), Object.entries(QUIET_FIREFOX).map(line).join(""));
    return [findProgram("firefox-esr", "firefox"), "--headless", "--no-remote", "--profile", profile];
  },
  // Safari's engine, in WebKitGTK's own small browser.
  webkit() {
    const folders = readdirSync("/usr/lib").filter((name) => name.endsWith("-linux-gnu"));
    const places = ["webkit2gtk-4.1", "webkit2gtk-4.0"].flatMap((version) =>
      folders.map((folder) => join("/usr/lib", folder, version, "MiniBrowser")),
    );
    return ["xvfb-run", "--auto-servernum", places.find(existsSync) ?? findProgram("MiniBrowser")];
  },
};

/** Opens a page in a new profile. Returns what closes the browser. */
export function openBrowser(name, url, onExit) {
  const profile = mkdtempSync(join(tmpdir(), "vitrine-browser-"));
  const [program, ...given] = COMMANDS[name](profile);
  const env = { ...process.env, HOME: profile };
  const child = spawn(program, [...given, url], { env, detached: true, stdio: "ignore" });
  child.on("exit", onExit);
  return () => {
    child.off("exit", onExit);
    if (child.exitCode === null && child.signalCode === null) {
      process.kill(-child.pid, "SIGTERM");
    }
    setTimeout(() => rmSync(profile, { recursive: true, force: true, maxRetries: 5 }), 500);
  };
}
