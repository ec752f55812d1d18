return { found = require("parts.cycle"), arguments = select("#", ...) }, "dropped"
