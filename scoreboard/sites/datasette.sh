# Datasette with its defaults: a table of 150 plants (5 columns to filter, facet and sort by), 8 families, a view and 3
# canned queries. Sorting, filters and facets are plain links, with no canonical or noindex, so a crawl does not end.
# datasette/garden.py plants the faults.
SITE_URL=http://localhost:8096/

prepare() { from_pypi "$CACHE/datasette" datasette==0.65.7; }

build() {
  truth cap 2000
  python3 "$SITES/datasette/garden.py" >>"$TRUTH"
  # With its own time limits, what a page shows would depend on how busy the machine is.
  start_server http://127.0.0.1:9096/ "$CACHE/datasette/bin/datasette" garden.db -m metadata.json -p 9096 \
    --setting sql_time_limit_ms 60000 --setting facet_time_limit_ms 60000 \
    --setting facet_suggest_time_limit_ms 60000 >datasette.log 2>&1
  serve <<'CONF'
Redirect 301 /older /garden
Redirect 301 /old /older
ProxyPass /old !
ProxyPass /older !
ProxyPass / http://127.0.0.1:9096/ nocanon disablereuse=On
CONF
}
