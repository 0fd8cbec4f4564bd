"""The page as its reader uses it, in Chromium."""

import hashlib
import json
import unittest
from urllib.parse import quote

from browser import Browser
from project import MARKUP, Project, command, sweep, workflow

RESULT_ROWS = "#results tbody tr:not(.gap)"

# A pixel from each spot of solid colour in the first plot.
SPOTS = """(() => {
  const canvas = document.querySelector(".plot canvas");
  const {data, width} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const points = [];
  for (let i = 0; i < data.length; i += 4) {
    const [x, y] = [(i / 4) % width, Math.floor(i / 4 / width)];
    const isColoured = Math.abs(data[i] - data[i + 2]) > 80 && data[i + 3] > 235;
    if (isColoured && !points.some(([px, py]) => Math.hypot(px - x, py - y) < 14)) {
      points.push([x, y]);
    }
  }
  return points;
})()"""


def setUpModule():
    global browser
    browser = Browser()
    unittest.addModuleCleanup(browser.close)


def result_rows():
    return browser.each(RESULT_ROWS, "[...e.cells].map((cell) => cell.textContent)")


def panel():
    return "".join(browser.each("dialog[open]", "e.innerText"))


def plotted_points():
    """From the top of the first plot down: the lines of each tip, and where it appears."""
    box = browser.box(".plot canvas")
    points = {}
    for x, y in browser.evaluate(SPOTS):
        place = (box["x"] + x, box["y"] + y)
        browser.mouse("Moved", *place)
        if tip := browser.each(".plot .tip:not([hidden]) div"):
            points.setdefault(tuple(tip), place)
    return points


def sort_by(name):
    browser.click(f'#results th button[title="{name}"]')


class PageTests(unittest.TestCase):
    """Each test starts from a fresh page, which must raise no complaint and fetch nothing."""

    def setUp(self):
        browser.open(self.page)

    def tearDown(self):
        self.assertEqual(browser.complaints(), [])
        self.assertEqual(browser.requests(), [])

    def open_case(self, node_id):
        browser.open(self.page, "#case=" + quote(node_id))

    def assert_panel_has(self, *parts):
        text = panel()
        for part in parts:
            self.assertIn(part, text)


class SweepTests(PageTests):
    @classmethod
    def setUpClass(cls):
        project = Project()
        cls.directory = project.run(sweep(), heading="# Will it hold?\n")
        cls.page = project.report(cls.directory)

    def test_the_top_gives_the_verdict_the_seal_and_the_failures(self):
        seal = hashlib.sha256((self.directory / "SHA256SUMS").read_bytes()).hexdigest()

        self.assertEqual(browser.each("h1, #verdict, #seal"), ["Will it hold?", "failed", seal])
        self.assertEqual(browser.each("#failures pre"), ["it buckled"])
        self.assertEqual(browser.each(".tally .status"), ["8 succeeded", "2 failed", "1 skipped"])
        self.assertEqual(
            browser.each("#failures .link"), ["size = 2, load = 200", "size = 3, load = 200"]
        )

    def test_the_graph_puts_each_node_after_those_it_depends_on(self):
        lefts = dict(browser.each(".node .name", "[e.textContent, e.getBoundingClientRect().x]"))

        self.assertLess(lefts["mesh"], lefts["solve"])
        self.assertLess(lefts["solve"], lefts["chart"])
        self.assertEqual(lefts["never"], lefts["solve"])
        self.assertEqual(browser.each(".edge", "e.matches('.waits')").count(True), 1)

        browser.click(".node.has-failure")
        self.assert_panel_has("size = 2, load = 200", "REQUIREMENT_UNMET")

    def test_the_table_sorts_numbers_with_empty_cells_last(self):
        place = browser.each("#results th button", "e.title").index("solve.stress")
        orders = [
            ["100", "200", "200", "300", "400", ""],
            ["400", "300", "200", "200", "100", ""],
            ["100", "200", "200", "400", "300", ""],
        ]
        for expected in orders:
            sort_by("solve.stress")
            self.assertEqual([row[place] for row in result_rows()], expected)

    def test_the_table_filters_by_words_and_comparisons(self):
        filters = {
            "FAILED": ["2,200", "3,200"],
            "stress>=300": ["2,200", "3,100"],
            "size != 2  solve.stress < 250": ["1,100", "1,200"],
            'solver = "direct" load=200': ["1,200", "2,200"],
            "size = 3 load >": ["3,100", "3,200"],
            "nowhere": [],
        }
        for query, expected in filters.items():
            with self.subTest(query):
                browser.type("#results input", query)
                self.assertEqual([",".join(row[:2]) for row in result_rows()], expected)

        browser.type("#results input", "strain > 1")
        self.assertEqual(browser.each("#results .count"), ["There is no column “strain”."])

    def test_a_comparison_takes_a_status_as_the_table_shows_it(self):
        test = """rowFilter('status = "timed out"', [statusColumn((row) => row)])"""
        self.assertEqual(browser.evaluate(f"statuses.filter({test})"), ["timed_out"])

    def test_an_integer_beyond_a_double_keeps_its_digits(self):
        self.assertIn("9007199254740993", result_rows()[0])

    def test_a_failed_row_opens_the_case_that_failed_with_its_log(self):
        browser.click(RESULT_ROWS, 5)
        self.assert_panel_has("size = 3, load = 200", "it buckled", "exit code 3")

    def test_a_case_shows_its_reason_checks_parameters_and_log(self):
        self.open_case("solve@size=2,load=100")
        trace = json.loads((self.directory / "nodes/solve@size=2,load=100/trace.json").read_text())

        self.assert_panel_has(
            *trace["reasons"],
            *(check["name"] for check in trace["checks"]),
            trace["outputs"]["result"],
            "env.LOAD\n100",
            "mesh@size=2: mesh",
            "simulating 2 at 100",
        )

        browser.click("[aria-label='Previous case']")
        self.assert_panel_has("simulating 1 at 200")
        browser.click(".related button")
        self.assert_panel_has("cells\n60")

    def test_each_point_of_a_plot_is_a_case_at_the_height_of_its_value(self):
        self.assertEqual(browser.each(".plot figcaption"), ["solve.stress", "mesh.cells"])

        points = plotted_points()
        stresses = [tip[0] for tip in points]
        self.assertEqual(stresses, [f"stress = {stress}" for stress in (400, 300, 200, 200, 100)])

        lowest = points["stress = 100", "size = 1", "load = 100"]
        browser.drag(lowest, lowest)
        self.assert_panel_has("simulating 1 at 100")

    def test_the_plots_follow_the_filter(self):
        browser.type("#results input", "load = 100")
        self.assertEqual([tip[2] for tip in plotted_points()], ["load = 100"] * 3)

    def test_the_timeline_names_the_case_under_the_pointer_and_zooms(self):
        box = browser.box("#timeline canvas")
        y = box["y"] + 12
        for x in range(int(box["left"]), int(box["right"]), 4):
            browser.mouse("Moved", x, y)
            if tip := browser.each("#timeline .tip:not([hidden]) div"):
                break
        self.assertEqual(tip[0], "mesh")

        browser.drag((x, y), (x + 50, y))
        self.assertEqual(browser.each("#timeline button:not([hidden])"), ["Show all"])
        self.assertEqual(panel(), "")

    def test_the_dark_theme_redraws_the_plots(self):
        def looks():
            browser.box(".plot canvas")
            background = browser.each("body", "getComputedStyle(e).backgroundColor")
            return background + browser.each(".plot canvas", "e.toDataURL()")

        self.addCleanup(browser.set_theme, "light")
        light = looks()
        browser.set_theme("dark")
        self.assertFalse(set(light) & set(looks()))

    def test_it_fits_a_phone(self):
        browser.open(self.page, width=380)
        self.assertLessEqual(browser.evaluate("document.documentElement.scrollWidth"), 380)


class UsersTextTests(PageTests):
    SVG = """<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20" onload="alert(1)">
        <script>alert(2)</script><image href="elsewhere.png"/></svg>"""

    @classmethod
    def setUpClass(cls):
        project = Project()
        project.write("active.svg", cls.SVG)
        project.write("v.json", json.dumps({MARKUP: MARKUP, "__proto__": 1}))
        script = """
            printf '%s\\n\\377\\033[31mred' "$TEXT"
            mkdir d; cp active.svg 'd/<b>.svg'; cp given.json v.json
            ffmpeg -v error -f lavfi -i testsrc=s=32x16:d=0.2 clip.webm
        """
        fields = {
            "files": {"active.svg": "active.svg", "given.json": "v.json"},
            "env": {"TEXT": "${{ axes.text }}"},
        }
        outputs = {"pictures": "d", "clip": "clip.webm"}
        nodes = {
            "echo": command({"observe": False}, shell=script, outputs=outputs, values="v.json",
                            **fields),
            "fail": command(shell='echo "$TEXT" >&2; exit 1', **fields),
        }
        document = workflow(nodes, inputs={"note": MARKUP}, axes={"text": [MARKUP]})
        cls.page = project.report(project.run(document, heading=f"# {MARKUP}\n"))

    def test_markup_stays_text_everywhere(self):
        self.assertEqual(browser.each("main h1"), [MARKUP])
        self.assertEqual(result_rows()[0].count(MARKUP), 2)
        for part in ("#failures", "#values", "#media", "#cases", "#provenance"):
            self.assertIn(MARKUP, browser.each(part)[0])

        browser.click("#media .link")
        self.assert_panel_has(f"{MARKUP}\n\ufffdred", "__proto__\n1")
        self.assertEqual(browser.each("[onerror], [onload], main script, iframe, object"), [])

    def test_an_svg_is_shown_as_an_image_and_a_video_plays(self):
        self.assertEqual(browser.each("#media img", "e.alt"), ["<b>.svg"])
        self.assertEqual(browser.eventually("document.querySelector('img').naturalWidth"), 30)
        self.assertEqual(browser.eventually("document.querySelector('video').videoWidth"), 32)

    def test_the_policy_refuses_markup_and_other_files(self):
        with self.assertRaisesRegex(RuntimeError, "TrustedHTML"):
            browser.evaluate("document.body.innerHTML = '<b>'")

        refused = browser.evaluate("""new Promise((done) => {
            addEventListener("securitypolicyviolation", (event) =>
              event.effectiveDirective === "img-src" && done(true));
            new Image().src = "shape.txt";
        })""")
        self.assertTrue(refused)
        browser.open(self.page)


class LargeRunTests(PageTests):
    @classmethod
    def setUpClass(cls):
        """Most cases are left out by `if`, which keeps the run short."""
        step = command(
            {"if": "axes.x == 100", "observe": False},
            argv=["echo", '{"y": ${{ axes.y }}}'],
            stdout="v.json",
            values="v.json",
        )
        span = {"from": 1, "to": 100, "step": 1}
        project = Project()
        run = project.run(workflow({"step": step}, axes={"x": span, "y": span}))
        cls.page = project.report(run)

    def test_ten_thousand_cases_make_few_elements_and_all_can_be_reached(self):
        self.assertEqual(browser.each(".count"), ["10,000 rows"] * 2)
        self.assertLess(len(browser.each("*", "0")), 1000)
        self.assertLess(self.page.stat().st_size, 3 << 20)

        browser.each("#results .table", "e.scrollTop = e.scrollHeight")
        browser.settle()
        self.assertEqual(result_rows()[-1], ["100", "100", "succeeded", "100"])

        browser.type("#results input", "x = 37 y > 98")
        self.assertEqual(browser.each("#results .count"), ["2 of 10,000 rows"])
        browser.click(RESULT_ROWS, 1)
        self.assert_panel_has("x = 37, y = 100", "3,700 of 10,000", "Why it was skipped")


class ShapeTests(unittest.TestCase):
    def test_any_kind_of_axis_and_value_is_drawn(self):
        parts = [{"name": "a", "width": 1e-9, "tags": [1]}, {"name": "b", "width": None}]
        values = '{"x": ${{ axes.status }}, "kind": "${{ axes.part.name }}", "zero": 0}'
        echo = {"stdout": "v.json", "values": "v.json"}
        project = Project()
        project.write("inner.yaml", json.dumps(
            workflow({"deep": command(argv=["echo", '{"k": ${{ axes.k }}}'], **echo)},
                     axes={"k": [1, 10, 1000]})
        ))
        documents = {
            "no axes": ({"version": "tenon.command/1", "argv": ["true"]}, []),
            "objects": (
                workflow({"n": command(argv=["echo", values], **echo)},
                         axes={"part": parts, "status": [-1e300, 0, 1e300]}),
                ["n.x", "n.kind"],
            ),
            "nested": (workflow({"outer": {"workflow": "inner.yaml"}}), ["outer.deep.k"]),
        }

        for name, (document, plots) in documents.items():
            with self.subTest(name):
                browser.open(project.report(project.run(document)), height=3000)
                self.assertEqual(browser.each(".plot figcaption"), plots)
                browser.each("select", """[...e.options].forEach((option) => {
                    option.selected = true;
                    e.dispatchEvent(new Event("change"));
                })""")

                browser.click(RESULT_ROWS)
                self.assertIn("Why it ran", panel())
                self.assertEqual(browser.complaints(), [])


if __name__ == "__main__":
    unittest.main()
