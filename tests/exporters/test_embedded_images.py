import json
import re
from base64 import b64decode, b64encode
from dataclasses import replace
from io import BytesIO
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

import pytest

from mlquiz.content.figure import Figure, Series
from mlquiz.content.images import SVG, Image
from mlquiz.exporters import registry
from tests.exporters.support import export_variants, make_choice, make_multipart, make_true_false

CONTENT = b'<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>'
IMAGES = {"is-convex.svg": Image(SVG, CONTENT)}
MARKDOWN = "![A curve](is-convex.svg)"
VARIANT = make_choice([MARKDOWN, "b"], [0], prompt=MARKDOWN, explanation=MARKDOWN, images=IMAGES)


@pytest.mark.parametrize("format_name", registry.WRITERS)
def test_export_omits_image_file_name(format_name):
    text = export_variants(format_name, VARIANT).text
    assert ("A curve" in text, "is-convex" in text) == (True, False)


def test_moodle_export_attaches_file_to_each_text():
    question = fromstring(export_variants("moodle", VARIANT).content)[-1]
    for tag in ("questiontext", "generalfeedback", "answer"):
        (file,) = question.find(tag).findall("file")
        assert f'src="@@PLUGINFILE@@/{file.get("name")}"' in question.findtext(f"{tag}/text")
        assert b64decode(file.text) == CONTENT


def test_cloze_lists_options_with_images_in_stem():
    variant = make_multipart(VARIANT, make_true_false(True), images=IMAGES)
    text = fromstring(export_variants("moodle", variant).content).findtext("*/questiontext/text")
    assert (text.count("@@PLUGINFILE@@"), "base64" in text) == (2, False)


def test_qti_export_lists_image_in_manifest():
    export = export_variants("qti", VARIANT)
    (path,) = set(re.findall(r'%24IMS-CC-FILEBASE%24/([^"]+)', export.text))
    with ZipFile(BytesIO(export.content)) as archive:
        assert archive.read(path) == CONTENT
        assert f'type="webcontent" href="{path}"' in archive.read("imsmanifest.xml").decode()


def test_anki_export_stores_image_once():
    export = export_variants("anki", VARIANT)
    with ZipFile(BytesIO(export.content)) as archive:
        ((index, name),) = json.loads(archive.read("media")).items()
        assert archive.read(index) == CONTENT
    assert f'src="{name}"' in export.text


@pytest.mark.parametrize("format_name", ["gift", "html"])
def test_export_without_files_embeds_data_url(format_name):
    text = export_variants(format_name, VARIANT).text.replace("\\", "")
    assert f"data:image/svg+xml;base64,{b64encode(CONTENT).decode()}" in text


def test_paper_embeds_plot_that_its_policy_allows():
    figure = Figure("line", "Rising", (Series("y", (1.0, 2.0), (3.0, 4.0)),))
    variant = make_true_false(True)
    variant = replace(variant, parts=(replace(variant.parts[0], figure=figure),))
    paper, _ = map(bytes.decode, export_variants("html", variant).files.values())
    (encoded,) = re.findall(r'src="data:image/png;base64,([^"]+)" alt="Rising"', paper)
    assert b64decode(encoded).startswith(b"\x89PNG")
    assert "default-src 'none'; style-src 'unsafe-inline'; img-src data:\"" in paper
