import pytest

from mlquiz.importers.markup import convert_to_markdown
from mlquiz.importers.model import Text, UnsupportedQuestionError


@pytest.mark.parametrize(
    ("markup", "source", "expected"),
    [
        ("html", r"\( a &lt; b \) and \[x_1 * y\]", "$a < b$ and $$x_1 * y$$"),
        ("html", r'\(a<span style="c">^</span>2<br>+ b\)', "$a^2 + b$"),
        ("html", r"\(x<sup>2</sup> + w<sub>i</sub>\)", "$x^{2} + w_{i}$"),
        ("html", r"\[a \\[2pt] b\]", r"$$a \\[2pt] b$$"),
        ("html", "[$]x[/$] or $$y$$, not $z$", r"$x$ or $$y$$, not \$z\$"),
        ("html", r"\(a\\(b)\)", r"$a\\(b)$"),
        ("markdown", "Run:\n\n    echo $x", "Run:\n\n```\necho $x\n```"),
        ("html", "$$a$$ and $$b$$", "$$a$$ and $$b$$"),
        ("html", r"\(x\)2", "$x$&#50;"),
        ("html", r"\(a\)\(b\)", "$a$ $b$"),
        ("html", r"\(a\ \)", r"$a\ {}$"),
        ("html", r"\(a << b >> c\)", "$a < < b >> c$"),
        ("html", "[tex]xy[/tex] or <tex>a &lt; b</tex>", "$xy$ or $a < b$"),
        ("html", r"\begin{align}a&amp;=b\end{align}", r"$$\begin{align}a&=b\end{align}$$"),
        ("html", r"\(\begin{matrix}a&times\end{matrix}\)", r"$\begin{matrix}a&times\end{matrix}$"),
        ("html", r'<span class="nolink">\(\hat&#123;f&#125;&#40;y)\)</span>', r"$\hat{f}(y)$"),
        ("html", "\\(x + y%\n - y\\)", "$x + y - y$"),
        ("html", r"\(x + y%<br> - y\)", "$x + y - y$"),
        ("html", "\\(5\\%\n + 50%\\)", r"$5\% + 50%$"),
        ("html", r'<span title="\(">a</span> \(b\)', "a $b$"),
        ("html", r"[latex]$\frac{1}{n}\sum_i x_i$[/latex]", r"$\frac{1}{n}\sum_i x_i$"),
        ("plain", r"[latex]Is $ x $ 5\%? \[y\][/latex]", "Is $x$ 5%? $$y$$"),
        ("plain", r"[latex]\begin{displaymath}y\end{displaymath}[/latex]", "$$y$$"),
        ("auto", r"x < y, \(z\)", "x < y, $z$"),
        ("auto", "<i>x</i> &amp; y", "*x* & y"),
        ("auto", "<i>x</i> a\nb<br>\nc", "*x* a\\\nb\\\nc"),
        ("auto", "<ul>\n<li>a</li>\n<li>b</li>\n</ul>", "- a\n- b"),
        ("plain", "*a* <<b>>\nc", "\\*a* \\<\\<b>>\\\nc"),
        ("typed", "`a*b` $c$ *d", r"`a*b` $c$ \*d"),
        ("typed", "See:\n```\n  x\n```\nWhy?", "See:\n\n```\n  x\n```\n\nWhy?"),
        ("typed", r"The $n$th H$_2$O, 设$x$为", "The $n$th H$_2$O, 设$x$为"),
        ("typed", "[$x$] and [$]y[/$]", "[$x$] and $y$"),
        ("typed", "$a %\n+ b$", "$a + b$"),
        ("markdown", r"**a** \\(x\\) $5 <<y>>", r"**a** $x$ \$5 \<<y>>"),
        ("markdown", "**a**<br>b $x_1$", "**a**\\\nb $x_1$"),
    ],
)
def test_convert_to_markdown_converts_text_and_tex_without_warning(markup, source, expected):
    warnings = []
    assert convert_to_markdown(Text(source, markup), warnings) == expected
    assert not warnings


@pytest.mark.parametrize("markup", ["typed", "markdown"])
@pytest.mark.parametrize(
    "source", ["echo $DIR/$FILE", "${a}${b}", "$A$B", "df$x + df$y", "$(pwd)/$(date)", "$A1:$B2"]
)
def test_dollars_beside_identifiers_are_kept_and_reported(markup, source):
    warnings = []
    assert convert_to_markdown(Text(source, markup), warnings) == source.replace("$", r"\$")
    assert "kept as text" in warnings[0]


def test_tex_between_single_dollars_in_html_is_reported():
    warnings = []
    assert convert_to_markdown(Text(r"Is $\eta$ 1?", "html"), warnings) == r"Is \$\eta\$ 1?"
    assert "single dollars" in warnings[0]


def test_tex_comment_is_dropped_and_reported():
    warnings = []
    assert convert_to_markdown(Text("\\[a % first term\n + b\\]", "html"), warnings) == "$$a + b$$"
    assert warnings == ["a TeX comment is dropped: first term"]


@pytest.mark.parametrize("source", [r"\(\nonesuch x\)", r"\(\frac{a\)", r"[latex]\em x[/latex]"])
def test_invalid_tex_is_kept_as_literal_text_and_reported(source):
    warnings = []
    assert "$" not in convert_to_markdown(Text(source, "html"), warnings)
    assert "literal text" in warnings[0]


@pytest.mark.parametrize(
    ("text", "description"),
    [
        (Text('a <img src="x">', "html"), "an image"),
        (Text("a ![](x)", "markdown"), "an image"),
        (Text("a ![](x.mp3)", "markdown"), "a recording"),
        (Text("a [sound:x.mp3]"), "a recording"),
        (Text("a [sound:x.mp4]", "html"), "a video"),
        (Text('<a href="@@PLUGINFILE@@/x.mp3?time=1">a</a>', "html"), "a recording"),
        (Text('<a href="@@PLUGINFILE@@/x.csv">a</a>', "html"), "an attached file"),
        (Text("[a](@@PLUGINFILE@@/x.csv)", "markdown"), "an attached file"),
        (Text("a <math><mi>x</mi></math>", "html"), "a MathML formula"),
    ],
)
def test_media_skips_question_but_is_only_dropped_from_feedback(text, description):
    with pytest.raises(UnsupportedQuestionError, match=f"depends on {description}"):
        convert_to_markdown(text, [])
    warnings = []
    assert convert_to_markdown(text, warnings, "feedback") == "a"
    assert warnings == [f"{description} in its feedback is dropped"]


def test_remote_image_becomes_link_in_answer_but_skips_question():
    text = Text('See <img src="https://example.org/a (1).png">', "html")
    warnings = []
    markdown = convert_to_markdown(text, warnings, "answer")
    assert markdown == "See [image](https://example.org/a%20%281%29.png)"
    assert warnings == ["an image is replaced by a link to it"]
    with pytest.raises(UnsupportedQuestionError, match="depends on an image"):
        convert_to_markdown(text, [])


def test_recording_is_dropped_from_answer_only_if_text_remains():
    warnings = []
    assert convert_to_markdown(Text("Hund [sound:a.mp3]"), warnings, "answer") == "Hund"
    assert warnings == ["a recording in its answer is dropped"]
    with pytest.raises(UnsupportedQuestionError, match="depends on a recording"):
        convert_to_markdown(Text("[sound:a.mp3]"), [], "answer")
