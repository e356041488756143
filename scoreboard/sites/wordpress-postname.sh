# WordPress with post-name permalinks.
PERMALINKS=/%postname%/
. "$SITES/wordpress/site.bash"
