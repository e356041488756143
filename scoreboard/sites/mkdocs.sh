# MkDocs Material, checked as a folder. The faults' link texts begin with F.
SITE_URL=https://docs.example.test/proj/

prepare() { from_pypi "$CACHE/mkdocs" mkdocs==1.6.1 mkdocs-material==9.8.3 mkdocs-redirects==1.2.3; }

build() {
  mkdir -p docs/guide
  png docs/img/ok.png
  cat > mkdocs.yml <<END
site_name: Widget
site_url: https://docs.example.test/proj/
repo_url: https://github.com/example/widget
theme: {name: material, features: [navigation.instant, navigation.footer, content.code.copy, content.action.edit]}
plugins:
  - search
  - redirects: {redirect_maps: {'old-install.md': 'guide/install.md'}}
markdown_extensions: [admonition, footnotes, attr_list, {toc: {permalink: true}}, {pymdownx.highlight: {anchor_linenums: true}}, pymdownx.superfences, {pymdownx.tabbed: {alternate_style: true}}]
nav: [index.md, guide/install.md, guide/usage.md]
END
  cat > docs/index.md <<END
# Widget

$PROSE

See [install](guide/install.md#requirements) and [the old address](/proj/old-install/#requirements).

![ok](img/ok.png)

[F1 missing page](guide/gone.md)

[F2 missing anchor](guide/install.md#requirments)

[F3 same page](#nowhere)
END
  cat > docs/guide/install.md <<END
# Install

$PROSE[^1]

## Requirements

![F4 missing image](../img/missing.png)

[F5 case](/proj/guide/Usage/)

=== "pip"
    \`\`\`python linenums="1"
    print(1)
    \`\`\`
=== "uv"
    other

[^1]: A note.
END
  cat > docs/guide/usage.md <<END
# Usage

$PROSE

## Café über

[good](#cafe-uber)

[F6 absolute own URL](https://docs.example.test/proj/nope/)

[F7 download](../files/manual.pdf)

[F1 again](gone.md)

[F9 bad anchor through a redirect stub](/proj/old-install/#no-such)
END
  cat > docs/lonely.md <<END
# Lonely

F8: this page is in no nav. $PROSE [F8b](gone2.md)
END
  "$CACHE/mkdocs/bin/mkdocs" build -q

  truth folder "$SITE_DIR/site"
  truth fault dead-link '*' '/proj/guide/gone.md'
  truth fault dead-link-again '*' '/proj/guide/usage/gone.md'
  truth fault dead-anchor '*' '/proj/guide/install/#requirments'
  truth fault dead-own-anchor '*' '/proj/#nowhere'
  truth fault dead-image '*' '/proj/guide/img/missing.png'  # MkDocs leaves a dead link as it was written
  truth fault letter-case '*' '/proj/guide/Usage/'
  truth fault dead-absolute-link '*' '/proj/nope/'
  truth fault dead-download '*' '/proj/guide/files/manual.pdf'
  truth fault anchor-behind-redirect '*' '/proj/*install/#no-such'
  truth fault link-to-alias redirect '/proj/old-install/*'
  truth fault orphan orphan,sitemap/unlinked /proj/lonely/
  truth fault dead-link-on-orphan '*' '/proj/lonely/gone2.md'
  truth page /proj/
  truth page /proj/lonely/
  truth page /proj/guide/install/ /proj/
  truth page /proj/guide/usage/ /proj/
}
