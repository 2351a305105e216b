import pytest


@pytest.mark.parametrize(
    ("content", "question_type", "key"),
    [
        ("Convex? {T}", "true_false", "True"),
        ("Convex? {FALSE#no#yes}", "true_false", "False"),
        ("Convex? {true}", "true_false", "True"),
        ("Loss? {~hinge =log ~0-1}", "choice", "log"),
        ("Loss? {=log ~%50%hinge}", "choice", "log"),
        ("Norms? {~%50%L1 ~%-100%L0 ~%50%L2}", "choice", "L1 + L2"),
        (r"Best k? {=k\=3 ~k\=5}", "choice", "k=3"),
        ("Ratio: x = 2? {=yes ~no}", "choice", "yes"),
        ("Mean? {#2}", "numeric", "2 ± 0"),
        ("Mean? {#0.125}", "numeric", "0.125 ± 0"),
        ("Mean? {#-2.5:1e-2}", "numeric", "-2.5 ± 0.01"),
        ("Mean? {#-0.3..-0.1}", "numeric", "-0.2 ± 0.1"),
        ("Mean? {#=%50%4:2 =4:0.5 ~#no}", "numeric", "4 ± 0.5"),
        ("Root? {#=2 =-2}", "open", "2 ± 0 *or* -2 ± 0"),
        ("Name it. {=ridge =Tikhonov =%50%lasso}", "open", "ridge *or* Tikhonov"),
        ("Optimiser? {\n  ~ReLU\n  ~tanh\n  ~=Adam}", "choice", "Adam"),
        ("Quote? {=[plain]`#[plain]` ~x}", "choice", "\\`"),
        ("Loss? {~hinge~0-1=log}", "choice", "log"),
        ("Loss? { ~ hinge = log ~ 0-1 }", "choice", "log"),
        ("Loss? {=log # yes ~hinge # no}", "choice", "log"),
        ("Norms? {~%33,3%L1 ~L0 ~% 66.7 %L2}", "choice", "L1 + L2"),
        ("Convex? {F#x = 1 -> y ~ 0}", "true_false", "False"),
        ("Discuss. {####Bias falls.}", "open", "Bias falls."),
    ],
)
def test_gift_reads_each_question_type(load, content, question_type, key):
    bank = load("gift", content)
    assert (bank.variant.type, bank.keys) == (question_type, [key])


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (r"Is \frac{a}{b} small? {T}", "more than one pair of braces"),
        ("One? {T}\nTwo? {F}", "blank line between questions"),
        ("Best k? {=k=3 ~k=5}", "unescaped = inside an answer"),
        ("Norms? {\n~%50%L1\n~%50%L2\n~L0 #only if p = 0\n}", "inside an answer"),
        ("Share? {\n=about ~5\n~half\n}", "inside an answer"),
        ("Best? {~%100%a ~%50%b ~c}", "alone earns full marks"),
        ("Mean? {#0,5:0.1}", "'0,5' is not a number"),
        ("Mean? {#nan}", "not a number"),
        ("Mean? {#3..1}", "is empty"),
        ("Loss? {~a ~b}", "no key"),
        ("Loss? {a ~b}", "neither = nor ~"),
        ("Loss? {=a ~a}", "read the same"),
        ("Pair. {=a -> 1 =b -> 2}", "unsupported type: matching"),
        ("k is? {=the # of neighbours ~the seed}", r"at '=the # of neighbours'; write \#"),
        ("k is? {=the # of neighbours}", "unescaped #"),
        ("Noise? {=e ~ N(0,1) ~uniform}", r"write \~"),
        ("Formula? {=y~x ~y}", "unescaped ~"),
        (r"Noise? {=\(e ~N\) ~uniform}", "unescaped ~"),
        ("Comment? {=`x #y` ~z}", "unescaped #"),
        ("Whose? {=Bayes&#39; ~Fisher}", "unescaped #"),
        ("Line? {=y = mx + b}", "unescaped ="),
        ("Mean? {#5#since x = 3}", "unescaped ="),
        ("Order. {>2 ALL VERTICAL\nforward\nbackward\n}", "unsupported type: ordering"),
        ("The {1:SHORTANSWER:=hinge} loss", "unsupported type: cloze"),
        ("Only a heading", "no answers"),
        ("Loss? {=a ~b", "unmatched '{'"),
        ("{T}", "no question text"),
        (r'See <img src\="a.png">. {T}', "depends on an image"),
    ],
)
def test_gift_skips_malformed_question_with_reason(load, content, reason):
    bank = load("gift", f"Fine? {{T}}\n\n{content}")
    assert bank.keys == ["True"]
    assert reason in bank.skipped[3]


def test_gift_reads_metadata_feedback_and_gap_with_bom_and_crlf(load):
    text = (
        "\ufeff$CATEGORY: $course$/top/Week 3\n// [id:gap] [tag:SVM]\n"
        "::Title::The {=hinge#Yes. ~log#No. ####Margins.} loss \\\\nu.\n"
    )
    variant = load("gift", text.replace("\n", "\r\n").encode()).variant
    assert (variant.id, variant.tags) == ("gap", ("week-3", "svm"))
    assert [choice.feedback for choice in variant.parts[0].interaction.choices] == ["Yes.", "No."]
    assert variant.explanation == "Margins."
    assert variant.parts[0].prompt == r"The \_\_\_\_\_ loss \nu."


def test_gift_assigns_first_true_false_feedback_to_incorrect_response(load):
    explanation = load("gift", "Convex? {F#Think again.#Good.}").variant.explanation
    assert explanation.split("\n\n") == [
        "If you said true: Think again.",
        "If you said false: Good.",
    ]


def test_gift_converts_incorrect_numbers_outside_tolerance_to_traps(load):
    (trap,) = load("gift", "N? {#=5:1 =%0%9#Squared. =%50%5.5#Near.}").interaction.distractors
    assert (trap.value, trap.feedback) == (9, "Squared.")


@pytest.mark.parametrize(
    ("content", "expected_warning"),
    [
        ("Language? {=C# ~Java}", "the # in 'C#' starts feedback"),
        ("Layer? {=layer #2 ~the input}", "the # in 'layer #2' starts feedback"),
        ("Layer? {=no. #2#Yes. ~input#No.}", "starts feedback"),
        ("Noise? {=e ~ N(0,1) ~ U(0,1)}", "starts another answer"),
        ("Value? {=k=3}", "starts another answer"),
        ("Symbol of time? {t}", "is read as true/false"),
    ],
)
def test_gift_warns_of_ambiguous_syntax(load, content, expected_warning):
    assert expected_warning in load("gift", content).warnings


@pytest.mark.parametrize(
    ("stem", "expected_tex"),
    [
        (r"\(\nabla f \neq \nu\)", r"$\nabla f \neq \nu$"),
        (r"\\(\\nabla f \\neq \\nu\\)", r"$\nabla f \neq \nu$"),
        (r"\\(\nu\\)", r"$\nu$"),
        (r"$$\nu \ne 1$$", r"$$\nu \ne 1$$"),
        (r"[markdown]$x \notin S$", r"$x \notin S$"),
        (r"\[\nx + \nabla f\n\]", r"$$x + \nabla f$$"),
        (r"\\[\nu \= \\alpha\n\\]", r"$$u = \alpha$$"),
        (r"\(\begin\{matrix\} a \\ b \end\{matrix\}\)", r"a \\ b"),
        (r"\(\begin\{matrix\} a \\\\ b \end\{matrix\}\)", r"a \\ b"),
    ],
)
def test_gift_preserves_tex_commands_in_formula(load, stem, expected_tex):
    bank = load("gift", f"{stem} holds. {{T}}")
    assert expected_tex in bank.prompt
    assert not bank.warnings


def test_gift_reads_newline_escape_outside_formula(load):
    assert load("gift", r"Top\nuses \(\nu\). {T}").prompt == "Top\\\nuses $\\nu$."


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_gift_reads_answer_block_with_blank_lines(load, newline):
    content = "Loss? {\n\n~hinge\n\n// Comment\n=log\n\n####One.\n\nTwo.\n}\n\nConvex? {T}"
    bank = load("gift", content.replace("\n", newline).encode())
    assert (bank.keys, bank.skipped) == (["log", "True"], {})
    assert bank.variants[0].explanation == "One.\n\nTwo."


def test_gift_does_not_join_unclosed_block_with_next_question(load):
    bank = load("gift", "Loss? {=a ~b\n\nHeading\n\nNorm? {=L1 ~L2}")
    assert (bank.keys, list(bank.skipped)) == (["L1"], [1, 3])


def test_gift_preserves_code_indentation(load):
    content = "[markdown]Valid?\n```\nif x:\n    y()\n```\n{T}"
    assert "if x:\n    y()" in load("gift", content).prompt


def test_gift_disables_shuffle(load):
    assert load("gift", "Loss? {=log ~hinge}").fields[0]["shuffle"] is False


def test_gift_reads_escaped_bracket_in_id(load):
    assert load("gift", "// [id:a[1\\]b]\nConvex? {T}").variant.id == "a-1-b"
