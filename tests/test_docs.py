import re
import shlex
from dataclasses import asdict

import pytest

from core.kernel import ROOT
from lab.cli import commands
from scripts import settings_page
from web.application import create_app
from web.config import Limits
from web.server import serve

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_the_settings_page_is_current():
    assert read("settings.md") == settings_page.page()


def test_the_hosting_page_states_every_limit_with_its_default():
    stated = re.findall(r"^\| `([A-Z_]+)` \| ([\d,]+) \|", read("hosting.md"), re.MULTILINE)
    assert {name.lower(): int(n.replace(",", "")) for name, n in stated} == asdict(Limits())


def test_the_api_page_lists_every_route():
    app = create_app()
    app.extensions["evoarcade"].close()
    listed = re.sub(r"(history|report)\.\w+", r"\1.ID", read("api.md").replace("GAME", "ID"))
    for rule in app.url_map.iter_rules():
        for method in rule.methods - {"HEAD", "OPTIONS"} if rule.endpoint != "static" else ():
            assert f"`{method} {re.sub('<[^>]*>', 'ID', rule.rule)}" in listed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_commands_use_real_flags(page):
    text = page.read_text(encoding="utf-8")
    for target in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / target).exists()
    for line in re.findall(r"^python app\.py (\w.*)", text, re.MULTILINE):
        name, *words = shlex.split(line, comments=True)
        flags = {
            flag for p in {**commands.commands, "serve": serve}[name].params for flag in p.opts
        }
        assert {word for word in words if word.startswith("--")} <= flags
