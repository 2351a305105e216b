import pytest


@pytest.mark.parametrize(
    ("content", "prompt", "key"),
    [
        ("Loss?\nA. hinge\nB. log\nANSWER: B", "Loss?", "log"),
        ("Loss?\n\na) hinge\nb) log\n\nAnswer: a", "Loss?", "hinge"),
        ("Loss?\nA)hinge\nB)log\nANSWER:A, B", "Loss?", "hinge + log"),
        ("Loss?\nA. hinge\nB. log\nANSWER: A and B", "Loss?", "hinge + log"),
        ("Loss?\nA. hinge\nB. log\nANSWER: B. log", "Loss?", "log"),
        ("Intercept?\nA. b\nB. a\nANSWER: B) a", "Intercept?", "a"),
        ("Loss?\rA. hinge\rB. log\rANSWER: B", "Loss?", "log"),
        (
            "Claims:\na) p\nb) q\nTrue?\nA. a\nB. b\nANSWER: B",
            "Claims:\\\na) p\\\nb) q\\\nTrue?",
            "b",
        ),
        ("K. Means?\nA. x\nB. y\nANSWER: A", "K. Means?", "x"),
        ("A. Turing?\nA. x\nB. y\nANSWER: B", "A. Turing?", "y"),
        ("B. Efron?\nA. x\nB. y\nANSWER: B", "B. Efron?", "y"),
        ("One.\nTwo?\nA. x\nB. y\nANSWER: A", "One.\\\nTwo?", "x"),
    ],
)
def test_aiken_reads_stem_and_key(load, content, prompt, key):
    bank = load("aiken", content)
    assert (bank.prompt, bank.keys) == (prompt, [key])


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("Loss?\nA. x\nB. y\nANSWER: C", "not the letter of an option"),
        ("Loss?\nA. x\nC. y\nANSWER: C", "out of order"),
        ("Loss?\nA. x\nANSWER: A", "2 to 26 options"),
        ("Loss?\nA. x\nB. y\nC. z", "no ANSWER line"),
        ("Loss?\nA. x\nB. y\nANSWER: A. y", "not the letter of an option"),
        ("ANSWER: A", "no option"),
    ],
)
def test_aiken_skips_malformed_question_and_reads_next(load, content, reason):
    bank = load("aiken", f"{content}\nNext?\nA. p\nB. q\nANSWER: B")
    assert reason in bank.skipped[1]
    assert bank.prompts == ["Next?"]
    assert bank.keys == ["q"]


def test_aiken_excludes_explanation_from_next_stem(load):
    bank = load("aiken", "P?\nA. x\nB. y\nANSWER: A\nExplanation: So.\nQ?\nA. x\nB. y\nANSWER: B")
    assert [(variant.parts[0].prompt, variant.explanation) for variant in bank.variants] == [
        ("P?", "So."),
        ("Q?", ""),
    ]


@pytest.mark.parametrize(
    ("trailer", "expected_explanation", "is_ambiguous"),
    [
        ("Explanation: One.\nTwo.\n\n", "One.\\\nTwo.", False),
        ("\nExplanation:\nOne.\n\n", "One.", False),
        ("Explanation:\nA. is right\nB. is not\n\n", "A. is right\\\nB. is not", False),
        ("Explanation: One.\nTwo.\n", "One.\\\nTwo.", True),
        ("Explanation: One.\n\nTwo.\n\n", "One.\n\nTwo.", True),
        ("Because.\n\n", "Because.", True),
    ],
)
def test_aiken_finds_end_of_explanation(load, trailer, expected_explanation, is_ambiguous):
    bank = load("aiken", f"P?\nA. x\nB. y\nANSWER: A\n{trailer}Q?\nA. x\nB. y\nANSWER: B")
    assert [(variant.parts[0].prompt, variant.explanation) for variant in bank.variants] == [
        ("P?", expected_explanation),
        ("Q?", ""),
    ]
    assert ("from line 5" in bank.warnings) == is_ambiguous


@pytest.mark.parametrize(
    "ending", ["ANSWER: B\nExplanation: One.\nTwo.", "Explanation: One.\nTwo.\nANSWER: B"]
)
def test_aiken_reads_explanation_of_last_question(load, ending):
    bank = load("aiken", f"P?\nA. x\nB. y\n{ending}")
    assert (bank.keys, bank.variant.explanation) == (["y"], "One.\\\nTwo.")


@pytest.mark.parametrize(
    ("content", "expected_warning"),
    [
        ("Week 3\n\nP?\nA. x\nB. y\nANSWER: A", "from line 1 to line 3"),
        ("P?\nA. x\nB. y\nHint: z\nANSWER: A", "line 4 is read as part of the last option"),
    ],
)
def test_aiken_warns_of_ambiguous_continuation_line(load, content, expected_warning):
    assert expected_warning in load("aiken", content).warnings


def test_aiken_disables_shuffle(load):
    assert load("aiken", "P?\nA. x\nB. y\nANSWER: A").fields[0]["shuffle"] is False
