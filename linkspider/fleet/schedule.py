"""Hands each site's job to its node. The queue is Scrapyd's."""

import json
import posixpath
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from linkspider.errors import OptionError
from linkspider.fleet.job_options import job_options
from linkspider.fleet.node import Jobs, NodeError, ScrapydNode
from linkspider.fleet.site_files import SiteFile


@dataclass
class NodeResult:
    """What became of one node's sites."""

    node: ScrapydNode
    scheduled: list[SiteFile] = field(default_factory=list)
    active: list[SiteFile] = field(default_factory=list)  # pending or running already
    missed: list[SiteFile] = field(default_factory=list)
    error: NodeError | None = None


def check_sites(sites: list[SiteFile]) -> dict[SiteFile, str]:
    """The options of each. The error names every file that is at fault."""
    options: dict[SiteFile, str] = {}
    outs: dict[str, SiteFile] = {}
    faults = []
    for site in sites:
        try:
            options[site] = job_options(site)
        except OptionError as error:
            faults.append(str(error))
            continue
        out = posixpath.normpath(json.loads(options[site])["out"].strip().replace("\\", "/"))
        if (first := outs.setdefault(out, site)) is not site:
            faults.append(f"{site.path}: out is that of {first.path} too, and each site needs its own")
    if faults:
        refusal = OptionError(f"nothing was scheduled, because of {len(faults):,} of the {len(sites):,} site files:")
        for fault in faults:
            refusal.add_note(fault)
        raise refusal
    return options


def schedule(placed: dict[ScrapydNode, list[SiteFile]], options: dict[SiteFile, str]) -> list[NodeResult]:
    """The sites of a node that is down go to no other, which would lack their history."""
    results = [NodeResult(node) for node in placed]
    with ThreadPoolExecutor(len(results)) as pool:
        # From all nodes, since a site that has just moved may still be running on its former one.
        active = {key for jobs in pool.map(_list_jobs, results) for key in [*jobs.pending, *jobs.running]}
        list(pool.map(lambda result: _send(result, placed[result.node], options, active), results))
    return results


def _list_jobs(result: NodeResult) -> Jobs:
    try:
        return result.node.jobs()
    except NodeError as error:
        result.error = error
        return Jobs({}, {}, {})


def _send(result: NodeResult, sites: list[SiteFile], options: dict[SiteFile, str], active: set[str]) -> None:
    for site in sites:
        if site.key in active:
            result.active.append(site)
            continue
        if not result.error:
            try:
                result.node.schedule(site.new_job_id(), {"_options": options[site]})
            except NodeError as error:
                result.error = error
        (result.missed if result.error else result.scheduled).append(site)
