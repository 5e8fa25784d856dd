"""The headers that designers and their card tools use."""

import re
from difflib import get_close_matches

from designlab.formats.mapping.header_words import FAMILIAR, plain, words


def _listed(headers: str) -> list[str]:
    return [plain(header) for header in headers.split()]


# Every list has these columns, and every export starts with them.
OUR_HEADERS = ("Name", "Quantity")
# Best first.
NAMES = _listed(
    "name cardname names title cardtitle nom nombre nome naam namn navn nimi nazwa název név "
    "kartenname titel titre título titolo название имя назва 名前 名称 名稱 名字 卡名 牌名 "
    "カード名 이름 ชื่อ isim tên nama όνομα שם الاسم "
    "card carte carta karte kaart karta карта cardlabel label item component"
)
QUANTITIES = _listed(
    "quantity qty copies count duplication duplicates quantities qnty qtty quant howmany "
    "quantité qté exemplaires anzahl menge stück cantidad copias quantidade qtd quantità "
    "aantal antal antall määrä ilość počet darab adet jumlah количество кол-во кількість "
    "数量 數量 枚数 张数 張數 수량 매수 จำนวน כמות الكمية"
)
# These can head a quantity, but also a serial number or a value printed on the card.
MAYBE_QUANTITIES = _listed(
    "# n x q no nr nb num number amount amt total cards copy frequency freq repeat times nombre "
    "indeck deck print prints pcs pieces supply stock instances multiplicity multiples dupes"
)
_OFTEN_MISSPELT = _listed("quantity amount number copies frequency occurrences")
# With one of these beside it, "count" still counts cards. "Player count" does not.
BESIDE_QUANTITY = _listed(
    "# no nr nb num number of in per to the card cards deck print max total item copy needed pcs "
    "de nombre numero"
)
RUN_TOGETHER = {start + end for start in BESIDE_QUANTITY for end in QUANTITIES}
IDS = _listed("id cardid key uid uuid guid code cardcode ref serial cardno cardnumber slug sku")
OTHERS = _listed(
    "text effect description type cost category rules ability flavor flavour flavortext image "
    "art icon suit rank rarity points value notes tags faction colour color power vp "
    "attack defense defence health hp damage strength level price class keywords trigger "
    "texte texto testo effet efecto effekt typ tipo coût kosten coste beschreibung costo custo "
    "effetto efeito descripción descrizione descrição tekst koszt opis cena punkte puntos "
    "текст описание эффект тип стоимость цена 効果 テキスト コスト 種類 "
    "效果 描述 类型 费用 효과 비용"
)
TOTALS = _listed(
    "total totals sum grandtotal subtotal totalcards summe gesamt totale 合计 合計 итого"
)
OTHER_SHEETS = _listed(
    "settings config notes readme changelog log todo summary stats statistics calc calculations "
    "balance playtests playtesters testers credits glossary lookup old backup archive "
    "keywords legend symbols"
)
KNOWN = {*NAMES, *QUANTITIES, *IDS, *OTHERS}


def meaning_of(cell: str) -> str:
    if len(cell) > 40:
        return ""
    if is_quantity_header(cell):
        return "quantity"
    if plain(cell) in NAMES:
        return "name"
    return FAMILIAR if plain(cell) in KNOWN else ""


def is_quantity_header(header: str) -> bool:
    if plain(header) in QUANTITIES or plain(header) in RUN_TOGETHER:
        return True
    parts = words(header)
    telling = [word for word in parts if word not in BESIDE_QUANTITY]
    if not telling:
        # "# in deck" counts, where "Deck #" names a deck.
        counts = "cards" in parts or parts[-2:] in (
            ["in", "deck"],
            ["per", "deck"],
            ["to", "print"],
        )
        return counts and not {"#", "no", "num", "number"}.isdisjoint(parts)
    return len(telling) == 1 and telling[0] in QUANTITIES


def may_be_quantity_header(header: str) -> bool:
    parts = words(header)
    # A deck can have other counts for each number of players.
    if re.fullmatch(r"\d{1,2}(p|players?)", plain(header)):
        return True
    if not {"player", "players", "word", "words", "character", "char"}.isdisjoint(parts):
        return False
    # "Ammount" and "Quanity" are meant as they sound.
    is_misspelt = bool(get_close_matches(plain(header), _OFTEN_MISSPELT, 1, 0.85))
    return is_misspelt or plain(header) in MAYBE_QUANTITIES or not set(parts).isdisjoint(QUANTITIES)


def name_rank(header: str) -> int | None:
    """How surely this heads the cards' names: 0 is surest, None is not at all."""
    if plain(header) in NAMES:
        return NAMES.index(plain(header))
    parts = set(words(header))
    if parts & {"name", "title"} and not parts & {"file", "image", "icon", "art", "artist", "font"}:
        return len(NAMES)
    return None


def is_about_something_else(sheet_name: str) -> bool:
    """Whether a sheet's name says that its "Name" column does not name cards."""
    return not set(words(sheet_name)).isdisjoint(OTHER_SHEETS)
