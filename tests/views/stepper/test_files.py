"""What works with no compiled package."""

import subprocess
import sys

WITHOUT_COMPILED_PACKAGES = """
import sys
sys.modules.update(pygraphviz=None)
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from ladder_teach import *
InteractiveShell.instance()
stepper = step_through(record(breadth_first, "cat", "cab", load_words("notes").neighbors))
with capture_output() as shown:
    display(stepper)
widget, still = (output.data for output in shown.outputs)
assert "application/vnd.jupyter.widget-view+json" in widget and "Run All" in still["text/html"]
stepper.save("page.html")
stepper.save("step.dot")
for name in ("step.svg", "step.png"):
    try:
        stepper.save(name)
    except BadInput as problem:
        print(problem)
"""


def test_only_pictures_need_graphviz_and_they_say_so(tmp_path):
    command = [sys.executable, "-c", WITHOUT_COMPILED_PACKAGES]
    said = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert said.count("pip install pygraphviz") == 2
    assert sorted(path.name for path in tmp_path.glob("[!.]*")) == ["page.html", "step.dot"]
