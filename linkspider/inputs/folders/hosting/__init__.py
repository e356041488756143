"""The redirects and rewrites that a static host applies to a folder."""
