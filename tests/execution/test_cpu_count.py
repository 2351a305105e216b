"""CPU quotas, read from /proc and cgroup trees that each test creates."""

import os
from pathlib import Path

import pytest

from mlquiz import cgroups, processes


@pytest.fixture
def write_cgroups(tmp_path, monkeypatch):
    """Return a function that simulates a cgroup mount on a machine with 16 CPUs."""
    monkeypatch.setattr(cgroups, "_PROC_DIRECTORY", tmp_path)
    monkeypatch.setattr(os, "process_cpu_count", lambda: 16)

    def write_files(version, cgroup_path, quotas, mount_root="/"):
        mount_point = tmp_path / "cgroup mount"
        escaped_mount_point = str(mount_point).replace(" ", r"\040")
        filesystem = "cgroup cgroup rw,cpu,cpuacct" if version == 1 else "cgroup2 cgroup2 rw"
        (tmp_path / "mountinfo").write_text(
            "20 1 8:1 / / rw - ext4 /dev/sda1 rw\n"
            f"30 20 0:25 {mount_root} {escaped_mount_point} rw shared:4 - {filesystem}\n"
        )
        v1_membership = f"4:cpu,cpuacct:{cgroup_path}\n3:cpuset:/other\n0::/other\n"
        (tmp_path / "cgroup").write_text(v1_membership if version == 1 else f"0::{cgroup_path}\n")
        for relative_path, quota in quotas.items():
            directory = mount_point / relative_path
            directory.mkdir(parents=True, exist_ok=True)
            if version == 1:
                (directory / "cpu.cfs_quota_us").write_text(f"{quota or -1}\n")
                (directory / "cpu.cfs_period_us").write_text("1000\n")
            else:
                (directory / "cpu.max").write_text(f"{quota or 'max'} 1000\n")

    return write_files


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    ("cgroup_path", "mount_root", "quotas", "expected"),
    [
        pytest.param("/", "/", {".": 2000}, 2, id="cgroup-namespace"),
        pytest.param("/", "/", {".": None}, 16, id="unlimited"),
        pytest.param("/", "/", {".": 2500}, 3, id="rounds-up"),
        pytest.param("/", "/", {".": 100}, 1, id="below-one-cpu"),
        pytest.param("/", "/", {".": 64000}, 16, id="above-affinity"),
        pytest.param("/a/b", "/", {"a": 8000, "a/b": 3000}, 3, id="lowest-in-leaf"),
        pytest.param("/a/b", "/", {"a": 2000, "a/b": 3000}, 2, id="lowest-in-parent"),
        pytest.param("/a/b/c", "/", {"a": 4000, "a/b/c": None}, 4, id="unlimited-leaf"),
        pytest.param("/a", "/", {"a": None, "other": 1000}, 16, id="sibling"),
        pytest.param("/pod/a", "/pod", {".": 6000, "a": 5000}, 5, id="mounted-subtree"),
        pytest.param("/a", "/pod", {".": 1000}, 16, id="outside-mount"),
        pytest.param("/../a", "/", {".": 1000}, 16, id="outside-namespace"),
        pytest.param("/", "/", {".": "invalid"}, 16, id="malformed"),
    ],
)
def test_get_cpu_count_respects_cgroup_quota(
    write_cgroups, version, cgroup_path, mount_root, quotas, expected
):
    write_cgroups(version, cgroup_path, quotas, mount_root)
    assert processes.get_cpu_count() == expected


@pytest.mark.usefixtures("write_cgroups")
def test_get_cpu_count_uses_affinity_when_proc_is_missing():
    assert processes.get_cpu_count() == 16


def test_map_in_processes_starts_no_process_with_quota_of_one_cpu(write_cgroups):
    write_cgroups(2, "/", {".": 1000})
    files = [(Path("bank.yaml"), bytes(2**22))] * 2
    assert processes.map_in_processes(lambda *_: os.getpid(), files) == [os.getpid()] * 2
