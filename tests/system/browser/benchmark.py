"""`make bench-web`: the site's start and rest, beside Pyodide as its makers ship it."""

import shutil
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.benchmarks.report import Row, bounded, compared, figure, markdown
from tests.system.browser.chromium.tab import ROUND, SEAT, Tab
from tests.system.browser.harness import SITE, launch_options, serving
from web.builder.site import PYODIDE

RUNS = 7
REST_SECONDS = 30
BARE = """<!doctype html><script type="module">
    import { loadPyodide } from "./pyodide.mjs";
    (await loadPyodide()).runPython("1 + 1");
    performance.mark("first picture");
</script>"""
STARTED = """new Promise((resolve) => {
    const seen = (marks) => resolve(marks.getEntries()[0].startTime);
    new PerformanceObserver(seen).observe({ type: "mark", buffered: true });
})"""


def start(page, address):
    page.goto(address)
    return page.evaluate(STARTED)


def starts(playwright, address):
    """The milliseconds of a first visit in a new profile, and of the next visit."""
    with (
        TemporaryDirectory() as folder,
        playwright.chromium.launch_persistent_context(folder, **launch_options()) as profile,
    ):
        page = profile.pages[0]
        page.wait_for_timeout(1000)  # the browser's own start
        first = start(page, address)
        page.wait_for_timeout(2000)  # the offline copy is made
        page.goto("about:blank")
        return first, start(page, address)


def at_rest(playwright, address, script):
    """Percent of one core, over all of the browser's processes."""
    with playwright.chromium.launch(**launch_options()) as browser:
        page, devtools = browser.new_page(has_touch=True), browser.new_browser_cdp_session()
        start(page, address)
        Tab(page).play(script)
        time.sleep(20)  # the show ends

        def seconds_used():
            found = devtools.send("SystemInfo.getProcessInfo")["processInfo"]
            return {process["id"]: process["cpuTime"] for process in found}

        before = seconds_used()
        time.sleep(REST_SECONDS)
        used = sum(now - before.get(process, 0) for process, now in seconds_used().items())
        return 100 * used / REST_SECONDS


def main():
    with TemporaryDirectory() as host, serving(host) as server, sync_playwright() as playwright:
        shutil.copytree(SITE, Path(host, "site"))
        shutil.copytree(PYODIDE, Path(host, "bare"))
        Path(host, "bare", "index.html").write_text(BARE)
        site, bare = f"{server.address}site/", f"{server.address}bare/"
        runs = [(*starts(playwright, site), *starts(playwright, bare)) for _ in range(RUNS)]
        first, again, bare_first, bare_again = map(median, zip(*runs, strict=True))
        resting = at_rest(playwright, site, f"{SEAT} {ROUND}"), at_rest(playwright, bare, "")
    size = sum(path.stat().st_size for path in SITE.rglob("*") if path.is_file())
    rows = [
        compared("first visit, to the first picture", first, bare_first, "ms", ratio_at_most=1.5),
        compared("next visit", again, bare_again, "ms", ratio_at_most=1.5),
        Row("CPU at rest on Home", *(figure(each, "% of a core") for each in resting)),
        bounded("size of the site", size / 1e6, "MB", 20),
    ]
    print(markdown(rows))


if __name__ == "__main__":
    main()
