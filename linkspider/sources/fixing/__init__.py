"""Turns suggestions into edits of the files, for `linkspider fix` and fixes.csv."""
