"""The tree of pages, and their link scores."""
