import html
import io
import re
import threading
import time
from contextlib import contextmanager

import docx
import pypdfium2
import pytest
from scripted_class import chance, script, sound_judge
from scripted_server import ScriptedServer, fault
from served import PHONE, browser, fits, serving

from lessonlab.lessons import LessonError, load_lesson
from lessonlab.optimize import Settings
from lessonlab.optimize.desk import Desk
from lessonlab.views.web.app import teacher_page

WORKSHEET = load_lesson("systems-of-equations").worksheet
SETTINGS = Settings(judge="openai/m", writer="openai/m", budget=260, changes=["example"])


@pytest.fixture
def model():
    with ScriptedServer(script()) as model:
        yield model


@pytest.fixture
def opened(model, tmp_path):
    @contextmanager
    def opened():
        with Desk(tmp_path / "desk", SETTINGS, model.url) as desk, serving(teacher_page(desk)) as client:
            yield desk, client

    return opened


def upload(client, name="sheet.md", content=WORKSHEET):
    return client.put("/upload", params={"name": name}, content=content)


def reach(client, address, view):
    while (now := re.search(r'data-view="(.*?)"', page := client.get(address).text)[1]) in ("drafting", "running"):
        time.sleep(0.1)
    assert now == view, page
    return page


def to_test(client, **choices):
    address = upload(client).headers["location"]
    client.post(address, data={"stage": "choices", "grade": "8", "do": "next"} | choices)
    return address, form_of(reach(client, address, "test"))


def form_of(page):
    boxes = {name: re.findall(f'name="{name}".*?>(.*?)</textarea>', page, re.S) for name in ("question", "answer")}
    return {"stage": "test"} | {name: list(map(html.unescape, texts)) for name, texts in boxes.items()}


def words(content):
    if content.startswith(b"%PDF"):
        return " ".join(
            " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(content)).split()
        )
    return "".join(docx.Document(io.BytesIO(content)).element.xpath("//w:t/text()"))


def test_a_run_survives_a_restart_and_a_partial_choice_is_marked(opened, model):
    judging, released = threading.Event(), threading.Event()
    model.script = script(judge=lambda message: (judging.set(), released.wait(), sound_judge(message))[2])
    with opened() as (desk, client):
        address, form = to_test(client, instruction="Use short words", max_pages="9")
        form["question"][0], form["question"][-1], form["answer"][-1] = "What is <b>5 + 1?", "What is 2 + 2?", "4"
        left_out = form["question"][1]
        client.post(address, data=form | {"omit": "2", "reviewed": "yes", "do": "next"})
        assert judging.wait(120)
        second = upload(client).headers["location"]
        waiting = client.post(second, data={"stage": "choices", "grade": "8", "do": "next"})
        assert "Waiting for another worksheet" in waiting.text
        assert "You stopped this" in client.post(second, data={"stage": "drafting", "do": "stop"}).text
        with pytest.raises(LessonError, match="already running"), Desk(desk.shelf.path):
            pass
        desk.turns.clear()
        released.set()

    with opened() as (desk, client):
        page = reach(client, address, "done")
        assert re.findall(r'class="state">(.*?)<', client.get("/").text) == ["Stopped", "Ready"]
        plan = desk.shelf.run(desk.shelf.job(address[3:])).plan()
        asked = [item.question for item in plan.lesson.items]
        assert (asked[0], asked[-1], plan.lesson.items[0].solution) == ("What is <b>5 + 1?", "What is 2 + 2?", None)
        assert left_out not in asked and not plan.lesson.drafted and plan.lesson.grade == "8"
        assert (plan.settings.instruction, plan.settings.max_pages) == ("Use short words", 9)
        assert "Confirmed:" in page and page.count('value="accept" checked') > 1
        assert "onfirmed" not in words(client.get(f"{address}/worksheet.pdf").content)
        assert "predicted to help" in client.get(f"{address}/report").text

        for file in ("worksheet.docx", "worksheet.pdf", "key.docx", "key.pdf"):
            reply = client.post(address, data={"stage": "done", "change-1": "accept", "download": file})
            assert "not-confirmed" in reply.headers["content-disposition"]
            assert "Not confirmed" in (text := words(reply.content))
            assert file.startswith("key") or text.count("Worked example") == 1
        assert "Not confirmed" in client.get(address).text
        assert "Your original, with no changes" in client.post(address, data={"stage": "done"}).text
        assert client.get(f"{address}/job.json").status_code == 404


def test_an_unconfirmed_draft_is_refused_by_default_and_marked_if_accepted(opened, model):
    model.script = script(judge=lambda message: chance(50))
    with opened() as (_, client):
        address, form = to_test(client)
        client.post(address, data=form | {"do": "next"})
        page = reach(client, address, "done")
        assert 'value="accept" checked' not in page and "nobody has reviewed it" in page
        every = dict.fromkeys(re.findall(r"change-\d+", page), "accept")
        reply = client.post(address, data=every | {"stage": "done", "download": "worksheet.pdf"})
        assert every and "Unconfirmed draft" in words(reply.content)


def test_edits_outlive_errors_stale_tabs_and_a_change_of_grade(opened, model):
    with opened() as (desk, client):
        address, form = to_test(client)
        form["question"][0] = "</textarea><script>mine"
        refused = client.post(address, data=form | {"omit": [str(n) for n in range(2, 30)], "do": "next"})
        assert refused.status_code == 400 and "at least 4 questions" in refused.text
        assert form_of(refused.text) == form and "<script>mine" not in refused.text
        client.post(address, data={"stage": "choices", "grade": "3", "do": "next"})
        assert desk.shelf.job(address[3:]).choices.grade == "8"

        asked = len(model.requests)
        client.post(address, data=form | {"do": "back"})
        for bad in ({"grade": ""}, {"grade": "8", "max_pages": "0"}, {"grade": "8", "purpose": "fun"}):
            assert client.post(address, data=bad | {"stage": "choices", "do": "next"}).status_code == 400
        assert form_of(client.post(address, data={"stage": "choices", "grade": "8", "do": "next"}).text) == form
        assert len(model.requests) == asked
        client.post(address, data=form | {"do": "back"})
        client.post(address, data={"stage": "choices", "grade": "5", "do": "next"})
        assert form_of(reach(client, address, "test"))["question"][0] == form["question"][0]
        assert "grade 5" in str(model.requests[asked:])


def test_a_failing_model_stops_the_job_until_it_is_tried_again(opened, model):
    model.script = lambda body: fault(401, "bad key")
    with opened() as (_, client):
        address = upload(client).headers["location"]
        client.post(address, data={"stage": "choices", "grade": "8", "do": "next"})
        assert "The language model did not answer" in reach(client, address, "drafting stopped")
        own = client.post(address, data={"stage": "drafting", "do": "skip"}).text
        assert form_of(own)["question"] == [""]
        client.post(address, data={"stage": "test", "do": "back"})
        client.post(address, data={"stage": "choices", "grade": "8", "do": "next"})
        reach(client, address, "drafting stopped")
        model.script = script()
        client.post(address, data={"stage": "drafting", "do": "next"})
        reach(client, address, "test")


def test_files_that_cannot_be_used_leave_nothing(opened):
    with opened() as (desk, client):
        for name, content, cause in (
            ("lesson.yaml", "worksheet: other.md", "cannot read this kind"),
            ("", "1. Add.", "cannot read this kind"),
            ("empty.md", "", "empty"),
            ("broken.docx", "not a zip", "broken.docx: "),
            ("long.txt", "word " * 50_000, "too long"),
        ):
            reply = upload(client, name, content)
            assert reply.status_code == 400 and cause in reply.text and str(desk.shelf.path) not in reply.text
        assert upload(client, "big.pdf", bytes(25_000_001)).status_code == 413
        assert (
            client.put("/upload?name=a.md", content="1. Add.", headers={"Origin": "http://a.test"}).status_code == 403
        )
        assert not list(desk.shelf.path.glob("[!.]*"))


def test_worksheets_are_listed_and_removed_and_a_newer_one_is_left_alone(opened):
    with opened() as (desk, client):
        kept, newer = (upload(client, "../up.md", "1. Add 2 and 3.").headers["location"] for _ in range(2))
        assert len(list(desk.shelf.path.glob("*/source/*up.md"))) == 2
        (file := desk.shelf.path / newer[3:] / "job.json").write_text('{"format": 2}')
        home = client.get("/").text
        assert kept in home and "newer lessonlab" in home and "will be sent to" in home
        assert client.get(f"{kept}/report").status_code == client.post(f"{newer}/remove").status_code == 400
        assert kept not in client.post(f"{kept}/remove").text
        assert list(desk.shelf.path.glob("[!.]*")) == [file.parent]


def test_the_command_refuses_a_busy_port(cli, model):
    status, _, error = cli("app", "--folder", "desk", "--port", model.server_port)
    assert status == 2 and "is in use" in error


def test_in_a_real_browser(opened):
    with browser() as context, opened() as (_, client):
        page = context.new_page()
        page.set_viewport_size(PHONE)
        page.goto(str(client.base_url))
        page.set_input_files("#file", {"name": "photo.png", "mimeType": "image/png", "buffer": b"x"})
        page.get_by_text("cannot read this kind of file").wait_for()
        drag = "text => { const held = new DataTransfer(); held.items.add(new File([text], 'a.md')); return held }"
        page.dispatch_event(".drop", "drop", {"dataTransfer": page.evaluate_handle(drag, WORKSHEET)})
        page.get_by_role("combobox", name="Grade").select_option("8")
        page.get_by_role("button", name="Draft the test").click()
        with page.expect_response(lambda reply: reply.request.method == "POST"):
            page.get_by_role("textbox", name="Question 1", exact=True).fill("What is 40 + 2?")
        assert fits(page)
        page.close()

        page = context.new_page()
        page.goto(str(client.base_url))
        page.get_by_role("link", name="Systems of equations").click()
        assert page.get_by_role("textbox", name="Question 1", exact=True).input_value() == "What is 40 + 2?"
        page.get_by_role("button", name="Start the rehearsal").click()
        page.get_by_role("progressbar").wait_for()
        page.get_by_text("Confirmed: the predicted gain").wait_for()
        page.get_by_label("Refuse").first.check()
        page.get_by_text("Not confirmed").wait_for()
        with page.expect_download() as download:
            page.get_by_role("button", name="Student’s page as Word").click()
        assert download.value.suggested_filename == "systems-of-equations-not-confirmed.docx"
        assert "Not confirmed" in words(download.value.path().read_bytes())
        page.set_viewport_size(PHONE)
        assert fits(page)
        page.get_by_role("link", name="Open the report").click()
        page.locator("#verdict").wait_for()
