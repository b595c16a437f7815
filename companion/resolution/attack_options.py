"""What the players may add to an attack: commands, and what only they can see of the target's place."""

from dataclasses import dataclass

from companion.base.text import listed
from companion.game.events.commands import CommandUsed
from companion.game.forces.giving import effects_on
from companion.packs.commands import Command
from companion.resolution.actor import Actor
from companion.resolution.orders import usable_commands
from companion.resolution.picks import How
from companion.rules.attack import ALL_OUT_ATTACK, ALL_OUT_DEFENCE, COVER, GUARDED_HERO
from companion.rules.modifiers import ATTACKING, DEFENDING, Modifier, Stat


@dataclass(frozen=True)
class Option:
    name: str
    defends: bool
    modifiers: tuple[Modifier, ...]
    words: str = ""  # What a command does, and costs. A place has none.
    # A tracked unit is given the command, and pays for it. Without one, the modifiers are simply added.
    order: CommandUsed | None = None


def attack_options(attacker: Actor, target: Actor, how: How) -> list[Option]:
    commands = [] if how == "erupt" else [*_commands(attacker, how, False), *_commands(target, how, True)]
    return commands + (_places(attacker, target, how) if target.edition.terrain_abilities else [])


def _commands(actor: Actor, how: How, defends: bool) -> list[Option]:
    """Those that would change these dice, and do not already."""
    state, unit = actor.state, actor.unit
    if state is None or unit is None:
        usual = ALL_OUT_DEFENCE if defends else ALL_OUT_ATTACK
        return [Option(usual.source, defends, (usual,), str(usual))]
    stats = DEFENDING if defends else ATTACKING
    kind = "ranged" if how == "shoot" else "melee"
    has = {
        e.modifier.source
        for e in unit.effects
        if e.modifier.stat in stats and e.modifier.only in (None, kind)
    }
    reacting = how == "shoot" and not defends and unit.player != state.active

    def changes(command: Command, stats: frozenset[Stat]) -> tuple[Modifier, ...]:
        effects = [effect for effect in command.effects if effect.stat in stats]
        given = effects_on(state, unit, command.name, effects, unit.player) if effects else ()
        return tuple(effect.modifier for effect in given)

    def option(command: Command, given: tuple[Modifier, ...]) -> Option:
        known = state.skipping_phases and not command.only_phase
        order = CommandUsed(
            player=unit.player,
            command=command.name,
            unit=unit.id,
            phase=("shooting" if how == "shoot" else "combat") if known else None,
        )
        return Option(command.name, defends, given, f"{listed(map(str, given))} for {command.cost} CP", order)

    return [
        option(command, given)
        for command in usable_commands(state)
        if command.name not in has
        and (command.does is None or (command.does == "shoot" and reacting))
        and (given := changes(command, stats))
        and not (defends and changes(command, ATTACKING))
    ]


def _places(attacker: Actor, target: Actor, how: How) -> list[Option]:
    places = [COVER]
    big = target.unit and (target.has("Monster") or target.has("War Machine"))
    # A typed-in weapon is neither melee nor ranged, so the players say when a Hero is guarded.
    if (how == "shoot" or attacker.unit is None) and target.has("Hero") and not big:
        places.append(GUARDED_HERO.model_copy(update={"only": None}))
    return [Option(place.source, True, (place,)) for place in places]
