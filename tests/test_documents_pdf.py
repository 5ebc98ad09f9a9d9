import base64
import io

import pypdfium2
import pytest
import typst
from PIL import Image

from lessonlab.lessons import LessonError, key_entries, load_lesson, parse

SHEET = r"""
#set page(header: [Algebra 1 #h(1fr) Unit 3], numbering: "1")
#let blank = box(width: 1in, line(length: 100%))
= Fractions and Powers
Name: #blank #h(1fr) Date: #blank

Simplify each expression.
#grid(columns: (1fr, 1fr, 1fr), row-gutter: 3em, [1\. $display(3/4)$], [2\. $2 1/2$], [3\. $x^2 dot x^(n+1)$],
  [4\. $sqrt(49)+2$], [5\. $display((x^2+1)/(2x))=5$], [6\. H#sub[2]O costs \$3 and \$4.])
== Word problems
#set enum(start: 7)
+ A train leaves the station at noon and travels at a constant speed of sixty miles per hour until it has covered a
  distance of 180 miles. #text(white)[SECRET]
  #set enum(start: 1, numbering: "(a)")
  + When does it arrive?
  + It takes #blank hours.
+ Complete the table.
  #table(columns: 3, [x], [1], [2], [y], [$1/2$], [])
+ Find the area.

  #box(inset: (left: 1cm), stack(dir: ltr, spacing: 4pt, rect(width: 3cm, height: 1.5cm), [3 cm]))
+ What fraction is shaded?

  #circle(radius: 1cm, fill: gray)
+ Replace the #underline[big] word.
  #rect(width: 100%, height: 2cm)
+ Find the mean.
  #table(columns: 2, stroke: none, column-gutter: 2em, [Day], [Rain], [Mon], [3], [Tue], [5])
#pagebreak()
= Answers
#grid(columns: (1fr, 1fr), row-gutter: 1em, [1\. 0.75], [3\. none], [2\. 2.5], [4\. 9])
"""
COLUMNS = r"""
#columns(2)[
+ A shop sells apples at 3 for a dollar and pears at 2 for a dollar. How much do 6 of each cost?
+ Maria walks 4 km every day of the week except Sunday. How far does she walk in a week?
#colbreak()
#set enum(start: 3)
+ A tank holds 40 litres and loses a quarter of its water every day. How much is left after two days?
]
#table(columns: (1fr, 1fr), inset: 8pt, [4\. Solve 2x = 8 and check your answer by putting it into the equation.],
  [5\. Solve 3x = 12.])
"""


@pytest.fixture
def read(tmp_path):
    def read(source):
        (tmp_path / "sheet.pdf").write_bytes(typst.compile(source.encode()) if isinstance(source, str) else source)
        return load_lesson(tmp_path / "sheet.pdf")

    return read


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def scan():
    Image.new("L", (200, 280), 200).save(file := io.BytesIO(), "PDF")
    return file.getvalue()


def test_maths_tables_figures_and_key(read):
    lesson = read(SHEET)
    sheet = parse(lesson.worksheet)
    assert {problem.label: problem.text for problem in sheet.problems} == {
        "1": r"$\frac{3}{4}$",
        "2": r"$2\frac{1}{2}$",
        "3": "x² ⋅ xⁿ⁺¹",
        "4": r"$\sqrt{49}$ + 2",
        "5": r"$\frac{x^{2} + 1}{2x}$ = 5",
        "6": r"H₂O costs \$3 and \$4.",
        "7a": "When does it arrive?",
        "7b": "It takes ______ hours.",
        "8": "Complete the table.\n\n| x | 1 | 2 |\n| --- | --- | --- |\n| y | $\\frac{1}{2}$ |  |",
        "9": "Find the area.\n\n![Labels: 3 cm](figures/figure-1.png)",
        "10": "What fraction is shaded?\n\n![](figures/figure-2.png)",
        "11": "Replace the **big** word.",
        "12": "Find the mean.\n\n| Day | Rain |\n| --- | --- |\n| Mon | 3 |\n| Tue | 5 |",
    }
    assert lesson.title == "Fractions and Powers"
    assert not any(word in lesson.worksheet for word in ("SECRET", "Algebra", "Name", "0.75"))
    assert [problem.label for problem in sheet.problems if problem.blind] == ["10"]
    assert key_entries(lesson.key, sheet) == {0: "0.75", 1: "2.5", 2: "none", 3: "9"}
    circle = Image.open(io.BytesIO(base64.b64decode(lesson.figures["figure-2.png"]))).convert("L")
    assert circle.getpixel((circle.width // 2, circle.height // 2)) < 200 < circle.getpixel((0, 0))


def test_columns_are_read_one_after_the_other(read):
    problems = parse(read(COLUMNS).worksheet).problems
    written = [line[2:] for line in COLUMNS.split("\n") if line.startswith("+")]
    assert [problem.text for problem in problems[:3]] == written
    assert [problem.text[-9:] for problem in problems[3:]] == ["equation.", " 3x = 12."]


def test_alt_text_and_an_unruled_table_with_blanks(read):
    lesson = read("""+ Find its area.
  #image(bytes("<svg xmlns='http://www.w3.org/2000/svg' width='60' height='60'><circle cx='30' cy='30' r='29'/></svg>"),
    alt: "A circle of radius 2")
+ Complete it.
  #table(columns: 2, stroke: none, column-gutter: 2em, [time], [pages], [20], [5], [], [11])""")
    figure, table = (problem.text.partition("\n\n")[2] for problem in parse(lesson.worksheet).problems)
    assert figure == "![A circle of radius 2](figures/figure-1.png)"
    assert table == "| time | pages |\n| --- | --- |\n| 20 | 5 |\n|  | 11 |"


def test_a_turned_page_and_a_scanned_one(read):
    sideways = "#rotate(-90deg, reflow: true)[+ What is 2 + 2?\n+ What is 3 + 3?]"
    document = pypdfium2.PdfDocument(typst.compile(sideways.encode()))
    document[0].set_rotation(90)
    document.import_pages(pypdfium2.PdfDocument(scan()))
    lesson = read(saved(document))
    assert lesson.worksheet == "1. What is 2 + 2?\n\n2. What is 3 + 3?\n"
    assert lesson.warnings[0].startswith("Page 2 looks scanned")


def locked():
    lock = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'00' * 32}> /U <{'00' * 32}> >> /Root"
    return scan().replace(b"/Root", lock.encode())


def long():
    document = pypdfium2.PdfDocument.new()
    for _ in range(201):
        document.new_page(100, 100)
    return saved(document)


@pytest.mark.parametrize(
    ("make", "cause"),
    [(scan, "scanned"), (locked, "encrypted"), (long, "limit of 200"), (lambda: b"%PDF-1.4 cut", "damaged")],
)
def test_bad_files_are_refused_with_the_cause(read, make, cause):
    with pytest.raises(LessonError, match=f"sheet.pdf: .*{cause}"):
        read(make())
