"""Tests of finding, decoding and embedding images."""

import io

import pytest
from PIL import Image as Pillow

from mlquiz.content.html import render_html
from mlquiz.content.images import (
    JPEG,
    MAX_IMAGE_BYTES,
    PNG,
    SVG,
    ImageError,
    build_data_urls,
    decode_image,
    find_image_destinations,
    format_data_url,
)
from mlquiz.content.plain import render_plain_text


def encode_picture(file_format="PNG", size=(40, 40), mode="RGB"):
    stream = io.BytesIO()
    Pillow.new(mode, size).save(stream, file_format)
    return stream.getvalue()


def make_svg(body, prolog=""):
    return f'{prolog}<svg xmlns="http://www.w3.org/2000/svg">{body}</svg>'.encode()


def test_find_image_destinations_lists_local_images_outside_code():
    markdown = (
        "![a](a.png) `![b](b.png)` f[i](x) ![r](https://example.invalid/r.png)\n\n"
        '- ![$x$](<c d.svg> "title")\n\n| h |\n|---|\n| ![](../e.jpg) ![a](a.png) |'
    )
    assert find_image_destinations(markdown) == ["a.png", "c d.svg", "../e.jpg"]


def test_render_html_embeds_local_image_with_escaped_alt_text():
    urls = build_data_urls({"a.png": decode_image(encode_picture())})
    html = render_html('![$\\alpha$ "<b>"](a.png) f[i](x)', image_urls=urls)
    assert '<img src="data:image/png;base64,iVBOR' in html
    assert 'alt="α &quot;&lt;b&gt;&quot;"' in html
    assert html.endswith(" f[i](x)</p>")


def test_remote_image_is_link_and_unmapped_image_is_alt_text():
    html = render_html("![r](https://example.invalid/r.png) ![a](a.png)", inline=True)
    assert html == '<a href="https://example.invalid/r.png">[image: r]</a> [image: a]'
    assert render_plain_text("See ![a tree](a.png).") == "See [image: a tree]."


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (encode_picture(), PNG),
        (encode_picture("JPEG"), JPEG),
        (make_svg('<g id="a" fill="url(#b)"/><use href="#a"/>', "\ufeff<!DOCTYPE svg>"), SVG),
        (make_svg(f'<image href="{format_data_url(decode_image(encode_picture()))}"/>'), SVG),
    ],
    ids=["png", "jpeg", "svg", "embedded"],
)
def test_decode_image_detects_media_type_from_content(content, expected):
    assert decode_image(content) == (expected, content)


NESTED_USES = "".join(
    f'<g id="g{index}">{f'<use href="#g{index + 1}"/>' * 10}</g>' for index in range(9)
)
INVALID_IMAGES = [
    (b"", "not a PNG"),
    (encode_picture("GIF"), "not a PNG"),
    (encode_picture()[:50], "damaged"),
    (encode_picture() + bytes(MAX_IMAGE_BYTES), "larger than 5 MB"),
    (encode_picture(size=(6000, 6000), mode="1"), "pixels"),
    (b"<html><svg/></html>", "root element"),
    (make_svg("<g>"), "well-formed"),
    (make_svg("<script/>"), "can run code"),
    (make_svg("<foreignObject/>"), "can run code"),
    (make_svg('<g onload="f()"/>'), "script"),
    (make_svg('<a><set attributeName="href" to="other.svg"/></a>'), "animates"),
    (make_svg('<image href="other.png"/>'), "external"),
    (make_svg('<g fill="url( other.svg#a)"/>'), "external"),
    (make_svg(r'<g style="fill: u\72l(other.svg)"/>'), "external"),
    (make_svg('<style>@import "other.css";</style>'), "external"),
    (make_svg("", '<?xml-stylesheet href="other.css"?>'), "external"),
    (make_svg("&a;", '<!DOCTYPE svg [<!ENTITY a "b">]>'), "entities"),
    (make_svg(NESTED_USES), "elements"),
    (make_svg('<g id="a"><use href="#a"/></g>'), "contains itself"),
]


@pytest.mark.parametrize(
    ("content", "message"), INVALID_IMAGES, ids=[message for _, message in INVALID_IMAGES]
)
def test_decode_image_rejects_invalid_or_unsafe_content(content, message):
    with pytest.raises(ImageError, match=message):
        decode_image(content)
