"""Write the exercise notebooks from the bank: `python lessons/exercises/rebuild.py`."""

from pathlib import Path

import nbformat

from ladder_teach.classroom.assign.exercises import shipped_notebooks

if __name__ == "__main__":
    for name, notebook in shipped_notebooks():
        path = Path(__file__).with_name(name)
        path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
        print(path)
