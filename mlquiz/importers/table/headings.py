"""Maps a column heading to its role."""

import re
from functools import lru_cache

_CORRECT = r"(?:correct|right)"
_OPTION_HEADING = re.compile(
    r"(?:option|opt|choice|answer|ans|alternative|alt|response)?([a-z]|\d{1,2})"
)
# Each pattern is matched against a normalised heading. The first match decides.
_ROLE_PATTERNS = {
    "prompt": r"q|questions?(?:text|stem)?|prompt|stem|statement|front|term",
    "answer": rf"(?:{_CORRECT}?(?:answers?|ans)|{_CORRECT}(?:options?|choices?)?)"
    r"(?:key|letter|index|idx|number|text)?|key|back|definition",
    "solution": r"solution|modelanswer",
    "label": r"label|target",
    "explanation": r"explanations?|(?:general)?feedback|rationale|why|reason",
    "option_list": r"options|choices|alternatives",
    "id": r"(?:question|q|item)?id|idnumber",
    "type": r"(?:question)?type",
    "tolerance": r"tolerance|tol|margin",
    "difficulty": r"difficulty|level",
    "source": r"source|reference",
    "context": r"context|passage",
    "image": r"(?:image|picture|figure)(?:link|url|file)?",
    "option": rf"option|choice|{_OPTION_HEADING.pattern}",
    "distractor": r"(?:distractor|(?:incorrect|wrong)(?:answer|option|choice)?)[a-z]?\d*",
    "tags": r"tags?|topics?|category|subject|chapter",
}
_ROLE = re.compile("|".join(f"(?P<{role}>{pattern})" for role, pattern in _ROLE_PATTERNS.items()))
_ANNOTATION = re.compile(r"(?<=\w)\s*\((?!\w\)).*\)|\(s\)|\s[-–]\s\w{2}.*")


@lru_cache(maxsize=1024)
def normalize_heading(heading: str) -> str:
    """Keep only lower-case letters and digits, and drop an annotation as in "Answer (A-D)"."""
    bare_heading = _ANNOTATION.sub("", heading[:200].lower())
    return re.sub(r"[\W_]", "", re.sub(r"#$", "no", bare_heading))


def get_role(heading: str) -> str | None:
    match = _ROLE.fullmatch(normalize_heading(heading))
    return match.lastgroup if match else None


def get_option_ordinal(heading: str) -> int | None:
    """Return the number or the letter's code point in an option's heading, if it has one."""
    if match := _OPTION_HEADING.fullmatch(normalize_heading(heading)):
        return int(match[1]) if match[1].isdigit() else ord(match[1])
    return None
