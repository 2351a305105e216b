"""Detects text that refers to options by label or position, which shuffling would invalidate.

A false positive only disables shuffling, but a false negative can make the key incorrect. The
word lists cover English, Spanish, Portuguese, French, Italian, German, Dutch, Polish and Russian,
and the usual phrases of Turkish, Arabic, Hindi, Chinese, Japanese and Korean.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from mlquiz.content.spans import split_spans

_CONJUNCTIONS = (
    "and or nor & y o ni e ou nem et né che und oder noch auch en of i oraz lub ani и или ни ve "
    "和 与 與 及 或 と 와 과"
).split()
_DUAL_QUANTIFIERS = (
    "both neither either ambas ambos entrambe entrambi beide beides weder obie oba obydwie "
    "оба обе hepsi hiçbiri"
).split()
_QUANTIFIERS = (
    "all none any todas todos todo tudo ninguna ninguno nenhuma nenhum toutes tous aucune aucun "
    "tutte tutti nessuna nessuno alle alles keine keiner keines keins nichts geen wszystkie "
    "żadna żadne żaden все всё ничего"
).split()
_ORDINALS = (
    r"first|second|third|fourth|fifth|last|previous|preceding|1st|2nd|3rd|[45]th"
    r"|primer[ao]?s?|primeir[ao]s?|segund[ao]|tercei?r[ao]|[úu]ltim[aoei]s?|anterior(?:es)?"
    r"|premi[eè]re?s?|deuxième|troisième|derni[eè]re?s?|prim[aoei]|second[ao]|terz[ao]"
    r"|erste[nr]?|zweite[nr]?|dritte[nr]?|letzte[nr]?|eerste|tweede|derde|laatste"
    r"|pierwsz[aey]|drug[ai]|ostatni[ae]?|перв\w+|втор[оа]\w|последн\w+"
)
_COUNT_WORDS = (
    "one ones two three four dos tres duas dois três deux trois due tre zwei drei beiden twee "
    "drie dwie dwa trzy два две три"
).split()
_OPTION_NOUNS = (
    r"options?|choices?|alternatives?|opci[óo]n(?:es)?|alternativas?|opç(?:ão|ões)|opzion[ei]"
    r"|optionen|opties?|opcj[aei]|вариант\w*|选项|選項|選択肢|보기"
)
_ANSWER_NOUNS = (
    r"answers?|respuestas?|respostas?|réponses?|rispost[ae]|antwort(?:en)?|antwoord(?:en)?"
    r"|odpowied\w+|ответ\w*|答案"
)
_VERDICTS = (
    r"(?:in)?(?:corr?ec?t|corrett|ciert|verdader|verdadeir|fals)[aoe]?s?|true|right|wrong"
    r"|vraie?s?|fausses?|faux|richtig|falsch|juist|poprawn[ae]|(?:не)?верн\w+"
)
_FUNCTION_WORDS = (
    "the only just is are but not la las el los lo de del son es solo sólo as os das são apenas "
    "les le des sont est seulement sono die der sind ist nur sowohl als sia zijn są tylko только"
).split()
_POSITION_WORDS = (
    r"anterior|acima|arriba|précéd|ci-dessus|dessus|precedent|sopra|oben|obige|vorherig|genannt"
    r"|bovenstaand|powyższ|выше|перечисленн|предыдущ"
)

_CONJUNCTION = f"(?:{'|'.join(_CONJUNCTIONS)})"
_LETTER = r"(?<![\w(])\(?[a-hа-г]\)"  # `_normalize_text` converts "A" to "a)".
_NUMBER = r"[(#]?\b[1-9]\b(?![.,]?\d|%)\)?"

# The patterns are strings, which `re` compiles on first use. Each word list occurs once in them,
# because the compilation time adds to the start-up of a session.
_UPPERCASE_LETTER = r"(?<!\w)(?<!\w\()([A-HА-Г])\b\)?"
_CJK_TEXT = r"[^\x00-\u2fff]+"
_WORD_CLASS = (
    rf"\b(?:(?P<OPTION>{_OPTION_NOUNS})|(?P<ANSWER>{_ANSWER_NOUNS})"
    rf"|(?P<ORDINAL>{_ORDINALS})|(?P<VERDICT>{_VERDICTS}))\b"
)
_REFERENCE_IN_OPTION = rf"""(?x)
      \b(?:the|options?|answers?|choices?)\ (?:\w+\ )?(?:above|below|preceding|previous)\W*$
    | \b(?:all|none|both|n?either|any)\ (?:of\ )?(?:the\ )?
      (?:above|below|previous|preceding|foregoing|aforementioned|these|them)\b
    | \b(?:everything|nothing|as)\ (?:\w+\ )?above\W*$
    | \b(?:{"|".join(_QUANTIFIERS)}|ambas|beide|ни)\ (?:\w+\ ){{0,4}}\w*(?:{_POSITION_WORDS})
    | {_LETTER},?\ {_CONJUNCTION}\ {_LETTER}
    | ^(?:both\ |neither\ )?[a-h1-9]\ (?:and|n?or)\ [a-h1-9]\ (?:is|are)\b
    | ^[a-h]\)(?:\ ?\+\ ?[a-h]\))+$
    | ^(?:les\ deux|l[ao]s\ dos|(?:the\ )?(?:former|latter|top|bottom)\ two)\W*$
    | ^(?:both|n?either)\ [1-9]\ (?:and|n?or|&)\ {_NUMBER}
    | ^(?:以上|上述|上記|前[两兩二三]|위의?\ )|以上[皆都均]|ما\ سبق|उपरोक्त|उपर्युक्त|yukarıdaki
"""
# This pattern is applied after `_classify_words`.
_REFERENCE_IN_ANY_TEXT = rf"""(?x)
      (?:OPTION|ANSWER)\ (?:
          (?:(?:is|es|est|ist|é|è)\ )?{_LETTER}
        | [1-9](?:,\ ?[1-9])*\ (?:{_CONJUNCTION}\ [1-9]|is)\b
        | (?:above|below|ORDINAL)\b(?!\ \w))
    | OPTION\ (?:{_NUMBER}|(?:[b-d]|above|below)\b)
    | ORDINAL\ (?:(?:two|three|dos|deux|beiden)\ )?(?:OPTION|ANSWER)
    | {_LETTER}\ (?:is|are|es|son|est|sont|ist|sind)\ (?:both\ )?VERDICT
    | \bthe\ ORDINAL\ (?:two|three)\ are\b
    | \bthe\ ORDINAL\ (?:one\ )?is\ VERDICT
"""
# A decimal and a function call are single tokens, and so is a quantity such as "one third".
_TOKEN = r"\d+\.\d+|\b(?:one|1) ORDINAL|\w+\(?|[^\w\s,.;:!()#]"
_CONNECTIVES = frozenset(
    _CONJUNCTIONS + _DUAL_QUANTIFIERS + _QUANTIFIERS + _COUNT_WORDS + _FUNCTION_WORDS
)
_LETTER_LABELS = frozenset("abcdefgh")
_NUMBER_LABELS = frozenset([*"123456789", "i", "ii", "iii", "iv"])
_LABEL_LIST_TOKENS = (
    _CONNECTIVES | _LETTER_LABELS | _NUMBER_LABELS | {"OPTION", "ANSWER", "ORDINAL", "VERDICT"}
)


def has_option_reference(option_texts: Sequence[str], other_texts: Iterable[str] = ()) -> bool:
    """Return whether an option, or a text such as the explanation, depends on the option order."""
    options = list(map(_normalize_text, option_texts))
    if any(re.search(_REFERENCE_IN_OPTION, option) for option in options):
        return True
    options = list(map(_classify_words, options))
    token_lists = [re.findall(_TOKEN, option) for option in options]
    # If every option is a list of numbers, such as "1 and 2", they are values and not labels.
    allows_numbers = not all(map(_is_number_list, token_lists))
    if any(_is_label_list(tokens, allows_numbers) for tokens in token_lists):
        return True
    texts = [*options, *(_classify_words(_normalize_text(text)) for text in other_texts)]
    return any(re.search(_REFERENCE_IN_ANY_TEXT, text) for text in texts)


def _normalize_text(markdown: str) -> str:
    """Return lowercase text without emphasis, with "@" for each formula or code span."""
    text = "".join(span.source if span.kind == "prose" else "@" for span in split_spans(markdown))
    if not text.isascii():
        text = re.sub(_CJK_TEXT, r" \g<0> ", unicodedata.normalize("NFKC", text))
    text = re.sub(_UPPERCASE_LETTER, r"\1)", text.replace("*", ""))
    return " ".join(text.lower().split())


def _classify_words(text: str) -> str:
    """Replace each word that `_WORD_CLASS` matches by the name of its class."""
    return re.sub(_WORD_CLASS, lambda match: match.lastgroup or "", text)


def _is_number_list(tokens: Sequence[str]) -> bool:
    return all(
        token in _CONNECTIVES or token in _NUMBER_LABELS or not token[0].isalpha()
        for token in tokens
    )


def _is_label_list(tokens: Sequence[str], allows_numbers: bool) -> bool:
    """Return whether `tokens` only selects other options, as in "1 and 3" or "The first two"."""
    if not _LABEL_LIST_TOKENS.issuperset(tokens):
        return False
    return (
        "ORDINAL" in tokens
        or any(token in _DUAL_QUANTIFIERS for token in tokens)
        or sum(token in _LETTER_LABELS for token in tokens) > 1
        or (
            allows_numbers
            and sum(token in _NUMBER_LABELS for token in tokens) > 1
            and any(token in _CONJUNCTIONS for token in tokens)
        )
    )
