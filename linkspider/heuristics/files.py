"""What a file's name or ending says about it."""

import re

from linkspider.heuristics.patterns import any_of, contains, literals

# What a server answers with for a folder. The first that exists counts.
INDEX_FILES = (
    "index.html",  # every server
    "index.htm",  # IIS, nginx
    "index.xhtml",  # Apache on Debian
    "index.php",  # PHP
    "index.jsp",  # Tomcat
    "index.asp",  # classic ASP
    "default.aspx",  # ASP.NET
)
INDEX_STEMS = tuple(sorted({"/" + name.partition(".")[0] for name in INDEX_FILES}))
PAGE_ENDINGS = (
    *(".html", ".htm", ".xhtml", ".xhtm"),
    *(".shtml", ".shtm"),  # server-side includes
    *(".php", ".jsp", ".asp", ".aspx"),
)
SOURCE_ENDINGS = (".md", ".markdown", ".mdx", ".rst")  # of what a generator makes a page from
IMAGE_ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif")
PROGRAM_ENDINGS = (  # of what people write, and no generator makes
    *(".c", ".cpp", ".cs", ".go", ".h", ".java", ".kt", ".py", ".rb", ".rs", ".swift", ".ts", ".tsx"),
    *(".sh", ".ps1", ".sql", ".tf", ".toml"),
)
_ICONS = (".ico",)
_FONTS = (".woff", ".woff2", ".ttf", ".otf", ".eot")
_CODE = (".css", ".js", ".mjs")
_MEDIA = (".mp3", ".mp4", ".mov", ".webm")
_ARCHIVES = (".zip", ".gz", ".tgz")
_DOCUMENTS = (".pdf", ".doc", ".docx", ".xls", ".xlsx", ".ppt", ".pptx")
_DATA = (".json", ".xml", ".txt")

_ASSETS = (*IMAGE_ENDINGS, *_ICONS, *_FONTS, *_CODE)
_BINARIES = (*IMAGE_ENDINGS, *_ICONS, *_FONTS, *_MEDIA, *_ARCHIVES, *_DOCUMENTS)
_DOWNLOADS = (*IMAGE_ENDINGS, *_MEDIA, *_ARCHIVES, *_DOCUMENTS, ".csv")
FILE_ENDINGS = (*PAGE_ENDINGS, *SOURCE_ENDINGS, *_ASSETS, *_DOWNLOADS, *_DATA)

_VERSIONED_ASSET_RE = any_of(
    "ver=",  # WordPress
    "(?:v|version|rev|hash|t|ts)=",  # Sphinx, Hugo's themes, Ghost
    "_=",  # jQuery
    "",  # Rails, Drupal
    before=rf"({literals(*_ASSETS)})\?",
    after=r"[\w.-]+$",
)

# Browsers, crawlers, hosts and tools ask for these by name.
_WELL_KNOWN_RE = any_of(
    r"\.well-known/.*",  # RFC 8615
    r"robots\.txt",  # RFC 9309
    r"security\.txt",  # RFC 9116
    r"humans\.txt",  # humanstxt.org
    r"(app-)?ads\.txt",  # IAB
    r"llms(-full)?\.txt",  # llmstxt.org
    r"[^/]*sitemap[^/]*\.(xml|xsl|txt)(\.gz)?",  # sitemaps.org
    r"(feed|rss|atom|index)\.xml",  # the feeds of Jekyll, Docusaurus, Hexo and Hugo
    r"[^/]*\.webmanifest|manifest\.json",  # web app manifests
    r"(sw|service-worker)\.js|offline\.\w*html?",  # Workbox
    r"browserconfig\.xml",  # Internet Explorer
    r"crossdomain\.xml",  # Flash
    r"opensearch\.xml",  # OpenSearch
    r"BingSiteAuth\.xml",  # Bing's proof of ownership
    r"google[0-9a-f]{16}\.html",  # Google's
    r"yandex_\w+\.html",  # Yandex's
    r"CNAME",  # GitHub Pages
    r"_redirects|_headers|netlify\.toml",  # Netlify, Cloudflare Pages
    r"vercel\.json",  # Vercel
    r"200\.\w*html?",  # Surge
    r"web\.config",  # IIS
    r"objects\.inv",  # Sphinx
    r"element-list|package-list",  # Javadoc
    r"(LICEN[CS]E|COPYING|NOTICE|README)(\.txt|\.md)?",  # repositories
    r"[^/]*\.(js|mjs|css)\.map",  # source maps
    r"[^/]*\.(js|mjs|css)\.LICENSE\.txt",  # webpack
    before="/",
    after="$",
    flags=re.IGNORECASE,
)
is_icon = contains(
    "favicon",  # every browser
    "apple-touch-icon",  # Safari
    "android-chrome",  # RealFaviconGenerator
    "mstile",  # Windows' tiles
    before="/",
    after="[^/]*$",
    flags=re.IGNORECASE,
)
# What a site's search loads, and the data that frameworks write for each page.
is_script_data = contains(
    r"/pagefind/",  # Pagefind
    r"/page-data/",  # Gatsby
    r"/_next/",  # Next.js
    r"/_nuxt/|/_payload\.js(on)?$",  # Nuxt
    r"/_astro/",  # Astro
    r"/_app/immutable/",  # SvelteKit
    r"(search|lunr)[^/]*(/[^/]*)?\.js(on)?$",  # the search of Sphinx, MkDocs, mdBook and Lunr
    r"/index\.js(on)?$",  # the search of Hugo's themes
    r"/hashmap\.js(on)?$",  # VitePress
    flags=re.IGNORECASE,
)
# A script with a hash in its name.
is_bundle = contains(r"[.-](?=[\w-]*[\dA-Z])[\w-]{8,}(?:\.min|\.chunk)?\.m?js$")  # webpack, Vite
CHUNK_ENDINGS = (*_CODE, ".json", ".wasm")

# They mean nothing in a sub-folder.
TOP_FILES = (
    "robots.txt",  # RFC 9309
    "CNAME",  # GitHub Pages
    "_redirects",  # Netlify, Cloudflare Pages
)
NO_JEKYLL = ".nojekyll"  # GitHub Pages
SITEMAP_FILES = (
    "sitemap.xml",  # most generators
    "sitemap-index.xml",  # Astro, Gatsby
    "sitemap_index.xml",  # Yoast
)
PROJECT_FILES = (
    "pyproject.toml",  # Python
    "setup.py",  # setuptools
    "package.json",  # npm
    "Cargo.toml",  # Rust
    "go.mod",  # Go
    "mkdocs.yml",  # MkDocs
)
FOLDERS_WITHOUT_SOURCES = (
    "node_modules",  # npm
    "site-packages",  # Python
    "__pycache__",  # Python
    "_build",  # Sphinx
    "_site",  # Jekyll, Eleventy
    ".cache",  # Gatsby, MkDocs
    ".git",  # Git
    ".hg",  # Mercurial
)


def without_index_file(path: str) -> str:
    last = path.rpartition("/")[2]
    return path.removesuffix(last) if last in INDEX_FILES else path


def without_version(url: str) -> str:
    """Less a query that only defeats caches, as in style.css?ver=6.1 or app.js?1a2b3c."""
    return _VERSIONED_ASSET_RE.sub(r"\1", url) if "?" in url else url


def is_binary(path: str) -> bool:
    """GitHub shows no lines of it."""
    return path.lower().endswith(_BINARIES)


def is_download(path: str) -> bool:
    """Someone has published it, unlike what a theme loads."""
    return path.lower().endswith(_DOWNLOADS)


def is_export(path: str) -> bool:
    """With a query, it is likely to be a list or a page in another format."""
    return path.lower().endswith((*_DATA, *_DOCUMENTS, *_ARCHIVES, ".csv", ".tsv", ".rss", ".atom", ".ics"))


def is_static_file(path: str) -> bool:
    """A request for it changes nothing. A table or a feed may well be made by a script, so those do not count."""
    return path.lower().endswith((*_ASSETS, *_MEDIA, *_ARCHIVES, ".pdf"))


def is_well_known(url: str) -> bool:
    """Whether it is requested by its name, and so needs no link."""
    return is_icon(url) or bool(_WELL_KNOWN_RE.search(url))
