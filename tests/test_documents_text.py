"""LaTeX, HTML, Markdown and plain text, and what all kinds of file share."""

import html
import random
import re

import pytest

from lessonlab.lessons import LessonError, for_model, key_entries, load_lesson, parse
from lessonlab.lessons.documents import latex
from lessonlab.lessons.documents.pieces import escape
from lessonlab.runs.key import key_text
from lessonlab.views.markdown import inline


@pytest.fixture
def read(tmp_path):
    def read(suffix, text):
        (tmp_path / f"sheet.{suffix}").write_text(text, encoding="utf-8")
        return load_lesson(tmp_path / f"sheet.{suffix}")

    return read


def texts(lesson):
    return {problem.label: problem.text for problem in parse(lesson.worksheet).problems}


def answers(lesson):
    sheet = parse(lesson.worksheet)
    return {sheet.problems[index].label: text for index, text in key_entries(lesson.key or "", sheet).items()}


def test_the_exam_class(read):
    lesson = read(
        "tex",
        r"""\documentclass{exam}\begin{document}\begin{questions}
        \question[5]\label{prime} Which is prime?\begin{choices}\choice 4 \CorrectChoice 7\end{choices}
        \question The capital is \fillin[Paris][1in]. % Not Lyon.
        \uplevel{Use question \ref{prime} in the next questions.}
        \question Let $g=\fillin[ten]$. \begin{parts}\part[2] Find $v$.\begin{solution}[1in] 55 \end{solution}
        \part \begin{subparts}\subpart Find $s$.\begin{solutionorbox}[1in] 66\end{solutionorbox}\end{subparts}
        \end{parts}\begin{multicols}{2}\question Add \$2 and \$3. \answerline[five]\end{multicols}
        \end{questions}\end{document}""",
    )
    assert list(texts(lesson)) == ["1", "2", "3a", "3b.i", "4"]
    assert texts(lesson)["2"] == "The capital is ______." and texts(lesson)["4"] == r"Add \$2 and \$3."
    assert "\nUse question 1 in" in lesson.worksheet
    assert answers(lesson) == {"1": "Choice B", "2": "Paris", "3a": "55", "3b.i": "66", "4": "five"}
    assert "3. $ten$" in lesson.key and not re.search("Paris|Lyon|ten|55|66|five", lesson.worksheet)


def test_an_authors_own_macros(read):
    lesson = read(
        "tex",
        r"""\newif\ifanswers\answerstrue\newcounter{prob}\def\be{\begin{enumerate}}\def\ee{\end{enumerate}}
        \newcommand{\problem}{\stepcounter{prob}\par\textbf{Problem \theprob.} }\newtcolorbox{note}{}
        \newcommand{\ans}[1]{\textcolor{red}{#1}}\newtheorem{example}{Example}
        \begin{document}{\Large\bf Quiz 3}

        Name: \underline{\hspace{2in}} \hfill Date: \rule{1in}{0.4pt}
        \begin{example}Halve 8.\end{example}\begin{solution}It is 4.\end{solution}
        \problem \begin{note}What is 50\% of $\SI{9}{\kilo\gram}$?\end{note} \ans{4.5}
        \problem \unknown{Keep these words.}\be[label=(\alph*),start=1]
        \item Find $f(2)$. \ifanswers 77 \else \vspace{1in}\fi \item Is it 12$^\circ$?\ee
        \problem Find $x$. \begin{tikzpicture}\draw (0,0) -- (1,1) node[above]{$5$ cm};\end{tikzpicture}
        \begin{proof}[Solution] 88\end{proof}\end{document}""",
    )
    assert texts(lesson) == {
        "1": r"What is 50% of $9\,\text{kilogram}$?",
        "2a": "Find $f(2)$.",
        "2b": r"Is it $12^\circ$?",
        "3": "Find $x$. ![Labels: $5$ cm](figures/figure-1)",
    }
    assert (lesson.title, answers(lesson)) == ("Quiz 3", {"1": "4.5", "2a": "77", "3": "88"})
    assert "It is 4." in lesson.worksheet and "Keep these words." in lesson.worksheet and "TikZ" in lesson.warnings[0]


def test_a_web_page(read):
    lesson = read(
        "html",
        r"""<script>alert(1)</script><nav><ol><li>Home</ol></nav><h1>Ratios</h1><p>Name: <input></p><ol>
        <li>A hat is $5 and a cap $7. Find \(\frac{5}{7}\) of 14.<div class="answer" hidden>Answer: 10</div>
        <li>Halve <math><msqrt><mi>x</mi></msqrt></math>.<details><summary>Show answer</summary>six</details>
        <li>For x<sup>2</sup>:<ol><li>Add 2<sup>1</sup>&frasl;<sub>2</sub>.
        <li>It is <span class="answer-box"></span>.</ol>
        <li>Name it. <img alt="A square" src="data:image/png;base64,AAAA"></ol>
        <div class="question"><div class="number">5</div><p>Which is even?</p>
        <ul class="answers"><li class="answer">3<li class="answer">4</ul></div>
        <div class="answer-key"><h2>Answer Key</h2><div class="answer-key-content">4. square</div></div>""",
    )
    assert texts(lesson) == {
        "1": r"A hat is \$5 and a cap \$7. Find $\frac{5}{7}$ of 14.",
        "2": r"Halve $\sqrt{x}$.",
        "3a": "Add 2 1/2.",
        "3b": "It is ______.",
        "4": "Name it. ![A square](figures/figure-1.png)",
        "5": "Which is even?\n\n- 3\n\n- 4",
    }
    assert (answers(lesson), lesson.figures) == ({"1": "10", "2": "six", "4": "square"}, {"figure-1.png": "AAAA"})


@pytest.mark.parametrize(
    ("suffix", "source"),
    [
        ("tex", r"1. Add. \input{PATH} \include{PATH} \lstinputlisting{PATH} \includegraphics{PATH}"),
        ("tex", r"\newcommand{\x}{\input} 1. Add. \x{PATH} \write18{cp PATH PATH.copy}"),
        ("html", '<p>1. Add. <iframe src="PATH"></iframe><img src="PATH"><object data="PATH"></object>'),
        ("md", "1. Add. ![](PATH)"),
    ],
)
def test_a_document_reads_no_other_file(read, tmp_path, suffix, source):
    (private := tmp_path / "private.tex").write_text("SECRET")
    lesson = read(suffix, source.replace("PATH", private.as_posix()))
    assert "Add." in lesson.worksheet and "SECRET" not in lesson.model_dump_json() and not lesson.figures
    assert lesson.warnings and not list(tmp_path.glob("*.copy"))


@pytest.mark.parametrize(
    ("suffix", "source", "cause"),
    [
        ("tex", r"\def\a{x\a}\a", "calls itself"),
        ("tex", r"1. Add {\bf 2. \end{center}", "cannot be converted"),
        ("html", "<div>" * 5000, "nested too deeply"),
        ("html", "<script>x</script>", "empty"),
    ],
    ids=["macro", "braces", "nesting", "empty"],
)
def test_bad_files_are_refused_with_the_cause(read, monkeypatch, suffix, source, cause):
    monkeypatch.setattr(latex, "MAX_SECONDS", 1 if "itself" in cause else 30)
    with pytest.raises(LessonError, match=f"sheet.{suffix}: .*{cause}"):
        read(suffix, source)


TWO = "# Sums\n\n1. What is 2 + 2?\n2. What is 3 + 3?\n"


@pytest.mark.parametrize(
    "source",
    [
        TWO + "\n## Answer key\n\n1. four\n2. six\n",
        TWO + "\n---\n\n**Answers**\n\n1. four\n2. six\n",
        TWO + "\nANSWERS\n1) four\n2) six\n",
        TWO + "\nAnswers: 1) four  2) six\n",
        TWO + "\nAnswers: 1. four, 2. six\n",
        TWO + "\n**Add and Subtract 5.2 Answer Key**\n\n1. four\n2. six\n",
        TWO + "\n## Answer Key: Week 2\n\n| 1 | four | 2 | six |\n|--|--|--|--|\n",
        TWO + "\n## Answers\n\n| Question | 1 | 2 |\n|--|--|--|\n| Answer | four | six |\n",
        TWO + "\n=====\nANSWER KEY\n=====\n1. four   2. six\n",
        TWO + "\n**Sums**\n\n**Sums KEY**\n\n1. four\n2. six\n",
        TWO + "\n## Sums (Teacher Copy)\n\n1. four\n2. six\n",
        TWO + "\n#### Student Response\n\n1. four\n2. six\n",
        TWO + "\n**ANSWER KEY**\n\n3. four\n4. six\n",
        TWO + "\n## Answer key\n\n## Short questions\n\n1. four\n2. six\n",
        TWO + "\n**Solution to Exercise 1:** four\n\n**Solution 2.** six\n",
        "# Add Sums\n\n## Teacher Copy\n\n1. Use the worked example.\n   Answer: four\n2. How?\n   Answer: six\n",
        "## 1. Sums\n\n### Problem 1\nWhy?\n\nAnswer: four\n\n### Problem 2\nHow?\n\nAnswer: six\n",
        "1. Why? <!-- answer: four -->\n2. How?\n   Sample response: six\n",
        "1. Why?\n\n   **Answer -** four\n2. How?\n\n   answer: six\n",
        "| No. | Question | Answer |\n|--|--|--|\n| 1 | Why? | four |\n| 2 | How? | six |\n",
        "| # | Sum | # | Sum |\n|--|--|--|--|\n| 1 | 2 + 2 | 2 | 3 + 3 |\n\n## Answers\n\n1. four\n2. six\n",
        "1) 2+2 = ___     2) 3+3 = ___\n\nAnswers\n\n1. four\n2. six\n",
        TWO + "\n## Solutions to Worksheet 3\n\n| No. | Answer |\n|--|--|\n| 1 | four |\n| 2 | six |\n",
        TWO + "\n<details><summary>Answers</summary>\n\n1. four\n2. six\n\n</details>\n",
        TWO + "\n## Answers\n\n1. four\n2. six\n\n## Extension\n\n3. What is 4 + 4?\n",
        "# Sums\n\n1. What is 2 + 2? (Answer: four)\n2. What is 3 + 3? Ans: six\n",
        "# Sums\n\n1. What is 2 + 2?\n   **Solution:** four\n2. What is 3 + 3?\n\n   > Solution: six\n",
        "# Sums: answer key\n\n## Problem 1\nWhy?\n\n**Answer:** four\n\n## Problem 2\nHow?\n\n### Solution\nsix\n",
        "# Sums\n\nAnswer Key\n\n1. Why?\n   Answer: four\n2. How?\n   Answer: six\n",
        "# Sums\n\nWhat is 2 + 2?\n\nAnswer: four\n\nWhat is 3 + 3?\n\nAnswer: six\n",
        "## Part A\n\n1. Why?\n\n## Part B\n\n1. How?\n\n## Key\n\n## Part A\n\n1. four\n\n## Part B\n\n1. six\n",
    ],
)
def test_solutions_become_the_key(read, source):
    lesson = read("md", source)
    assert key_entries(lesson.key, parse(lesson.worksheet)) == {0: "four", 1: "six"}
    assert not re.search("four|six", lesson.worksheet) and lesson.worksheet.count("?") == source.count("?")


@pytest.mark.parametrize(
    "source",
    [
        "# Roots\n\n**Example.** Solve x^2 = 4.\n\nSolutions:\n\nx = 2 or x = -2\n\n1. Why?\n2. How?\n",
        "# Sums\n\n## Worked examples\n\n1. Add 1 and 1.\n   Answer: 2\n\n## Practice\n\n1. Why?\n2. How?\n",
        "# Sums\n\n1. What is 1 + 1?\n   Solution: 1 + 1 = 2\n2. Why?\n3. How?\n",
        TWO + "\n   > **Worked example.** 1 + 1 = 2\n   > Answer: 2\n",
        TWO + "   Answer: ______ cm\n",
        TWO + "\n| No. | Task | Minutes |\n|--|--|--|\n| 1 | Washing | 5 |\n| 2 | Ironing | 9 |\n",
        "**1.** Halve 4.\n\nSolution: 4 / 2 = 2.\n\n**2.** Halve 6.\n\nSolution: 6 / 2 = 3.\n\n**3.** Halve 8.\n",
        "1. Halve 4.\n   Worked solution: divide by 2.\n   Answer: 2\n2. Halve 6.\n",
        "1. Halve 4.\n2. (Worked example) Halve 6.\n   Answer: 3\n",
        "Problem 1: Halve 4.\nStep 1: 4 / 2 = 2\nAnswer: 2\n\nProblem 2: Halve 6.\n",
        TWO + "\nHere is one done for you: 1 + 1.\n\nAnswer: 2\n",
        TWO + "\n## Worked solutions\n\n1. 2 + 2 = 4\n2. 3 + 3 = 6\n",
        TWO + "\n## Short Answers\n\n1. Salt is a mixture.\n2. Iron is not.\n",
        TWO + "\nKey:\n\n★ = 2 books\n\n3. How many is ★★?\n",
        TWO + "\n## Answers\n\n1. ______\n2. ______\n",
        TWO + "\n## Solutions\n\nSalt dissolves in water.\n\n3. What is a solute?\n",
        TWO + "\nCheck the answer key when you finish.\n",
    ],
)
def test_examples_and_spaces_for_answers_stay(read, source):
    lesson = read("md", source)
    assert (lesson.worksheet, lesson.key) == (source, None) and len(texts(lesson)) >= 2


@pytest.mark.parametrize(
    ("worksheet", "blind"),
    [
        ("1. Find x. ![](a.png)\n2. Add 2 and 3.\n", ["1"]),
        ('1. Find x. <img src="a.png" alt="IMG_0042.JPG">\n2. Find y. ![A 3-4-5 triangle](b.png)\n', ["1"]),
        ("![](logo.png)\n\nSolve the problems below.\n\n1. Add 2 and 3.\n", []),
        ("Use the graph.\n\n![Figure 1](a.png)\n\n1. Find x.\n2. Find y.\n", ["1", "2"]),
        ("1. Find x. ![](a.png)\n2. Find y in the same diagram.\n3. Draw a diagram.\n", ["1", "2"]),
        ("1. Look.\n   a. Find x.\n   b. Find y.\n\n   ![](a.png)\n2. Add 2 and 3.\n", ["1a", "1b"]),
        ("1. Read off x. ![Labels: 0; 1; 2; x](a.png)\n2. Find I. ![Labels: 9 V](b.png)\n", ["1"]),
    ],
)
def test_blind_problems_are_reported_and_kept_from_the_model(worksheet, blind):
    sheet, seen = parse(worksheet), for_model(worksheet)
    assert [problem.label for problem in sheet.problems if problem.blind] == blind
    assert len(sheet.warnings) == len(blind) and ".png" not in seen
    assert [p.label for p in parse(seen).problems] == [p.label for p in sheet.problems if not p.blind]
    assert for_model(TWO) is TWO


def test_escaped_text_is_shown_as_it_was_typed():
    generator = random.Random(0)
    signs = ["$", "3", "x", " ", "*", "_", "\\", "`", "<b>", "[", "](", ")", "&amp;", "=", "."]
    for _ in range(2000):
        text = "a " + "".join(generator.choices(signs, k=6)) + " a"
        assert html.unescape(inline(escape(text))) == text


def test_a_lesson_names_files_of_any_kind(tmp_path, cli):
    (tmp_path / "sheet.html").write_text("<ol><li>Add:<ol><li>2 + 2<li>3 + 3</ol></ol><h2>Answers</h2>1a. 2 + 2 = 5")
    (tmp_path / "key.tex").write_text(r"\begin{enumerate}\item\begin{enumerate}\item 4\end{enumerate}\end{enumerate}")
    (yaml := tmp_path / "lesson.yaml").write_text("worksheet: sheet.html\nkey: key.tex\n")
    assert answers(load_lesson(yaml)) == {"1a": "4"}
    [problem] = cli("read", str(yaml), "--json")[1]["problems"]
    assert [part["label"] for part in problem["parts"]] == ["1a", "1b"] and "3 + 3" in problem["text"]
    assert cli("check", str(yaml))[0] == 1
    yaml.write_text("worksheet: sheet.html\nstyles: AAAA\n")
    with pytest.raises(LessonError, match="styles: unknown key"):
        load_lesson(yaml)
    yaml.write_text("worksheet: sheet.html\nstyle: AAAA\n")
    with pytest.raises(LessonError, match="style: unknown key; use (?!.*(?:styles|figures|warnings))"):
        load_lesson(yaml)


@pytest.mark.parametrize(
    "body",
    [
        r"\noindent 1. Why?\\ \noindent 2. How?\newpage\textbf{Answers}\par 1. four \quad 2. six",
        r"\begin{enumerate}\item{Why?\par\ans{four}}\item[] \item{How?\par\ans{six}}\end{enumerate}",
        r"\newlist{ex}{enumerate}{1}\begin{ex}\item Why?\ans{four}\item How?\ans{six}\end{ex}",
        r"\newcounter{n}\begin{enumerate}\item Why?\ans{four}\setcounter{n}{\theenumi}\end{enumerate}"
        r"\begin{enumerate}\setcounter{enumi}{\then}\item How?\ans{six}\end{enumerate}",
        r"\begin{problem}{10}Why?\end{problem}\begin{proof}four\end{proof}"
        r"\begin{problem}{5}How?\end{problem}\begin{tcolorbox}[title=Solution]six\end{tcolorbox}",
        r"\excludecomment{tutor}\newenvironment{sln}{\textbf{Solution:}}{}\begin{enumerate}"
        r"\item Why?\begin{tutor}four\end{tutor}\item How?\begin{sln}six\end{sln}\end{enumerate}",
        r"\begin{enumerate}\item Why?\ifthenelse{\equal{\showans}{1}}{four}{\vspace{1in}}"
        r"\item How?\ifthenelse{\boolean{hidesolutions}}{}{six}\end{enumerate}",
    ],
)
def test_latex_as_its_authors_write_it(read, body):
    lesson = read("tex", body)
    assert (texts(lesson), answers(lesson)) == ({"1": "Why?", "2": "How?"}, {"1": "four", "2": "six"})


def test_values_in_odd_markup_survive(read):
    table = r"\begin{tabular}{cc}x&y\\1&\ifprintanswers 77\fi\end{tabular}"
    lesson = read("tex", rf"1. Add \boxed{{3}}, \nicefrac{{1}}{{2}}, 30\degree\ and \verb|5%|.\vs{{2}}\par {table}")
    assert texts(lesson)["1"].startswith("Add 3, $\\frac{1}{2}$, 30° and `5%`.\n\n| x | y |\n| --- | --- |\n| 1 |  |")
    assert answers(lesson) == {"1": "77"}
    lesson = read("html", '<p>1. Halve <span class="fraction"><span>3</span><span>4</span></span>.<p class="hidden">77')
    assert lesson.worksheet == "1. Halve $\\frac{3}{4}$.\n"


def test_a_long_solution_moves_whole_and_takes_no_student_text(read):
    student = "Use the table for questions 3 and 4.\n\n3. When?\n\n**Answer:** B\n\n**Explanation:** late.\n"
    lesson = read("md", f"1. Why?\n\nSolution: Count on.\n\nWe get four.\n\n2. How?\n\nSolution: Six.\n\n{student}")
    assert lesson.worksheet == "1. Why?\n\n2. How?\n\nUse the table for questions 3 and 4.\n\n3. When?\n"
    assert answers(lesson) == {"1": "Count on.\n\nWe get four.", "2": "Six.", "3": "B\n\n**Explanation:** late."}
    lesson = read("md", TWO + "\n## Solutions\n\n1. Add to get n = 4\n2. Add to get n = 6\n\n## Homework\n\n1. 9 + 9\n")
    assert lesson.worksheet == TWO + "\n## Homework\n\n1. 9 + 9\n"


def test_a_solution_to_all_the_parts_prints_once(read):
    lesson = read("md", "1. Add.\n   a. 1 + 1\n   b. 2 + 2\n\nSolution: Both are doubles.\n")
    assert key_text(lesson, lesson.worksheet, {}) == "# sheet: answer key\n\n1. Both are doubles.\n"
    changed = key_text(lesson, lesson.worksheet.replace("2 + 2", "2 + 3"), {})
    assert "1b. *No answer is known" in changed and "> 1. Both are doubles." in changed


def test_huge_files_are_read_or_refused_at_once(read):
    assert len(texts(read("md", "1. Why? " + "![" * 300_000))) == 1
    with pytest.raises(LessonError, match="more solutions than the limit of 5,000"):
        read("md", "1. Why? Answer: 2\n" * 20_000)
    with pytest.raises(LessonError, match="more lines of text than the limit of 20,000"):
        read("md", "Why?\n" * 20_001)
