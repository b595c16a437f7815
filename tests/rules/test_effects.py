from typing import get_args

import pytest

from companion.rules import effects
from companion.rules.effect_wording import conditions_in_words, effect_in_words, reading_in_words
from companion.rules.effects import Condition, Effect, Reading, Units
from companion.rules.modifiers import Modifier, Stat, total
from companion.rules.profiles import Warscroll


def test_a_reading_is_put_in_plain_words():
    reading = Reading(
        cost={"counter": "grudges", "points": 2},
        targets=[{"side": "enemy", "count": 2, "without": ["Monster"], "needs": [{"text": 'within 9"'}]}],
        roll={"dice": "D3", "each_target": True},
        effects=[
            {"stat": "mortal", "per": "roll", "on": "target", "needs": [{"test": "roll", "least": 2}]},
            {
                "stat": "attacks",
                "dice": "D3",
                "only": "melee",
                "on": "friendly",
                "keywords": ["Infantry|Cavalry"],
                "when": [{"test": "charged"}],
                "lasts": "turn",
            },
        ],
    )
    assert reading_in_words(reading) == [
        "Spend 2 grudges",
        'Pick up to 2 enemy non-Monster units, if within 9"',
        "Roll D3 for each target",
        "1 mortal damage for each point rolled on the target, if the roll is 2+",
        "+D3 Attacks (melee) for friendly Infantry or Cavalry units, while it charged, this turn",
    ]


def test_every_stat_and_test_has_words_of_its_own():
    stats = (*get_args(Stat), *effects.OUTCOMES)
    assert len({effect_in_words(Effect(stat=stat, text=stat)) for stat in stats}) == len(stats)
    tests = [Condition(test=test, negated=no) for test in get_args(effects.Test) for no in (False, True)]
    assert len({conditions_in_words([test]) for test in tests}) == len(tests)


@pytest.mark.parametrize(
    ("has", "matches"),
    [
        ({"Orruk", "Cavalry"}, True),
        ({"Orruk"}, False),
        ({"Cavalry"}, False),
        ({"Orruk", "Cavalry", "Hero"}, False),
    ],
)
def test_units_need_every_keyword_and_none_that_is_excluded(has, matches):
    units = Units(keywords=("Orruk", "Infantry|Cavalry"), without=("Hero",))
    assert units.match(has.__contains__) is matches


def test_one_source_counts_once_unless_it_stacks():
    once = Modifier(stat="attacks", source="Trophy")
    assert total([once, once], "attacks") == 1
    assert total([Effect(stat="attacks", stacks=True).modifier("Trophy")] * 2, "attacks") == 2


@pytest.mark.parametrize(
    ("phrase", "is_one"),
    [
        ("Sky Wardens Infantry Heroes", True),
        ("Wizards", True),
        ("gate keepers", True),
        ("Wardens", False),
        ("Sky Wardens Cavalry", False),
    ],
)
def test_a_phrase_must_be_made_of_whole_keywords_or_the_name(phrase, is_one):
    scroll = Warscroll(name="Gate Keeper", keywords=("Hero", "Wizard (2)", "Infantry", "Sky Wardens"))
    assert scroll.is_a(phrase) is is_one


@pytest.mark.parametrize(
    ("value", "name", "words"),
    [
        (1, "Fate points", "1 Fate point"),
        (2, "Fate points", "2 Fate points"),
        (-1, "Rage dice", "−1 Rage die"),
        (1, "Prejudice", "1 Prejudice"),
    ],
)
def test_one_of_a_counter_is_singular(value, name, words):
    assert effect_in_words(Effect(stat="counter", text=name, value=value)).startswith(words)
