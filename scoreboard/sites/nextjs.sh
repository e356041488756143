# Next.js (App Router, a production build) in English and German. Each has a blog of 40 posts with pagination, and a shop
# of 12 products that is streamed. It uses next/image, hreflang, a locale redirect, a sitemap and a not-found page.
# The faults are in nextjs/app/[lang]/blog/[slug]/page.js. Node 20 and npm must be on PATH.
SITE_URL=http://localhost:8094/
export NEXT_TELEMETRY_DISABLED=1

prepare() { from_npm "$CACHE/nextjs" '{"dependencies": {"next": "15.5.31", "react": "19.3.1", "react-dom": "19.3.1"}}'; }

build() {
  local next=$CACHE/nextjs/node_modules/next/dist/bin/next site lang name
  # A build is slow, so it is kept until its sources change.
  site=$CACHE/nextjs/site-$(find "$SITES/nextjs" -type f -print0 | sort -z | xargs -0 cat | cksum | cut -d' ' -f1)
  if [ ! -f "$site/built" ]; then
    mkdir -p "$site/public"
    cp -r "$SITES/nextjs/." "$site"
    (cd "$site" && node images.js && node "$next" build && touch built)
  fi
  rm -rf "$site/.next/cache/images"

  truth fault dead-image '*' '*gone.png*'
  truth fault redirect-chain '*' /old
  truth fault staging-link '*' 'http://staging.fern.test/*'
  truth fault hreflang-dead '*' /de/blog/post-40
  for lang in en de; do
    truth fault $lang-dead-link '*' /$lang/gone
    truth fault $lang-dead-anchor '*' /$lang/about#no-such-part
    truth fault $lang-draft '*' /$lang/blog/draft
    truth fault $lang-missing-field '*' /$lang/blog/undefined
    truth fault $lang-added-by-script '*' /$lang/client-gone
    # These answer 200, since the head has been sent by the time that the page knows.
    truth fault $lang-streamed-not-found '*' /$lang/shop/deleted
    truth fault $lang-streamed-error '*' /$lang/shop/crash
    truth fault $lang-streamed-redirect '*' /$lang/shop/renamed /$lang/nowhere
    truth fault $lang-orphan orphan,sitemap/unlinked /$lang/lonely

    truth page /$lang
    truth page /$lang/lonely
    for name in about contact imprint blog shop; do truth page /$lang/$name /$lang; done
    for name in post-{1..39}; do truth page "/$lang/blog/$name" /$lang/blog; done
    for name in fern-{1..12}; do truth page "/$lang/shop/$name" /$lang/shop; done
  done
  truth page /en/blog/post-40 /en/blog

  start_server http://localhost:9094/en node "$next" start "$site" -H localhost -p 9094 >next.log 2>&1
  serve <<<'ProxyPass / http://localhost:9094/ nocanon disablereuse=On'
}
