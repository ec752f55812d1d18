-- `require` runs a file beside the main script, once.
local check = require("check")

check.same({ require("parts.cycle") }, { { found = true, arguments = 0 } })
check.same({ require("parts.silent"), require("parts/silent"), check.notes() }, { true, true, "ran" })
check.raises("scripts/parts/flaky.lua:3: not yet", require, "parts.flaky")
assert(not coroutine.resume(coroutine.create(require), "parts.flaky"))
check.same({ require("parts.flaky"), require("parts.flaky") }, { 3, 3 })
check.raises('module "parts/absent" not found (looked for scripts/parts/absent.lua)', require, "parts.absent")

check.same(vitrine.data.names(), { "levels/one.txt" })
check.same({ vitrine.data.read("levels/one.txt"), vitrine.data.read("one.txt") }, { "###\n#.#\n" })
