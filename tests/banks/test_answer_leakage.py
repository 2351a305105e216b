"""The wording of a bundled question must not predict its key."""

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline

from mlquiz.content.plain import render_plain_text


def list_variants(bundled_questions, question_type):
    selected = [loaded for loaded in bundled_questions if loaded.question.type == question_type]
    return [
        loaded.build_variant(index) for loaded in selected for index in range(loaded.variant_count)
    ]


def measure_classifier_accuracy(variants):
    """Return the cross-validated accuracy, with a statement and its twin in one fold."""
    texts = [f"{variant.stem} {variant.parts[0].prompt}" for variant in variants]
    keys = np.array([variant.parts[0].interaction.answer for variant in variants])
    model = make_pipeline(TfidfVectorizer(ngram_range=(1, 2)), LogisticRegression())
    groups = [variant.id for variant in variants]
    return np.mean(cross_val_predict(model, texts, keys, groups=groups, cv=GroupKFold(5)) == keys)


def test_classifier_cannot_predict_keys_from_statements(bundled_questions):
    assert measure_classifier_accuracy(list_variants(bundled_questions, "true_false")) <= 0.60


def test_classifier_cannot_predict_keys_without_twins(bundled_questions):
    originals = [
        variant for variant in list_variants(bundled_questions, "true_false") if variant.index == 0
    ]
    assert measure_classifier_accuracy(originals) <= 0.65


def test_every_statement_has_a_twin(bundled_questions):
    statements = [loaded for loaded in bundled_questions if loaded.question.type == "true_false"]
    assert [loaded.question.id for loaded in statements if loaded.variant_count < 2] == []


def test_longest_option_is_rarely_correct(bundled_questions):
    interactions = [
        variant.parts[0].interaction for variant in list_variants(bundled_questions, "choice")
    ]
    single_choice = [interaction for interaction in interactions if not interaction.allows_multiple]
    for length in (len, lambda text: len(render_plain_text(text))):
        longest = [
            max(interaction.choices, key=lambda option: length(option.text))
            for interaction in single_choice
        ]
        assert np.mean([option.is_correct for option in longest]) <= 0.35
