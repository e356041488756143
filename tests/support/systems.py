"""A pytest plug-in that skips the tests which this system cannot run."""

import sys
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]

# By reason: a file, which is then not even imported, or a file and a test's name.
NEED_LINUX = {
    "/proc": ["interfaces/test_windows_rules.py"],
    "prlimit": ["crawl/test_resume.py::test_a_full_disk_is_one_line_and_loses_nothing"],
}
NEED_POSIX = {
    "signals": [
        "crawl/test_resume.py",
        "crawl/test_login.py::test_interruption_while_the_login_is_under_way",
        "crawl/test_login.py::test_interruption_while_a_neighbour_is_slow",
        "crawl/test_render.py::test_pages_that_are_cut_off_in_the_browser_are_rendered_again",
        "interfaces/test_library.py::test_an_interrupted_call_raises_and_can_be_resumed",
        "unit/test_parser_pool.py::test_a_page_whose_worker_is_killed_is_parsed_again",
        "unit/test_parser_pool.py::test_a_page_that_kills_every_parser_fails_the_run_and_does_not_end_it",
    ],
    "a timer of CPU time": [
        "unit/test_parser_pool.py::test_markup_that_takes_too_long_costs_only_its_page",
        "unit/test_parser_pool.py::test_time_in_which_a_worker_does_not_run_is_not_counted",
        "unit/test_parser_pool.py::test_the_limit_holds_with_a_plugin_extractor",
    ],
    "bash": ["pull_requests/test_action.py", "interfaces/test_tutorial.py::test_the_first_step_installs_the_command"],
    "a pseudo-terminal": ["reports/test_terminal.py"],
    "ulimit": ["crawl/test_throttling.py::test_a_low_limit_on_open_files_means_fewer_connections"],
    "a named pipe": ["crawl/test_folders.py::test_nothing_outside_the_folder_is_read"],
    "a virtual environment with bin/": [
        "interfaces/test_wheel.py",
        "interfaces/test_scrapyd.py",
        "fleet/test_three_nodes.py",
    ],
    "the program false": ["crawl/test_render.py::test_a_program_that_is_no_browser_is_named"],
    ": and * in file names": ["migration/test_redirect_rules.py::test_a_folder_follows_its_own_redirects_file"],
    "OpenSSL's messages": ["crawl/test_weak_tls.py"],
    "to replace an open file": ["history/test_damaged_stores.py::test_a_store_that_cannot_be_read_now_is_left_alone"],
    "slashes in file paths": [
        "reports/test_ci_reports.py::test_failures_come_with_file_and_line",
        "sources/test_source_lines.py",
        "sources/test_blogs.py",
        "pull_requests/test_hook.py",
        "unit/test_inference.py::test_the_root_is_where_the_links_work",
        "interfaces/test_docs.py::test_the_first_command_finds_the_planted_faults_and_the_documented_query_works",
    ],
}


def skipped_on(platform):
    """What each such file or test needs."""
    tables = {"linux": [], "win32": [NEED_LINUX, NEED_POSIX]}.get(platform, [NEED_LINUX])
    return {name: need for table in tables for need, names in table.items() for name in names}


SKIPPED = skipped_on(sys.platform)


def pytest_ignore_collect(collection_path):
    return any(collection_path == TESTS / name for name in SKIPPED) or None


def pytest_collection_modifyitems(items):
    for item in items:
        if need := SKIPPED.get(f"{item.path.parent.name}/{item.path.name}::{item.originalname}"):
            item.add_marker(pytest.mark.skip(reason=f"it needs {need}"))
