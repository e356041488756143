# WordPress with plain permalinks, such as /?p=12.
PERMALINKS=
. "$SITES/wordpress/site.bash"
