"""Fills the site, plants its faults, and prints the truth about both."""

import io
import os
import random

from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from django.core.files.images import ImageFile
from home.models import HomePage, TextPage
from PIL import Image as Picture
from wagtail.contrib.redirects.models import Redirect
from wagtail.documents.models import Document
from wagtail.images.models import Image
from wagtail.models import PageViewRestriction, Site

WORDS = ["frond", "spore", "root", "shade", "water", "moss", "light", "soil", "stem", "leaf", "rhizome", "winter"]
TEAM = ["Adams", "Baker", "Clark", "Davis", "Jones", "King", "Miller", "Smith", "Taylor", "Walker", "Wilson", "Young"]


def add(parent, title, body="", tags=(), **more):
    prose = " ".join(random.choices(WORDS, k=120))
    page = parent.add_child(instance=TextPage(title=title, body=f"<h2>Care</h2><p>{prose}</p>{body}", **more))
    if tags:
        page.tags.add(*tags)
        page.save()
    return page


def image(number):
    file = io.BytesIO()
    Picture.new("RGB", (90, 60), (number * 15, 120, 40)).save(file, "PNG")
    return Image.objects.create(title=f"Fern {number}", file=ImageFile(file, name=f"fern{number}.png"))


def document(name, link):
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 200 200]/Annots[4 0 R]>>",
        f"<</Type/Annot/Subtype/Link/Rect[0 0 200 200]/A<</S/URI/URI(http://localhost:8093{link})>>>>",
    ]
    pdf, table = "%PDF-1.4\n", "xref\n0 5\n0000000000 65535 f \n"
    for number, text in enumerate(objects, 1):
        table += f"{len(pdf):010} 00000 n \n"
        pdf += f"{number} 0 obj{text}endobj\n"
    pdf += f"{table}trailer<</Root 1 0 R/Size 5>>\nstartxref\n{len(pdf)}\n%%EOF\n"
    return Document.objects.create(title=name, file=ContentFile(pdf.encode(), name=f"{name}.pdf"))


def embed(picture):
    return f'<embed embedtype="image" id="{picture.pk}" format="left" alt="{picture.title}"/>'


def chosen(kind, thing):
    return f'<p><a linktype="{kind}" id="{thing.pk}">{thing.title}</a></p>'


def typed(url):
    return f'<p><a href="{url}">see this</a></p>'


random.seed(1)
User.objects.create_superuser("admin", "admin@fern.test", "labpassword123")
Site.objects.update(hostname="localhost", port=8093, site_name="Fern Nursery")
home = HomePage.objects.get()
images = [image(number) for number in range(14)]
for name in "About", "Visit", "Plants", "Services":
    section = add(home, name, show_in_menus=True)
    for number in range(8):
        add(section, f"{name} {number}", embed(images[number]))
blog, events, team = (add(home, name, show_in_menus=True) for name in ("Blog", "Events", "Team"))
for name in TEAM:
    add(team, name, typed("/cv-gone.pdf") * (name == "Young"))
lonely, doomed, members = (add(home, name) for name in ("Lonely", "Doomed", "Members"))
draft = add(home, "Spring sale", live=False)
PageViewRestriction.objects.create(page=members, restriction_type="password", password="fern")
prices, old, lost = document("prices", "/gone-from-pdf/"), document("old", "/"), document("lost", "/")

# By the number of its post: a fault's name, its rich text, and the URLs by which a row may name it.
# Wagtail drops the address of what was deleted, so only the post is left to name.
faults = {
    5: ("dead-link", typed("/about/gone/"), "/about/gone/"),
    11: ("lost-image-file", embed(images[12]), "/media/not-found /media/*fern12*"),
    17: ("dead-anchor", typed("/about/about-1/#no-such-part"), "/about/about-1/#no-such-part"),
    23: ("redirect-chain", typed("/old"), "/old"),
    29: ("draft", chosen("page", draft), "/spring-sale/"),
    35: ("deleted-page", chosen("page", doomed), "/blog/post-35/"),
    41: ("staging-link", typed("http://staging.fern.test/about/"), "http://staging.fern.test/*"),
    47: ("deleted-document", chosen("document", old), "/blog/post-47/"),
    53: ("dead-link-in-pdf", chosen("document", prices), "/gone-from-pdf/"),
    59: ("deleted-image", embed(images[13]), "/blog/post-59/"),
    65: ("lost-document-file", chosen("document", lost), lost.url),
    71: ("admin-link", typed("/admin/pages/3/edit/"), "/admin/*"),
    74: ("password", chosen("page", members), "/members/"),
}
for number in range(1, 81):
    body = embed(images[number % 12])
    if number in faults:
        name, text, urls = faults[number]
        body += text
        print("fault", name, "markup" if urls.startswith("/blog/") else "*", urls)
    add(blog, f"Post {number}", body, random.sample(WORDS[:8], 2))
print("fault orphan orphan,sitemap/unlinked /lonely/")
print("fault dead-link-in-one-month * /tickets/gone/")
print("fault dead-link-behind-letter * /cv-gone.pdf")

Redirect.add_redirect("/old", "/older")
Redirect.add_redirect("/older", "/about/")
for thing in doomed, old, images[13]:
    thing.delete()
for thing in images[12], lost:
    os.remove(thing.file.path)

print("page /")
for page in TextPage.objects.live():
    print("page", page.url, "" if page == lonely else page.get_parent().url)
