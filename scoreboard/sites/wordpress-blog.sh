# WordPress with a static front page, and its posts on a Blog page in the menu.
PERMALINKS=/%postname%/
BLOG_PAGE=1
. "$SITES/wordpress/site.bash"
