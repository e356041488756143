# Java's API documentation, built by Javadoc.
DOCS=jdk
. "$SITES/docs/site.bash"
