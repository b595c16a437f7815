"""Effects and readings in plain words."""

from collections.abc import Iterable

from companion.base.text import singular
from companion.rules.effects import Condition, Cost, Effect, Reading, Roll, Target, Test, Trigger, Units
from companion.rules.phases import PHASE_NAMES, Span

SPANS: dict[Span, str] = {
    "ability": "for one roll or attack",
    "phase": "this phase",
    "turn": "this turn",
    "round": "this round",
    "next_turn": "until your next turn",
    "battle": "for the battle",
}
_OUTCOMES = {
    "mortal": "{amount} mortal damage",
    "heal": "Heal {amount}",
    "return": "Return {amount} of the slain",
    "counter": "{amount} {text}",
    "token": "{amount} {text}",
    "roll": "{amount} added to the roll",
}
_PER = {
    "roll": "for each point rolled",
    "success": "for each success",
    "spent": "for each point spent",
    "counter": "for each of your {text}",
    "token": "for each of its {text}",
    "damage": "for each of its damage points",
    "asked": "× “{text}”",
}
_SUBJECTS = {"unit": "it", "source": "this unit", "foe": "the other unit in the attack"}
# As it holds, and negated.
_TESTS: dict[Test, tuple[str, str]] = {
    "table": ("{text}", "not {text}"),
    "unread": ("“{text}”", "not “{text}”"),
    "charged": ("{it} charged", "{it} did not charge"),
    "ran": ("{it} ran", "{it} did not run"),
    "retreated": ("{it} retreated", "{it} did not retreat"),
    "fought": ("{it} has fought", "{it} has not fought"),
    "in_combat": ("{it} is in combat", "{it} is not in combat"),
    "damaged": ("{it} is damaged", "{it} is not damaged"),
    "warded": ("{it} has a ward", "{it} has no ward"),
    "general": ("{it} is the general", "{it} is not the general"),
    "source": ("{it} is this unit", "{it} is another unit"),
    "picked": ("{it} is the target", "{it} is not the target"),
    "damage_points": ("{it} has {span} damage points", "{it} has not {span} damage points"),
    "keywords": ("{it} is {kind}", "{it} is not {kind}"),
    "models": ("{it} has {span} models", "{it} has not {span} models"),
    "starting_models": ("{it} began with {span} models", "{it} did not begin with {span} models"),
    "phase": ("it is the {phases}", "it is not the {phases}"),
    "round": ("the round is {span}", "the round is not {span}"),
    "own_turn": ("it is your turn", "it is not your turn"),
    "underdog": ("you are the underdog", "you are not the underdog"),
    "counter": ("you have {span} {text}", "you have not {span} {text}"),
    "token": ("{it} has {span} {text}", "{it} has not {span} {text}"),
    "roll": ("the roll is {span}", "the roll is not {span}"),
    "casting": ("the casting or chanting roll is {span}", "the casting or chanting roll is not {span}"),
}
TRIGGERS: dict[Trigger, str] = {
    "friend_destroyed": "when a friendly unit is destroyed",
    "enemy_destroyed": "when an enemy unit is destroyed",
    "round_start": "as each round starts",
    "turn_start": "as each turn starts",
    "own_turn_start": "as your turn starts",
    "priority_lost": "when you lose the priority roll",
    "objective_lost": "when the opponent takes an objective from you",
    "spell_cast": "when you cast a spell",
    "spell_unbound": "when your spell is unbound",
    "miscast": "when you miscast",
}
_COUNTED = {
    "own_model": "model in this unit",
    "model": "model in the target",
    "slain": "slain model",
    "damage": "damage point",
    "asked": "thing that its text counts",
}


def reading_in_words(reading: Reading) -> list[str]:
    """A line for the cost, each target, the roll and each effect."""
    lines = [cost_in_words(reading.cost)] if reading.cost else []
    lines += [f"Pick {target_in_words(target)}" for target in reading.targets]
    if reading.roll:
        lines.append(f"Roll {roll_in_words(reading.roll)}")
    lines += [f"Counts {tally.name}, from {tally.start}" for tally in reading.counters]
    return lines + [effect_in_words(effect) for effect in reading.effects]


def effect_in_words(effect: Effect) -> str:
    """`+1 to wound for friendly Infantry units, while wholly within 12", this turn`."""
    parts = (
        _joined(" ", change_in_words(effect), _whom(effect)),
        "Companion weapons too" if effect.companions and not effect.weapon else "",
        TRIGGERS[effect.trigger] if effect.trigger else "",
        effect.needs and f"if {conditions_in_words(effect.needs)}",
        effect.when and f"while {conditions_in_words(effect.when)}",
        SPANS[effect.lasts] if effect.lasts else "",
    )
    return _joined(": ", effect.option, ", ".join(part for part in parts if part))


def change_in_words(effect: Effect) -> str:
    if effect.happens_once:
        amount = str(effect.value)
        if effect.dice:
            amount = {1: "", -1: "-"}.get(effect.value, f"{effect.value} × ") + effect.dice
        text = singular(effect.text) if amount in ("1", "-1") else effect.text
        what = _OUTCOMES[effect.stat].format(amount=amount.replace("-", "−"), text=text)
    else:
        what = str(effect.modifier())
    return f"{what} {_PER[effect.per].format(text=effect.text)}" if effect.per else what


def conditions_in_words(conditions: Iterable[Condition]) -> str:
    return " and ".join(map(_condition, conditions))


def target_in_words(target: Target) -> str:
    many = {0: "all", 1: "1"}.get(target.count, f"up to {target.count}")
    units = _units(target, target.side, target.others, "unit" if target.count == 1 else "units")
    return _joined(", if ", f"{many} {units}", conditions_in_words(target.needs))


def roll_in_words(roll: Roll) -> str:
    dice = f"{roll.count} × {roll.dice}" if roll.count > 1 else roll.dice
    if roll.per:
        return f"{dice} for each {_COUNTED[roll.per]}"
    return f"{dice} for each target" if roll.each_target else dice


def cost_in_words(cost: Cost) -> str:
    price = f"{cost.points or 'any number of'} {singular(cost.counter) if cost.points == 1 else cost.counter}"
    return f"Unlock for {price}" if cost.unlocks else f"Spend {price}"


def _whom(effect: Effect) -> str:
    to = "on" if effect.stat == "mortal" else "for"
    if effect.on == "self":
        return ""
    if effect.on == "target":
        which = f"target {effect.target + 1}" if effect.target else "the target"
        return _joined(" if it is ", f"{to} {which}", _kind(effect))
    return f"{to} {_units(effect, effect.on, effect.others, 'units')}"


def _units(units: Units, side: str, others: bool, noun: str) -> str:
    return _joined(" ", "other" if others else "", "" if side == "any" else side, _kind(units), noun)


def _kind(units: Units) -> str:
    lacking = (f"non-{keyword}" for keywords in units.without for keyword in keywords.split("|"))
    return _joined(" ", *lacking, *(keyword.replace("|", " or ") for keyword in units.keywords))


def _condition(condition: Condition) -> str:
    holds, negated = _TESTS[condition.test]
    return (negated if condition.negated else holds).format(
        text=condition.text,
        it=_SUBJECTS[condition.of],
        kind=_kind(condition),
        span=_span(condition.least, condition.most),
        phases=" or ".join(PHASE_NAMES[phase] for phase in condition.phases),
    )


def _span(least: int, most: int | None) -> str:
    if most is None:
        return f"{least}+"
    if least == most:
        return str(least)
    return f"{least} to {most}" if least else f"at most {most}"


def _joined(between: str, *parts: str) -> str:
    return between.join(filter(None, parts))
