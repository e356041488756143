"""Small tools that know nothing of crawls."""
