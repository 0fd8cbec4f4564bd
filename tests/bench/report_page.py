"""How long the report of 10,000 cases keeps Chromium's main thread busy."""

import sys
from pathlib import Path

from timing import duration, measure, print_heading, print_row

sys.path.append(str(Path(__file__).parents[1] / "apps_report"))

from browser import Browser  # noqa: E402

VALUES = '{"sum": ${{ axes.x + axes.y }}, "ratio": ${{ axes.x / axes.y }}}'


def busy_seconds(browser):
    browser.settle()
    metrics = browser.call("Performance.getMetrics")["metrics"]
    return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")


def time_page(page):
    browser = Browser()
    browser.call("Performance.enable", timeDomain="threadTicks")
    actions = {
        "Sort": lambda: browser.click('#results th button[title="step.ratio"]'),
        "Filter": lambda: browser.type("#results input", "ratio > 0.1"),
        "Scroll": lambda: browser.each("#results .table", "e.scrollTop = 100000"),
        "Open a case": lambda: browser.click("#results tbody tr:not(.gap)", 10),
    }

    print_heading(f"A page of {page.stat().st_size / 1e6:.1f} MB", "CPU time")
    browser.open(page)
    print_row("Load", duration(busy_seconds(browser)))
    for title, action in actions.items():
        before = busy_seconds(browser)
        action()
        print_row(title, duration(busy_seconds(browser) - before))
    browser.close()


def report_page(tenon, scratch):
    node = tenon.node(argv=["echo", VALUES], stdout="v.json", values="v.json")
    steps = list(range(1, 101))
    tenon.write(scratch, {"step": node}, {"x": steps, "y": steps})

    measure(tenon.argv, scratch)
    measure([tenon.program, "report", "outputs/latest", "-o", "report.html"], scratch)
    time_page(scratch / "report.html")


SECTIONS = {"report-page": report_page}
