"""An attack: its sides, its odds, what applies to it, and its weapons."""

from dataclasses import replace

import flet as ft

from companion.app.dice.session import DiceSession
from companion.base.icons import Icon
from companion.dice.notation import parse_dice
from companion.game.setup import Player
from companion.game.units import Unit
from companion.resolution.actor import Actor
from companion.resolution.advice import worth
from companion.resolution.attack_options import Option
from companion.resolution.attacks import Engagement, ways_to_attack
from companion.resolution.picks import How
from companion.resolution.tools import likely_rollers
from companion.rules.attack import check_mortal
from companion.ui import theme
from companion.ui.runtime.handlers import Action, do
from companion.ui.runtime.session import App
from companion.ui.screens.battle.taught.card import roll_lesson
from companion.ui.screens.dice.applied import applied_rows, left_out_row, offer_rows
from companion.ui.screens.dice.chart import Chart, Summary
from companion.ui.screens.dice.controls import mode_of
from companion.ui.screens.dice.groups import OtherRolls
from companion.ui.screens.dice.pickers import Targets, armies
from companion.ui.screens.dice.tools import setting_rows, whose_dice
from companion.ui.screens.dice.typed_sides import typed_sides
from companion.ui.screens.dice.view import View
from companion.ui.screens.dice.weapons import weapons_card
from companion.ui.screens.units.editor import edit_unit
from companion.ui.screens.units.modifier_form import modifier_form, switched
from companion.ui.screens.units.tiles import Tile, Tiles, plain
from companion.ui.text_size import fitting
from companion.ui.widgets.buttons import button, primary, square, tappable
from companion.ui.widgets.components import component, part
from companion.ui.widgets.frames import content_width, sheet
from companion.ui.widgets.inputs import options, segments
from companion.ui.widgets.layout import Child, card, column, row
from companion.ui.widgets.lists import Item, item, listing, section
from companion.ui.widgets.text import muted, text

_WAYS: dict[How, Icon] = {"fight": Icon.SWORDS, "shoot": Icon.CROSSHAIR, "erupt": Icon.FLAME}


def attack_view(app: App, dice: DiceSession) -> View:
    engagement = dice.engagement()
    if engagement is None:
        return _picking(app, dice)
    attacker, target = engagement.attacker, engagement.target
    odds = (
        Summary(engagement.attack, content_width(app), app.sheet_link(Chart, dice, engagement.attack))
        if engagement.shares
        else None
    )
    # With only the total to give, the players need all the numbers before they roll.
    numbers_first = mode_of(app, takes_total=not engagement.eruption) == "total"
    declared = _Declared(app, dice, engagement, numbers_first)
    if attacker.unit:
        return View([_matchup(app, dice, attacker, target), odds], [declared])
    back = button("Use the units in play", do(dice.attack_with, None)) if dice.has_units else None
    typed = column(back, whose_dice(dice, attacker, "Attacker"), *typed_sides(dice, engagement), declared)
    return View([odds], [typed], busy=False)


def _picking(app: App, dice: DiceSession) -> View:
    state, picks = dice.state, dice.desk.picks
    assert state is not None
    attacker, type_in = dice.actor(picks.attacker), button("Type in a profile", dice.type_in)
    if attacker.unit is None:
        units = armies(state, likely_rollers(state), dice.attack_with)
        return View([], [section("Who attacks?", color=theme.MUTED), *units, type_in], busy=False)
    none = [muted("The other player has no units on the table. Add them on the Units tab."), type_in]
    targets = [Targets(dice, attacker, picks)] if attacker.enemies() else none
    lesson = roll_lesson(app, None, picks.how == "shoot")
    return View([_matchup(app, dice, attacker, None)], [lesson, _ways(dice, attacker), *targets])


def _matchup(app: App, dice: DiceSession, attacker: Actor, target: Actor | None) -> ft.Control:
    names = attacker.name, target.name if target else ""
    return _Matchup(app, dice, *names, attacker.player, dice.desk.picks.how)


@part
def _Matchup(app: App, dice: DiceSession, attacker: str, target: str, player: Player, how: How) -> ft.Control:
    def side(name: str, role: str, whose: Player, change: Action, across: int) -> ft.Control:
        size, said = fitting(15, 300), f"Change {role}: {name}"
        label = text(name, size=size, color=theme.PLAYER[whose], bold=True, lines=2, name=said)
        label.text_align = ft.TextAlign.END if across > 0 else ft.TextAlign.START
        return tappable(label, change, expand=True, height=theme.TOUCH, alignment=ft.Alignment(across, 0))

    asking = text("At whom?", color=theme.MUTED, bold=True, expand=True)
    asking.text_align = ft.TextAlign.END
    return row(
        side(attacker, "attacker", player, do(dice.attack_with, None), -1),
        square(_WAYS[how], "Other rolls", app.sheet_link(OtherRolls, dice), color=theme.MUTED),
        side(target, "target", 1 - player, do(dice.aim_at, None), 1) if target else asking,
    )


def _ways(dice: DiceSession, attacker: Actor) -> Child:
    picks, ways = dice.desk.picks, ways_to_attack(attacker)
    return (
        segments(ways, picks.how, dice.attack_by) if ways.keys() - {picks.how} and not picks.spent else None
    )


@part
def _Declared(app: App, dice: DiceSession, engagement: Engagement, numbers_first: bool) -> ft.Control:
    tool, picks = engagement.tool(), engagement.picks
    commands = [option for option in engagement.options if option.words]
    on_a_switch = {option.name for option in commands if engagement.is_on(option)}
    sides = [
        replace(side, modifiers=tuple(m for m in side.modifiers if m.source not in on_a_switch))
        for side in engagement.applying
    ]
    switches = listing(
        *applied_rows(app, sides),
        *(_command(dice, engagement, option) for option in commands),
        *_circumstances(dice, engagement, every=False),
        *_by_hand(dice, engagement),
        *offer_rows(dice, tool.offers),
        *setting_rows(dice, engagement.target, tool.settings),
        left_out_row(app, engagement.applying, app.sheet_link(More, dice)),
    )
    shown = engagement.shares and (engagement.attacker.unit or engagement.eruption or numbers_first)
    weapons = weapons_card(dice, engagement) if shown else None
    crits = {None: "Best crit"} | {crit: crit for crit in engagement.crits}
    return column(
        _missing(app, engagement),
        *((weapons, switches) if numbers_first else (switches, weapons)),
        options(crits, picks.crit, do(dice.pick, "crit"), name="Use") if engagement.crits else None,
        _ways(dice, engagement.attacker),
    )


def _missing(app: App, engagement: Engagement) -> Child:
    def fill_in(unit: Unit, missing: str) -> ft.Control:
        title, edit = f"{unit.name}: no {missing}", do(edit_unit, app, unit)
        return item(title, "Tap to add it to the warscroll", icon=Icon.PENCIL, on_tap=edit)

    attacker, target = engagement.attacker.unit, engagement.target.unit
    rows = [
        fill_in(attacker, "weapon") if attacker and not engagement.shares else None,
        fill_in(target, "Save") if target and target.warscroll.save is None else None,
    ]
    return listing(*rows) if any(rows) else None


def _flip(dice: DiceSession, engagement: Engagement, option: Option, detail: str) -> ft.Control:
    flip = do(dice.set, "picks", engagement.flipped(option))
    return Item(option.name, detail, switch=engagement.is_on(option), on_tap=flip)


def _command(dice: DiceSession, engagement: Engagement, option: Option) -> ft.Control:
    return _flip(dice, engagement, option, ": ".join(filter(None, (option.words, worth(engagement, option)))))


def _circumstances(dice: DiceSession, engagement: Engagement, every: bool) -> list[Child]:
    """Beside the roll are only those that are on, or are likely to matter."""
    charged, in_melee = (
        engagement.attack.charged,
        engagement.picks.how != "shoot" and engagement.attacker.unit,
    )
    places = (option for option in engagement.options if not option.words)
    flip = do(dice.pick, "charged", not charged)
    return [
        *(
            _flip(dice, engagement, place, str(place.modifiers[0]))
            for place in places
            if every or engagement.is_on(place) or not in_melee
        ),
        Item("Charged", switch=charged, on_tap=flip) if every or engagement.charging_matters else None,
    ]


def _by_hand(dice: DiceSession, engagement: Engagement) -> list[Child]:
    picks, words = engagement.picks, engagement.attack.edition.words
    removals = {str(each): ("modifiers", switched(picks.modifiers, each)) for each in picks.modifiers}
    mortal = {f"+{picks.mortal} {words.mortal}": ("mortal", None)} if picks.mortal else {}
    return [
        Item(name, "Added by hand", switch=True, on_tap=do(dice.pick, *change))
        for name, change in (*removals.items(), *mortal.items())
    ]


@component
def More(app: App, dice: DiceSession) -> ft.Control:
    picks, engagement = dice.desk.picks, dice.engagement()

    def set_mortal(expression: str | None) -> None:
        mortal = parse_dice(expression) if expression else None
        check_mortal(mortal)
        dice.pick("mortal", mortal)

    mortal = str(picks.mortal) if picks.mortal else None
    tile = Tile("Mortal", mortal, plain(None, "1", "2", "3", "D3", "D6"), set_mortal, dice=True)
    form = modifier_form(picks.modifiers, do(dice.pick, "modifiers"))
    return sheet(
        app,
        "Modifiers",
        listing(*_circumstances(dice, engagement, every=True)) if engagement else None,
        card(form, muted("Into the same pool"), Tiles("", (tile,))),
        bottom=[primary("Done", app.close_sheet)],
    )
