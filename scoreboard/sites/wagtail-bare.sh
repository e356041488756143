# Wagtail without canonical links.
CANONICAL=0
. "$SITES/wagtail/site.bash"
