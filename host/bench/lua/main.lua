-- Does the workload that the save `load` names once a tick, and logs its checksum.
local workloads = require("workloads")
local work = workloads[(save.read("load") or { name = "entities" }).name]

function game.update() print(work()) end
