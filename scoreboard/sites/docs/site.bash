# One of the Debian documentation packages that the benchmarks use, as static files. $DOCS is its name there.
# Nothing is planted: its faults are the dead links that read.py finds in its files.
SITE_URL=http://localhost:8097/

docs() { (cd "$SITES/../.." && python3 -m scoreboard.sites.docs.read "$@"); }

prepare() { docs folder "$DOCS" >/dev/null; }

build() {
  cp -rL "$(docs folder "$DOCS")/." www
  docs truth "$DOCS" >>"$TRUTH"
  truth quirk mailto,markup,missing_title '*'  # the reader looks for dead links only
  serve </dev/null
}
