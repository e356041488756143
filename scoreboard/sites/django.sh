# Django's documentation, built by Sphinx.
DOCS=django
. "$SITES/docs/site.bash"
