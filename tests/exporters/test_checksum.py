import pytest

from mlquiz.exporters.checksum import CHECKSUM_MARKER, has_valid_checksum
from tests.exporters.support import export_variants, make_true_false


@pytest.mark.parametrize("format_name", ["moodle", "gift", "qti", "anki"])
def test_has_valid_checksum_detects_change_to_any_byte(format_name):
    content = export_variants(format_name, make_true_false(True, prompt=CHECKSUM_MARKER)).content
    assert has_valid_checksum(content)
    for index, byte in enumerate(content):
        assert not has_valid_checksum(content[:index] + bytes([byte ^ 1]) + content[index + 1 :])
    assert not any(map(has_valid_checksum, [content + b"\n", b" " + content, content[:-1]]))


def test_has_valid_checksum_rejects_paper_and_key():
    files = export_variants("html", make_true_false(True, prompt=CHECKSUM_MARKER)).files
    assert list(map(has_valid_checksum, files.values())) == [False, False]
