"""The state of one text's conversion to Markdown: placeholders, warnings and omitted media."""

import mimetypes
import re

from mlquiz.content import spans
from mlquiz.content.markdown import escape_markdown
from mlquiz.content.math.tex import TexError, convert_to_mathml
from mlquiz.content.sanitize import sanitize_text

# Finished Markdown is replaced by a numbered placeholder while the surrounding text is converted.
# Unicode noncharacters delimit a placeholder, since they are removed from the input.
PLACEHOLDER = re.compile("\ufdd0([0-9]+)\ufdd1")
IMAGE, RECORDING, VIDEO, ATTACHMENT = "an image", "a recording", "a video", "an attached file"
_MEDIA_BY_MIME_TYPE = {"image": IMAGE, "audio": RECORDING, "video": VIDEO}
_ESCAPE_OR_COMMENT = re.compile(r"(?P<escape>\\.)|%(?P<comment>[^\n]*+)(?P<newline>\n)?", re.DOTALL)


class Conversion:
    def __init__(self, warnings: list[str], *, links_remote_media: bool) -> None:
        self.warnings = warnings
        self.links_remote_media = links_remote_media
        self.omitted_media: list[str] = []  # Descriptions, such as IMAGE.
        self.fragments: list[str] = []

    def add_placeholder(self, markdown: str) -> str:
        """Return a placeholder that `expand_placeholders` replaces with `markdown`."""
        self.fragments.append(markdown)
        return f"\ufdd0{len(self.fragments) - 1}\ufdd1"

    def expand_placeholders(self, markdown: str) -> str:
        def expand_match(match: re.Match[str]) -> str:
            index, following = int(match[1]), match[2]
            fragment = self.fragments[index] if index < len(self.fragments) else ""
            # A dollar before a digit does not close a formula, unless the digit is an entity.
            if following and fragment.endswith("$"):
                return f"{fragment}&#{ord(following)};"
            # `$a$$b$` would open display maths.
            is_adjacent = fragment.endswith("$") and markdown.startswith("\ufdd0", match.end())
            return fragment + following + " " * is_adjacent

        return re.sub(PLACEHOLDER.pattern + r"(\d?)", expand_match, markdown)

    def add_formula(self, tex: str, *, is_display: bool, source: str = "") -> str:
        """Return a placeholder for `tex`, or for its `source` as literal text if it is invalid."""
        line = " ".join(sanitize_text(_ESCAPE_OR_COMMENT.sub(self._remove_comment, tex)).split())
        if not line:
            return self.add_placeholder(escape_text(source))
        # A final control space would escape the closing dollar, and `<<` would open a slot.
        line = re.sub("<(?=<)", "< ", re.sub(r"(?<!\\)((?:\\\\)*+)\\$", r"\1\\ {}", line))
        markdown = f"$${line}$$" if is_display else f"${line}$"
        if error := _find_tex_error(line, is_display, markdown):
            return self.add_literal_tex(source or tex, error)
        return self.add_placeholder(markdown)

    def add_literal_tex(self, source: str, reason: str) -> str:
        literal = " ".join(sanitize_text(source).split())
        self.warnings.append(f"TeX is kept as literal text ({reason}): {abbreviate_text(literal)}")
        return self.add_placeholder(escape_markdown(literal))

    def report_dropped_text(self, description: str, text: str) -> None:
        if excerpt := abbreviate_text(self.expand_placeholders(text)):
            self.warnings.append(f"{description} is dropped: {excerpt}")

    def _remove_comment(self, match: re.Match[str]) -> str:
        """A `%` with no later line break stays: in `50%` it is a percent sign."""
        if not match["newline"]:
            return match[0]
        self.report_dropped_text("a TeX comment", match["comment"])
        return " "


def abbreviate_text(text: str) -> str:
    line = " ".join(sanitize_text(text).split())
    return line if len(line) <= 60 else f"{line[:57]}..."


def describe_media(url: str, default: str) -> str:
    """Describe a file by the extension in `url`; return `default` if it is not a media type."""
    mime_type = mimetypes.guess_file_type(re.split("[?#]", url)[0])[0] or ""
    return _MEDIA_BY_MIME_TYPE.get(mime_type.partition("/")[0], default)


def escape_text(text: str) -> str:
    return escape_markdown(sanitize_text(text))


def escape_slots(code: str) -> str:
    """Escape `<<name>>`, which is a template slot even in code."""
    return code.replace("<<", "\\<<")


def _find_tex_error(tex: str, is_display: bool, markdown: str) -> str:
    if [span.kind for span in spans.split_spans(markdown)] != ["display" if is_display else "math"]:
        return "it cannot be delimited by dollars"
    try:
        convert_to_mathml(tex, is_display)
    except TexError as error:
        return error.message
    return ""
