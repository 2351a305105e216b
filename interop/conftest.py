"""Fixtures: every distinct variant of the bundled banks, and a runner for `mlquiz export`."""

import subprocess
import sys

import pytest

from mlquiz.bank.catalog import open_catalog
from mlquiz.bank.discovery import BUNDLED_DIRECTORY
from mlquiz.exporters.variant_selection import select_variant_groups

VARIANT_COUNT = 30


@pytest.fixture(autouse=True, scope="session")
def _isolate_home_directory(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MLQUIZ_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session")
def variants(_isolate_home_directory):
    """Return the variants, keyed by exported question name."""
    catalog = open_catalog([BUNDLED_DIRECTORY])
    assert all(entry.variant_count for entry in catalog.entries), "run `mlquiz verify banks` first"
    groups = select_variant_groups(catalog, catalog.entries, VARIANT_COUNT, seed=0)
    variants_by_name = {
        name: variant for group in groups for name, variant in group.list_named_variants()
    }
    assert (
        len(variants_by_name)
        == sum(len(group.variants) for group in groups)
        >= len(catalog.entries)
        > 0
    )
    return variants_by_name


@pytest.fixture(scope="session")
def _export_cache():
    """Cache each export of the bundled banks by file name, since several tests read it."""
    return {}


@pytest.fixture
def export(tmp_path, _export_cache):
    """Return a function that exports `bank` to the file `name` and returns (path, stderr)."""

    def run_export(name, bank=BUNDLED_DIRECTORY):
        cache = _export_cache if bank == BUNDLED_DIRECTORY else {}
        if name in cache:
            return cache[name]
        options = ["-o", tmp_path / name, "--bank", bank, "--variants", str(VARIANT_COUNT)]
        command = [sys.executable, "-m", "mlquiz", "export", *options]
        process = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        assert process.returncode == 0, process.stderr
        cache[name] = tmp_path / name, process.stderr
        return cache[name]

    return run_export
