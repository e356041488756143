"""The process in which the library crawls. It is sent a Setup, fills the store, and replies with the outcome."""

import os
import pickle
import signal
import sys
import threading

from linkspider.crawler.wiring import SPIDER_SETTINGS
from linkspider.errors import LinkspiderError, describe_error
from linkspider.job.setup import Setup
from linkspider.job.state import CrawlState
from linkspider.launch.library import load_pipeline
from linkspider.launch.process import project_settings, run_spider
from linkspider.reports.text.terminal import Terminal


def main() -> None:
    reply = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what an extractor prints must not garble the reply
    outcome: list[str] | LinkspiderError
    try:
        pickled = pickle.load(sys.stdin.buffer)
        threading.Thread(target=_stop_with_caller, args=[_take_standard_input()], daemon=True).start()
        outcome = _crawl(pickle.loads(pickled))
    except LinkspiderError as error:
        outcome = error
    except Exception as error:
        outcome = LinkspiderError(f"the crawl failed: {describe_error(error)}")
    reply.write(pickle.dumps(outcome))
    reply.flush()
    os._exit(0)  # the store is saved, and freeing a large crawl object by object takes seconds


def _crawl(setup: Setup) -> list[str]:
    settings = project_settings()
    pipelines = dict.fromkeys(SPIDER_SETTINGS["ITEM_PIPELINES_BASE"]) | {load_pipeline("store", "StorePipeline"): 0}
    settings.set("ITEM_PIPELINES_BASE", pipelines, priority="cmdline")
    state = CrawlState.open(setup)
    run_spider(state, settings, Terminal())
    if state.failure:
        raise state.failure
    return state.notices


def _take_standard_input() -> int:
    """On Windows, whatever touches a pipe that a thread is reading waits too, and loading a DLL can touch this one."""
    pipe = os.dup(0)
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return pipe


def _stop_with_caller(pipe: int) -> None:
    os.read(pipe, 1)
    signal.raise_signal(signal.SIGTERM)
