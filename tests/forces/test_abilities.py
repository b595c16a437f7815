"""Abilities in play: what applies by itself, what the table switches on, and using one."""

import re

import pytest

from companion.army.roster import Army
from companion.game.armies.fielded import fielded_army
from companion.game.events.commands import CommandPointsChanged
from companion.game.events.objectives import ControlSet
from companion.game.events.turns import RoundStarted
from companion.game.events.units.abilities import AbilityReread
from companion.game.events.units.counters import TallyChanged
from companion.game.events.units.damage import Damaged, DamageTakenBack, ModelsLost
from companion.game.events.units.muster import ArmyAdded, Replaced
from companion.game.events.units.status import Marked, Used
from companion.game.events.units.switches import SetSwitch
from companion.game.forces.applying import what_applies
from companion.game.forces.contesting import unit_control
from companion.game.forces.counters import count
from companion.game.forces.fight_order import next_fight
from companion.resolution.abilities.outcome import carry_out
from companion.resolution.abilities.using import ability_tool, unlocking
from companion.resolution.reminders import ticked
from companion.resolution.seasons import in_game
from companion.rules.effects import Reading
from companion.rules.modifiers import ATTACKING, DEFENDING
from companion.rules.profiles import Ability, Weapon
from companion.rules.steps import Answer, Note
from companion.rules.steps import Choice as Question
from tests.forces.armies import listed, unit
from tests.game.playing import ANA, BEN, end_turns, new_game, start_round

CHIEF, RAIDERS, DRUMMER, OTHER_DRUMMER, GUARD, MAGE = range(6)
NEAR = {"text": 'they are wholly within 12" of this unit'}


def ability(name, *effects, timing="phase", note="", fields=None, **reading):
    return Ability(
        name=name, timing=timing, note=note, reading=Reading(effects=effects, **reading), **fields or {}
    )


def passive(name, *effects, **reading):
    return ability(name, *effects, timing="passive", **reading)


DRUMS = passive("Drums", {"stat": "wound", "on": "friendly", "keywords": ["Infantry"], "when": [NEAR]})
WAR_CRY = ability(
    "War Cry",
    {"stat": "attacks", "only": "melee", "on": "friendly", "keywords": ["Infantry"], "lasts": "turn"},
    fields={"command_points": 1, "once_per": "battle"},
)
GRUDGES = passive(
    "Grudges",
    *(
        {"stat": "counter", "text": "Grudge points", "trigger": t}
        for t in ("friend_destroyed", "priority_lost")
    ),
    *({"stat": "counter", "text": "Grudge points", "trigger": t} for t in ("objective_lost", "miscast")),
)
ROCKS = ability(
    "Rocks",
    {"stat": "mortal", "per": "roll", "on": "target", "needs": [{"test": "roll", "least": 2}]},
    targets=[{"side": "enemy", "count": 2, "without": ["Hero"]}],
    roll={"dice": "D3", "each_target": True},
)


def game_with(*chiefs, army=(), enemy=()):
    axe = (Weapon(name="Axe", attacks=2),)
    ours = (
        listed("Chief", general=True, health=6, keywords=("Hero",), weapons=axe, abilities=chiefs),
        listed("Raiders", models=10, health=2, keywords=("Infantry",), weapons=axe),
        *[listed("Drummer", keywords=("Infantry",), abilities=(DRUMS,))] * 2,
    )
    theirs = (
        listed("Guard", models=10, save=4, keywords=("Infantry",), abilities=enemy),
        listed("Mage", health=5, keywords=("Hero", "Wizard (1)")),
    )
    fielded = Army(faction="Clans", units=ours, abilities=army), Army(faction="City", units=theirs)
    return start_round(
        new_game("border-war").play(*(ArmyAdded(player=p, army=a) for p, a in enumerate(fielded)))
    )


def applying(game, number, stats=ATTACKING, foe=None, how="melee"):
    foe = None if foe is None else unit(game, foe)
    return what_applies(game.state, unit(game, number), stats, foe=foe, how=how)


def applied(game, number, **more):
    return [f"{each.source}: {each}" for each in applying(game, number, **more).modifiers]


def run(procedure, *answers):
    """An option is answered by its words, and dice by their total or their counts."""
    left, answer = list(answers), None
    try:
        while True:
            step = procedure.send(answer)
            if isinstance(step, Note):
                answer = None
            elif isinstance(step, Question):
                answer = Answer((next(i for i, o in enumerate(step.options) if o.startswith(left[0])),))
                left.pop(0)
            else:
                given = left.pop(0)
                answer = Answer(given if isinstance(given, tuple) else (given,))
                step.check(answer)
    except StopIteration as end:
        assert left == []
        return end.value


def use(game, used, *answers, by=CHIEF):
    actor = in_game(game.state, ANA, None if by is None else unit(game, by))
    return game.play(*run(ability_tool(actor, used).start(), *answers))


def test_an_aura_is_one_switch_that_starts_off_is_remembered_and_applies_once():
    game = game_with()
    (switch,) = applying(game, RAIDERS).switches
    assert (switch.name, switch.on, applied(game, RAIDERS)) == ("Drums", False, [])
    game = end_turns(game.play(SetSwitch.flipping(switch)), 1)
    assert applied(game, RAIDERS) == ["Drums: +1 to wound"]


def test_an_aura_needs_its_source_on_the_table_and_matching_keywords():
    game = game_with()
    assert applying(game, CHIEF).switches == applying(game, GUARD).switches == ()
    game = game.play(SetSwitch.flipping(applying(game, RAIDERS).switches[0]))
    gone = applying(game.play(ModelsLost(unit=DRUMMER), ModelsLost(unit=OTHER_DRUMMER)), RAIDERS)
    assert gone.switches == gone.modifiers == ()


def test_a_unit_is_always_in_range_of_its_own_aura():
    found = applying(game_with(), DRUMMER)
    assert (len(found.modifiers), found.switches) == (1, ())


def test_what_the_app_knows_is_not_asked_and_what_fails_is_named():
    hunter = passive(
        "Hunter",
        {
            "stat": "damage",
            "when": [{"test": "charged"}, {"test": "keywords", "of": "foe", "keywords": ["Hero"]}],
        },
    )
    game = game_with(hunter)
    assert applying(game, CHIEF, foe=MAGE).left_out == (("Hunter", "only while it charged"),)
    game = game.play(Marked(unit=CHIEF, mark="charged"))
    assert (applied(game, CHIEF, foe=MAGE), applied(game, CHIEF, foe=GUARD)) == (["Hunter: +1 Damage"], [])


def test_otherwise_holds_until_its_twin_is_switched_on():
    hill = {"text": "it is on a hill"}
    game = game_with(
        passive(
            "Hill",
            {"stat": "rend", "when": [hill | {"negated": True}]},
            {"stat": "rend", "value": 2, "when": [hill]},
        )
    )
    (switch,) = applying(game, CHIEF).switches
    assert applied(game, CHIEF) == ["Hill: +1 Rend"]
    assert applied(game.play(SetSwitch.flipping(switch)), CHIEF) == ["Hill: +2 Rend"]


def test_unused_unread_and_switched_off_abilities_are_named_as_left_out():
    strange = Ability(name="Strange", note="Something odd happens to hit rolls for friendly units.")
    game = game_with(WAR_CRY, strange).play(
        AbilityReread(player=ANA, name="Drums", reading=DRUMS.reading.model_copy(update={"off": True}))
    )
    assert dict(applying(game, RAIDERS).left_out) == {
        "War Cry": "not used on this unit",
        "Strange": "not read",
        "Drums": "switched off",
    }
    assert applying(game, RAIDERS, frozenset(["cast"])).left_out == ()


def test_using_an_ability_pays_gives_names_itself_expires_and_is_one_undo():
    before = game_with(WAR_CRY)
    game = use(before, WAR_CRY)
    assert game.last_tap() == "Ana uses War Cry, 3 CP left"
    assert (applied(game, RAIDERS), applied(game, CHIEF)) == (["War Cry: +1 Attacks (melee)"], [])
    assert applied(use(game, WAR_CRY), RAIDERS) == ["War Cry: +1 Attacks (melee)"]
    assert applied(end_turns(game, 1), RAIDERS) == []
    assert game.undo().state == before.state


@pytest.mark.parametrize(("held", "turns", "left"), [(4, 0, 4), (0, 0, 0), (4, 2, 4)])
def test_unticking_returns_only_the_points_that_were_paid_this_round(held, turns, left):
    game = game_with(WAR_CRY).play(CommandPointsChanged(player=ANA, by=held - 4))
    game = use(game, WAR_CRY)
    if turns:
        game = end_turns(game, turns).play(RoundStarted(first=ANA))
    game = game.play(*ticked(game.state, ANA, WAR_CRY, None))
    assert (game.state.sides[ANA].cp, game.state.forces.uses, applied(game, RAIDERS)) == (left, (), [])


@pytest.mark.parametrize(("only", "first"), [("ranged", "Archer"), ("melee", "Ogor")])
def test_a_buff_for_one_kind_of_weapon_is_offered_first_to_those_that_carry_it(only, first):
    oil = ability("Oil", {"stat": "rend", "only": only, "on": "target"}, targets=[{"side": "friendly"}])
    units = (
        listed("Herd", models=20),
        listed("Ogor", health=4, weapons=(Weapon(name="Club"),)),
        listed("Archer", weapons=(Weapon(name="Bow", range=18),)),
    )
    game = start_round(new_game("border-war").play(ArmyAdded(player=ANA, army=Army(units=units))))
    steps = ability_tool(in_game(game.state, ANA, None), oil).start()
    assert next(step for step in steps if isinstance(step, Question)).options[0] == first


def test_each_target_has_its_own_roll_and_the_table_can_pick_one_that_is_not_eligible():
    game = use(game_with(ROCKS), ROCKS, "Another unit", "All 2", 3, 1)
    assert (unit(game, GUARD).slain, unit(game, MAGE).damage) == (3, 0)


def test_a_die_for_each_model_and_a_stronger_spell_on_a_higher_roll():
    plague = ability(
        "Plague",
        {"stat": "mortal", "per": "success", "on": "target", "needs": [{"test": "roll", "least": 5}]},
        {
            "stat": "save",
            "value": -1,
            "on": "target",
            "lasts": "next_turn",
            "needs": [{"test": "casting", "least": 8}],
        },
        targets=[{"side": "enemy"}],
        roll={"per": "model"},
    )
    game = game_with(plague)
    actor = in_game(game.state, ANA, unit(game, CHIEF))
    weak, strong = (game.play(*run(carry_out(actor, plague, roll), "Guard", 4)) for roll in (7, 8))
    assert (unit(weak, GUARD).slain, applied(weak, GUARD, stats=DEFENDING)) == (4, [])
    assert applied(end_turns(strong, 1), GUARD, stats=DEFENDING) == ["Plague: −1 save"]


def test_damage_that_waits_for_a_critical_hit_is_named_beside_the_attack():
    burst = {"stat": "mortal", "on": "enemy", "needs": [{"text": "this unit scores a critical hit"}]}
    game = game_with(passive("Burst", burst))
    assert ("Burst", "use it if that happens") in applying(game, CHIEF).left_out
    assert not applying(game, CHIEF, stats=["run"]).left_out


def test_a_choice_heals_or_returns_models():
    mend = ability(
        "Mend",
        {"stat": "heal", "dice": "D3", "on": "target", "option": "Salve"},
        {"stat": "return", "value": 3, "on": "target", "option": "Call"},
        targets=[{}],
    )
    game = game_with(mend).play(Damaged(unit=RAIDERS, points=5))
    assert unit(use(game, mend, "Salve", "Raiders", 2), RAIDERS).health_left == 16
    assert unit(use(game, mend, "Call", "Raiders"), RAIDERS).models == 10


@pytest.mark.parametrize(("answer", "slain"), [("Yes", 2), ("No", 0)])
def test_a_charge_that_the_app_was_not_told_of_is_asked_about(answer, slain):
    ram = ability(
        "Ram",
        {"stat": "mortal", "value": 2, "on": "target", "needs": [{"test": "charged", "of": "source"}]},
        targets=[{"side": "enemy"}],
    )
    game = use(game_with(ram), ram, "Guard", answer)
    assert unit(game, GUARD).slain == slain
    assert ("charged" in unit(game, CHIEF).marks) == (answer == "Yes")


def test_a_question_is_asked_once_for_all_the_targets_unless_they_differ():
    quake = ability(
        "Quake",
        {"stat": "mortal", "on": "target", "needs": [{"text": "it is on foot"}]},
        targets=[{"side": "enemy", "count": 0}],
    )
    game = game_with(quake)
    for answers, hurt in ((["Yes, for all"], (9, 4)), (["For some", "No", "Yes"], (10, 4))):
        after = use(game, quake, *answers)
        assert (unit(after, GUARD).health_left, unit(after, MAGE).health_left) == hurt


def test_a_condition_that_names_no_unit_is_asked_once_and_picks_nobody():
    rite = ability(
        "Rite", {"stat": "hit", "on": "friendly", "lasts": "turn", "needs": [{"text": "a horn has sounded"}]}
    )
    assert applied(use(game_with(rite), rite, "Yes"), RAIDERS) == ["Rite: +1 to hit"]


def test_a_mark_on_one_enemy_helps_only_attacks_on_that_enemy():
    mark = ability(
        "Mark",
        {"stat": "hit", "on": "friendly", "lasts": "turn", "when": [{"test": "picked", "of": "foe"}]},
        targets=[{"side": "enemy"}],
    )
    game = use(game_with(mark), mark, "Mage")
    assert (applied(game, RAIDERS, foe=MAGE), applied(game, RAIDERS, foe=GUARD)) == (["Mark: +1 to hit"], [])


def grudges(game):
    return count(game.state, ANA, "grudge point")


def test_counters_are_gained_by_themselves_and_a_slip_gives_the_point_back():
    game = game_with(army=(GRUDGES,)).play(Damaged(unit=DRUMMER))
    assert (grudges(game), grudges(game.play(DamageTakenBack(unit=DRUMMER)))) == (1, 0)
    assert grudges(game.play(Used(player=ANA, kind="spell", name="Zap", unit=CHIEF, outcome="miscast"))) == 2
    spot = game.state.spots[0].name
    game = end_turns(game.play(ControlSet(objective=spot, holder=ANA)), 1)
    game = end_turns(game.play(ControlSet(objective=spot, holder=BEN)), 1)
    assert (grudges(game), grudges(game.play(RoundStarted(first=ANA, dice=(2, 5))))) == (2, 3)


def test_any_number_of_points_buys_a_bonus_for_one_roll():
    omen = ability(
        "Omen",
        {"stat": "cast", "per": "spent", "lasts": "ability"},
        cost={"counter": "Grudge points", "points": 0},
    )
    game = game_with(army=(omen,)).play(TallyChanged(player=ANA, name="Grudge points", by=3))
    game = use(game, omen, "Chief", "2", by=None)
    assert (grudges(game), applied(game, CHIEF, stats=["cast"])) == (1, ["Omen: +2 to cast"])
    game = game.play(Used(player=ANA, kind="spell", name="Zap", unit=CHIEF, outcome="made"))
    assert applied(game, CHIEF, stats=["cast"]) == []


FEUD = passive(
    "Feud", {"stat": "hit", "on": "friendly"}, cost={"counter": "Grudge points", "points": 2, "unlocks": True}
)


def test_a_locked_ability_applies_once_it_is_paid_for():
    game = game_with(army=(FEUD,))
    assert applying(game, CHIEF).left_out == (("Feud", "not unlocked"),)
    events = unlocking(game.state, ANA, FEUD)
    assert game.warnings(*events) == ["That takes 2 Grudge points, and Ana had 0."]
    assert applied(game.play(*events), CHIEF) == ["Feud: +1 to hit"]


def test_passives_reach_control_scores_and_the_order_of_fights():
    game = game_with(
        passive("Proud", {"stat": "control", "value": 3}), enemy=(passive("Quick", {"stat": "strike_first"}),)
    )
    assert str(unit_control(game.state, unit(game, CHIEF), 1)) == "4 (1 model × 1, Proud +3)"
    game = game.play(Marked(unit=CHIEF, mark="engaged"), Marked(unit=GUARD, mark="engaged"))
    assert [each.id for each in next_fight(game.state).units] == [GUARD]


def test_extra_health_is_on_the_fielded_warscroll_once_and_not_in_the_saved_army():
    tough = passive("Tough", {"stat": "health", "value": 2})
    game = game_with(tough)
    assert unit(game, CHIEF).health_left == 8
    assert fielded_army(game, ANA).units[CHIEF].warscroll.health == 6
    assert (
        game.play(Damaged(unit=CHIEF, points=8), Replaced(unit=CHIEF)).state.forces.units[-1].health_left == 8
    )
    off = AbilityReread(player=ANA, name="Tough", reading=tough.reading.model_copy(update={"off": True}))
    assert unit(game.play(off), CHIEF).health_left == 6


# On screen


def shown(ui, game):
    ui.run(lambda: ui.app.settings.put("my dice", True))
    return ui.open_game(game)


def test_an_ability_that_asks_nothing_is_one_tap(ui):
    shown(ui, game_with(WAR_CRY)).tap("Use: War Cry").see("Ana uses War Cry, 3 CP left")
    ui.tap("Dice", "Raiders", "Guard").see("War Cry", "Hit: 30 dice")


def test_an_ability_with_dice_is_rolled_and_leads_back_to_the_battle(ui):
    shown(ui, game_with(ROCKS)).tap("Use: Rocks", "Guard", "Total: 2")
    assert (ui.app.nav.tab, unit(ui.app.game, GUARD).slain) == ("battle", 2)
    assert unit(ui.tap("Undo").app.game, GUARD).slain == 0


def test_an_ability_is_used_from_beside_the_roll_which_then_carries_on(ui):
    shown(ui, game_with(WAR_CRY)).tap("Dice", "Raiders", "Guard").see("Hit: 20 dice")
    ui.tap(re.compile("^Not applied"), "Use War Cry").see("Hit: 30 dice")


def test_counters_sit_in_the_score_bar_unlock_abilities_and_can_be_added_by_hand(ui):
    shown(ui, game_with(army=(FEUD,))).tap("Ana's counters", "Gain 2: Grudge points", "Ana's counters")
    ui.tap("Add a counter").fill("Name", "Scars").tap("Each unit has its own", "Add", "Done")
    ui.tap("Unlock: Feud", "Unlock", "Close").see("Grudge points 0")
    assert applied(ui.app.game, CHIEF) == ["Feud: +1 to hit"]
    ui.tap("Units", re.compile("^Chief"), "More for this unit", "More: Scars", "Close").see("Scars 1")


def test_a_reading_is_corrected_in_the_game_and_in_the_saved_army(ui):
    game = game_with(passive("Sharp", {"stat": "rend"}, note="A keen edge."))
    ui.run(lambda: ui.app.armies.keep(fielded_army(game, ANA)))
    (army_id,) = ui.app.armies.all()
    shown(ui, game).tap("Units", re.compile("^Chief"), re.compile("^Sharp"), "+1 Rend", "More: Amount")
    ui.tap("Melee", "Keep this effect").see("As you corrected it.")
    assert applied(ui.app.game, CHIEF) == ["Sharp: +2 Rend (melee)"]
    assert ui.app.armies.load(army_id).units[CHIEF].warscroll.abilities[0].reading.effects[0].value == 2
    assert applied(ui.tap("Switched off").app.game, CHIEF) == []


def test_a_corrected_ability_whose_text_has_changed_is_flagged(ui):
    game = game_with(passive("Sharp", {"stat": "rend"}, note="New words.", corrected="00000000"))
    shown(ui, game).tap("Units", re.compile("^Chief")).see("the text has changed")
    assert "has changed" not in ui.tap(re.compile("^Sharp"), "Mine is still right").text


def test_an_ability_is_written_for_a_unit_entered_by_hand(ui):
    shown(ui, game_with()).tap(
        "Units", re.compile("^Chief"), "More for this unit", "Edit warscroll", "Add an ability"
    ).fill("Name", "Spit")
    ui.tap("Add an effect", "Mortal damage", "D3", "An enemy you pick", *["More: Needs a roll of"] * 3)
    ui.tap("Keep this effect", "Save", "Save unit")
    (spit,) = unit(ui.app.game, CHIEF).warscroll.abilities
    assert unit(use(ui.app.game, spit, "Guard", 3, 2), GUARD).slain == 2


def test_a_typed_text_that_needs_no_using_applies_by_itself(ui):
    shown(ui, game_with()).tap("Units", re.compile("^Chief"), "More for this unit", "Edit warscroll")
    ui.tap("Add an ability").fill("Name", "Keen").fill("Note", "Add 1 to hit rolls for this unit's attacks.")
    assert applied(ui.tap("Save", "Save unit").app.game, CHIEF) == ["Keen: +1 to hit"]


def test_a_warscroll_names_the_passive_ability_that_changed_a_number(ui):
    shown(ui, game_with(passive("Sharp", {"stat": "rend"}))).tap("Units", re.compile("^Chief"))
    ui.see("Rend 1, was 0", "Sharp\n+1 Rend\nOn")
