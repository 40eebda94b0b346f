import pytest


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch, marked_once):
    monkeypatch.chdir(tmp_path)
