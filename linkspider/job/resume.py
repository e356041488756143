"""Whether an interrupted run is carried on."""

import time
from pathlib import Path

from linkspider.errors import StoreError
from linkspider.extractors.document import Trait
from linkspider.options import Options
from linkspider.store import Store
from linkspider.store.record import Answer, Run

STALE_HOURS = 12  # older answers would pass for today's


def resume_or_create(path: Path, run: Run, fresh: bool) -> tuple[Store, str]:
    """The store to crawl into, and what to tell the user about it."""
    if not path.exists():
        return Store.create(path, run), ""
    try:
        store = Store.open(path)
    except StoreError:
        return Store.create(path, run), "Starting afresh: the interrupted run cannot be read."
    if obstacle := "fresh=true was given" if fresh else _obstacle(store.record.run, run):
        store.close()
        return Store.create(path, run), f"Starting afresh, and not resuming the interrupted run: {obstacle}."
    earlier = store.record.run
    run.started, run.seconds, run.sitemaps = earlier.started, earlier.seconds, earlier.sitemaps
    store.record.run = run
    store.save_run()
    urls, answers = store.record.urls, store.record.answers
    store.forget(*(id for id, answer in enumerate(answers) if answer and _must_ask_again(urls[id], answer, run)))
    return store, f"Resuming the interrupted run: {len(answers) - answers.count(None):,} URLs are done already."


def reads_alike(one: Run, other: Run) -> bool:
    """Whether a document that has not changed gives the same in both runs."""
    return (one.version, one.keeps_text, one.extractors) == (other.version, other.keeps_text, other.extractors)


def _must_ask_again(url: str, answer: Answer, run: Run) -> bool:
    """Files may have been mended since, credentials in links were not stored, and the network may have been down."""
    is_file = run.local and url.startswith(run.local)
    return bool(is_file or answer.traits & Trait.SECRET or answer.error not in ("", "robots", "too_large"))


def _obstacle(earlier: Run, run: Run) -> str:
    before, now = (Options.from_store(each.options).of_role("crawl") for each in (earlier, run))
    changed = [name for name in now if before[name] != now[name]]
    changed += ["start"] * ((earlier.starts, earlier.local) != (run.starts, run.local))
    changed += ["login"] * (earlier.logs_in != run.logs_in)
    changed += ["checks, plug-ins or release"] * (not reads_alike(earlier, run))
    if changed:
        return f"it had other options ({', '.join(changed)})"
    return f"it began more than {STALE_HOURS} hours ago" if time.time() - earlier.started > STALE_HOURS * 3600 else ""
