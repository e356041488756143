"""Whether a template made a link from the address of the page that it is on."""

from urllib.parse import unquote

from linkspider.util import urls


def is_derived(url: str, source_url: str) -> bool:
    """Whether its query carries on a parameter of the source, or the URL names the source, as a view of it does."""
    if "?" not in url:
        return False
    given, own = urls.parameters(url), urls.parameters(source_url)
    if not set(own).isdisjoint(given) or any(names_page(value, source_url) for _, value in given):
        return True
    if urls.path(url) == urls.path(source_url):
        return False  # a script such as index.php may serve every page
    name = _name(source_url)
    return bool(name) and name in (_name(url), _name(url).rpartition(".")[0])


def names_page(value: str, url: str) -> bool:
    """As the values of ?title=Fern and ?next=/wiki/Fern do, on /wiki/Fern."""
    path, name = unquote(urls.path(url)), _name(url)
    if not name:
        return "?" in url and unquote(value).endswith(unquote(url[len(urls.origin(url)) :]))
    value = value.replace(" ", "_").partition("?")[0]
    return value.endswith(path) or path.rstrip("/").endswith("/" + value)


def _name(url: str) -> str:
    return unquote(urls.path(url)).rstrip("/").rpartition("/")[2]
