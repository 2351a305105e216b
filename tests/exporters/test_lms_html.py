import re
from html import unescape
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlquiz.content.html import render_code_html, render_html
from mlquiz.content.markdown import escape_markdown
from mlquiz.exporters.lms_html import convert_display_math_for_canvas, escape_moodle_filters

# The default emoticons of Moodle 5.0, and its placeholders for files and numerical inputs.
REPLACED_TEXTS = [
    *(":-)", ":)", ":-D", ";-)", ":-/", "V-.", ":-P", ":-p", "B-)", "^-)", "8-)", ":o)", ":-("),
    *(":(", "8-.", ":-I", ":-X", "8-o", "P-|", "8-[", "(grr)", "xx-P", "|-.", "}-]", "(h)"),
    *("(heart)", "(y)", "(n)", "(martin)", "( )", "@@PLUGINFILE@@", "_____"),
]
MARKDOWN_TOKENS = [*REPLACED_TEXTS, *"{}<>$`*\\ \n", "-)", r"\(", "$x$", "$$y$$", "**a**", "```\n"]


def get_text(html):
    return "".join(fromstring(f"<div>{html}</div>").itertext())


def remove_nolink_ranges(html):
    """Remove what Moodle's link filters ignore: each range ends at the first closing tag."""
    return re.sub(r'<span class="nolink">.*?</span>', "", html, flags=re.DOTALL)


@pytest.mark.parametrize("text", REPLACED_TEXTS)
def test_escape_moodle_filters_hides_replaced_text_in_prose_and_code(text):
    html = render_html(f"a {escape_markdown(text)} `b {text}`", "mathjax") + render_code_html(
        f"c {text}", ""
    )
    escaped = escape_moodle_filters(html)
    assert text not in escaped
    assert get_text(escaped) == f"a {text} b {text}c {text}"


@given(st.lists(st.sampled_from(MARKDOWN_TOKENS)).map("".join))
def test_escape_moodle_filters_preserves_text_and_leaves_no_trigger(markdown):
    html = render_html(markdown, "mathjax")
    escaped = escape_moodle_filters(html)
    assert get_text(escaped) == get_text(html)
    assert not [text for text in REPLACED_TEXTS if text in escaped]
    assert not re.search(r"\{[^}]*[<>][^}]*\}", escaped)


def test_escape_moodle_filters_hides_emoticon_in_link_target():
    escaped = escape_moodle_filters(render_html("[cost](https://example.org/O(n))", "mathjax"))
    assert "(n)" not in escaped
    assert fromstring(escaped).find("a").get("href") == "https://example.org/O(n)"


def test_escape_moodle_filters_escapes_only_braces_that_enclose_tags():
    html = render_html(r"$\frac{a}{b}$ $\{$ *c* $\}$", "mathjax") + render_code_html(
        "{1: 2}", "python"
    )
    escaped = escape_moodle_filters(html)
    assert r"\(\frac{a}{b}\)" in escaped
    assert escaped.count("&#123;") == 2


def test_escape_moodle_filters_hides_math_delimiters_in_code():
    escaped = escape_moodle_filters(render_html(r"`\(` `\)` `\[` `$$` $x$", "mathjax"))
    assert re.findall(r"\\[][()]|\$\$", escaped) == [r"\(", r"\)"]


def test_escape_moodle_filters_excludes_every_word_from_link_filters():
    markdown = r"Lasso $x \text{ loss}$ www.example.org [clip](https://example.org/a.mp4)"
    escaped = escape_moodle_filters(
        render_html(markdown, "mathjax") + render_code_html("len(x)", "python")
    )
    assert not re.search(r"\w", get_text(remove_nolink_ranges(escaped)))
    assert r'<span class="nolink">\(x \text{ loss}\)</span>' in escaped
    # The media filter embeds only a link that contains no element.
    assert '.mp4"><span class="nolink">clip</span></a>' in escaped


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("$$a<b$$", "$$a<b$$"),
        (
            r"$$\begin{aligned}a \\[2pt] b\end{aligned}$$",
            r"$$\begin{aligned}a \\[2pt] b\end{aligned}$$",
        ),
        (r"$x$ `\[y\]`", r"\(x\) <code>\[y\]</code>"),
    ],
)
def test_convert_display_math_for_canvas_changes_only_display_delimiters(markdown, expected):
    html = render_html(markdown, "mathjax", inline=True)
    assert unescape(convert_display_math_for_canvas(html)) == expected
