# PostgreSQL's documentation, built from DocBook.
DOCS=postgres
. "$SITES/docs/site.bash"
