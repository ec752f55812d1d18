local check = require("check")
check.tries = (check.tries or 0) + 1
assert(check.tries > 2, "not yet")
return check.tries
