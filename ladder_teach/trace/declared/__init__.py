"""The library's searches say what their parts are, so their hooks write the log as they run."""
