"""The usual effects, each one tap, for a unit or a whole army."""

from dataclasses import dataclass

import flet as ft

from companion.base.errors import Refused
from companion.base.icons import Icon
from companion.game.events.units.status import SPAN_NAMES, EffectEnded, EffectsAdded
from companion.game.setup import Player
from companion.game.units import Unit
from companion.rules.modifiers import Modifier, is_harmful
from companion.rules.phases import Span
from companion.ui import theme
from companion.ui.runtime.handlers import do
from companion.ui.runtime.session import App
from companion.ui.screens.units.effect_sheet import EffectSheet
from companion.ui.widgets.buttons import button
from companion.ui.widgets.components import component
from companion.ui.widgets.frames import sheet
from companion.ui.widgets.inputs import segments
from companion.ui.widgets.layout import column, row
from companion.ui.widgets.lists import item, listing
from companion.ui.widgets.players import names, player_chips
from companion.ui.widgets.text import muted

_SPANS: dict[Span, str] = {
    "phase": "Phase",
    "turn": "Turn",
    "round": "Round",
    "next_turn": "Next turn",
    "battle": "Battle",
}
_USUAL = (
    *(Modifier(stat=stat) for stat in ("hit", "wound", "save", "attacks", "rend", "damage", "charge")),
    Modifier(stat="ward", value=5),
    Modifier(stat="ward", value=6),
    Modifier(stat="crit_on", value=5),
    Modifier(stat="hit_against", value=-1),
    Modifier(stat="strike_first"),
    *(Modifier(stat=stat, value=-1) for stat in ("hit", "wound", "save", "attacks", "rend")),
    Modifier(stat="strike_last"),
)
_ACROSS = 3


@dataclass
class _LastSpan:
    lasts: Span = "turn"


@component
def QuickEffects(app: App, player: Player, unit: int | None = None) -> ft.Control:
    """With no unit, it is for all of the player's."""
    state, last = app.game.state, app.memory.of(_LastSpan)
    owner, set_owner = ft.use_state(state.active)
    units = state.forces.survivors(player) if unit is None else [state.forces.unit(unit)]
    whom = f"{names(state)[player]}'s army" if unit is None else state.forces.label(units[0])

    def set_span(lasts: Span) -> None:
        last.lasts = lasts
        app.refresh()

    def give(modifiers: tuple[Modifier, ...]) -> None:
        if not units:
            raise Refused(f"{whom} has no units left.")
        app.nav.show_tab(app.nav.tab)
        ends = owner if last.lasts == "next_turn" else None
        app.play(*(EffectsAdded(unit=u.id, modifiers=modifiers, lasts=last.lasts, owner=ends) for u in units))

    keys = [
        button(
            str(each), do(give, (each,)), expand=True, color=theme.DANGER if is_harmful(each) else theme.TEXT
        )
        for each in _USUAL
    ]
    other = app.sheet_link(EffectSheet, whom, give)
    whose = [muted("Until whose next turn?"), player_chips(state, owner, set_owner, "Ends with")]
    return sheet(
        app,
        f"Effect on {whom}",
        muted("How long it lasts"),
        segments(_SPANS, last.lasts, set_span, name="Lasts"),
        *(whose if last.lasts == "next_turn" else ()),
        column(*(row(*keys[at : at + _ACROSS], gap=5) for at in range(0, len(keys), _ACROSS)), gap=5),
        listing(
            *(_on_all(app, units) if unit is None else ()),
            item("Another effect", "Other amounts, re-rolls, a note", icon=Icon.PENCIL, on_tap=other),
        ),
    )


def _on_all(app: App, units: list[Unit]) -> list[ft.Control]:
    """The effects that every unit has, each of which one tap ends."""
    keys = [{(effect.modifier, effect.lasts): effect.key for effect in unit.effects} for unit in units]
    return [
        item(
            str(modifier),
            f"On every unit, {SPAN_NAMES[lasts]}",
            icon=Icon.HOURGLASS,
            action="End",
            on_action=do(
                app.play,
                *(
                    EffectEnded(unit=u.id, effect=own[modifier, lasts])
                    for u, own in zip(units, keys, strict=True)
                ),
            ),
        )
        for modifier, lasts in next(iter(keys), ())
        if all((modifier, lasts) in own for own in keys)
    ]
