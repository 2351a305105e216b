import pytest

from mlquiz.questions.types.choice import ChoiceQuestion


def is_shuffled(*texts, why="", **fields):
    options = [{"text": text} for text in texts]
    options[0] |= {"correct": True, "why": why}
    question = ChoiceQuestion(id="q", type="choice", options=options, **{"prompt": "P"} | fields)
    return question.build_variant(0, None).parts[0].interaction.allows_shuffle


REFERRING_OPTIONS = """
All of the above | none of the above. | None of these | **All** of the above | All of the previous
Both A and B | both (a) and (c) | A, B and C | Neither A nor B is convex | A and C only | Both
A and B are both correct | It is A or C, depending on the data | The same as option B | a and b
a) and c) | Both 1 and 2 | 1 and 3 | 1, 2 and 3 | (1) and (2) only | Neither 1 nor 2 is convex
Options 1 and 2 | Answers 1 and 2 | I and II | #1 and #2 | The first two | The last two options
The first and the third | Only the first | Both are correct | The opposite of the previous option
Son ciertas B) y C) | Todas las anteriores | Ninguna de las anteriores | Las dos primeras | Ambas
Todas as anteriores | Nenhuma das alternativas acima | Les deux premières | Les réponses A et B
Toutes les réponses ci-dessus | Aucune des réponses précédentes | Alle oben genannten | Les deux
Keine der obigen Antworten | Die ersten beiden | Sowohl 1 als auch 2 | A und B | Sia A che B
Tutte le precedenti | Alle bovenstaande | Wszystkie powyższe | Все вышеперечисленное | А и Б
Ничего из перечисленного | Yukarıdakilerin hepsi | جميع ما سبق | उपरोक्त सभी | 以上皆是 | 以上都不对
A和B | 前两项 | 上記のすべて | AとB | 위의 모든 것 | a and b are convex
Everything listed above | The former two | 1 and 2 are both kernels | A + B
"""
INDEPENDENT_OPTIONS = """
A lasso | Values above the mean | Both losses fall | $A$ and $B$ | `a and b` | None | 2 | (2, 3)
1.5 and 2 | Between 0 and 1 | Layers 1 and 2 | The first two principal components | 1 - 2 | a + b
All values above zero | The first layer | A bias and a variance | P(A) is true | 3以上 | -1 and 1
Todas las capas | All weights of the preceding layer | f(a) and f(b) | One third | 1 second
"""


def split_cases(text):
    return text.strip().replace("\n", " | ").split(" | ")


@pytest.mark.parametrize("text", split_cases(REFERRING_OPTIONS))
def test_option_with_reference_disables_shuffling(text):
    assert not is_shuffled("Ridge", "Lasso", "Dropout", text)


@pytest.mark.parametrize("text", split_cases(INDEPENDENT_OPTIONS))
def test_option_without_reference_allows_shuffling(text):
    assert is_shuffled("Ridge", "Lasso", "Dropout", text)


def test_options_that_are_all_number_lists_allow_shuffling():
    assert is_shuffled("0 and 1", "1 and 2", "2 and 3")


@pytest.mark.parametrize("field", ["prompt", "context", "hints", "why", "explanation"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Option A shrinks every weight.", False),
        ("Rule out option 2.", False),
        ("The last option is a trap.", False),
        ("The first two are penalties.", False),
        ("B is wrong.", False),
        ("La respuesta es B.", False),
        ("选项A正确。", False),
        ("The answer is 2.", True),
        ("Which of the above models is linear?", True),
        ("The first layer is frozen.", True),
    ],
)
def test_reference_in_other_field_disables_shuffling(field, text, expected):
    assert (
        is_shuffled("Ridge", "Lasso", **{field: [text] if field == "hints" else text}) is expected
    )
