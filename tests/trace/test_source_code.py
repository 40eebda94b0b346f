"""What a student is shown runs when it is pasted into an empty notebook."""

import ast
import json
import re

import pytest

import ladder_teach as lt
from ladder_teach.support.bundled import bundled_folder
from ladder_teach.trace.catalogue import SEARCHES, arguments_for

WORDS = lt.load_words(["cat", "bat", "bot", "cot", "cog", "dog"])


def pasted(capsys, *functions):
    lt.show_code(*functions)
    source, names = capsys.readouterr().out, {}
    exec(source, names)
    return source, names


@pytest.mark.parametrize("search", SEARCHES, ids=lambda search: search.flag)
def test_each_search_runs_when_pasted(search, capsys):
    source, names = pasted(capsys, search.function)
    arguments = arguments_for(search.function, "cat", "dog", WORDS, 4)
    mine = names[search.function.__name__]
    assert mine is not search.function
    assert mine(**arguments) == search.function(**arguments) and mine(**arguments)
    for node in ast.walk(ast.parse(source)):
        assert not any(getattr(node, part, None) for part in ("annotation", "returns"))
    assert "@" not in source


def test_a_shared_helper_is_shown_once(capsys):
    source, _ = pasted(capsys, lt.breadth_first, lt.depth_first)
    assert source.count("def longer_paths") == source.count("import deque") == 1


def test_hamming_runs_when_pasted(capsys):
    hamming = pasted(capsys, lt.hamming)[1]["hamming"]
    assert [hamming("cold", word) for word in ("cold", "cord", "warm", "co")] == [0, 1, 4, 2]


def test_your_own_function_is_shown_as_typed(capsys):
    def mine(word: str) -> str:
        return word

    assert pasted(capsys, mine)[0] == "def mine(word: str) -> str:\n    return word\n"


def test_a_result_in_place_of_a_function_gets_advice():
    with pytest.raises(lt.BadInput, match="no brackets"):
        lt.show_code(lt.hamming("cat", "cot"))


def test_what_the_lessons_saved_runs_when_pasted():
    shown = [
        "".join(cell["outputs"][0]["text"])
        for lesson in bundled_folder("lessons").glob("*.ipynb")
        for cell in json.loads(lesson.read_bytes())["cells"]
        if cell["cell_type"] == "code" and re.match(r"show_code\(", "".join(cell["source"]))
    ]
    assert len(shown) > 5
    for source in shown:
        exec(source, {})
