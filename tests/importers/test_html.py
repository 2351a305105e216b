import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlquiz.importers.markup import convert_to_markdown
from mlquiz.importers.model import Text, UnsupportedQuestionError

TAB = "&nbsp;" * 4


def convert_html(source):
    """Return the Markdown and the warnings."""
    warnings = []
    return convert_to_markdown(Text(source, "html"), warnings), warnings


def format_table(*rows):
    header, *body = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join([header, "|" + " --- |" * len(rows[0]), *body])


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<p>One <b>two</b></p><p>three<br>four<br></p>", "One **two**\n\nthree\\\nfour"),
        ("10<sup>-3</sup>, e<sup>-x</sup>, w<sub>1</sub>", "10⁻³, e^(-x), w₁"),
        ("x<sup>2 </sup>y", "x² y"),
        ('2<span style="vertical-align: super">10</span>', "2¹⁰"),
        ('It is <span style="font-weight:700">not</span>', "It is **not**"),
        ("2*<i>x</i>*3, y=<i>z</i>, <i>w*</i>", r"2*x\*3, y=z, w*"),
        ("<p>a</p><b>b</b><br><b><i>c</i></b>", "a\n\n**b**\\\n***c***"),
        ("<ul><li>a<br><br>b</li><li>c<br>d</li></ul>", "- a\n\n  b\n- c\\\n  d"),
        ("<blockquote>a<br><br>b</blockquote>", "> a\n>\n> b"),
        ("<ol><li>p</li><li></li><li>q</li></ol>", "(1) p\n\n(2)\n\n(3) q"),
        ("if a<b and c>d", "if a<b and c>d"),
        ("un<b>biased</b>, <u>not</u> it", "unbiased, *not* it"),
        ("<head><title>T</title></head>a<style>p{}</style><!-- x --><o:p></o:p>", "a"),
        ("a\x1b[2Jb", r"a\x1b[2Jb"),
        ("&alpha; &le; &#x3b2; O&#40;n) &#123;a&#125;", "α ≤ β O(n) {a}"),
        ("https://example.org/a.html", "https://example.org/a.html"),
        ('<a href="https://example.org/a">b</a>', "[b](https://example.org/a)"),
        ("if x:<br>&nbsp; &nbsp; y", "if x:\\\n&nbsp;\xa0\xa0\xa0y"),
        (f"if x:<br><span>{TAB}</span><b>y</b>", "if x:\\\n&nbsp;\xa0\xa0\xa0**y**"),
        ('<p style="white-space: pre-wrap">a\n  b</p>', "a\\\n&nbsp;\xa0b"),
        ("<span>&lt;</span><span>&lt;a&gt;&gt;</span>", r"\<\<a>>"),
        ("<center>a</center><center>b</center>", "a\n\nb"),
        ("<dl><dt>a</dt><dd>b</dd></dl>", "a\n\nb"),
        ("Use <code>f</code><code>(x)</code> or <tt>g</tt>.", "Use `f(x)` or `g`."),
        (r"<code>\(x\) &lt;&lt;y&gt;&gt;</code>", r"`\(x\) \<<y>>`"),
        ("Call <code>f(a,\n  b)</code>.", "Call `f(a, b)`."),
        ("<code>a<br></code>b", "`a`\\\nb"),
        ("<ul><li><code>a</code></li><li><code>b</code></li></ul>", "- `a`\n- `b`"),
        ('<pre class="language-r">x</pre>', "```r\nx\n```"),
        ('<ol type="i"><li>p</li><li>q</li></ol>', "(i) p\n\n(ii) q"),
        ('<ol start="3"><li>p<li>q</ol>', "3. p\n4. q"),
        ('<ol type="a" start="3"><li><p>p</p></li><li>q</li></ol>', "(c) p\n\n(d) q"),
        ('<ol style="list-style-type: upper-roman"><li>p</li></ol>', "(I) p"),
        ("<ol reversed><li>p</li><li>q</li></ol>", "(2) p\n\n(1) q"),
        ('<ol><li>p</li><li value="5">q</li></ol>', "(1) p\n\n(5) q"),
        ("<ol><li>p</li><ul><li>q</li></ul><li>r</li></ol>", "1. p\n   - q\n2. r"),
        ('<img src="e" data-equation-content="x^2">', "$x^2$"),
        ('<img class="texrender" src="e.png" alt="x^2">', "$x^2$"),
        ('<img src="https://latex.codecogs.com/gif.latex?x%5E2&space;+1">', "$x^2 +1$"),
        ('<span class="MathJax">x2</span><script type="math/tex">x^2</script>', "$x^2$"),
        ('<anki-mathjax block="true">x^2</anki-mathjax>', "$$x^2$$"),
        (
            '<span class="katex"><math><annotation encoding="application/x-tex">x^2</annotation>'
            "</math><span>x2</span></span>",
            "$x^2$",
        ),
    ],
)
def test_convert_html_preserves_meaning_without_warning(source, expected):
    assert convert_html(source) == (expected, [])


@pytest.mark.parametrize(
    "source",
    [
        "<pre>if x:\n    y = 1</pre>",
        "<pre>if x:<br>&nbsp; &nbsp; y = 1</pre>",
        "<pre><code><b>if</b> <span>x</span>:\n    <span>y</span> <i>=</i> 1</code></pre>",
        "<pre><div>if x:</div><div>    y = 1</div></pre>",
        f"<code>if x:<br>{TAB}y = 1</code>",
        f"<code>if x:<br>\n  {TAB}y = 1<br></code>",
        f"<code><div>if x:</div>\n<div>{TAB}y = 1</div></code>",
        "<code>if x:\n    y = 1</code>",
        f"<code>if x:</code><br>{TAB}<code>y = 1</code>",
        f"<p><code>if</code> <code>x</code><code>:</code></p>"
        f"<p><code>{TAB}</code><code>y = 1</code></p>",
        '<div style="font-family: Consolas; white-space: pre"><div><span>if</span> x:</div>'
        "<div><span>    </span><span>y = 1</span></div></div>",
        f'<p><font face="Courier New">if x:</font></p>'
        f'<p style="font-family:monospace">{TAB}y = 1</p>',
        "<table><tr><td><pre>if x:\n    y = 1</pre></td></tr></table>",
    ],
)
def test_convert_html_keeps_code_lines_and_indentation(source):
    markdown = "Run:\n\n```\nif x:\n    y = 1\n```\n\nWhy?"
    assert convert_html(f"<p>Run:</p>{source}<p>Why?</p>") == (markdown, [])


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (
            '<tr><td></td><td colspan="2">Predicted</td></tr>'
            '<tr><td rowspan="2">Actual</td><td>40</td><td>10</td></tr>'
            "<tr><td>5</td><td>45</td></tr>",
            [("", "Predicted", "Predicted"), ("Actual", "40", "10"), ("Actual", "5", "45")],
        ),
        ('<tr><td>a<td rowspan="0">b<tr><td>c', [("a", "b"), ("c", "b")]),
        ("<tr><td>a</td></tr><tr><td>b</td><td>c|d</td></tr>", [("a", ""), ("b", r"c\|d")]),
        (
            "<colgroup><col></colgroup><tfoot><tr><td>c</td></tr></tfoot>"
            "<tbody><tr><th>a</th></tr></tbody><tbody><tr><td>b</td></tr></tbody>",
            [("a",), ("b",), ("c",)],
        ),
    ],
)
def test_convert_html_keeps_table_cells_in_their_columns(rows, expected):
    assert convert_html(f"<table>{rows}</table>") == (format_table(*expected), [])


@pytest.mark.parametrize(
    ("source", "expected", "warning"),
    [
        ("a <del>b</del> c", "a c", "struck-through text is dropped: b"),
        ("a <strike>b</strike>", "a", "struck-through text is dropped: b"),
        ('a <span style="text-decoration: line-through">b</span>', "a", "struck-through"),
        ('a<p style="display: none">Key: b</p>', "a", "hidden text is dropped: Key: b"),
        ("a<p hidden>b</p>", "a", "hidden text is dropped: b"),
        ("a<script>draw()</script>", "a", "a script is dropped"),
        ("<details><summary>a</summary>b</details>", "a\n\nb", "always shown"),
        ('<a href="notes.html">a</a>', "a", "notes.html"),
        ("<table><tr><td>a<br>b</td><td>c</td></tr></table>", format_table(("a b", "c")), "space"),
        (
            "<table><tr><td>a</td>"
            "<td><table><tr><td>b</td><td>c</td></tr></table></td></tr></table>",
            "a\n\n" + format_table(("b", "c")),
            "row by row",
        ),
        (
            '<span lang="de" class="multilang">ja</span> '
            '<span class="multilang" lang="en">yes</span>',
            "yes",
            "only 'en' is kept",
        ),
        ('<lang lang="de">ja</lang><lang lang="fr">oui</lang>', "ja", "only 'de' is kept"),
        ("{mlang de}ja{mlang}{mlang en}yes{mlang}", "yes", "only 'en' is kept"),
    ],
)
def test_convert_html_reports_dropped_content(source, expected, warning):
    markdown, warnings = convert_html(source)
    assert markdown == expected
    assert warning in "\n".join(warnings)


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("<div>" * 2000 + "x", "nested too deeply"),
        ('<table><tr><td colspan="999999">a</td><td>b</td></tr></table>', "more than 10000 cells"),
    ],
    ids=["depth", "span"],
)
def test_convert_html_skips_question_past_limit(source, reason):
    with pytest.raises(UnsupportedQuestionError, match=reason):
        convert_html(source)


ELEMENT_NAMES = "p div br pre code table tr td caption ol li span b sup".split()
FRAGMENTS = [*(f"<{slash}{name}>" for name in ELEMENT_NAMES for slash in ("", "/")), "\n", TAB]


@given(st.lists(st.sampled_from(FRAGMENTS), max_size=20))
def test_convert_html_loses_no_text_of_malformed_markup(fragments):
    markdown, _ = convert_html("".join(f"{tag}w{index}w" for index, tag in enumerate(fragments)))
    assert [markdown.count(f"w{index}w") for index in range(len(fragments))] == [1] * len(fragments)
