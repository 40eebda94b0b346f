import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parent))  # For own_lab.py and sample_class.py.


@pytest.fixture
def course(tmp_path, monkeypatch):
    """Work in a folder that holds an assignment with a question of each kind."""
    from own_lab import MORE, TOML, write_lab

    monkeypatch.chdir(tmp_path)
    write_lab(tmp_path, TOML + MORE)
    return tmp_path
