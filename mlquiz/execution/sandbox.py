"""The Linux sandbox for bank code: Landlock restricts files, and seccomp restricts system calls."""

import ctypes
import errno
import os
import signal
import site
import sys
import sysconfig
from functools import cache
from pathlib import Path
lazy import resource

lazy import py_landlock
lazy import pyseccomp
lazy from py_landlock import AccessFs, Landlock

MEMORY_LIMIT_BYTES = 2 * 2**30

# Sufficient for computation, imports and threads. Excludes creating sockets or processes, sending
# signals, and changing a file's name, owner, mode or timestamps. Also excludes readlink, which
# Landlock does not restrict. Nor does it restrict the stat calls, but imports require them.
_ALLOWED_SYSCALLS = """
    access arch_prctl brk clock_getres clock_gettime clock_nanosleep close dup dup2 dup3 exit
    exit_group faccessat faccessat2 fstat fstatfs futex getcpu getcwd getdents64 getegid geteuid
    getgid getpid getppid getrandom getrlimit getrusage gettid gettimeofday getuid lseek lstat
    madvise mbind membarrier mmap mprotect mremap munmap nanosleep newfstatat poll ppoll pread64
    pselect6 read readv restart_syscall rseq rt_sigaction rt_sigprocmask
    rt_sigreturn sched_getaffinity sched_yield select sendto set_robust_list setitimer sigaltstack
    stat statx sysinfo time times uname write writev
""".split()
_SYSTEM_PATHS = """
    /usr/lib /usr/lib64 /usr/local/lib /lib /lib64 /nix/store /usr/share/zoneinfo /etc/ld.so.cache
    /dev/urandom /proc/cpuinfo /proc/meminfo /sys/devices/system/cpu /sys/fs/cgroup/cpu.max
    /sys/fs/cgroup/cpu/cpu.cfs_quota_us /sys/fs/cgroup/cpu/cpu.cfs_period_us
""".split()
_CLONE_THREAD = 0x10000
_PR_SET_PDEATHSIG = 1


@cache
def is_available() -> bool:
    if sys.platform != "linux":
        return False
    try:
        return py_landlock.get_abi_version() >= 1 and pyseccomp.get_api() >= 2
    except Exception:  # The libraries raise various exception types on an unsupported system.
        return False


class Sandbox:
    """Constructed once per worker. Each forked child calls `restrict_process`."""

    def __init__(self) -> None:
        self._worker_pid = os.getpid()
        self._libc = ctypes.CDLL(None)
        self._landlock = Landlock(strict=False).allow_all_network()  # seccomp denies socket().
        for path in _list_readable_paths():
            directory_access = AccessFs.READ_DIR if path.is_dir() else AccessFs(0)
            self._landlock.add_path_rule(path, access=AccessFs.READ_FILE | directory_access)
        self._landlock.add_path_rule(os.devnull, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)

        syscall_filter = pyseccomp.SyscallFilter(pyseccomp.ERRNO(errno.EPERM))
        self._syscall_filter = syscall_filter
        for name in _ALLOWED_SYSCALLS:
            if pyseccomp.resolve_syscall(pyseccomp.Arch.NATIVE, name) >= 0:
                syscall_filter.add_rule(pyseccomp.ALLOW, name)
        for name, argument_index, mask, value in (
            ("clone", 0, _CLONE_THREAD, _CLONE_THREAD),
            # Before Linux 6.2, Landlock permits O_TRUNC on a file opened read-only.
            ("openat", 2, os.O_TRUNC, 0),
            ("openat", 2, os.O_ACCMODE, os.O_WRONLY),
            ("fcntl", 1, 0xFFFFFFFC, 0),  # F_DUPFD, F_GETFD, F_SETFD and F_GETFL.
        ):
            syscall_filter.add_rule(
                pyseccomp.ALLOW,
                name,
                pyseccomp.Arg(argument_index, pyseccomp.MASKED_EQ, mask, value),
            )
        syscall_filter.add_rule(pyseccomp.ALLOW, "prlimit64", pyseccomp.Arg(2, pyseccomp.EQ, 0))
        syscall_filter.add_rule(pyseccomp.ERRNO(errno.ENOTTY), "ioctl")
        # On ENOSYS, libc falls back to clone, whose flags the filter can inspect.
        syscall_filter.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "clone3")

    def restrict_process(self) -> None:
        self._libc.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != self._worker_pid:
            os._exit(1)
        # threadpoolctl, which scikit-learn calls, reads the loaded libraries from this file.
        self._landlock.add_path_rule("/proc/self/maps", access=AccessFs.READ_FILE).apply()
        self._syscall_filter.load()


def limit_memory(excludes_libraries: bool = False) -> None:
    """With `excludes_libraries`, the limit is in addition to the current address space."""
    if sys.platform == "linux":
        limit = MEMORY_LIMIT_BYTES
        if excludes_libraries:
            limit += int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        _, hard_limit = resource.getrlimit(resource.RLIMIT_AS)
        limit = limit if hard_limit < 0 else min(hard_limit, limit)
        resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def list_package_directories() -> list[str]:
    return [path for path in sys.path if path.endswith(("site-packages", "dist-packages"))]


def _list_readable_paths() -> list[Path]:
    """Return the paths of Python, its packages and system libraries, but no project directory."""
    python_paths = [
        sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")
    ]
    package_paths = [*site.getsitepackages(), *list_package_directories()]
    native_library_path = Path(sys.base_prefix, "lib")
    lab_path = Path(__file__).parent.parent / "lab"
    paths = [
        *map(Path, [*python_paths, *package_paths, *_SYSTEM_PATHS]),
        native_library_path,
        lab_path,
    ]
    return [path for path in dict.fromkeys(paths) if path.exists()]
