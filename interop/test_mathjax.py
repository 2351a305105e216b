"""Typesets the formulas of real exports with the MathJax version that each platform loads."""

import json
import re
import sqlite3
import subprocess
import unicodedata
from collections import defaultdict
from contextlib import closing
from functools import cache
from html import escape, unescape
from itertools import batched, chain
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from mlquiz.content.math import tex
from mlquiz.content.math.mathjax.support import load_command_table

PLATFORMS_BY_FILE_NAME = {
    "all.xml": ["canvas-and-moodle-4.5", "moodle-5.0", "moodle-5.3"],
    "all.gift": ["moodle-5.0"],
    "all.zip": ["canvas-and-moodle-4.5"],
    "all.apkg": ["anki"],
}
# A cache, since the formats share most formulas.
MATHML_BY_PLATFORM = defaultdict(dict)
FORMULA = re.compile(r"\\[(\[](?:[^\\]|\\[^)\]])*\\[)\]]|\$\$(?:[^\\$]|\\.)+\$\$", re.DOTALL)
# Each command replaces the @ of the first template that the parser accepts.
USAGE_TEMPLATES = [
    r"a @ b",
    r"a @{x}{y} b",
    r"a @( b",
    r"\sum@_a",
    r"a @{1em}{x}",
    r"a @{red}{x}",
    r"a @{3mu} b",
    r"a @3mu b",
    r"a @1em b",
    r"a @{x}{x}{x}{x}",
    r"\text{a@{b} c}",
    r"@{_a}{^b}\sum",
    r"@(]{0pt}{1}{a}{b}",
    r"@( a \right)",
    r"\left( a @)",
    r"@{matrix} a \end{matrix}",
    r"\begin{matrix} a @{matrix}",
    r"\begin{matrix} a \\ @ b \end{matrix}",
    r"@ a \endgroup",
    r"\begingroup a @",
]
REJECTED_COMMANDS = set(
    "def gdef global let newcommand providecommand renewcommand shoveleft shoveright".split()
)
ENVIRONMENTS = """
    align align* aligned alignat alignedat eqnarray flalign split equation equation* gather gather*
    gathered multline multline* cases dcases rcases drcases matrix smallmatrix pmatrix pmatrix*
    bmatrix Bmatrix vmatrix Vmatrix
""".split()
SYNTAX_CASES = r"""
    \argmin_{\bm w \in \R^d} \|X\bm w-y\| < a \coloneqq \llbracket x \rrbracket
    \text{5\% of n\_trees \& \#1 \{a\} \$2}
    \text{if $x \in \R$,} \text{caf\'e \textbf{b \emph{c}} d~e\quad f}
    50% x
    \hat\mathbf x + y_\sin + \frac\R\N + \sqrt\frac12 + \sqrt[\sqrt[3]{2}]{x}
    a &= b \\ c &= d \tag{1}
    \begin{matrix} a \\[2pt] b \\ [c] \\* d \end{matrix}
    \begin{aligned} [a, b] &= c \end{aligned}
    \begin{array}{|c:c|} \hline a & b \\ \hdashline c & d \end{array}
    \begin{darray}{c} \hline a \end{darray} \sum_{\begin{subarray}{l} i \\ j \end{subarray} }
    \left\llbracket a \middle| b \right) \left⟨ c \right⟩ \left⦃ d \right\to \big\lang
    \Set{x | x > 0} \set{y | y} \Braket{a | b | c}
    \color{Apricot} a {\color[RGB]{1,2,3} b} \textcolor{red}{c} d
    a \xRightarrow[b]{c} d \xrightarrow[e]{f} \underbracket{g}_h
    a \hspace{1cm} b \kern-0,5em c \operatorname{d\argmin}
    x² + 𝔼 ≤ é + 5€ + ə + \mathbf{\theta}
""".strip().splitlines()


def is_accepted(formula):
    try:
        tex.convert_to_mathml(formula)
    except tex.TexError:
        return False
    return True


@cache
def build_command_formulas():
    """Return formulas that use every command, delimiter and environment that the parser accepts."""
    table = load_command_table()
    names = Path(tex.__file__).with_name("tex_commands.txt").read_text("utf-8").split()
    commands = {f"\\{name}" for name in {*names, *tex._MACROS} - REJECTED_COMMANDS}
    commands |= {*table.symbols, *table.signatures, *table.expansions}
    formulas = []
    for command in sorted(commands - {r"\eqref", "\\\n", "\\\t"}):
        usages = (template.replace("@", command) for template in USAGE_TEMPLATES)
        formula = next(filter(is_accepted, usages), None)
        assert formula, f"no template in USAGE_TEMPLATES fits {command}"
        variations = [rf"\left{command} a \right{command} b"]
        if command != r"\newline":
            variations.append(f"x^{formula[2:]}")
        formulas += [formula, *filter(is_accepted, variations)]
    return formulas + [rf"\begin{{{name}}} a \\ b \end{{{name}}}" for name in ENVIRONMENTS]


def add_delimiters(formula):
    """Use display math for a formula with a row break or a dollar sign."""
    return f"$${formula}$$" if re.search(r"\\\\|\$", formula) else f"${formula}$"


def write_bank(path, formulas):
    questions = [
        {
            "id": f"q{index}",
            "type": "true_false",
            "prompt": "\n\n".join(map(add_delimiters, batch)),
            "answer": True,
            "explanation": "By definition.",
        }
        for index, batch in enumerate(batched(formulas, 40, strict=False))
    ]
    bank = {"course": "c", "topic": "t", "questions": questions}
    path.write_text(json.dumps(bank, ensure_ascii=False), encoding="utf-8")
    return path


def read_html_fragments(path):
    """Return each HTML text of the export at `path`, as the platform stores it."""
    if path.suffix == ".xml":
        return [element.text or "" for element in ElementTree.parse(path).iter("text")]
    if path.suffix == ".gift":
        texts = re.findall(r"\[html\]((?:[^\\~=#{}\n]|\\.)*)", path.read_text("utf-8"))
        return [re.sub(r"\\(.)", lambda match: match[1].replace("n", "\n"), text) for text in texts]
    with ZipFile(path) as archive:
        if path.suffix == ".zip":
            names = [name for name in archive.namelist() if name.endswith(".xml")]
            roots = [ElementTree.fromstring(archive.read(name)) for name in names]
            return [node.text or "" for root in roots for node in root.iterfind(".//{*}mattext")]
        with closing(sqlite3.connect(":memory:")) as database:
            database.deserialize(archive.read("collection.anki2"))
            rows = database.execute("SELECT flds FROM notes")
            return [field for (fields,) in rows for field in fields.split("\x1f")]


def find_formulas(fragment):
    """MathJax skips <code> elements, and a formula cannot span a tag."""
    text_nodes = re.split(r"<code\b.*?</code>|<[^>]*>", fragment, flags=re.DOTALL)
    return [formula for text in text_nodes for formula in FORMULA.findall(unescape(text))]


def typeset_formulas(platform, formulas):
    """Return the MathML for each of `formulas`, which include their delimiters."""
    results = MATHML_BY_PLATFORM[platform]
    if pending := [formula for formula in dict.fromkeys(formulas) if formula not in results]:
        paragraphs = (f"<p>{escape(formula, quote=False)}</p>" for formula in pending)
        fragments = list(map("".join, batched(paragraphs, 50, strict=False)))
        command = ["node", Path(__file__).with_name("typeset.cjs"), platform]
        output = subprocess.check_output(command, input=json.dumps(fragments), encoding="utf-8")
        results.update(zip(pending, chain.from_iterable(json.loads(output)), strict=True))
    return [results[formula] for formula in formulas]


def has_error(mathml):
    r"""An undefined command raises no error: it is <mtext>, as is a command inside \text."""
    return bool(re.search(r"<merror|<mtext[^<>]*>[^<]*\\", remove_source_attributes(mathml)))


def remove_source_attributes(mathml):
    return re.sub(r' data-latex[\w-]*="[^"]*"', "", mathml)


def extract_characters(mathml):
    """Return the sorted letters, digits and escaped characters that `mathml` displays."""
    text = "".join(ElementTree.fromstring(mathml).itertext())
    return sorted(re.findall(r"[A-Za-z0-9%&#$]", unicodedata.normalize("NFKC", text)))


def assert_export_renders(path):
    """Assert that MathJax finds and renders each formula. Return the MathML for each platform."""
    formulas = list(chain.from_iterable(map(find_formulas, read_html_fragments(path))))
    assert formulas
    results = {}
    for platform in PLATFORMS_BY_FILE_NAME[path.name]:
        results[platform] = typeset_formulas(platform, formulas)
        pairs = dict(zip(formulas, results[platform], strict=True)).items()
        assert [formula for formula, mathml in pairs if has_error(mathml)] == [], platform
    return results


@pytest.mark.parametrize("file_name", PLATFORMS_BY_FILE_NAME)
def test_mathjax_renders_bundled_banks(export, file_name):
    path, warnings = export(file_name)
    assert "MathJax" not in warnings
    assert_export_renders(path)


@pytest.mark.parametrize("file_name", PLATFORMS_BY_FILE_NAME)
def test_mathjax_renders_every_accepted_command(export, tmp_path, file_name):
    syntax_cases = [case.strip() for case in SYNTAX_CASES]
    formulas = syntax_cases + build_command_formulas()
    path, warnings = export(file_name, write_bank(tmp_path / "bank.yaml", formulas))
    assert "MathJax" not in warnings
    expected = [extract_characters(tex.convert_to_mathml(case)) for case in syntax_cases]
    for platform, results in assert_export_renders(path).items():
        assert len(results) == len(formulas), platform
        assert list(map(extract_characters, results[: len(expected)])) == expected, platform


@pytest.mark.parametrize("platform", sorted(set().union(*PLATFORMS_BY_FILE_NAME.values())))
def test_has_error_detects_untranslated_formulas(platform):
    formulas = [r"\mathbb{R}", r"\R", r"\hat\frac12", r"\begin{unknown} a \end{unknown}"]
    results = typeset_formulas(platform, [rf"\({formula}\)" for formula in formulas])
    assert list(map(has_error, results)) == [False, True, True, True]
