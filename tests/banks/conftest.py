import pytest

from mlquiz.bank.catalog import open_catalog
from mlquiz.bank.discovery import BUNDLED_DIRECTORY


@pytest.fixture(scope="session")
def bundled_questions():
    catalog = open_catalog([BUNDLED_DIRECTORY])
    return [catalog.load_question(entry) for entry in catalog.entries]
