// The 2D template in each language, changed so that A writes a save and logs whether it was there.

import assert from "node:assert/strict";

import { read, vitrine, write } from "./support.js";

/** A source file, the line that begins its game's update, and what to put after that. */
export const LANGUAGES = {
  lua: [
    "main.lua",
    "function game.update()",
    `if input.pressed("a") then
      vitrine.run.log("info", save.read("mark") and "found" or "missed")
      save.write("mark", { 1 })
    end`,
  ],
  rust: [
    "src/lib.rs",
    "fn update(&mut self) {",
    `if input::just_pressed(Button::A) {
      let mark = saves::read::<Vec<u8>>("mark").unwrap();
      log::info(if mark.is_some() { "found" } else { "missed" });
      saves::write("mark", &[1]);
    }`,
  ],
  c: [
    "src/game.c",
    "static void update(void) {",
    `if (just_pressed(INPUT_BUTTONS_A)) {
      cartridge_string_t mark;
      log_write(LOG_LEVEL_INFO, saves_read(STR("mark"), &mark) ? STR("found") : STR("missed"));
      saves_write(STR("mark"), STR("[1]"));
    }`,
  ],
  python: [
    "game.py",
    "def update(self) -> None:",
    `if input.just_pressed(Button.A):
            vitrine.log.info("found" if vitrine.saves.read("mark") else "missed")
            vitrine.saves.write("mark", [1])`,
  ],
};

/** Makes the project, in a folder that is named for its language. */
export function newSavingGame(language) {
  vitrine(`new ${language} --template 2d --lang ${language}`);
  const [file, update, saving] = LANGUAGES[language];
  const source = read(`${language}/${file}`).toString();
  assert.ok(source.includes(update));
  write(`${language}/${file}`, source.replace(update, `${update}\n        ${saving}`));
}
