# Hugo, minified, with aliases, pagination and OpenGraph, checked as a folder. The faults' link texts begin with F.
SITE_URL=https://docs.example.test/

prepare() { from_debian hugo; }

build() {
  mkdir -p content/posts layouts/_default layouts/partials
  png static/img/ok.png
  cat > config.toml <<END
baseURL = "https://docs.example.test/"
title = "Widget"
paginate = 2
enableRobotsTXT = true
[params]
images = ["/img/F9-card.png"]
END
  cat > layouts/_default/baseof.html <<'END'
<!doctype html><html lang="en"><head><meta charset="utf-8"><title>{{ .Title }}</title><link rel="canonical" href="{{ .Permalink }}">
{{ template "_internal/opengraph.html" . }}{{ template "_internal/twitter_cards.html" . }}
{{ with .OutputFormats.Get "rss" }}<link rel="alternate" type="application/rss+xml" href="{{ .Permalink }}">{{ end }}</head>
<body><nav><a href="{{ "/" | absURL }}">Home</a> <a href="{{ "posts/" | absURL }}">Posts</a> <a href="{{ "tags/" | absURL }}">Tags</a></nav><h1>{{ .Title }}</h1>{{ block "main" . }}{{ end }}</body></html>
END
  echo '{{ define "main" }}{{ .TableOfContents }}{{ .Content }}{{ range .GetTerms "tags" }}<a href="{{ .Permalink }}">{{ .Title }}</a>{{ end }}{{ end }}' > layouts/_default/single.html
  echo '{{ define "main" }}{{ .Content }}{{ range .Paginator.Pages }}<p><a href="{{ .Permalink }}">{{ .Title }}</a></p>{{ end }}{{ template "_internal/pagination.html" . }}{{ end }}' > layouts/_default/list.html
  echo '{{ define "main" }}<p>Not found. <a href="/F10-help/">F10 help</a></p>{{ end }}' > layouts/404.html
  cat > content/_index.md <<END
---
title: Widget
---
$PROSE ![ok](/img/ok.png) [good, through an alias](/old-install/) [good](/posts/install/#requirements)

[F1 missing page](/posts/gone/)

[F2 missing anchor](/posts/install/#requirments)

[F3 same page](#nowhere)
END
  cat > content/posts/install.md <<END
---
title: Install
tags: [setup]
aliases: [/old-install/]
---
$PROSE

## Requirements

![F4](/img/missing.png)

[F5 case](/posts/Usage/)
END
  cat > content/posts/usage.md <<END
---
title: Usage
tags: [setup, daily use]
---
$PROSE

[F6 absolute own URL](https://docs.example.test/nope/)

[F7 download](/files/manual.pdf)
END
  for i in 1 2 3; do printf -- '---\ntitle: Note %s\n---\n%s Part %s.\n' $i "$PROSE" $i > content/posts/n$i.md; done
  printf -- '---\ntitle: Lonely\n_build: {list: never}\n---\nF8 %s [F8b](/gone2/)\n' "$PROSE" > content/lonely.md
  hugo --quiet --minify

  truth folder "$SITE_DIR/public"
  truth fault dead-link '*' '/posts/gone/'
  truth fault dead-anchor '*' '/posts/install/#requirments'
  truth fault dead-own-anchor '*' '/#nowhere'
  truth fault dead-image '*' '/img/missing.png'
  truth fault letter-case '*' '/posts/Usage/'
  truth fault dead-absolute-link '*' '/nope/'
  truth fault dead-download '*' '/files/manual.pdf'
  truth fault link-to-alias redirect /old-install/
  truth fault orphan orphan,sitemap/unlinked '/lonely/*'
  truth fault dead-link-on-orphan '*' '/gone2/'
  truth fault dead-og-image '*' '/img/F9-card.png'
  truth fault dead-link-on-error-page '*' '/F10-help/'
  truth page /
  truth page /lonely/
  truth page /posts/ /
  for name in install usage n1 n2 n3; do truth page /posts/$name/ /posts/; done
}
