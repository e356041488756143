# SQLite's web site.
DOCS=sqlite
. "$SITES/docs/site.bash"
