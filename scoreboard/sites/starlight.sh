# Astro Starlight, checked as a folder. The faults' link texts begin with F.
SITE_URL=https://docs.example.test/

export ASTRO_TELEMETRY_DISABLED=1

prepare() {
  from_npm "$CACHE/starlight" '{"type": "module", "overrides": {"@astrojs/sitemap": "3.5.1"},
    "dependencies": {"astro": "5.13.11", "@astrojs/starlight": "0.35.3"}}'
}

build() {
  cp -a "$CACHE/starlight/." .
  D=src/content/docs
  mkdir -p $D/guide
  png public/ok.png
  echo '<svg xmlns="http://www.w3.org/2000/svg"/>' > public/favicon.svg
  cat > astro.config.mjs <<'END'
import starlight from '@astrojs/starlight'
export default { site: 'https://docs.example.test', redirects: { '/old-install': '/guide/install/' },
  integrations: [starlight({ title: 'Widget', sidebar: [{ label: 'Guide', autogenerate: { directory: 'guide' } }] })] }
END
  cat > src/content.config.ts <<'END'
import { defineCollection } from 'astro:content'; import { docsLoader } from '@astrojs/starlight/loaders'; import { docsSchema } from '@astrojs/starlight/schema'
export const collections = { docs: defineCollection({ loader: docsLoader(), schema: docsSchema() }) }
END
  printf -- '---\ntitle: Widget\n---\n%s ![ok](/ok.png) [good](/guide/install/#requirements) [old](/old-install/)\n\n[F1](/guide/gone/)\n\n[F2](/guide/install/#requirments)\n\n[F3](#nowhere)\n' "$PROSE" > $D/index.md
  printf -- '---\ntitle: Install\n---\n%s\n\n## Requirements\n\n![F4](/missing.png)\n\n[F5](/guide/Usage/)\n\n```sh\nls\n```\n' "$PROSE" > $D/guide/install.md
  printf -- '---\ntitle: Usage\n---\n%s\n\n[F6](https://docs.example.test/nope/)\n\n[F7](/files/manual.pdf)\n' "$PROSE" > $D/guide/usage.md
  printf -- '---\ntitle: Lonely\n---\nF8 %s [F8b](/gone2/)\n' "$PROSE" > $D/lonely.md
  node_modules/.bin/astro build --silent

  truth folder "$SITE_DIR/dist"
  truth fault dead-link '*' '/guide/gone/'
  truth fault dead-anchor '*' '/guide/install/#requirments'
  truth fault dead-own-anchor '*' '/#nowhere'
  truth fault dead-image '*' '/missing.png'
  truth fault letter-case '*' '/guide/Usage/'
  truth fault dead-absolute-link '*' '/nope/'
  truth fault dead-download '*' '/files/manual.pdf'
  truth fault link-to-alias redirect /old-install/
  truth fault orphan orphan,sitemap/unlinked '/lonely/*'
  truth fault dead-link-on-orphan '*' '/gone2/'
  truth page /
  truth page /lonely/
  truth page /guide/install/ /
  truth page /guide/usage/ /
}
