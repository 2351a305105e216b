"""Reads an exported QTI package."""

from io import BytesIO
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile


def read_documents(package):
    """Return the items and settings of each quiz, as listed in the manifest."""
    with ZipFile(BytesIO(package)) as archive:
        files = fromstring(archive.read("imsmanifest.xml")).iterfind(".//{*}file")
        return [fromstring(archive.read(file.get("href"))) for file in files]


def find_scoring_rules(quiz):
    return [rule for rule in quiz.iterfind(".//{*}respcondition") if rule.findtext("{*}setvar")]


def find_correct_texts(quiz):
    texts = {
        label.get("ident"): label.findtext(".//{*}mattext")
        for label in quiz.iterfind(".//{*}response_label")
    }
    paths = ("{*}conditionvar/{*}varequal", "{*}conditionvar/{*}and/{*}varequal")
    return [
        texts[element.text]
        for rule in find_scoring_rules(quiz)
        for path in paths
        for element in rule.findall(path)
    ]
