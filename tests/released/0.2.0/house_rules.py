# house_rules.py
import linkspider


@linkspider.check("staging_link")
def staging_links(site):
    for link in site.links():
        if link.target.startswith("https://staging."):
            yield linkspider.Finding(link.target, "leads to the staging server", "error", sources=[link.source])
