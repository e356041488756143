# Wagtail under gunicorn, DEBUG off: 4 sections of 8 pages, a blog of 80 posts with tags and pagination (?tag=&page=),
# an events list (?month=), an A to Z of 12 people (?letter=), images, PDFs, redirects and a sitemap.
# fill.py plants the faults, as an editor would. The login at /admin/ is admin, labpassword123.
SITE_URL=http://localhost:8093/

prepare() { from_pypi "$CACHE/wagtail" wagtail==7.4.5 django==5.2.20 gunicorn==27.0.1; }

build() {
  local bin=$CACHE/wagtail/bin own=$SITES/wagtail
  mkdir site
  "$bin/wagtail" start fern site >/dev/null
  put site/fern/settings/dev.py <<'PY'
from .base import *
DEBUG, SECRET_KEY, ALLOWED_HOSTS = False, "lab", ["*"]
INSTALLED_APPS += ["wagtail.contrib.sitemaps", "django.contrib.sitemaps"]
STORAGES["staticfiles"]["BACKEND"] = "django.contrib.staticfiles.storage.StaticFilesStorage"
WAGTAILADMIN_BASE_URL, WAGTAIL_ENABLE_UPDATE_CHECK, WAGTAIL_GRAVATAR_PROVIDER_URL = "http://localhost:8093", False, None
PY
  cat >>site/fern/urls.py <<'PY'
from wagtail.contrib.sitemaps.views import sitemap
urlpatterns.insert(0, path("sitemap.xml", sitemap))
PY
  cat "$own/models.py" >>site/home/models.py
  cp "$own/fill.py" site
  put site/home/templates/home/home_page.html <"$own/page.html"
  [ "$CANONICAL" = 1 ] || sed -i /canonical/d site/home/templates/home/home_page.html
  (
    cd site
    "$bin/python" manage.py makemigrations -v0
    "$bin/python" manage.py migrate -v0
    "$bin/python" manage.py collectstatic -v0 --no-input
    "$bin/python" manage.py shell -v0 -c 'import fill' >>"$TRUTH"
  )
  start_server http://127.0.0.1:9093/ "$bin/gunicorn" --chdir site -b 127.0.0.1:9093 --threads 4 -t 120 \
    --log-level error fern.wsgi
  serve <<CONF
Alias /static $SITE_DIR/site/static
Alias /media $SITE_DIR/site/media
ProxyPass /static !
ProxyPass /media !
ProxyPass / http://127.0.0.1:9093/ nocanon disablereuse=On
CONF
}
