from pathlib import Path
from textwrap import dedent

import pytest

from mlquiz.bank.catalog import open_catalog
from mlquiz.importers import registry
from mlquiz.importers.bank_builder import build_bank
from mlquiz.importers.source import Source
from mlquiz.interactions.choice import ChoiceInteraction
from mlquiz.interactions.numeric import NumericInteraction
from mlquiz.interactions.self_assessed import SelfAssessedInteraction


class ImportedBank:
    """The result of an import, loaded back through the catalog."""

    def __init__(self, imported, path):
        self.text, self.fields = imported.text, imported.questions
        self.skipped = {
            diagnostic.location.line: diagnostic.message
            for diagnostic in imported.diagnostics
            if diagnostic.kind == "skipped"
        }
        self.warnings = "\n".join(
            diagnostic.message
            for diagnostic in imported.diagnostics
            if diagnostic.kind == "warning"
        )
        self.variants = []
        if imported.questions:
            path.write_text(imported.text, encoding="utf-8")
            catalog = open_catalog([path])
            self.variants = [catalog.load_variant(entry, 0) for entry in catalog.entries]

    @property
    def variant(self):
        assert not self.skipped
        (variant,) = self.variants
        return variant

    @property
    def prompt(self):
        return self.variant.parts[0].prompt

    @property
    def prompts(self):
        return [variant.parts[0].prompt for variant in self.variants]

    @property
    def interaction(self):
        return self.variant.parts[0].interaction

    @property
    def interactions(self):
        return [variant.parts[0].interaction for variant in self.variants]

    @property
    def keys(self):
        return list(map(format_key, self.interactions))


def format_key(interaction):
    match interaction:
        case ChoiceInteraction(choices):
            return " + ".join(choice.text for choice in choices if choice.is_correct)
        case NumericInteraction(correct_value, tolerance):
            return f"{correct_value.normalize():f} ± {tolerance.normalize():f}"
        case SelfAssessedInteraction(model_answer):
            return model_answer.strip()
    return interaction.summarize_correct_response()


@pytest.fixture
def load(tmp_path):
    def import_content(format_name, content, key_style=None, **options):
        data = content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode()
        results = registry.load_reader(format_name)(
            Source(Path("input"), data, key_style, **options)
        )
        path = tmp_path / "imported.yaml"
        return ImportedBank(build_bank(results, "course", "topic", path), path)

    return import_content
