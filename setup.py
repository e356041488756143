"""For scrapyd-deploy, which runs this file to build its egg. Everything else is in pyproject.toml."""

import sys
from tempfile import TemporaryDirectory

from setuptools import setup

with TemporaryDirectory() as scratch:  # so that a deployment leaves nothing in the checkout
    elsewhere = {"build": {"build_base": f"{scratch}/build"}, "egg_info": {"egg_base": scratch}}
    setup(options=elsewhere if "bdist_egg" in sys.argv else {})
