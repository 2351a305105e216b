"""Builds zip files whose bytes depend only on their content."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from mlquiz.exporters.checksum import CHECKSUM_MARKER, embed_checksum


def build_archive(files: dict[str, bytes]) -> bytes:
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        archive.comment = CHECKSUM_MARKER.encode()
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return embed_checksum(buffer.getvalue())
