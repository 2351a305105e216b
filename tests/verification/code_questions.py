"""The fields of small questions that judge code."""

CENTER_SOLUTION = "def center(x):\n    return x - x.mean(axis=0)\n"
CENTER_TEST = {
    "name": "random rows",
    "setup": "data = rng.normal(3, size=(4, 3))",
    "call": "center(data)",
    "expected": "(np.eye(4) - 1 / 4) @ data",
}
CODE_QUESTION = {
    "type": "code",
    "starter": "def center(x):\n    ...\n",
    "solution": CENTER_SOLUTION,
    "tests": [CENTER_TEST],
}
BUG_QUESTION = {
    "type": "code_bug",
    "code": "def center(x):\n    mean = x.mean()\n    return x - mean\n",
    "fix": {"replace": "x.mean()", "with": "x.mean(axis=0)"},
    "check": (
        "data = rng.normal(3, size=(4, 3))\n"
        "error = abs((np.eye(4) - 1 / 4) @ data - center(data)).max()\n"
    ),
    "claim": "error < 1e-9",
}
QUESTIONS = {"code": CODE_QUESTION, "code_bug": BUG_QUESTION}


def build_center(*lines):
    """Return a function that runs `lines`, from line 2, and then returns the correct result."""
    body = "".join(f"    {line}\n" for line in lines)
    return f"def center(x):\n{body}    return x - x.mean(axis=0)\n"
