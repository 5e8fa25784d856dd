import pytest

from designlab.printing.typeset.cards import Paper
from designlab.printing.typeset.imposition import MARGIN, Copy, grid_for, impose
from designlab.printing.typeset.sizes import CARD_SIZES, PAPER_SIZES

POKER = CARD_SIZES["poker"]


def extent(slot, card):
    width, height = (card.height, card.width) if slot.turn else (card.width, card.height)
    return slot.x, slot.y, slot.x + width, slot.y + height


@pytest.mark.parametrize("size", PAPER_SIZES)
def test_nine_poker_cards_or_four_fold_overs_fit_a_sheet(size):
    assert grid_for(POKER, Paper(size)).cells == 9
    assert grid_for(POKER, Paper(size, backs="fold")).cells == 4


@pytest.mark.parametrize("backs", ["none", "duplex", "fold"])
def test_every_copy_is_placed_once_within_the_margins_and_over_no_other(backs):
    for card in CARD_SIZES.values():
        for size, sheet in PAPER_SIZES.items():
            pages = list(impose([Copy(n, -1) for n in range(40)], card, Paper(size, backs=backs)))
            sides = [slot.side for page in pages for slot in page.slots]
            assert sorted(sides) == [-1] * (40 * (backs != "none")) + list(range(40))
            boxes = [[round(n, 3) for n in extent(slot, card)] for slot in pages[0].slots]
            for n, (left, top, right, bottom) in enumerate(boxes):
                assert min(left, top, sheet.width - right, sheet.height - bottom) >= MARGIN
                for other in boxes[:n]:
                    assert (
                        left >= other[2]
                        or right <= other[0]
                        or top >= other[3]
                        or bottom <= other[1]
                    )


@pytest.mark.parametrize("card", CARD_SIZES.values(), ids=CARD_SIZES)
def test_a_duplex_back_lands_behind_its_front_and_the_same_way_up(card):
    paper = Paper(backs="duplex", shift_right=1.5, shift_down=-2)
    fronts, backs = impose([Copy(0, 10), Copy(1, 11)], card, paper)
    for front, back in zip(fronts.slots, backs.slots, strict=True):
        assert back.side == front.side + 10
        assert back.x - 1.5 == pytest.approx(210 - extent(front, card)[2])
        assert (back.y + 2, back.turn) == (pytest.approx(front.y), -front.turn)
