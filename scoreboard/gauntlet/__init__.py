"""Small made-up sites, each with one difficulty and a link that really fails."""
