# Wagtail, with the usual canonical link on every page.
CANONICAL=1
. "$SITES/wagtail/site.bash"
