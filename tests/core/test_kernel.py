import os

from core import kernel
from snake.play import _play_jobs


def test_the_cache_changes_with_whatever_a_package_imports_and_with_nothing_else(
    tmp_path, monkeypatch
):
    monkeypatch.delenv("NUMBA_BOUNDSCHECK", raising=False)
    for package in ("game", "optimiser", "pages"):
        (tmp_path / package).mkdir()
    (tmp_path / "game" / "play.py").write_text("import numpy\nfrom optimiser.net import think")
    seen = [kernel.fingerprint(tmp_path, "game")]
    (tmp_path / "pages" / "home.py").write_text("from game import play")
    assert [kernel.fingerprint(tmp_path, "game")] == seen
    for package in ("game", "optimiser"):
        (tmp_path / package / "constants.py").write_text("SIDE = 1")
        seen.append(kernel.fingerprint(tmp_path, "game"))
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "1")
    assert len({*seen, kernel.fingerprint(tmp_path, "game")}) == 4


def test_an_unusable_cache_folder_gives_way_to_a_temporary_one(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("EVOARCADE_CACHE", str(tmp_path / "file" / "cache"))
    folder = kernel.cache_folder.__wrapped__("snake")
    assert folder.is_dir()
    assert not folder.is_relative_to(tmp_path)


def test_only_kernels_that_have_long_been_unused_are_deleted(tmp_path, monkeypatch):
    monkeypatch.setenv("EVOARCADE_CACHE", str(tmp_path))
    old, recent, foreign = (tmp_path / f"snake-{end}" for end in ("a" * 16, "b" * 16, "photos"))
    for folder in (old, recent, foreign):
        folder.mkdir()
    for folder in (old, foreign):
        os.utime(folder, (0, 0))
    current = kernel.cache_folder.__wrapped__("snake")
    assert set(tmp_path.iterdir()) == {recent, foreign, current}


def test_kernels_release_the_gil_and_are_cached_under_the_fingerprint():
    assert _play_jobs.targetoptions["nogil"]
    assert kernel.fingerprint(kernel.ROOT, "snake") in _play_jobs.stats.cache_path
