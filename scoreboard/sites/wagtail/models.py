"""Added to the models that `wagtail start` writes."""

from django.core.paginator import Paginator
from django.db import models
from modelcluster.contrib.taggit import ClusterTaggableManager
from modelcluster.fields import ParentalKey
from taggit.models import TaggedItemBase
from wagtail.fields import RichTextField
from wagtail.models import Page

WALKS = ["Aspen", "Birch", "Cedar", "Dahlia", "Elder", "Fennel", "Gorse", "Hazel", "Iris", "Juniper", "Kale", "Larch"]


class Tagged(TaggedItemBase):
    content_object = ParentalKey("TextPage", related_name="tagged", on_delete=models.CASCADE)


class TextPage(Page):
    template = "home/home_page.html"
    body = RichTextField(blank=True)
    tags = ClusterTaggableManager(through=Tagged, blank=True)

    def get_context(self, request):
        context = super().get_context(request)
        children = TextPage.objects.child_of(self).live().order_by("-pk")
        if tag := request.GET.get("tag"):
            children = children.filter(tags__name=tag)
        if self.slug == "team":
            children = children.filter(title__startswith=request.GET.get("letter", "A"))
            context["letters"] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
        if self.slug == "events":
            month = int(request.GET.get("month", 1))
            link = "/tickets/gone/" if month == 7 else "/visit/"
            name = WALKS[month - 1]
            context |= {"months": range(1, 13), "event": f"{name} walk", "tickets": link}
        return context | {"tag": tag, "children": Paginator(children, 10).get_page(request.GET.get("page"))}
