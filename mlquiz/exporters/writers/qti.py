"""Writes a QTI 1.2 package as Canvas reads it: one quiz for each topic."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from mlquiz.content.wording import format_score
from mlquiz.exporters.archive import build_archive
from mlquiz.exporters.embedded_images import extract_images
from mlquiz.exporters.item import encode_items
from mlquiz.exporters.request import ExportRequest, ExportResult, VariantGroup
from mlquiz.exporters.writers.qti_items import QtiItem, create_identifier, encode_item
from mlquiz.exporters.xml_builder import add_element, serialize_xml

type _Quiz = list[tuple[VariantGroup, list[QtiItem]]]

_SETTINGS_TYPE = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
_IMAGE_DIRECTORY = "images/"
_FILE_BASE = "%24IMS-CC-FILEBASE%24/"  # Canvas replaces it with the URL of the imported files.


def export_questions(request: ExportRequest) -> ExportResult:
    result = ExportResult()
    quizzes: dict[str, _Quiz] = {}
    for group, items in encode_items(request, result, encode_item):
        quizzes.setdefault(group.topic_path, []).append((group, items))
    manifest = Element(
        "manifest",
        identifier=create_identifier("manifest", *quizzes),
        xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1",
    )
    metadata = add_element(manifest, "metadata")
    add_element(metadata, "schema", "IMS Content")
    add_element(metadata, "schemaversion", "1.1.3")
    add_element(manifest, "organizations")
    resources = add_element(manifest, "resources")
    documents = {"imsmanifest.xml": manifest}
    for topic_path, quiz in quizzes.items():
        quiz_id = create_identifier("quiz", topic_path)
        items_path, settings_path = f"{quiz_id}/{quiz_id}.xml", f"{quiz_id}/assessment_meta.xml"
        first_group, _ = quiz[0]
        title = request.title + (f": {first_group.first.topic}" if len(quizzes) > 1 else "")
        documents[items_path] = _build_assessment(quiz_id, title, quiz)
        documents[settings_path] = _build_settings(quiz_id, title, quiz)
        resource = add_element(resources, "resource", identifier=quiz_id, type="imsqti_xmlv1p2")
        add_element(resource, "file", href=items_path)
        settings_id = f"{quiz_id}_meta"
        add_element(resource, "dependency", identifierref=settings_id)
        settings = add_element(
            resources, "resource", identifier=settings_id, type=_SETTINGS_TYPE, href=settings_path
        )
        add_element(settings, "file", href=settings_path)
    files = _extract_image_files(documents.values())
    for path in files:
        image_id = create_identifier("image", path)
        image = add_element(
            resources, "resource", identifier=image_id, type="webcontent", href=path
        )
        add_element(image, "file", href=path)
    files = {path: serialize_xml(root).encode() for path, root in documents.items()} | files
    result.files[request.output_path] = build_archive(files)
    return result


def _extract_image_files(documents: Iterable[Element]) -> dict[str, bytes]:
    """Make the HTML in `documents` refer to image files, and return those by path."""
    files: dict[str, bytes] = {}
    for document in documents:
        for element in document.iterfind(".//mattext[@texttype='text/html']"):
            element.text, images = extract_images(element.text or "", _FILE_BASE + _IMAGE_DIRECTORY)
            files |= {_IMAGE_DIRECTORY + name: content for name, content in images.items()}
    return files


def _build_settings(quiz_id: str, title: str, quiz: _Quiz) -> Element:
    allows_shuffle = all(item.allows_shuffle for _, items in quiz for item in items)
    root = Element("quiz", identifier=quiz_id, xmlns="http://canvas.instructure.com/xsd/cccv1p0")
    add_element(root, "title", title)
    add_element(root, "description")
    add_element(root, "shuffle_answers", "true" if allows_shuffle else "false")
    add_element(root, "quiz_type", "assignment")
    add_element(root, "available", "false")
    return root


def _build_assessment(quiz_id: str, title: str, quiz: _Quiz) -> Element:
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    assessment = add_element(root, "assessment", ident=quiz_id, title=title)
    root_section = add_element(assessment, "section", ident="root_section")
    for group, items in quiz:
        section = root_section
        if len(items) > 1:
            group_id = create_identifier("group", group.uid)
            section = add_element(root_section, "section", ident=group_id, title=group.first.id)
            selection = add_element(section, "selection_ordering/selection")
            add_element(selection, "selection_number", "1")
            points = format_score(group.first.max_score)
            add_element(selection, "selection_extension/points_per_item", points)
        section.extend(item.element for item in items)
    return root
