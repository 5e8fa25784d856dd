import hashlib
from typing import Any, get_args

import msgspec
from django import forms
from django.core.validators import RegexValidator
from msgspec.structs import asdict, replace

from designlab.designs.models import Version
from designlab.playtests.models import FeedbackLink
from designlab.printing.decks import PrintedList
from designlab.printing.guessing import MOST_CATEGORIES, categories, with_colours
from designlab.printing.looks import ROLES, Look
from designlab.printing.orders import Kind, Order
from designlab.printing.typeset.cards import LAYOUTS, Paper
from designlab.printing.typeset.sizes import CARD_SIZES, PAPER_SIZES
from designlab.web.edits import EditForm, Value, opened_with
from designlab.web.forms import VersionChoice

BACKS = {"none": "None", "duplex": "Duplex", "fold": "Fold-over"}


def _choice(label: str, choices: dict[str, str]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=list(choices.items()), widget=forms.RadioSelect)


def _shift(label: str) -> forms.FloatField:
    field = forms.FloatField(label=label, required=False, min_value=-10, max_value=10)
    field.widget.attrs["class"] = "short"
    return field


class OrderForm(forms.Form):
    kind = forms.ChoiceField(choices=[(kind, kind) for kind in get_args(Kind)], required=False)
    size = _choice("Paper", {key: size.name for key, size in PAPER_SIZES.items()})
    backs = _choice("Backs", BACKS)
    shift_right = _shift("Move backs right, mm")
    shift_down = _shift("Move backs down, mm")
    cut_marks = forms.BooleanField(label="Cut marks", required=False)
    low_ink = forms.BooleanField(label="Low ink", required=False)
    box_is_old = forms.NullBooleanField(
        label="When was that box printed?",
        widget=forms.Select(
            choices=[
                ("", "Go by Designlab’s record"),
                ("true", "Before icons were drawn (release 0.1)"),
                ("false", "Since icons were drawn"),
            ]
        ),
    )

    def __init__(self, data: Any, version: Version, others: list[Version], **initial: Any) -> None:
        lists = [(one.key, one.name) for one in version.content.card_lists]
        self.keys = [key for key, _ in lists]
        self.links: dict[str, FeedbackLink] = {}
        super().__init__(data, initial={"lists": self.keys, **initial})
        self.fields["since"] = VersionChoice(
            others,
            blank="Nothing yet: print every card",
            label="Which version is in your box?",
            help_text="You get an upgrade kit: only the cards that differ, and what to pull out.",
        )
        self.fields["lists"] = forms.MultipleChoiceField(
            label="Lists",
            choices=lists,
            widget=forms.CheckboxSelectMultiple,
            required=False,
        )

    def offer_codes(self, links: list[FeedbackLink]) -> None:
        self.links = {str(link.pk): link for link in links if not link.closed_at}
        named = [
            (pk, f"Blind test {link.label}" if link.version_id else "This game's feedback code")
            for pk, link in self.links.items()
        ]
        self.fields["code"] = forms.ChoiceField(
            label="QR code on the rulebook's last page",
            choices=[("", "None"), *named],
            required=False,
        )

    @property
    def link(self) -> FeedbackLink | None:
        return self.links.get(self.cleaned_data.get("code", ""))

    def clean_lists(self) -> list[str]:
        if len(self.keys) < 2:
            return self.keys
        if not self.cleaned_data["lists"] and self.data.get("kind") != "rules":
            raise forms.ValidationError("Choose at least one list.")
        return list(self.cleaned_data["lists"])

    @property
    def paper(self) -> Paper:
        given = {name: self.cleaned_data[name] for name in asdict(Paper())}
        shifts = {name: given[name] or 0 for name in ("shift_right", "shift_down")}
        return msgspec.convert(given | shifts, Paper)

    def order(self, site: str) -> Order:
        """Without the choices that make no difference to this kind of file."""
        without = tuple(key for key in self.keys if key not in self.cleaned_data["lists"])
        match kind := self.cleaned_data["kind"] or "cards":
            case "cards":
                return Order(
                    "cards", self.paper, without, box_is_old=self.cleaned_data["box_is_old"]
                )
            case "rules":
                return Order("rules", Paper(self.paper.size))
        return Order(kind, without=without, site=site if kind == "tabletop-simulator" else "")


class LookForm(EditForm):
    layout = _choice("Layout", LAYOUTS)
    size = forms.ChoiceField(
        label="Card size", choices=[(key, size.label) for key, size in CARD_SIZES.items()]
    )

    def __init__(self, data: Any, printed: PrintedList, chosen: Look | None) -> None:
        self.card_list, self.before, _ = printed
        self.chosen = chosen
        look, columns = printed.look, printed.card_list.columns
        # Browsers change the spaces and line breaks that a header may hold.
        self.columns = {_field_name("column", look.keys[column]): column for column in columns}
        colour_by = next((name for name, its in self.columns.items() if its == look.colour_by), "")
        super().__init__(data, initial={"layout": look.layout, "size": look.size})
        for name, column in self.columns.items():
            self.fields[name] = forms.ChoiceField(
                label=column,
                choices=[*([] if column in look.roles else [("", "Guess later")]), *ROLES.items()],
                initial=look.roles.get(column, ""),
                required=False,
            )
        self.fields["colour_by"] = forms.ChoiceField(
            label="A colour for each",
            choices=[("", "One colour for all"), *self.columns.items()],
            initial=colour_by,
            required=False,
        )
        shown = self.columns.get(self["colour_by"].value(), "")
        self.coloured = with_colours(replace(look, colour_by=shown), self.card_list)
        self._add_colours()

    def stored(self) -> dict[str, Value]:
        """Swatches that came with another choice of column were not there to go stale."""
        opened = opened_with(self.data)
        return {
            name: value
            for name, value in super().stored().items()
            if opened is None or name in opened or name not in self.categories
        }

    def _add_colours(self) -> None:
        named = list(categories(self.coloured, self.card_list).items())[:MOST_CATEGORIES]
        own = "The rest" if named else "All cards"
        self.categories = {}
        for category, label in [*named, ("", own)]:
            name = _field_name("colour", category)
            self.categories[name] = category
            self.fields[name] = forms.CharField(
                label=label,
                initial=self.coloured.colours[category],
                required=False,
                validators=[RegexValidator(r"^#[0-9a-fA-F]{6}\Z", "Give a colour like #3d5a80.")],
            )

    def role_fields(self) -> list[tuple[forms.BoundField, str]]:
        """Each with an example of what its column holds."""
        cards = self.card_list.cards
        return [
            (self[name], next(filter(None, (card.cells.get(column) for card in cards)), ""))
            for name, column in self.columns.items()
        ]

    def colour_fields(self) -> list[tuple[forms.BoundField, str]]:
        return [
            (self[name], self[name].value() or self.coloured.colours[category])
            for name, category in self.categories.items()
        ]

    @property
    def look(self) -> Look:
        given = self.cleaned_data
        roles = {column: given[name] for name, column in self.columns.items() if given[name]}
        colours = {key: given[name].lower() for name, key in self.categories.items() if given[name]}
        look = replace(
            self.before,
            layout=given["layout"],
            size=given["size"],
            roles=self.before.roles | roles,
            colour_by=self.columns.get(given["colour_by"], ""),
            colours=self.coloured.colours | colours,
        )
        return look.to_store(self.chosen)


def _field_name(kind: str, text: str) -> str:
    return f"{kind}-{hashlib.sha256(text.encode()).hexdigest()[:12]}"
