import base64
import io
import random
import re
import zipfile

import docx
import pdfplumber
import pypdfium2
import pytest
from docx.shared import Mm, Pt
from PIL import Image

from lessonlab.lessons import Lesson, LessonError, add_note, load_lesson, parse
from lessonlab.lessons.printing import KINDS, answer_key, page_count, student_page
from lessonlab.lessons.printing.layout import lay_out


def lesson(worksheet="1. 2 + 2", **fields):
    return Lesson(title="Sums", worksheet=worksheet, **fields)


def printed(worksheet, kind, note="", **fields):
    return student_page(lesson(worksheet, **fields), worksheet, kind, note)


def pages(pdf):
    document = pypdfium2.PdfDocument(pdf)
    return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def body(file):
    return zipfile.ZipFile(io.BytesIO(file)).read("word/document.xml").decode()


def text(file, kind):
    if kind == "docx":
        return " ".join(" ".join(p.text for p in docx.Document(io.BytesIO(file)).paragraphs).split())
    return " ".join(pages(file)) if kind == "pdf" else file.decode()


def image(size=(200, 100), kind="PNG", **options):
    Image.new("RGB", size, "red").save(file := io.BytesIO(), kind, **options)
    return base64.b64encode(file.getvalue()).decode()


def word_styles(header=""):
    document = docx.Document()
    document.styles["Normal"].font.name, document.styles["Normal"].font.size = "Comic Sans MS", Pt(14)
    document.styles["Heading 2"].delete()
    document.sections[0].page_width, document.sections[0].page_height = Mm(210), Mm(297)
    document.sections[0].header.paragraphs[0].text = header
    document.save(file := io.BytesIO())
    return base64.b64encode(file.getvalue()).decode()


def rooms(worksheet):
    """The room after each label, and after each note."""
    found, label = {}, None
    for piece in lay_out(worksheet, {}, room=True):
        label = "".join(piece.labels) or label
        if piece.kind == "room":
            found[label] = piece.height
    return found


@pytest.mark.parametrize("kind", KINDS)
def test_a_page_has_every_problem_a_name_line_and_its_note_but_no_answers(kind):
    fractions = load_lesson("fractions")
    shown = text(student_page(fractions, fractions.worksheet, kind, "Draft: gain not confirmed"), kind)
    for problem in parse(fractions.worksheet).problems:
        assert f"{problem.label}. {problem.text}" in shown
    assert shown.count("Name:") == shown.count("Draft: gain not confirmed") == 1 and "11/15" not in shown


@pytest.mark.parametrize("kind", KINDS)
def test_the_key_is_its_own_page(kind):
    fractions = load_lesson("fractions")
    shown = text(answer_key(fractions, fractions.worksheet, fractions.key, kind, "Draft"), kind)
    assert "2. 11/15" in shown and "Draft" in shown and "Name" not in shown and shown.count("answer key") == 1


def test_a_key_says_when_it_is_absent_or_for_other_problems():
    sums = lesson(key="1. 4")
    assert b"# Sums: answer key\n\n*No answers" in answer_key(sums, sums.worksheet, None, "md")
    assert b"check it" in answer_key(sums, "1. 3 + 3", sums.key, "md")
    assert b"check it" not in answer_key(sums, add_note(sums.worksheet, 0, "Count on."), sums.key, "md")


@pytest.mark.parametrize(
    ("top", "own"),
    [
        ("Name: ________", True),
        ("**Name:** \\_\\_\\_\\_ **Period:** \\_\\_\\_", True),
        ("Name: Date: Period:", True),
        ("Date ______ Student name ______", True),
        ("| Name | ______ |\n|---|---|", True),
        ("NAME   DATE   PERIOD", True),
        ("Nombre: ..........", True),
        ("Name each shape.", False),
        ("# Name that fraction", False),
    ],
)
def test_a_name_line_is_added_only_where_there_is_none(top, own):
    shown = printed(f"{top}\n\n1. What is this shape?\n   Name: ______", "md").decode()
    assert shown.startswith(top) == own


def test_a_word_source_keeps_its_styles_header_and_paper():
    fields = {"styles": word_styles("Name: __________")}
    document = docx.Document(io.BytesIO(printed("## Sums\n\n1. 2 + 2", "docx", **fields)))
    assert document.styles["Normal"].font.name == "Comic Sans MS"
    assert document.sections[0].header.paragraphs[0].text.startswith("Name")
    assert (document.paragraphs[0].text, document.paragraphs[0].style.name) == ("Sums", "Heading 2")
    pdf = printed("1. 2 + 2", "pdf", **fields)
    assert round(pypdfium2.PdfDocument(pdf)[0].get_width()) == 595 and "Name:" in pages(pdf)[0]


@pytest.mark.parametrize("kind", ["docx", "pdf"])
def test_numbers_are_the_teachers(kind):
    lines = ["3. One?", "7) Two?", "(12) Three?", "13. a) Four?", "    b) Five?", "", "**Problem 20:** Six?"]
    assert "3. One? 7) Two? (12) Three? 13. a) Four? b) Five? Problem 20: Six?" in text(
        printed("\n".join(lines), kind), kind
    )
    assert "1. A? 2. B? 3. C?" in text(printed("1. A?\n1. B?\n1. C?", kind), kind)


def test_room_follows_what_is_still_to_be_worked():
    sheet = (
        "1. 3 + 4\n2. 5 + 6\n3. 7 + 8\n4. Ratios.\n   a. Draw 2:3.\n   b. 2:3 is 4 to ____.\n5. Why?\n\n__________\n"
    )
    sheet = add_note(add_note(sheet, 0, "**Worked example.**\n3 + 4 = 7"), 1, "**Hint.** Count on.")
    found = rooms(add_note(sheet, 2, "**Finish the steps.**\n7 + 3 = 10\nAnswer: \\_\\_\\_\\_"))
    assert list(found) == ["2.", "3.", "a.", "b."] and found["a."] > found["2."] == found["3."] > found["b."]
    kinds = [piece.kind for piece in lay_out(sheet, {}, room=True)]
    assert kinds[:5] == ["text", "note", "text", "note", "room"] and kinds[-1] == "ruled"


def test_room_comes_before_an_answer_line():
    kinds = [piece.kind for piece in lay_out("1. Find 3 + 4.\n\n   Answer: ______\n2. Why?", {}, room=True)]
    assert kinds == ["text", "room", "text", "text", "room"]


def test_a_source_line_stays_with_its_problem_and_a_blank_fits_a_word():
    pieces = lay_out("1. A ____ barks.\n\nfrom Unit 2, Lesson 4\n\n2. 3 + ____ = 5", {}, room=True)
    assert [piece.kind for piece in pieces] == ["text", "credit", "room", "text", "room"]
    assert ["".join(span.text for span in pieces[n].spans).count("_") for n in (0, 3)] == [12, 4]


@pytest.mark.parametrize(
    ("top", "shown"),
    [
        ("---\ntitle: 'Sums'\nauthor: x\n---", "Sums"),
        ("---\nlayout: page\n---", ""),
        ("---\nRead this first.\n---", "Read this first."),
        ("Name: Date:", f"Name: {'_' * 24} Date: {'_' * 12}"),
    ],
)
def test_the_top_of_the_page_keeps_what_students_need(top, shown):
    assert "".join(span.text for piece in lay_out(top, {}) for span in piece.spans) == shown


def test_markdown_gets_room_and_keeps_its_problems():
    sheet = load_lesson("systems-of-equations").worksheet
    spaced = printed(sheet, "md").decode()
    assert len(re.findall(r"^ +(?:<br>)+$", spaced, re.M)) == len(parse(spaced).problems) == 8


def test_formulas_are_word_equations_and_pdf_maths():
    sheet = "1. Add $\\frac{1}{2}$ to $A \\cap B$, $50% + ___$.\n$$\n\\begin{cases}x=1\\\\\n-y=2\\end{cases}\n$$"
    xml = body(printed(sheet, "docx"))
    assert len(re.findall(r"<m:oMath[ >]", xml)) == 4 and "<m:f>" in xml and "<m:oMathPara" in xml and "\\" not in xml
    shown = text(printed(sheet, "pdf"), "pdf")
    assert "∩" in shown and "%" in shown and "\\" not in shown and "$" not in shown


@pytest.mark.parametrize("kind", ["docx", "pdf"])
def test_text_stays_text(kind, tmp_path):
    (secret := tmp_path / "s.txt").write_text("SECRET")
    lines = [
        "Pay $8 and $3 for 3*4 and 2*5 @home, #1 // c____t = <b>x</b> <script>y</script>",
        '#read("s.txt") #include "s.txt" \\input{s.txt} ~ "quoted" -- it',
        "Привет Ω ≤ ∪ ✓ ½ é",
    ]
    rest = f"$\\input{{{secret}}}$\n\n$x^$ ![a cat]({secret})\n\n"
    rest += "[Graph it](https://example.org/g) <!-- HIDDEN -->\x07\n\n```{=typst}\n#panic()\n```"
    shown = text(printed("\n\n".join([*lines, rest]), kind), kind)
    assert all(
        line in shown for line in [*lines, "x^", "[Figure: a cat]", "Graph it (https://example.org/g)", "#panic()"]
    )
    assert "SECRET" not in shown and "HIDDEN" not in shown


def test_a_table_has_a_grid_and_keeps_its_empty_rows():
    sheet = "1. Fill it in.\n\n   | cups | spoons |\n   |---|---|\n   | 5 | 2 |\n   | | |\n"
    rows = [["cups", "spoons"], ["5", "2"], ["", ""]]
    assert pdfplumber.open(io.BytesIO(printed(sheet, "pdf"))).pages[0].extract_table() == rows
    file = printed(sheet, "docx")
    assert [[cell.text for cell in row.cells] for row in docx.Document(io.BytesIO(file)).tables[0].rows] == rows
    assert "<w:insideV" in body(file)


def test_a_long_table_or_note_runs_on_to_the_next_page():
    table = "| n |\n|---|\n" + "".join(f"| r{n} |\n" for n in range(60))
    shown = pages(printed(f"1. Fill it in.\n\n{table}\n" + "".join(f"> q{n}  \n" for n in range(90)), "pdf"))
    assert len(shown) >= 4 and re.findall(r"[rq]\d+", " ".join(shown))[59:61] == ["r59", "q0"] and "q89" in str(shown)


def test_a_problem_stays_with_its_figure():
    sheet = "".join(f"{n}. Problem{n}?\n\n   ![shape](figures/a.png)\n\n" for n in range(1, 8))
    fields = {"figures": {"a.png": image((300, 170))}}
    read = pdfplumber.open(io.BytesIO(printed(sheet, "pdf", **fields))).pages
    assert len(read) > 1 and all(page.extract_text().count("Problem") == len(page.images) for page in read)
    document = docx.Document(io.BytesIO(printed(sheet, "docx", **fields)))
    assert len(document.inline_shapes) == 7 and 'descr="shape"' in document.element.xml
    assert all(p.paragraph_format.keep_with_next for p in document.paragraphs if "Problem" in p.text)


def test_figures_of_any_kind_fit_the_page_or_are_described():
    svg = b'<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><rect width="9" height="9"/></svg>'
    figures = {"a b.gif": image((3000, 100), "GIF"), "b.jpg": image((600, 300), "JPEG", dpi=(300, 300))}
    figures |= {"c.svg": base64.b64encode(svg).decode(), "d.png": image()[:90]}
    sheet = "\n\n".join(f"![{name}](figures/{name.replace(' ', '%20')})" for name in figures)
    page = pdfplumber.open(io.BytesIO(printed(sheet, "pdf", figures=figures))).pages[0]
    assert [round(one["width"]) for one in page.images] == [488, 144, 30] and "[Figure: d.png]" in page.extract_text()
    assert len(docx.Document(io.BytesIO(printed(sheet, "docx", figures=figures))).inline_shapes) == 3


def test_the_page_count_is_the_pdfs_and_pages_are_filled():
    for count in (1, 12, 13, 40):
        sheet = "".join(f"{n}. What is {n} + 7?\n" for n in range(1, count + 1))
        shown = pages(printed(sheet, "pdf", "Draft"))
        assert page_count(lesson(sheet), sheet) == len(shown) and all("What is" in page for page in shown)
    assert len(shown) == 4
    fractions = load_lesson("fractions")
    assert page_count(fractions, fractions.worksheet) == 1


def test_any_mix_of_syntax_prints():
    rng = random.Random(0)
    pieces = [
        *"$$$*_`|{}[]<>&^#@\\\n\n x3é",
        "$$",
        r"\(",
        r"\)",
        r"\frac",
        "\n> ",
        "\n1. ",
        "\n# ",
        "\n- ",
        "a) ",
        "<br>",
    ]
    pieces += [
        "\n|a|b|\n|-|-|\n",
        "\n---\n",
        "\n```",
        "![x](y)",
        "<sup>2</sup>",
        "\n   ",
        "$x$",
        "\t",
        "👩‍🏫",
        "\r",
        "<div>",
    ]
    for number in range(60):
        sheet = "".join(rng.choices(pieces, k=25))
        kind = "docx" if number % 6 == 0 else "pdf"
        assert printed(sheet, kind).startswith(b"PK" if kind == "docx" else b"%PDF") and printed(sheet, "md")


def test_any_mix_of_tex_prints():
    rng = random.Random(0)
    one = r"sqrt hat bar vec overline underbrace overbrace boxed cancel text mathbb mathrm phantom not operatorname"
    two = r"frac binom overset underset"
    atoms = ["x", "12", "", "'", "é", "👩‍🏫", r"\sum", r"\quad", r"\!", r"\sin", "|", "(", r"\to", r"\hspace{-1em}"]
    forms = [rf"\{name}{{%s}}" for name in one.split()] + [rf"\{name}{{%s}}{{%s}}" for name in two.split()]
    forms += ["{%s}^{%s}", "{%s}_{%s}^{%s}", r"\left(%s\middle|%s\right.", "%s %s"]
    forms += [rf"\begin{{{name}}}%s&%s\\%s\end{{{name}}}" for name in ("cases", "aligned", "pmatrix")]

    def tex(depth):
        form = rng.choice(forms)
        return form % tuple(tex(depth - 1) for _ in range(form.count("%s"))) if depth else rng.choice(atoms)

    sheet = "\n\n".join(f"f{n} $${tex(rng.randint(1, 3))} $$" for n in range(250))
    assert "f249" in text(printed(sheet, "pdf"), "pdf") and body(printed(sheet, "docx")).count("<m:oMathPara") > 150


def test_bad_input_is_refused_plainly():
    with pytest.raises(LessonError, match="docx, pdf, md"):
        printed("1. 2 + 2", "odt")
    with pytest.raises(LessonError, match="styles are damaged"):
        printed("1. 2 + 2", "docx", styles="AAAA")
