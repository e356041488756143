# Python's documentation, built by Sphinx.
DOCS=python
. "$SITES/docs/site.bash"
