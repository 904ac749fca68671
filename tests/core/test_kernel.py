from core import kernel
from snake.play import _play_jobs


def test_the_cache_changes_with_any_file_beside_a_kernel_and_with_nothing_else(
    tmp_path, monkeypatch
):
    monkeypatch.delenv("NUMBA_BOUNDSCHECK", raising=False)
    for package in ("game", "pages"):
        (tmp_path / package).mkdir()
        (tmp_path / package / "__init__.py").touch()
    (tmp_path / "game" / "play.py").write_text("#\nfrom core.kernel import kernel")
    first = kernel.fingerprint(tmp_path)
    (tmp_path / "pages" / "home.py").write_text("TITLE = 1")
    assert kernel.fingerprint(tmp_path) == first
    (tmp_path / "game" / "constants.py").write_text("SIDE = 1")
    second = kernel.fingerprint(tmp_path)
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "1")
    assert len({first, second, kernel.fingerprint(tmp_path)}) == 3


def test_an_unusable_cache_folder_gives_way_to_a_temporary_one(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("EVOARCADE_CACHE", str(tmp_path / "file" / "cache"))
    folder = kernel.cache_folder()
    assert folder.is_dir()
    assert not folder.is_relative_to(tmp_path)


def test_kernels_release_the_gil_and_are_cached_under_the_fingerprint():
    assert _play_jobs.targetoptions["nogil"]
    assert kernel.fingerprint(kernel.ROOT) in _play_jobs.stats.cache_path
