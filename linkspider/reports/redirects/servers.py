"""A rule in the words of each server. Nothing in a URL can end a string, name a variable or act as a pattern."""

import re

from linkspider.reports.redirects.rules import RedirectRule


def nginx(rule: RedirectRule) -> str:
    """A string in nginx has no way to escape `$`."""
    target = rule.target.replace("$", "%24") + ("$is_args$args" if rule.passes_query else "")
    where = f'location = "{rule.plain_path}"' if rule.plain_path else f'if ($request_uri ~ "^{rule.request_pattern}$")'
    return f'{where} {{ return 301 "{target}"; }}'


def apache(rule: RedirectRule) -> str:
    """The path lacks its first slash in .htaccess. `NE` keeps the target's escapes as they are."""
    target = re.sub(r"[$%]", r"\\\g<0>", rule.target)
    flags = "R=301,L,NE" if rule.passes_query else "R=301,L,NE,QSD"
    if not rule.plain_path:
        return f'RewriteCond %{{THE_REQUEST}} "^\\S+ {rule.request_pattern} "\nRewriteRule ^ "{target}" [{flags}]'
    pattern = re.sub(r"[^A-Za-z0-9/_-]", _bytes_pattern, rule.plain_path[1:])
    return f'RewriteRule "^/?{pattern}$" "{target}" [{flags}]'


def netlify(rule: RedirectRule) -> str:
    """The format has no way to escape a splat or a placeholder in what is matched. Such a rule becomes a comment."""
    path, target = rule.path, re.sub(r":(?=[A-Za-z_])", "%3A", rule.target)
    pairs = rule.query.split("&") if rule.query else []
    is_circular = not pairs and path.rstrip("/") == re.split("[?#]", target)[0].rstrip("/")
    if is_circular or re.search(r"\*|:[A-Za-z_]", path) or not all(re.match("[^=]+=(?!:)", pair) for pair in pairs):
        return f"# This format cannot express: {' '.join([path, *pairs, target])}"
    return " ".join([path, *pairs, target, "301!" if rule.hides_file or pairs else "301"])


def _bytes_pattern(found: re.Match[str]) -> str:
    return r"\." if found[0] == "." else "".join(rf"\x{byte:02X}" for byte in found[0].encode())
