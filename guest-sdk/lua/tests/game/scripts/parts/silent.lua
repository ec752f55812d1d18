require("check").note("ran")
