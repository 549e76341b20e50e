"""The first visit, offline, new versions, and browsers that cannot run it."""

from functools import partial

import pytest
from playwright.sync_api import expect

from tests.system.browser.chromium.tab import ROUND, SEAT
from tests.system.browser.harness import SITE
from web.builder.serve import QuietHandler
from web.builder.site import site_files, write

# Ends when the new worker is in charge, or has given up.
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!["activated", "redundant"].includes(worker.state)) {
        await new Promise((resolve) => { worker.onstatechange = resolve; });
    }
}"""
CLEAR_CACHES = "async () => { for (const name of await caches.keys()) await caches.delete(name) }"


class Redirecting(QuietHandler):
    """Sends an address with the first ending to the same address with the second."""

    def __init__(self, endings, *args, **options):
        self.endings = endings
        super().__init__(*args, **options)

    def do_GET(self):
        old, new = self.endings
        if self.path.endswith(old):
            self.send_response(302)
            self.send_header("Location", self.path.removesuffix(old) + new)
            self.end_headers()
        else:
            super().do_GET()


HOSTS = {
    "folder to index": ("/", "/index.html"),
    "index to folder": ("/index.html", "/"),
    "no folder index": ("/", "/not-found"),
}


def go_offline(tab, server):
    tab.devtools.send("Network.clearBrowserCache")
    server.shutdown()
    server.server_close()


def kept_for_offline(tab):
    expect(tab["#offline"]).not_to_have_attribute("hidden", "")
    return tab


def test_the_site_is_20_mb_or_less():
    assert 0 < sum(path.stat().st_size for path in SITE.rglob("*") if path.is_file()) <= 20e6


def test_after_the_first_visit_it_works_offline(visit, server):
    tab = kept_for_offline(visit()).play(SEAT)
    problems = tab.devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {problem["errorId"] for problem in problems} <= {"in-incognito"}
    go_offline(tab, server)
    tab.page.goto(f"{server.site}index.html?from=a-chat")
    assert tab.ready().play(ROUND).rounds() == [1]


@pytest.mark.parametrize("host", HOSTS)
def test_it_works_offline_whatever_the_host_does_with_a_folder(visit, server, host):
    server.RequestHandlerClass = partial(Redirecting, HOSTS[host], directory=server.root)
    tab = kept_for_offline(visit(page="index.html"))
    start = tab.page.request.get(f"{server.site}manifest.json").json()["start_url"]
    assert tab.page.request.get(server.site + start).ok
    go_offline(tab, server)
    tab.page.goto(server.site)
    tab.ready()


def test_caches_that_are_cleared_are_filled_again_and_the_note_is_true(visit, server):
    tab = kept_for_offline(visit())
    tab.page.evaluate(CLEAR_CACHES)
    kept_for_offline(tab.reload())
    go_offline(tab, server)
    kept_for_offline(tab.reload())
    tab.page.evaluate(CLEAR_CACHES)
    tab["#more"].click()
    expect(tab["#offline"]).to_have_attribute("hidden", "")


def test_pyodide_keeps_its_guard_against_a_crash_on_ios():
    """Without it, iOS 18.3 crashes on the WebAssembly garbage collection that Python calls by."""
    assert "if(isIOS){return 0}" in next(SITE.glob("*/pyodide.asm.js")).read_text("utf-8")


def test_a_new_version_arrives_whole_or_not_at_all_and_keeps_the_game(visit, server):
    tab = kept_for_offline(visit()).play(f"{SEAT} {ROUND}")
    archives = (next(SITE.glob(f"*/{name}.zip")).read_bytes() for name in ("library", "firmware"))
    new = site_files(*archives, version="99.0")
    late = next(name for name in new if name.endswith("/main.js"))
    write({**new, late: new[late][:100]}, server.folder)
    tab.page.evaluate(UPDATE)
    expect(tab.reload()["footer"]).not_to_contain_text("99.0")

    write(new, server.folder)
    tab.page.evaluate(UPDATE)
    tab.play("click").shows("Who found Blue's card?")
    server.shutdown()
    server.server_close()
    expect(tab.reload()["footer"]).to_contain_text("99.0")
    assert tab.shows("Who found Blue's card?").rounds() == [1]


def test_a_slow_first_load_shows_its_progress_and_a_broken_one_says_so(visit, server):
    def slow(tab):
        line = {"offline": False, "latency": 0, "downloadThroughput": 2e6, "uploadThroughput": -1}
        tab.devtools.send("Network.enable")
        tab.devtools.send("Network.emulateNetworkConditions", line)

    tab = visit(before=slow, wait=False)
    bar = tab.page.get_by_role("progressbar")
    while not (share := bar.evaluate("bar => bar.value")):
        expect(tab["#news"]).to_have_text("Loading…")
    assert share < 0.9
    tab.page.close()

    next(server.folder.glob("*/firmware.zip")).write_bytes(b"cut short")
    expect(visit(wait=False)["#news"]).to_contain_text("did not load")


@pytest.mark.parametrize("lack", ["WebAssembly", "a feature of WebAssembly", "syntax"])
def test_a_browser_that_cannot_run_it_is_told_so(visit, server, lack):
    def before(tab):
        if lack == "WebAssembly":
            tab.page.add_init_script("delete window.WebAssembly")

    if lack == "syntax":
        next(server.folder.glob("*/knob.js")).write_text("syntax of the future")
    elif lack != "WebAssembly":
        wasm = next(server.folder.glob("*/*.wasm"))
        wasm.write_bytes(b"\0asm\x63" + wasm.read_bytes()[5:])
    tab = visit(before=before, wait=False)
    expect(tab["#news"]).to_contain_text("This browser cannot run")
    assert len(tab.errors) == (lack == "syntax")
    tab.errors.clear()
