import os
import stat
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from mlquiz.bank import cache

ENTRY = ("kind", "name", "stamp")
requires_posix = pytest.mark.skipif(os.name != "posix", reason="requires POSIX file ownership")
requires_root = pytest.mark.skipif(
    os.name != "posix" or os.geteuid() != 0, reason="requires switching the effective user"
)


@pytest.fixture
def entry_path(home):
    cache.store_entry(*ENTRY, "value")
    assert cache.load_entry(*ENTRY) == "value"
    (path,) = (home / "cache" / "kind").iterdir()
    return path


@pytest.fixture
def package_directory(tmp_path, monkeypatch):
    """A stand-in for the installed package, whose stamp is recomputed on every use."""
    directory = tmp_path / "package"
    (directory / "outer/inner/__pycache__").mkdir(parents=True)
    (directory / "outer/inner/module.py").write_text("x = 1")
    monkeypatch.setattr(cache, "_PACKAGE_DIRECTORY", directory)
    monkeypatch.setattr(
        cache, "_compute_installation_stamp", cache._compute_installation_stamp.__wrapped__
    )
    return directory


@contextmanager
def switch_user(user_id, supplementary_groups):
    original_group, original_groups = os.getegid(), os.getgroups()
    os.setgroups(supplementary_groups)
    os.setegid(user_id)
    os.seteuid(user_id)
    try:
        yield
    finally:
        os.seteuid(0)
        os.setegid(original_group)
        os.setgroups(original_groups)


@pytest.mark.usefixtures("entry_path")
def test_load_entry_misses_when_stamp_differs():
    assert cache.load_entry("kind", "name", "other stamp") is None


def test_load_entry_misses_when_payload_is_corrupt(entry_path):
    entry_path.write_bytes(entry_path.read_bytes().replace(b"value", b"VALUE"))
    assert cache.load_entry(*ENTRY) is None


def test_load_entry_misses_when_entry_was_moved_from_another_kind(entry_path):
    entry_path.parent.rename(entry_path.parent.with_name("other"))
    assert cache.load_entry("other", "name", "stamp") is None


@requires_posix
def test_store_entry_creates_owner_only_file_under_any_umask(request):
    original_umask = os.umask(0)
    try:
        entry_path = request.getfixturevalue("entry_path")
    finally:
        os.umask(original_umask)
    assert stat.S_IMODE(entry_path.stat().st_mode) == 0o600


@requires_posix
@pytest.mark.parametrize("mode", [0o620, 0o602, 0o644])
def test_load_entry_ignores_file_accessible_to_other_users(entry_path, mode):
    entry_path.chmod(mode)
    assert cache.load_entry(*ENTRY) is None
    cache.store_entry(*ENTRY, "new value")
    assert cache.load_entry(*ENTRY) == "new value"


@requires_posix
def test_load_entry_ignores_file_owned_by_another_user(entry_path, monkeypatch):
    other_user_id = os.geteuid() + 1
    entry_path.rename(entry_path.with_name(f"{other_user_id}-{cache.compute_checksum(b'name')}"))
    monkeypatch.setattr(os, "geteuid", lambda: other_user_id)
    assert cache.load_entry(*ENTRY) is None
    monkeypatch.setattr(cache, "_is_trusted_file", lambda _: True)
    assert cache.load_entry(*ENTRY) == "value"  # The ownership check alone caused the miss.


@requires_posix
def test_load_entry_ignores_hard_linked_file(entry_path, tmp_path):
    (tmp_path / "link").hardlink_to(entry_path)
    assert cache.load_entry(*ENTRY) is None


@requires_posix
@pytest.mark.parametrize("depth", [0, 1, 2], ids=["entry", "kind", "cache"])
def test_cache_follows_no_symlink(entry_path, tmp_path, depth):
    original_content = entry_path.read_bytes()
    link = (entry_path, *entry_path.parents)[depth]
    target = link.rename(tmp_path / "target")
    link.symlink_to(target)
    assert cache.load_entry(*ENTRY) is None
    cache.store_entry(*ENTRY, "new value")
    assert (target / entry_path.relative_to(link)).read_bytes() == original_content


@requires_posix
def test_cache_works_when_home_is_a_symlink(home, tmp_path):
    (tmp_path / "target").mkdir()
    home.symlink_to(tmp_path / "target")
    cache.store_entry(*ENTRY, "value")
    assert cache.load_entry(*ENTRY) == "value"


@requires_posix
@pytest.mark.parametrize("depth", [0, 1, 2], ids=["entry", "kind", "cache"])
def test_cache_does_not_block_on_fifo(entry_path, tmp_path, depth):
    path = (entry_path, *entry_path.parents)[depth]
    path.rename(tmp_path / "moved")
    os.mkfifo(path, 0o600)
    assert cache.load_entry(*ENTRY) is None
    cache.store_entry(*ENTRY, "new value")
    assert cache.load_entry(*ENTRY) == ("new value" if path == entry_path else None)


def test_store_entry_removes_temporary_file_after_failure(entry_path):
    entry_path.unlink()
    entry_path.mkdir()
    cache.store_entry(*ENTRY, "value")
    assert list(entry_path.parent.iterdir()) == [entry_path]


@requires_posix
@pytest.mark.parametrize("mode", [0o700, 0o755, 0o777])
def test_store_entry_creates_directories_with_mode_of_home(home, mode):
    home.mkdir()
    home.chmod(mode)
    cache.store_entry(*ENTRY, "value")
    assert stat.S_IMODE((home / "cache" / "kind").stat().st_mode) == mode


@requires_root
@pytest.mark.parametrize("mode", [0o1777, 0o2770, 0o770], ids=oct)
def test_two_users_of_one_home_keep_separate_entries(monkeypatch, mode):
    group_id, user_ids = 61000, (61001, 61002)
    # The test users may have no permission to read the checkout.
    monkeypatch.setattr(cache, "_compute_installation_stamp", lambda: "installation")
    with tempfile.TemporaryDirectory() as shared_home:  # tmp_path is private to its owner.
        os.chown(shared_home, -1, group_id)
        Path(shared_home).chmod(mode)
        monkeypatch.setenv("MLQUIZ_HOME", shared_home)
        for user_id in user_ids:
            with switch_user(user_id, [group_id]):
                assert cache.load_entry(*ENTRY) is None
                cache.store_entry(*ENTRY, user_id)
        for user_id in user_ids:
            with switch_user(user_id, [group_id]):
                assert cache.load_entry(*ENTRY) == user_id


def test_cache_uses_user_cache_directory_without_posix_owners(home, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_HAS_POSIX_OWNERS", False)
    monkeypatch.setattr(cache, "user_cache_path", lambda *_, **__: tmp_path / "user-cache")
    cache.store_entry(*ENTRY, "value")
    assert cache.load_entry(*ENTRY) == "value"
    assert len(list((tmp_path / "user-cache" / "kind").iterdir())) == 1
    assert not home.exists()


@pytest.mark.parametrize(
    ("relative_path", "expected"),
    [
        ("outer/inner/module.py", None),
        ("outer/inner/data.txt", None),
        ("top_level.py", None),
        ("outer/inner/__pycache__/module.pyc", "value"),
    ],
)
def test_writing_any_package_file_except_bytecode_invalidates_entry(
    package_directory, relative_path, expected
):
    cache.store_entry(*ENTRY, "value")
    assert cache.load_entry(*ENTRY) == "value"
    (package_directory / relative_path).write_text("x = 22")
    assert cache.load_entry(*ENTRY) == expected


def test_same_size_edit_in_subpackage_invalidates_entry(package_directory):
    module_path = package_directory / "outer/inner/module.py"
    os.utime(module_path, (0, 0))
    cache.store_entry(*ENTRY, "value")
    assert cache.load_entry(*ENTRY) == "value"
    module_path.write_text("x = 2")
    assert cache.load_entry(*ENTRY) is None
