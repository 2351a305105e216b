"""The files in which a learner writes code. They are renamed, but never replaced or deleted."""

from hashlib import sha256
from itertools import count
from pathlib import Path

from mlquiz.files import get_data_directory


def get_draft_path(question_id: str, *identity: str) -> Path:
    """`identity` separates the drafts of other courses, listings and exams that share the id."""
    digest = sha256("\0".join(identity).encode(errors="replace")).hexdigest()[:8]
    return get_data_directory() / "drafts" / f"{question_id[:100]}-{digest}.py"


def archive_file(path: Path) -> Path:
    """Rename `NAME.py` to the first unused `NAME.passed-N.py`, and return that path."""
    candidates = (path.with_suffix(f".passed-{number}.py") for number in count(1))
    return path.rename(next(item for item in candidates if not item.exists(follow_symlinks=False)))
