"""The pages that are made from the code, and the command that feeds the page of corrections."""

import re
import shutil
import subprocess

import pytest
from bs4 import BeautifulSoup

from tests.building import ROOT, unavailable
from tutorial_engine.commands.arguments import parsers
from tutorial_engine.commands.main import main


def article(site, address):
    return BeautifulSoup((site / address / "index.html").read_bytes(), "html.parser").article


def flags_under(heading):
    following = heading.find_next_sibling(["table", "h2"])
    cells = following.select("td:first-child") if following.name == "table" else []
    return {flag for cell in cells for flag in re.findall("--[a-z-]+", cell.get_text())}


@pytest.mark.parametrize("name", parsers()[1])
def test_the_commands_page_lists_the_options_that_help_does(built_site, capsys, name):
    with pytest.raises(SystemExit):
        main([name, "--help"])
    usage = capsys.readouterr().out.partition("\n\n")[0]
    page = article(built_site, "reference/commands")
    listed = flags_under(page.find(id=name))
    if "SOURCE" in usage:
        listed |= flags_under(page.find(id="shared-options"))
    assert listed == set(re.findall("--[a-z-]+", usage))


def test_the_api_page_shows_signatures_and_sets_doctests_as_code(built_site):
    page = article(built_site, "reference/api")
    assert (
        "Problem(data, linkage, *, tolerance=None, unsquared=False)"
        in page.find(id="tutorial_engine.Problem").get_text()
    )
    assert page.find(id="tutorial_engine.Problem.cut").find_next("pre").get_text().startswith(">>> ")
    assert page.find("blockquote") is None


def test_make_record_passes_the_reason_on_untouched(tmp_path):
    if not shutil.which("make"):
        unavailable("make is not on PATH")
    stand_in = tmp_path / "python"
    stand_in.write_text('#!/bin/sh\nprintf "%s\\n" "$@"\n')
    stand_in.chmod(0o755)
    reason = """B's "x" cost $5 `twice`; $(HOME) #1"""
    command = [
        "make",
        "--silent",
        "--old-file=.venv/installed",
        f"BIN={tmp_path}",
        "record",
        "ID=trio",
        f"REASON={reason}",
    ]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    assert result.stdout.splitlines()[-4:] == ["-m", "publishing.record", "trio", reason]
