# What the sites' scripts are written with.

# For prepare, which has the network. Each installs only once.

from_debian() {
  [ "$(dpkg-query -Wf '${db:Status-Status}\n' "$@" 2>&1 | sort -u)" != installed ] || return 0
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

from_pypi() {  # FOLDER REQUIREMENT...
  [ "$(cat "$1/installed" 2>/dev/null)" != "$*" ] || return 0
  python3 -m venv --clear "$1"
  "$1/bin/pip" -q install "${@:2}"
  echo "$*" >"$1/installed"
}

from_npm() {  # FOLDER PACKAGE_JSON
  [ "$(cat "$1/installed" 2>/dev/null)" != "$*" ] || return 0
  rm -rf "$1"
  put "$1/package.json" <<<"$2"
  npm install --prefix "$1" --no-audit --no-fund --loglevel error
  echo "$*" >"$1/installed"
}

# For build, which runs in $SITE_DIR without a network.

truth() { echo "$*" >>"$TRUTH"; }

put() { mkdir -p "$(dirname "$1")"; cat >"$1"; }

png() {
  base64 -d <<<iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg== | put "$1"
}

PROSE="This page explains how the widget is set up, what each of its options does, and where to look when something goes wrong."

start_server() {  # URL COMMAND...: returns once the URL answers
  setsid "${@:2}" &
  servers+=($!)
  until curl -s -o /dev/null "$1"; do kill -0 $!; sleep 0.2; done
}

serve() {  # Apache serves www/ at $SITE_URL; further configuration comes on standard input
  local port=${SITE_URL##*:} module
  {
    for module in mpm_prefork authz_core authz_host access_compat dir mime alias rewrite headers env setenvif cgi \
      proxy proxy_http; do
      echo "LoadModule ${module}_module /usr/lib/apache2/modules/mod_$module.so"
    done
    cat <<CONF
ServerName localhost
Listen 127.0.0.1:${port%%/*}
PidFile $SITE_DIR/apache.pid
DefaultRuntimeDir $SITE_DIR
User www-data
Group www-data
TypesConfig /etc/mime.types
MaxRequestWorkers 12
KeepAlive Off
ProxyPreserveHost On
ErrorLog $SITE_DIR/error.log
SetEnvIf User-Agent "^curl/|internal dummy connection" own
CustomLog $SITE_DIR/access.log "%>s %m %U%q" env=!own
DocumentRoot $SITE_DIR/www
DirectoryIndex index.php index.html
<Directory $SITE_DIR/www>
  AllowOverride All
  Options +FollowSymLinks
</Directory>
CONF
    cat
  } >apache.conf
  start_server "$SITE_URL" /usr/sbin/apache2 -f "$SITE_DIR/apache.conf" -DFOREGROUND
}

serve_php() {
  serve <<CONF
LoadModule php_module $(ls /usr/lib/apache2/modules/libphp*.so)
AddHandler application/x-httpd-php .php
$(cat)
CONF
}
