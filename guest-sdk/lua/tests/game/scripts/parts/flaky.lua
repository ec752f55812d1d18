local check = require("check")
check.tries = (check.tries or 0) + 1
assert(check.tries > 1, "not yet")
return check.tries
