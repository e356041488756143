from linkspider.site.structure.hierarchy import build_hierarchy

from .base import WholeSitePipeline


class HierarchyPipeline(WholeSitePipeline):
    """Builds the tree of pages, and numbers its sections."""

    def finish(self) -> None:
        build_hierarchy(self.state.ensure_site())
