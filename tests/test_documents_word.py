import base64
import io
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Inches
from PIL import Image

from lessonlab.lessons import LessonError, for_model, key_entries, load_lesson, parse, whole_problems
from lessonlab.lessons.printing import student_page

NAMES = (
    nsdecls("w", "m", "wp", "a", "r")
    + ' xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" xmlns:v="urn:schemas-microsoft-com:vml"'
    + ' xmlns:wps="http://schemas.microsoft.com/office/word/2010/wordprocessingShape"'
)


@pytest.fixture
def read(tmp_path):
    def read(document):
        document.save(tmp_path / "sheet.docx")
        return load_lesson(tmp_path / "sheet.docx")

    return read


def add(document, xml):
    document.element.body.sectPr.addprevious(parse_xml(f"<w:p {NAMES}>{xml}</w:p>"))


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def table(document, *rows):
    for row, texts in zip(document.add_table(len(rows), len(rows[0])).rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text


def picture(colour="teal"):
    Image.new("RGB", (120, 80), colour).save(file := io.BytesIO(), "PNG")
    return file


def texts(lesson):
    return {problem.label: problem.text for problem in parse(lesson.worksheet).problems}


def test_a_teachers_sheet(read):
    document = docx.Document()
    document.add_paragraph("Name: ____________\tDate: ________")
    document.add_heading("Area & Money", 0)
    document.add_paragraph("Example: 3*4 and 2*5. Solution: 3*4 = 12.")
    document.add_paragraph("Solve each problem.")
    document.add_paragraph("A pen costs $3 and a book $5. What do both cost?", "List Number")
    document.add_paragraph("Answer: $8")
    paragraph = document.add_paragraph("A field is 30 m", "List Number")
    paragraph.add_run("2").font.superscript = True
    document.add_paragraph("(a) Halve it.\t(b) Double it.")
    paragraph = document.add_paragraph("Fill ", "List Number")
    paragraph.add_run("     ").underline = True
    table(document, ["4. 1 + 4 =", "6. 1 + 6 ="], ["5. 1 + 5 =", "7. 1 + 7 ="])
    document.add_paragraph("Use the table for questions 8 and 9.")
    table(document, ["x", "y"], ["1", ""])
    table(document, ["8)", "What is y?"], ["9)", "What is x?"])
    document.add_paragraph().add_run("Area & Money – Answer Key").bold = True
    document.add_paragraph("2. a) 15 b) 60")
    document.add_paragraph("4. five\t5. six")
    lesson = read(document)
    assert lesson.title == "Area & Money" and "Name" not in lesson.worksheet and "3*4 = 12" in lesson.worksheet
    assert texts(lesson) == {
        "1": r"A pen costs \$3 and a book \$5. What do both cost?",
        "2a": "Halve it.",
        "2b": "Double it.",
        "3": "Fill ______",
        **{str(n): f"1 + {n} =" for n in range(4, 8)},
        "8": "What is y?",
        "9": "What is x?",
    }
    sheet = parse(lesson.worksheet)
    assert "30 m²" in sheet.problems[1].lead and "| 1 |  |" in sheet.problems[-1].lead
    assert key_entries(lesson.key, sheet) == {0: r"\$8", 1: "15", 2: "60", 4: "five", 5: "six"}


def test_only_what_word_would_print_is_read(read):
    document = docx.Document()
    change = 'w:id="1" w:author="T"'
    deleted = f"<w:del {change}><w:r><w:delText>SECRET</w:delText></w:r></w:del>"
    add(document, run("1. Add 2 and ") + deleted + f"<w:ins {change}>{run('3.')}</w:ins>")
    for hiding in ("<w:vanish/>", '<w:color w:val="FFFFFF"/>'):
        add(document, f"<w:r><w:rPr>{hiding}</w:rPr><w:t>SECRET</w:t></w:r>")
    box = f"<w:txbxContent><w:p>{run('2. Add 4 and 5.')}</w:p></w:txbxContent>"
    add(
        document,
        f'<w:r><mc:AlternateContent><mc:Choice Requires="wps"><w:drawing><wps:wsp>{box}</wps:wsp></w:drawing>'
        f"</mc:Choice><mc:Fallback><w:pict><v:shape>{box}</v:shape></w:pict></mc:Fallback></mc:AlternateContent></w:r>",
    )
    half = "<m:oMath><m:f><m:num><m:r><m:t>1</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f></m:oMath>"
    add(document, run("3. Double 3") + half)
    add(document, run("4. Find its area.") + '<w:r><w:drawing><a:prstGeom prst="triangle"/></w:drawing></w:r>')
    document.add_comment(document.paragraphs[0].runs[0], "SECRET")
    lesson = read(document)
    assert list(texts(lesson).values())[:3] == ["Add 2 and 3.", "Add 4 and 5.", r"Double $3\frac{1}{2}$"]
    assert [problem.blind for problem in whole_problems(lesson.worksheet)] == [False, False, False, True]
    assert "SECRET" not in lesson.worksheet and len(lesson.warnings) == 3
    with zipfile.ZipFile(io.BytesIO(base64.b64decode(lesson.styles))) as styles:
        assert not any(b"SECRET" in styles.read(name) for name in styles.namelist())


def test_numbers_with_words_and_numbered_headings(read):
    document = docx.Document()
    levels = "".join(
        f'<w:lvl w:ilvl="{level}"><w:start w:val="{start}"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{text}"/></w:lvl>'
        for level, start, form, text in ((0, 4, "decimal", "Question %1:"), (1, 1, "lowerLetter", "(%2)"))
    )
    numbering = document.part.numbering_part.element
    numbering.insert(0, parse_xml(f'<w:abstractNum {NAMES} w:abstractNumId="90">{levels}</w:abstractNum>'))
    numbering.append(parse_xml(f'<w:num {NAMES} w:numId="90"><w:abstractNumId w:val="90"/></w:num>'))
    for level, text in ((0, "Sums"), (1, "Add 1 and 2."), (1, "Add 3 and 4."), (0, "More"), (1, "Add 5 and 6.")):
        style = '<w:pStyle w:val="Heading2"/>' * (not level)
        add(
            document,
            f'<w:pPr>{style}<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="90"/></w:numPr></w:pPr>' + run(text),
        )
    assert texts(read(document)) == {"4a": "Add 1 and 2.", "4b": "Add 3 and 4.", "5a": "Add 5 and 6."}


def test_a_table_of_questions_gives_up_its_answer_column(read):
    document = docx.Document()
    table(document, ["No.", "Question", "Answer"], ["1", "What is 2 + 2?", "four"], ["2", "What is 3 + 3?", ""])
    lesson = read(document)
    assert (texts(lesson), lesson.key) == ({"1": "What is 2 + 2?", "2": "What is 3 + 3?"}, "1. four\n")


def test_initials_in_a_table_and_blanks_before_numbers(read):
    document = docx.Document()
    table(document, ["Runner", "Laps"], ["J. Smith", "(5)"])
    document.add_paragraph("_____ 1. Smith ran five laps.")
    lesson = read(document)
    assert "| J. Smith | (5) |" in lesson.worksheet and texts(lesson) == {"1": "Smith ran five laps. _____"}


def test_figures_and_styles(read):
    document = docx.Document()
    document.styles["Normal"].font.name = "Georgia"
    document.sections[0].left_margin = Inches(0.5)
    document.sections[0].header.paragraphs[0].add_run("Room 4").add_picture(picture("red"))
    for alt in ("A square of side 3 cm", "A picture containing text\n\nDescription automatically generated"):
        document.add_paragraph("Find the area.", "List Number")
        shape = document.add_picture(picture(), Inches(3))._inline
        shape.docPr.set("descr", alt)
    shape.find(".//{*}blip").addnext(parse_xml(f'<a:srcRect {NAMES} r="50000"/>'))
    lesson = read(document)
    assert for_model(lesson.worksheet).split() == [
        "1.",
        "Find",
        "the",
        "area.",
        "[Figure:",
        "A",
        "square",
        "of",
        "side",
        "3",
        "cm]",
    ]
    whole, cropped = (Image.open(io.BytesIO(base64.b64decode(data))) for data in lesson.figures.values())
    assert (round(whole.info["dpi"][0]), cropped.size) == (40, (60, 80))
    styles = io.BytesIO(base64.b64decode(lesson.styles))
    empty = docx.Document(styles)
    assert not empty.paragraphs and empty.styles["Normal"].font.name == "Georgia"
    assert (empty.sections[0].left_margin, empty.sections[0].header.paragraphs[0].text) == (Inches(0.5), "Room 4")
    entries = zipfile.ZipFile(styles).infolist()
    assert sum("media" in entry.filename for entry in entries) == 1
    assert {entry.date_time[0] for entry in entries} == {1980} and read(document).styles == lesson.styles


def test_typed_numbers_choices_and_grids(read):
    document = docx.Document()
    for text in ("Name________ Per____", "1.)2x = 4\t2)3x = 9", "3- How many?", "4. 2 and 3 is", "a. 5\tb. 6\tc. 7"):
        document.add_paragraph(text)
    table(document, ["___ 5. cat", "A. barks"], ["___ 6. dog", "B. meows"])
    table(document, ["7", "1 + 7 =", "9", "1 + 9 ="], ["8", "1 + 8 =", "", ""])
    document.add_paragraph("10. 23\n+ 45")
    lesson = read(document)
    found = texts(lesson)
    assert list(found) == [str(number) for number in range(1, 11)] and "Name" not in lesson.worksheet
    assert [found[number] for number in "1259"] == ["2x = 4", "3x = 9", "cat ___", "1 + 9 ="]
    assert "+ 45" in found["10"] and "A. barks; B. meows" in lesson.worksheet


def test_a_solution_of_several_paragraphs_leaves_the_page(read):
    document = docx.Document()
    for question in ("Why?", "How?"):
        document.add_paragraph(question, "List Number")
        document.add_paragraph("Solution: We count on.")
        document.add_paragraph("That gives four.")
    assert read(document).worksheet == "1. Why?\n\n2. How?\n"


def test_nothing_of_the_teachers_reaches_the_printed_word_file(read):
    document = docx.Document()
    document.add_comment(document.add_paragraph("1. Why?").runs, "SECRET", author="SECRET")
    document.core_properties.author = "SECRET"
    header = document.sections[0].header
    header.paragraphs[0].add_run("SECRET").font.hidden = True
    changes = '<w:ins w:id="1" w:author="SECRET">{}</w:ins><w:del w:id="2" w:author="SECRET">{}</w:del>'
    header._element.append(parse_xml(f"<w:p {NAMES}>{changes.format(run('Room 4'), run('SECRET'))}</w:p>"))
    document.sections[0].footer.paragraphs[0].text = "Answers: 1. SECRET"
    document.styles["Normal"].element.append(parse_xml(f'<w:rPr {NAMES}><w:rPrChange w:author="SECRET"/></w:rPr>'))
    lesson = read(document)
    printed = zipfile.ZipFile(io.BytesIO(student_page(lesson, lesson.worksheet, "docx")))
    contents = b"".join(map(printed.read, printed.namelist()))
    assert b"Room 4" in contents and b"SECRET" not in contents


def test_a_linked_picture_is_not_read(read, tmp_path):
    (private := tmp_path / "private.png").write_bytes(picture().getvalue())
    document = docx.Document()
    link = document.part.relate_to(private.as_uri(), docx.opc.constants.RELATIONSHIP_TYPE.IMAGE, True)
    add(document, run("1. Name it.") + f'<w:r><w:drawing><a:blip r:link="{link}"/></w:drawing></w:r>')
    lesson = read(document)
    assert not lesson.figures and "separate file" in lesson.warnings[0]


def zipped(name, data):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, data)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b"not a zip", "damaged"),
        (lambda: zipped("other.txt", "x"), "damaged"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(500), "encrypted"),
        (lambda: zipped("word/document.xml", bytes(21_000_000)), "unpacks to more than"),
        (lambda: bytes(25_000_001), "larger than the limit"),
    ],
)
def test_bad_files_are_refused_with_the_cause(tmp_path, make, cause):
    (tmp_path / "bad.docx").write_bytes(make())
    with pytest.raises(LessonError, match=f"bad.docx: .*{cause}"):
        load_lesson(tmp_path / "bad.docx")
