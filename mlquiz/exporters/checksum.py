"""The marker of a reproducible export, which holds a checksum of the whole file.

The checksum is the SHA-256 of the file with zeros in place of the checksum's own digits.
"""

import re
from hashlib import sha256

_PREFIX = "Exported by mlquiz; sha256 "
_PLACEHOLDER = "0" * 64
# It ends a zip file, as the archive comment. In a text file it precedes all bank text.
CHECKSUM_MARKER = _PREFIX + _PLACEHOLDER
_MARKER_PATTERN = f"{_PREFIX}([0-9a-f]{{64}})".encode()


def embed_checksum(content: bytes) -> bytes:
    """Return `content` with its checksum in its marker, or unchanged if it has no marker."""
    match = re.search(_MARKER_PATTERN + rb"\Z", content) or re.search(_MARKER_PATTERN, content)
    if match is None:
        return content
    prefix, suffix = content[: match.start(1)], content[match.end(1) :]
    return prefix + sha256(prefix + _PLACEHOLDER.encode() + suffix).hexdigest().encode() + suffix


def has_valid_checksum(content: bytes) -> bool:
    """Return whether `content` is a reproducible export that has not been modified."""
    return bool(re.search(_MARKER_PATTERN, content)) and embed_checksum(content) == content
