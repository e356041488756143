"""For a git hook: what a commit changes, and the findings that concern it."""
