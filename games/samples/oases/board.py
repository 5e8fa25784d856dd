"""The drawn boards: sand, chips and clock for the app's table; clock and tallies for a real one."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from games.engine import Action, Board, Mark, Number, Offer, View
from games.samples.oases.dial import dial, disc, held_beads, label, legend
from games.samples.oases.draft import Draft, token_of
from games.samples.oases.ground import CHIP, Ground, Piles, Spot, piles_of
from games.samples.oases.turns import SEATS

WIDTH, SAND_HEIGHT, DIAL_HEIGHT = 360, 330, 104
# Chips are the same in light and dark, so the sand under them is too.
SAND, SAND_EDGE, GREEN, RING = "#dcc391", "#b99b5f", "#2b8a57", "#2748c4"
CHIPS, INKS = ("#fffefb", "#21201c"), ("#21201c", "#fffefb")
# Sand is shown this far beyond the outermost chip.
MARGIN = 1_300


def draw_sand(view: View, offers: Sequence[Offer]) -> Board:
    draft, verbs = Draft(view), {offer.verb for offer in offers}
    ground = draft.ground
    piles = draft.outcome() if draft.is_begun else piles_of(view)
    marks = [
        *_taps(view, draft, verbs),
        *(disc(*oasis, CHIP // 2, GREEN, "#1a6340", 40) for oasis in ground.oases),
        *_chips(piles, ground),
        *_rings(draft, verbs),
    ]
    transform = _fitted(draft)
    sand: dict[str, int | str] = {"width": WIDTH, "height": SAND_HEIGHT, "rx": 12, "fill": SAND}
    middle = SAND_HEIGHT + DIAL_HEIGHT // 2 + 3
    return Board(
        WIDTH,
        SAND_HEIGHT + DIAL_HEIGHT + 2,
        [
            Mark("rect", sand),
            _edge(ground, transform),
            *(replace(m, attributes=m.attributes | {"transform": _css(transform)}) for m in marks),
            *dial(view, 54, middle, 40, Action("wait") if "wait" in verbs else None),
            *(mark for s in SEATS for mark in held_beads(view, s, 122, middle - 32 + 22 * s)),
            *(
                label(122, middle + 15 + 18 * row, note, 13, "var(--muted)", "start")
                for row, note in enumerate(legend(view)[:2])
            ),
        ],
    )


Fit = tuple[float, float, float]


def _fitted(draft: Draft) -> Fit:
    """The scale and shift that show every chip as large as can be."""
    spots = [*draft.ground.oases, *draft.piles, *draft.laid]
    across, down = [x for x, _ in spots], [y for _, y in spots]
    scale = min(
        WIDTH / (max(across) - min(across) + 2 * MARGIN),
        SAND_HEIGHT / (max(down) - min(down) + 2 * MARGIN),
        44 / CHIP,
    )
    x = (WIDTH - scale * (max(across) + min(across))) / 2
    return scale, x, (SAND_HEIGHT - scale * (max(down) + min(down))) / 2


def _css(fit: Fit) -> str:
    scale, x, y = fit
    return f"translate({x:.1f} {y:.1f}) scale({scale:.5f})"


def _edge(ground: Ground, fit: Fit) -> Mark:
    """The table's edge, where it crosses the sand that is shown."""
    scale, x, y = fit
    radius = round((ground.radius + CHIP / 2) * scale)
    edge = disc(round(x), round(y), radius, "none", SAND_EDGE, 2)
    window = f"path('M0 0H{WIDTH}V{SAND_HEIGHT}H0Z') view-box"
    return replace(edge, attributes=edge.attributes | {"style": f"clip-path: {window}"})


def _taps(view: View, draft: Draft, verbs: set[str]) -> Iterator[Mark]:
    """A chip is smaller than a fingertip, so it also takes taps on the sand around it."""
    taps: dict[Spot, Action] = {}
    if "give" in verbs:
        taps = {oasis: Action("give", {"oasis": token_of(oasis)}) for oasis in draft.ground.vacant}
    if "pick" in verbs:
        own = draft.piles_to_pick(view.seat)
        taps = {spot: Action("pick", {"pile": token_of(spot)}) for spot in own}
    if "take" in verbs:
        taps |= {spot: Action("take", {"pile": token_of(spot)}) for spot in draft.chips_to_take}
    if "reach" in verbs:
        scale, x, y = _fitted(draft)
        box = {"x": -x, "y": -y, "width": WIDTH, "height": SAND_HEIGHT}
        area: dict[str, int | str] = {name: round(size / scale) for name, size in box.items()}
        yield Mark("rect", area | {"fill": "none"}, tap=Action("reach"), spot="at")
    for radius in [CHIP // 2] if "reach" in verbs else [CHIP, CHIP // 2]:
        for spot, action in taps.items():
            yield replace(disc(*spot, radius, "none"), tap=action)


def _chips(piles: Piles, ground: Ground) -> Iterator[Mark]:
    """One on an Oasis is drawn smaller, to let the green show."""
    for spot, (seat, height) in piles.items():
        if spot in ground.oases:
            yield disc(*spot, 330, CHIPS[seat])
        else:
            yield disc(*spot, 480, CHIPS[seat], "#63635e", 40)
        if height > 1:
            yield label(*spot, str(height), 560 if height < 10 else 440, INKS[seat])


def _rings(draft: Draft, verbs: set[str]) -> Iterator[Mark]:
    if not draft.is_begun:
        return
    for spot in draft.chips_to_take if "take" in verbs else draft.taken:
        ring = disc(*spot, CHIP // 2, "none", RING, 80)
        yield replace(ring, attributes=ring.attributes | {"stroke-dasharray": "170 90"})
    for spot in draft.chain:
        yield disc(*spot, 540, "none", RING, 150 if spot == draft.pile else 80)


def draw_scorepad(view: View, offers: Sequence[Offer]) -> Board:
    by_verb = {offer.verb: offer for offer in offers}
    notes = legend(view)[:4]
    marks = [
        *dial(view, WIDTH // 2, 118, 94, by_verb["wait"].action() if offers else None),
        *(
            label(WIDTH // 2, 118 + 18 * row - 9 * (len(notes) - 1), note, 11, "var(--muted)")
            for row, note in enumerate(notes)
        ),
    ]
    for seat in SEATS if offers else ():
        marks += held_beads(view, seat, 2, 250 + 74 * seat)
        marks += _tally(seat, 264 + 74 * seat, by_verb["report"])
    return Board(WIDTH, 384 if offers else 238, marks)


def _tally(seat: int, y: int, report: Offer) -> Iterator[Mark]:
    """The commonest reports, each as one tap."""
    now = {n: f.default or 0 for n, f in report.fields.items() if isinstance(f, Number)}
    oases = f"oases_{seat}"
    changes = {
        "− chip": {f"lost_{seat}": 1},
        "− Oasis": {oases: now[oases] - 1} if now[oases] else None,
        "+ Oasis": {oases: now[oases] + 1},
    }
    for column, (text, change) in enumerate(changes.items()):
        x = 1 + 121 * column
        box: dict[str, int | str] = {"x": x, "y": y, "width": 116, "height": 44, "rx": 8}
        box |= {"fill": "var(--surface)", "stroke": "var(--field-border)"}
        yield Mark("rect", box, tap=report.action(**now | change) if change else None)
        yield label(x + 58, y + 22, text, 15, "var(--text)" if change else "var(--field-border)")
