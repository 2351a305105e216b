from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlquiz.content.html import render_code_html, render_html


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("<script>a</script> ]]>", "&lt;script&gt;a&lt;/script&gt; ]]&gt;"),
        ("**a `<b>`**", "<strong>a <code>&lt;b&gt;</code></strong>"),
        ('[a](https://b/"c)', '<a href="https://b/&quot;c">a</a>'),
        ("[a](javascript:b)", "[a](javascript:b)"),
        ("![a](https://b)", '<a href="https://b">[image: a]</a>'),
        ("$a<b$ $$5%$$", r"\(a&lt;b\) \[5\%\]"),
        (r"\\(a", r"<span>\</span>(a"),
        (r"\\ref{a} \\\\b", r"<span>\</span>ref{a} <span>\</span>\b"),
        (r"$\alpah<$", r"$\alpah&lt;$"),
        ("a\n\n2. b", '<p>a</p>\n<ol start="2"><li>b</li></ol>'),
    ],
)
def test_render_html_escapes_text_and_converts_markup(markdown, expected):
    assert render_html(markdown, "mathjax", inline=True) == expected


def test_render_html_emits_mathml_by_default():
    assert render_html("$x^2$") == "<p><math><msup><mi>x</mi><mn>2</mn></msup></math></p>"


FRAGMENTS = [
    "<img src=a>",
    "$",
    r"\text{",
    "}",
    "`",
    "```",
    "\n",
    "|",
    "-|-",
    "&",
    '"',
    "*",
    "> ",
    "a",
]


@given(st.lists(st.sampled_from(FRAGMENTS)).map("".join))
def test_render_html_is_well_formed_without_external_resources(text):
    root = fromstring(f"<div>{render_html(text)}</div>")
    assert not [node for node in root.iter() if node.tag == "img" or "src" in node.attrib]


@pytest.mark.parametrize("language", ["python", "pycon", "no such language", ""])
def test_render_code_html_preserves_source(language):
    source = '\nif a < b:\n    s = """</pre>\n&amp;"""\n'
    assert "".join(fromstring(render_code_html(source, language)).itertext()) == source


def test_render_code_html_highlights_and_numbers_lines():
    html = render_code_html("def f():\n    pass", "python", numbered=True)
    assert "".join(fromstring(html).itertext()) == "1  def f():\n2      pass"
    assert 'font-weight:bold">def</span>' in html
