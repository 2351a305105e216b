"""Reports the fraction of real formulas that the terminal shows with no raw TeX.

    python benchmarks/formulas.py FORMULAS.jsonl [--show 50]

Each line holds `tex`, and may hold `katex_ok`; those that KaTeX rejects are excluded.
"""

import argparse
import json
import re
from pathlib import Path
from random import Random

from mlquiz.content.math.layout import lay_out_formula
from mlquiz.content.math.tex import TexError
from mlquiz.content.wrapping import get_line_width, wrap_words

MIN_SUCCESS_RATE = 0.98


def render_formula(tex: str, width: int, unicode: bool) -> str:
    lines = wrap_words(lay_out_formula(tex, width, unicode), width)
    if any(get_line_width(line) > width for line in lines):
        raise TexError(f"wider than {width} columns")
    text = "\n".join("".join(run for run, _ in line).rstrip() for line in lines)
    if raw := re.search(r"\\[a-zA-Z]{2,}|\\[uUx][0-9a-f]{2}", text):
        raise TexError(f"shows {raw[0]}")
    return text


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("path", type=Path)
    parser.add_argument("--show", type=int, default=0, help="print this many beside their source")
    arguments = parser.parse_args()
    records = map(json.loads, arguments.path.read_text("utf-8").splitlines())
    formulas = [record["tex"] for record in records if record.get("katex_ok", True)]
    rendered = {}
    failure_count = 0
    for tex in formulas:
        try:
            forms = [
                render_formula(tex, width, unicode)
                for width in (80, 40)
                for unicode in (True, False)
            ]
            rendered[tex] = forms[0]
        except TexError as error:
            failure_count += 1
            print(f"failed: {error.message}: {tex}")
    for tex in Random(0).sample(list(rendered), min(arguments.show, len(rendered))):
        print(f"{' '.join(tex.split())}\n{rendered[tex]}\n")
    success_rate = 1 - failure_count / len(formulas)
    print(
        f"{len(formulas) - failure_count} of {len(formulas)} ({success_rate:.1%})"
        " render with no raw TeX, in Unicode and ASCII, at 80 and 40 columns"
    )
    return int(success_rate < MIN_SUCCESS_RATE)


if __name__ == "__main__":
    raise SystemExit(main())
