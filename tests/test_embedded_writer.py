"""What a run does differently when the embedded model writes or judges."""

from dataclasses import replace

from lessonlab.agents.actor import Change
from lessonlab.agents.critic import Critic, Memory
from lessonlab.agents.solver import Solution, Solver
from lessonlab.lessons import load_lesson, parse
from lessonlab.llm import Model, Reply
from lessonlab.optimize.menu import Menu
from lessonlab.runs.folder import RunFolder

SYSTEMS = load_lesson("systems-of-equations")
SET_UP = "Let x and y be the numbers.\nTheir sum is 25, so x + y = 25.\nTheir difference is 7, so x - y = 7.\n"


class Scripted:
    identity = "scripted"

    def __init__(self, answer):
        self.answer, self.prompts = answer, []

    def run(self, requests):
        self.prompts += [request.prompt for request in requests]
        return enumerate(self.answer(request.prompt) for request in requests)


def line_by_line(text):
    def answer(prompt):
        reply = prompt.prefill
        for line in text.splitlines(keepends=True):
            reply += line
            if prompt.enough and line.endswith("\n") and prompt.enough(reply):
                break
        return Reply(reply, tokens_out=reply.count("\n"))

    return answer


def solve(key, text):
    model = Model("local", backend=Scripted(line_by_line(text)))
    found = Solver(model, SYSTEMS).solve({5: parse(SYSTEMS.worksheet).problems[5]}, key, 1)
    return found.get(5), model.usage.tokens_out


def test_the_solver_stops_once_its_equations_solve_to_the_key():
    whole = f"{SET_UP}Add them: 2x = 32, so x = 16.\nThen y = 9.\nAnswer: 16 and 9"
    [solution], lines = solve({5: "16 and 9"}, whole)
    assert lines == 4 and solution.steps[:3] == SET_UP.splitlines()
    assert (solution.answer, solution.basis) == ("16 and 9", "key") and "y = 9" in " ".join(solution.steps)
    # Under another key, or none, the same prompt is not served the shortened reply.
    assert solve({5: "15 and 10"}, whole) == (None, 6)
    assert solve({}, whole)[1] == 6


def test_lines_that_solve_nothing_and_give_no_answer_are_no_solution():
    assert solve({5: "16 and 9"}, "Think hard.\nx + y = 25\n")[0] is None
    assert solve({}, "Think hard.\n")[0] is None


def test_the_critic_picks_its_likeliest_letter_and_sees_what_was_kept():
    backend = Scripted(lambda prompt: Reply(logprobs=(-3.0, -2.0, -1.0)))
    first, second, third = (Change("hint", name, why=f"because {name}") for name in ("one", "two", "three"))
    memory = [Memory("early", 0.2, None, kept=True), *(Memory(f"try {n}", None, "it leaks") for n in range(5))]
    critic = Critic(Model("local", backend=backend), SYSTEMS)
    assert critic.pick({}, memory, [[first, second, third], [first, second]]) == [third, second]
    asked = backend.prompts[0].messages[-1][1]
    assert "early: +20 points, kept" in asked and "try 4: rejected, as it leaks" in asked and "try 1" not in asked
    assert not any(item.question in asked for item in SYSTEMS.items)
    backend.answer = lambda prompt: Reply(failure="the prompt is too long")
    assert replace(critic, model=Model("local", backend=backend)).pick({}, [], [[second, third]]) == [second]


def test_the_search_ends_when_a_round_gains_under_a_point_or_only_notes_are_left():
    stalled, filled = (RunFolder.find(name).result() for name in ("systems-of-equations", "fractions"))
    for result, reason in ((stalled, "under a point"), (filled, "all the examples")):
        gains = [draft.gain or 0 for draft in result.drafts]
        *earlier, last = (max(gains[: end + 3]) - max(gains[:end]) for end in range(3, len(gains), 3))
        assert min(earlier) >= 0.01 and (last < 0.01) == (result is stalled) and reason in result.stopped

    solved = {index: [Solution(steps=["1 + 1 = 2"], answer="2", basis="key")] for index in range(8)}
    menu, full = Menu(filled.original, solved, {"example", "hint"}, small=True), filled.worksheet
    assert menu.only_notes_left(full, 4) and not menu.only_notes_left(full, 5)
    assert not menu.only_notes_left(filled.drafts[0].text, 2)
    assert not Menu(filled.original, solved, {"example", "hint"}, small=False).only_notes_left(full, 4)
