"""The item pipelines, in their order: store, hierarchy, reports. The work itself is in the linkspider package."""
