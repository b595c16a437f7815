"""An attack's weapons: what their dice need, and how many of them go at this target."""

from dataclasses import replace

import flet as ft

from companion.app.dice.session import DiceSession
from companion.base.errors import Refused
from companion.base.text import counted
from companion.game.forces.casualties import CHAMPION
from companion.resolution.attacks import Engagement
from companion.resolution.shares import Share
from companion.rules.attack import Attack
from companion.rules.batches import batches
from companion.ui.runtime.handlers import do
from companion.ui.screens.dice.tools import stepper_row
from companion.ui.screens.reference.keywords import keyword_chips
from companion.ui.screens.units.weapon_form import profile_line
from companion.ui.widgets.components import part
from companion.ui.widgets.inputs import plus_minus
from companion.ui.widgets.layout import column
from companion.ui.widgets.lists import Item, item, listing

_RANDOM = "Roll for random Attacks first, then set how many go at this target"


def weapons_card(dice: DiceSession, engagement: Engagement) -> ft.Control:
    picks, attack = engagement.picks, engagement.attack
    abilities = dict.fromkeys(name for share in engagement.shares for name in share.armed.weapon.abilities)
    singly = do(dice.set, "picks", replace(picks, by_attacks=not picks.by_attacks, aimed={}))
    advice = _RANDOM if engagement.has_random_attacks and picks.by_attacks else ""
    lead = do(dice.pick, "champion", not picks.champion)
    shared = bool(engagement.attacker.unit or engagement.eruption)
    rows = listing(
        *(_Weapon(dice, share, _needs(attack, share), shared) for share in engagement.shares),
        Item(CHAMPION, switch=picks.champion, on_tap=lead) if engagement.has_champion else None,
        Item("Split by single attacks", advice, switch=picks.by_attacks, on_tap=singly)
        if engagement.can_split_singly
        else None,
    )
    return column(rows, keyword_chips(abilities) if abilities else None)


def _needs(attack: Attack, share: Share) -> str:
    try:
        found = batches(replace(attack, weapons=(share.armed,))) if share.amount else ()
    except Refused:
        found = ()
    return str(found[0]) if found else profile_line(share.armed.weapon)


@part
def _Weapon(dice: DiceSession, share: Share, needs: str, shared: bool) -> ft.Control:
    def aim(amount: int) -> None:
        dice.pick("aimed", dice.desk.picks.aimed | {share.index: amount})

    if not shared:
        return item(share.armed.weapon.name, needs)
    weapon = share.armed.weapon.name
    name = f"{weapon}, {share.noun}s"
    return stepper_row(
        f"{weapon} · {counted(share.amount, share.noun)}",
        needs,
        plus_minus(name, share.amount, aim, most=share.most),
    )
