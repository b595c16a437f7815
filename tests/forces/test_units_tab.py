from companion.game.events.turns import PhaseSet
from companion.game.events.units.damage import Damaged
from companion.game.events.units.muster import UnitAdded
from companion.game.events.units.status import EffectsAdded, Marked
from companion.rules.modifiers import Modifier
from companion.rules.profiles import Warscroll
from tests.forces.armies import CLANRATS, KNIGHT, LIBERATORS, OGORS, battle, unit
from tests.game.playing import BEN, end_turns, new_game


def units_tab(ui, game):
    return ui.open_game(game).tap("Units")


def test_a_unit_is_added_with_a_name_and_a_few_taps(ui):
    units_tab(ui, new_game()).see("No units for Ana").tap("Add a unit", "Save unit").see(
        "Give the unit a name"
    )
    ui.fill("Unit name", "Liberators").tap("Models: 1", "Set Models: 5", "Health: 1", "Set Health: 2")
    ui.tap("Add a weapon", "Weapon 1 Damage: 1").fill("Other Damage, such as 2D3+1", "dx")
    ui.see("'dx' is not a dice expression").fill("Other Damage, such as 2D3+1", "2d3")
    ui.tap("Less: Weapon 1 carriers", "Add ability to Weapon 1", "Crit (Mortal)", "Save unit").see("5 of 5")
    (weapon,) = ui.state.forces.units[0].warscroll.weapons
    assert (weapon.damage, weapon.models, weapon.abilities) == ("2D3", 4, ("Crit (Mortal)",))
    ui.tap("Save as an army", "Units of: Ben", "Pick an army", "Ana's army")
    assert ui.state.forces.of(BEN)[0].warscroll.weapons == (weapon,)


def test_damage_is_one_key_on_the_warscroll_and_a_point_can_be_taken_back(ui):
    units_tab(ui, battle()).tap("Liberators", "Damage: 3").see("4 of 5, 1 damage", "Units of: Ben")
    ui.tap("Liberators", "Take 1 back", "Take 1 back").see("5 of 5, 1 damage")
    ui.tap("Damage: Higher numbers", "Damage: 20").see("1 destroyed")
    ui.tap("1 destroyed").see("Destroyed")


def test_the_warscroll_marks_what_has_changed(ui):
    changes = [Modifier(stat="save", value=-1), Modifier(stat="attacks"), Modifier(stat="move", value=2)]
    game = battle().play(EffectsAdded(unit=LIBERATORS, modifiers=changes))
    units_tab(ui, game).see('Move 7", Save 4+, Control 1').tap("Liberators")
    ui.see("Save 4+, was 3+", 'Move 7", was 5"', "Warhammer\nAttacks 3, was 2\nHit 3+\n")
    assert "Save 3+\n" in ui.tap("End: −1 save").text


def test_a_warscroll_whose_unit_is_undone_says_so(ui):
    game = new_game().play(UnitAdded(player=BEN, warscroll=Warscroll(name="Ogor")))
    units_tab(ui, game).tap("Units of: Ben", "Ogor", "Undo").see("No such unit")


def test_in_the_end_phase_objectives_are_settled_from_above_the_abilities(ui):
    ui.open_game(battle()).tap("End of turn")
    assert ui.text.count("Settle an objective") == 1
    assert ui.text.index("Settle an objective") < ui.text.index("Power Through")


def test_a_buff_on_a_whole_army_is_one_line_of_the_log(ui):
    units_tab(ui, battle()).tap("Buff all", "+1 to hit", "Buff all", "End: +1 to hit", "Close", "Log")
    ui.see("Ana's army: +1 to hit, this turn", "+1 to hit ends for Ana's army")
    assert ui.text.count("+1 to hit") == 2
    ui.tap("Undo").see("Undone: +1 to hit ends for Ana's army")


def test_an_army_takes_a_buff_and_loses_it_in_one_step(ui):
    def buffed():
        return [each.name for each in ui.state.forces.units if each.effects]

    units_tab(ui, battle()).tap("Buff all", "Lasts: Round", "+1 to hit")
    assert buffed() == ["Liberators", "Knight", "Priest"]
    assert unit(ui.app.game, KNIGHT).effects[0].lasts == "round"
    ui.tap("Buff all", "End: +1 to hit")
    assert not buffed()
    ui.tap("Close", "Undo")
    assert len(buffed()) == 3
    ui.tap("Undo")
    assert not buffed()


def test_an_effect_shows_feeds_the_dice_and_expires(ui):
    units_tab(ui, battle().play(PhaseSet(phase="combat"))).tap("Units of: Ben", "Rat Ogors", "Add an effect")
    ui.tap("Lasts: Phase", "Another effect", "Add effect").see("Pick what it changes")
    ui.tap("Add to Save: –", "Set Save: +1", "Add effect").see("Rat Ogors\n+1 save")
    ui.tap(
        "Units of: Ana",
        "Liberators: Fight",
        "Rat Ogors",
        "My dice",
        "Criticals: 0",
        "Other hits: 1",
        "Wounds: 1",
    )
    ui.see("Save: 1 die, 5+ (Save 5+, Rend 1, +1 save)").tap("Units", "Next: end of turn")
    assert unit(ui.app.game, OGORS).effects == ()


def test_reinforcements_are_called_from_the_destroyed_units_card(ui):
    game = end_turns(battle("fire-and-jade").play(Damaged(unit=CLANRATS, points=20)))
    units_tab(ui, game).tap("Units of: Ben", "Clanrats: Call for Reinforcements").see(
        "Clanrats 2", "20 of 20"
    )


def test_the_combat_phase_says_who_picks_next(ui):
    game = battle().play(PhaseSet(phase="combat"), Marked(unit=OGORS, mark="engaged"))
    units_tab(ui, game.play(Marked(unit=KNIGHT, mark="fought"))).see("Ben picks next\nRat Ogors")


def test_a_command_given_to_a_unit_applies_its_effect(ui):
    units_tab(ui, battle().play(PhaseSet(phase="combat"))).tap("Liberators", "All-out Defence")
    assert (ui.state.sides[0].cp, str(unit(ui.app.game, LIBERATORS).modifiers[0])) == (3, "+1 save")


def test_control_scores_come_from_the_units_on_an_objective(ui):
    name = battle().state.spots[0].name
    units_tab(ui, battle()).tap("Control scores", name, "Liberators", "Clanrats", "Less: Clanrats contesting")
    ui.see("20 (19 models × 1, standard bearer +1)").tap("Set 5 v 20")
    assert ui.state.spot(name).holder == BEN


def test_a_unit_is_edited_sent_to_reserve_and_deleted(ui):
    more = "More for this unit"
    units_tab(ui, battle()).tap("Knight", more, "Edit warscroll", "Ward: –", "Set Ward: 5+", "Save unit")
    ui.see("Ward 5+").tap(more, "Into reserve").see("In reserve").tap(
        "Knight: Set up", "Knight", more, "Delete"
    )
    assert "Knight" not in [each.name for each in ui.state.forces.units]


def test_each_turn_begins_on_the_active_players_army(ui):
    units_tab(ui, battle()).see("Liberators").tap("Battle", "End turn", "Units").see("Clanrats")
    ui.tap("Units of: Ana", "Hero phase").see("Liberators")


def test_a_tab_that_is_out_of_sight_takes_no_keystroke(ui):
    end_turn = ui.open_game(battle()).find("End turn")
    assert ui.tap("Units").touch(end_turn).state.turns_ended == 0
