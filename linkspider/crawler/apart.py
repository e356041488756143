"""The process in which the library crawls. It is sent a job, fills its store, and replies with its error or None."""

import os
import pickle
import signal
import sys
import threading

from scrapy.utils.misc import load_object

from linkspider.crawler.process import project_settings, run
from linkspider.errors import LinkspiderError
from linkspider.plugins import describe
from linkspider.reports.terminal import Terminal


def main() -> None:
    reply = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what an extractor prints must not garble the reply
    settings = project_settings()
    # Once loaded, the pipelines give up their name, which a module of the user's may have too.
    pipelines = settings.getdict("ITEM_PIPELINES_BASE")
    settings["ITEM_PIPELINES_BASE"] = {load_object(name): order for name, order in pipelines.items()}
    del sys.path[0], sys.modules["pipelines"]
    failure = None
    try:
        order = pickle.load(sys.stdin.buffer)
        threading.Thread(target=_stop_with_caller, daemon=True).start()
        run(pickle.loads(order), settings, Terminal())
    except LinkspiderError as error:
        failure = error
    except Exception as error:
        failure = LinkspiderError(f"the crawl failed: {describe(error)}")
    reply.write(pickle.dumps(failure))
    reply.flush()
    os._exit(0)  # the store is saved, and freeing a large crawl object by object takes seconds


def _stop_with_caller() -> None:
    os.read(0, 1)
    signal.raise_signal(signal.SIGTERM)
