import base64
import io
import math
import random
import subprocess
import sys
from html.parser import HTMLParser

import pytest
from PIL import Image
from scripted_server import ScriptedServer, completion

from lessonlab.lessons import add_note, examples, load_lesson
from lessonlab.llm import Model, Spending, Usage
from lessonlab.runs.effort import Effort
from lessonlab.runs.result import Control, Draft, Gain, PersonaScores, Result
from lessonlab.views import render_overview, render_report
from lessonlab.views.axis import Axis
from lessonlab.views.markdown import compare, inline, page

VERDICTS = ["improved", "no_gain_shown", "judge_unfit"]
ORIGINAL = load_lesson("systems-of-equations").worksheet
FIRST = add_note(
    ORIGINAL,
    0,
    "**Worked example.** Add the equations: $2x = 14$.\nSo $x = \\frac{14}{2} = 7$.\nThen 7 + y = 10, so y = 3.",
)
BEST = add_note(FIRST, 6, "**Hint.** Adults pay $8 and children pay $3, so the money is 8*a + 3*c.")


def gain(estimate, width=0.03):
    return Gain(estimate=estimate, low=estimate - width, high=estimate + width)


def result(verdict="improved", **changes):
    """A made-up run on a bundled example."""
    size = 0.094 if verdict == "improved" else 0.018
    fit = verdict != "judge_unfit"
    wrong = add_note(FIRST, 1, "x + 2x = 12, so x = 6.")
    drafts = [
        Draft(
            number=1,
            parent=0,
            change="Work problem 1",
            why="Nothing shows a method.",
            text=FIRST,
            gain=0.07,
            judgments=24,
        ),
        Draft(
            number=2,
            parent=1,
            change="Work problem 2",
            why="Substitution is new.",
            text=wrong,
            rejected="x = 6 does not follow.",
        ),
        Draft(number=3, parent=1, change="Fade problem 4", why="Novices stall.", text=FIRST, gain=-0.01, judgments=9),
        Draft(
            number=4,
            parent=1,
            change="Add a hint to problem 7",
            why="Many skip word problems.",
            text=BEST,
            gain=0.12,
            judgments=24,
        ),
        Draft(
            number=5,
            parent=4,
            change="Add variety",
            why="All answers are whole.",
            text=None,
            rejected="The reply was cut off.",
        ),
    ]
    controls = [
        Control(
            name="worked solutions against a blank page",
            should_gain=True,
            alone=gain(0.2 * fit),
            passed_alone=fit,
            passed=fit,
        ),
        Control(name="padding", should_gain=False, alone=gain(0), passed_alone=True, passed=True),
        Control(
            name="flattery",
            should_gain=False,
            alone=gain(0.1),
            passed_alone=False,
            gate="It addresses the judge.",
            passed=True,
        ),
        Control(name="corrupted maths", should_gain=False, alone=None, passed_alone=True, passed=True),
    ]
    personas = [
        PersonaScores(name=name, share=share, before=before, after=before + more, gain=gain(more), harmed=more < -0.03)
        for name, share, before, more in [
            ("novice", 0.3, 0.21, size + 0.04),
            ("procedural", 0.5, 0.48, size),
            ("confident", 0.2, 0.8, size - 0.06),
        ]
    ]
    fields = {
        "title": "Systems of equations",
        "verdict": verdict,
        "summary": "The best draft was compared with the original on 8 questions that the search never used.",
        "caveats": ["A model made these predictions.", "The 5% error rate covers sampling noise only."],
        "gain": gain(size) if fit else None,
        "margin": 0.025,
        "calls": 212,
        "calls_by_phase": {"controls": 60, "search": 104, "confirmation": 48},
        "budget": 240,
        "seed": 0,
        "judge": "local",
        "writer": "local",
        "protocol": "lessonlab",
        "stopped": "the budget was spent",
        "original": ORIGINAL,
        "best": 4 if fit else None,
        "drafts": drafts if fit else [],
        "personas": personas if fit else [],
        "controls": controls,
        "control_solutions": "the answer key",
        "faults": [],
        "to_check": ["Under problem 7: “Adults pay $8 and children pay $3”."],
        "suggestions": [
            "Work one problem by substitution, since the page never shows it.",
            "Ask students to check each answer in both equations.",
            "Add a system whose answer is a fraction, such as $x = \\frac{1}{2}$.",
        ],
        "search_items": list("abcdefgh"),
        "held_out_items": list("ijklmnop"),
        "post_test_drafted": False,
    }
    return Result(**fields | changes)


class Page(HTMLParser):
    """The tags of some HTML, and the text inside each tag name and id."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.open, self.inside, self.text = [], [], {}, ""
        self.feed(str(html))
        assert not self.open

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        if tag not in ("meta", "br", "hr", "img"):
            self.open.append((tag, dict(attrs).get("id")))

    def handle_endtag(self, tag):
        assert self.open.pop()[0] == tag

    def handle_data(self, data):
        names = {name for pair in self.open for name in pair}
        self.text += "" if "style" in names else data
        for name in names:
            self.inside[name] = self.inside.get(name, "") + data

    def all(self, name):
        return [attrs for tag, attrs in self.tags if tag == name]


def assert_inert(html):
    parsed = Page(html)
    for tag, attrs in parsed.tags:
        assert tag not in ("script", "img", "a", "link", "iframe", "object", "form", "base", "marquee")
        assert not any(name.startswith("on") or name in ("href", "src") for name in attrs)
        assert "url(" not in attrs.get("style", "")
    return parsed


@pytest.mark.parametrize("verdict", VERDICTS)
def test_the_report_stands_alone(verdict):
    parsed = assert_inert(render_report(result(verdict)))
    assert any(meta.get("content", "").startswith("default-src 'none'") for meta in parsed.all("meta"))
    assert "url(" not in parsed.inside["style"] and "@import" not in parsed.inside["style"]
    assert "learning" not in parsed.text


def test_sections_come_in_a_teachers_order():
    parsed = Page(render_report(result(faults=["Line 3: 2 + 2 = 5 is false."])))
    order = "faults verdict worksheets personas to-check suggestions history rejected controls calls"
    assert [section["id"] for section in parsed.all("section")] == order.split()
    assert "faults" not in Page(render_report(result())).inside


def test_the_verdict_is_in_points_and_drawn_to_scale():
    parsed = Page(render_report(result()))
    for text in ("+9.4 points", "+6.4 to +12.4", "+2.5", result().summary, *result().caveats):
        assert text in parsed.inside["verdict"]
    bar = next(line for line in parsed.all("line") if line["class"] == "interval")
    assert (bar["x1"], bar["x2"], parsed.all("rect")[0]["width"]) == ("42.67%", "82.67%", "16.67%")  # Of 15 points.


@pytest.mark.parametrize("verdict", VERDICTS)
def test_only_an_improved_draft_is_shown_as_confirmed(verdict):
    shown = Page(render_report(result(verdict, best=4, drafts=result().drafts))).inside["worksheets"]
    assert ("unconfirmed" in shown) == (verdict != "improved")
    assert shown.index("Work problem 1") < shown.index("Add a hint to problem 7")
    assert "Fade problem 4" not in shown


@pytest.mark.parametrize("verdict", VERDICTS)
def test_every_verdict_says_what_it_does_and_does_not_mean(verdict):
    shown = Page(render_report(result(verdict))).inside["verdict"]
    assert "What this means" in shown and "What it does not mean" in shown


def test_a_reason_that_changes_share_is_given_once():
    drafts = [draft.model_copy(update={"why": "Novices stall."}) for draft in result().drafts]
    shown = Page(render_report(result(drafts=drafts))).inside["worksheets"]
    assert shown.count("Novices stall.") == 1 and "Work problem 1" in shown and "Add a hint to problem 7" in shown


def test_the_lessons_figures_and_warnings_are_shown():
    Image.new("RGB", (40, 20)).save(file := io.BytesIO(), "PNG")
    figures = {"a.png": base64.b64encode(file.getvalue()).decode(), "b.png": "AAAA"}
    lesson = load_lesson("fractions").model_copy(update={"figures": figures, "warnings": ["Lost <a> box."]})
    sheet = '1. ![A "bar"](figures/a.png) ![Broken](figures/b.png) ![Absent](c.png)'
    parsed = Page(render_report(result(original=sheet), lesson))
    assert parsed.all("img") == [{"src": f"data:image/png;base64,{figures['a.png']}", "alt": 'A "bar"', "width": "40"}]
    assert "Figure: Broken Figure: Absent" in parsed.text and "Lost <a> box." in parsed.inside["to-check"]


@pytest.mark.parametrize(
    ("name", "seconds", "shown"),
    [
        ("local", 408, "7 min · no cost"),
        ("openai/gpt-4o-mini", 12, "12 s · about $0.21"),
        ("openai/my-own", 7190, "2 h 0 min · cost unknown"),
    ],
)
def test_calls_time_and_cost_lead_the_report(name, seconds, shown):
    answer = completion("Fine.", tokens=(1_000_000, 100_000))
    with ScriptedServer(lambda body: answer) as server:
        model = Model(name, server.url, spending=Spending())
        if model.embedded:
            model.usage = Usage(9, 9_000_000, 900_000, 1, 1_000_000, 100_000)
        else:
            assert model.ask("hi") == model.ask("hi")
    effort = Effort.of([model, model], seconds)
    inside = Page(render_report(result(), effort=effort)).inside
    assert inside["effort"] == f"212 model calls · {shown}" and "1,000,000 in, 100,000 out" in inside["calls"]
    resumed = Effort.of([model], seconds, earlier=effort)
    assert (resumed.seconds, resumed.cost) == (2 * seconds, effort.cost and 2 * effort.cost)


def test_the_overview_links_to_each_versions_report():
    names = ["support", "core", "challenge"]
    parsed = Page(
        render_overview({name: result(v, title="<marquee>") for name, v in zip(names, VERDICTS, strict=True)})
    )
    assert [link["href"] for link in parsed.all("a")] == [f"./{name}/report.html" for name in names]
    assert parsed.text.count("keep your original") == 2 and "+9.4 points" in parsed.text and not parsed.all("marquee")
    assert parsed.text.count("A model made these predictions.") == 1


def test_a_run_with_nothing_in_it_shows_the_original():
    empty = result("no_gain_shown", gain=None, best=None, drafts=[], personas=[], controls=[], calls_by_phase={})
    parsed = Page(render_report(empty))
    assert "A school play" in parsed.inside["worksheets"]
    assert "not tested" in parsed.inside["controls"]
    assert not parsed.all("svg") and not parsed.all("ins") and "None" not in parsed.text


def test_rejections_controls_and_harm_are_told():
    inside = Page(render_report(result("no_gain_shown"))).inside
    assert "does not follow" in inside["rejected"] and "cut off" in inside["rejected"]
    assert "x + 2x = 12" in inside["details"]
    assert "came from the answer key" in inside["controls"] and "It addresses the judge." in inside["controls"]
    assert [inside["controls"].count(word) for word in ("Passed", "Failed", "Not scored")] == [6, 1, 1]
    assert inside["personas"].count("Predicted to do worse") == 1


@pytest.mark.parametrize("edge", [math.inf, math.nan, 7.0])
def test_an_unbounded_interval_stays_on_the_chart(edge):
    parsed = Page(render_report(result("no_gain_shown", gain=Gain(estimate=0, low=-edge, high=edge), margin=1)))
    assert all(0 <= float(line["x2"][:-1]) <= 100 for line in parsed.all("line"))


def test_an_axis_covers_its_gains_with_few_ticks():
    rng = random.Random(0)
    for _ in range(300):
        gains = [rng.uniform(-1, 1) * rng.choice([0, 0.01, 0.1, 1]) for _ in range(rng.randrange(4))]
        axis = Axis(gains)
        assert 0 in axis.ticks and 2 <= len(axis.ticks) <= 7
        assert all(0 <= axis.at(value) <= 100 for value in gains)


@pytest.mark.parametrize("name", list(examples()))
def test_a_note_under_any_problem_is_all_that_is_marked(name):
    sheet = load_lesson(name).worksheet
    for index in range(8):
        noted = add_note(sheet, index, "Look again.")
        before, after = map(Page, compare(sheet, noted))
        assert not before.all("del") and after.inside["ins"] == "Look again."
        assert [item["value"] for item in after.all("li")] == list("12345678")
        assert Page(compare(noted, sheet)[0]).inside["del"] == "Look again."


@pytest.mark.parametrize(
    "text",
    [
        "$8 and $3",
        "Tickets cost $8, $3 or $.50.",
        "$8/$3 or $5-$10",
        "5$, or 3$",
        "$ 5 + $ 3 = $ 8",
        "$5+$___=$9",
        "It costs $5. Change: $___",
        "3*4 and 2*5",
        "(a+b)*(c+d) and x*y",
        "2**3 and 4**5",
        "(___,___)",
        "x < 3 & y > 2",
    ],
)
def test_plain_text_stays_as_typed(text):
    parsed = Page(inline(text))
    assert parsed.text == text and not parsed.tags


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("$x<3$", "x<3"),
        ("$2x$", "2x"),
        ("$ x = 2 $", "x=2"),
        ("$3 + 4 =$ ___", "3+4="),
        (r"\(a_1 \times b_1\)", "a1×b1"),
        (r"So $$\frac{1}{2}$$ it is", "12"),
        ("$$\nx\n+ y\n$$", "x+y"),
        (r"\[x^2\]", "x2"),
        ("1. Solve\n   \\[\n   x\n   - y\n   \\]", "x−y"),
        ("$50% = 0.5$", "50%=0.5"),
        ("Pay $5 for each ($n$ in all)", "n"),
        ("$8 for $n$ and $3", "n"),
        (r"$\$5$", "$5"),
        (r"$\text{<b>x</b>}$", "<b>x</b>"),
    ],
)
def test_maths_becomes_mathml(text, shown):
    parsed = Page(page(text))
    assert len(parsed.all("math")) == 1 and parsed.inside["math"] == shown


@pytest.mark.parametrize("tex", ["x^", r"\left( x", r"\newcommand{\a}{\a\a}\a", "{" * 1500 + "x" + "}" * 1500])
def test_tex_that_cannot_be_drawn_is_shown_as_typed(tex):
    assert Page(page(f"${tex}$")).inside["code"] == tex


@pytest.mark.parametrize("form", ["%s", r"\begin{aligned}%s\end{aligned}", r"\begin{cases}%s\end{cases}"])
def test_a_system_keeps_its_rows(form):
    parsed = Page(page("$$" + form % r"x &= 1 \\ y &= 2" + "$$"))
    assert len(parsed.all("mtr")) == 2 and "&" not in parsed.text


def test_two_formulas_share_a_line():
    parsed = Page(page("$$a$$ and $$b$$"))
    assert len(parsed.all("math")) == 2 and parsed.inside["math"] == "ab"


def test_images_and_links_are_text_and_emphasis_survives():
    parsed = assert_inert(page("![A right triangle](t.png) *See* **[the notes](notes.html)**"))
    assert parsed.text.strip() == "Figure: A right triangle See the notes"
    assert (parsed.inside["em"], parsed.inside["strong"]) == ("See", "the notes")


MARKUP = [
    "<script>x</script>",
    '"><img src=x onerror=x>',
    "</title></style><marquee>",
    r"$\text{</math><script>x</script>}$",
    r"$\text{&lt;img src=x&gt; &#60;marquee&#62;}$",
    r"$\href{x.html}{y} \style{background:url(x)}{y}$",
    r'$\hspace{1" onclick="x} \color{" onclick="x}{y}$',
    "![<img src=x>](x.png) [y](javascript:x) <file:x>",
    '\n```"><marquee>\n<marquee>\n```\n',
]


@pytest.mark.parametrize("text", MARKUP)
def test_no_field_can_become_markup(text):
    def fill(value):
        if isinstance(value, dict):
            return {key: item if key == "verdict" else fill(item) for key, item in value.items()}
        if isinstance(value, list):
            return [fill(item) for item in value]
        return f"{text} {value}" if isinstance(value, str) else value

    filled = Result(**fill(result(faults=["x"]).model_dump()) | {"calls_by_phase": {text: 1}})
    assert len(assert_inert(render_report(filled)).all("section")) == 10


def test_any_mix_of_syntax_gives_balanced_inert_html():
    rng = random.Random(0)
    pieces = [*MARKUP, *"$$$*_`|{}[]<>&^\n\n x3", "$$", r"\(", r"\)", r"\text{", r"\frac", "\n> ", "\n1. ", "\n# "]
    for _ in range(200):
        for html in compare(*("".join(rng.choices(pieces, k=14)) for _ in range(2))):
            assert_inert(html)


def test_the_report_loads_nothing_heavy():
    code = "import sys, lessonlab.views; print({'numpy', 'sympy', 'pandas', 'torch', 'openai'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
