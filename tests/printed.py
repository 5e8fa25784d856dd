"""Making things to print, and reading what was printed."""

import pypdfium2

from designlab.designs.content import Card, CardList, Content, Parameter
from designlab.designs.rules.sections import with_rules
from designlab.printing.typeset.cards import Back, Deck, PrintedCard, PrintedFace


def deck_of(*faces, copies=1, name="Cards"):
    faces = [PrintedFace(face) if isinstance(face, str) else face for face in faces]
    cards = tuple(PrintedCard(face.title, face, copies, "1.0") for face in faces)
    return Deck(name, Back("Reverse", size=faces[0].size), cards)


def content_of(table, rules="", **parameters):
    """`table` has a line for each card, with its name and quantity first and `|` between cells."""
    header, *rows = ([cell.strip() for cell in line.split("|")] for line in table.splitlines())
    cards = tuple(
        Card(
            f"k{name.encode().hex()}", name, int(copies), dict(zip(header[2:], cells, strict=True))
        )
        for name, copies, *cells in rows
    )
    values = tuple(Parameter(name, value) for name, value in parameters.items())
    lists = (CardList("klist", "Cards", tuple(header[2:]), cards),)
    return with_rules(Content(card_lists=lists, parameters=values), rules)


def page_texts(pdf):
    pages = pypdfium2.PdfDocument(pdf)
    return [" ".join(page.get_textpage().get_text_bounded().split()) for page in pages]


def page_image(pdf, number=0):
    """At one pixel a millimetre."""
    return pypdfium2.PdfDocument(pdf)[number].render(scale=25.4 / 72).to_pil().convert("RGB")


def smallest_type(pdf):
    """In points, as the first page is printed."""
    text, matrix = pypdfium2.PdfDocument(pdf)[0].get_textpage(), pypdfium2.raw.FS_MATRIX()
    sizes = []
    for index in range(text.count_chars()):
        if text.get_text_range(index, 1).isalnum():
            pypdfium2.raw.FPDFText_GetMatrix(text, index, matrix)
            sizes.append(pypdfium2.raw.FPDFText_GetFontSize(text, index) * abs(matrix.a))
    return min(sizes)
