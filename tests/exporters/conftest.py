from tests.importers.conftest import load  # noqa: F401
