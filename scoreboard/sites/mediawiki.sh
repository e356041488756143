# MediaWiki with 14 pages and their histories, a redirect and a category.
SITE_URL=http://localhost:8082/w/

prepare() { from_debian mediawiki libapache2-mod-php php-cli php-sqlite3 php-xml php-mbstring php-intl; }

build() {
  local wiki=/usr/share/mediawiki at=/w/index.php/ name edit
  local names=(Fern Moss Soil Shade Frond Spore Water Light Garden Winter Spring Root)
  mkdir data conf text
  php $wiki/maintenance/install.php --dbtype sqlite --dbpath "$SITE_DIR/data" --confpath "$SITE_DIR/conf" \
    --server http://localhost:8082 --scriptpath /w --skins Vector --pass labpassword123 FernWiki Admin >/dev/null
  export MW_CONFIG_FILE=$SITE_DIR/conf/LocalSettings.php
  echo "\$wgCacheDirectory = '$SITE_DIR/data/cache'; \$wgJobRunRate = 0; \$wgPingback = false;" >>"$MW_CONFIG_FILE"
  echo '$wgParserCacheType = CACHE_NONE;' >>"$MW_CONFIG_FILE"  # or a page may keep red links from before the import ended

  truth page "${at}Main_Page"
  for name in "${names[@]}"; do
    printf '%s\n' "$(yes "$name matters to every gardener." | head -12) See [[Fern]]." '== Care ==' \
      "Look at the $name each week." '[[Category:Plants]]' >"text/$name"
    truth page "$at$name" "${at}Main_Page" "${at}Category:Plants"
  done
  printf '[[%s]] ' "${names[@]}" 'Missing page' 'Fern#No such section' File:Gone.png 'Old fern' 'Old fern#Care' >"text/Main Page"
  echo '[http://localhost:8082/gone.pdf PDF]' >>"text/Main Page"
  echo '#REDIRECT [[Fern]]' >"text/Old fern"
  echo 'Nobody comes here.' >text/Lonely
  truth page "${at}Lonely"
  truth fault red-link '*' '*Missing_page*'
  truth fault dead-anchor '*' '*Fern#No_such_section'
  truth fault dead-image '*' '*Gone.png*'
  truth fault dead-pdf '*' /gone.pdf
  truth fault orphan orphan '*Lonely'
  # A new wiki links to pages and files that it lacks. Its empty reports answer 404 too, but those work for a visitor.
  truth quirk broken /favicon.ico /w/COPYING /w/rest.php "$at"{FernWiki:,Help:,Special:Redirect/,\$1}'*'
  truth quirk unverified/login '/w/index.php*'

  for edit in 1 2 3; do
    php $wiki/maintenance/importTextFiles.php --overwrite --rc -s "edit $edit" text/* >/dev/null
    echo " More, $edit." | tee -a text/{Fern,Moss,Soil} >/dev/null
    sleep 1  # a revision's time is in seconds
  done
  php $wiki/maintenance/runJobs.php >/dev/null
  # The order of recent changes would depend on where in the import a second ends.
  php $wiki/maintenance/sql.php --query 'update recentchanges set rc_timestamp = (select max(rc_timestamp) from recentchanges)' >/dev/null
  chown -R www-data data conf
  serve_php <<CONF
# "Random page" would make each run differ.
RedirectMatch 302 /Special:Random(Rootpage)?$ ${at}Moss
Alias /w $wiki
SetEnv MW_CONFIG_FILE $MW_CONFIG_FILE
CONF
}
