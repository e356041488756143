# WordPress with dated permalinks.
PERMALINKS=/%year%/%monthnum%/%day%/%postname%/
. "$SITES/wordpress/site.bash"
