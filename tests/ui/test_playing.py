"""A game through its screens."""

from random import Random

import pytest

from companion.game.events.cards import TwistDrawn
from companion.packs.builtin import builtin_names, builtin_pack
from tests.game.playing import ANA, BEN, end_turns, hold, new_game, random_game, start_round, to_closing


def spearhead(twist="Wreathed in Smoke"):
    return start_round(new_game("fire-and-jade"), ANA, TwistDrawn(twist=twist))


def hand(ui, player):
    return [card.name for card in ui.app.game.decks.hand(ui.state, player)]


def test_two_names_start_a_game_and_one_tap_resumes_it(screens):
    ui = screens().tap("New game").fill("Your name", "Ana").fill("Opponent's name", "Ben")
    ui.tap("Matched Play: Border War", "Start game", "Start round 1", "West", "End turn, +4 VP")
    ui.tap("More", "Home")
    screens().tap("Resume").see("Ana: 4 VP", "Ben's turn", "West: Ana")


def test_the_app_reopens_in_a_game_only_if_it_was_closed_on_that_game(screens):
    screens().open_game(start_round(new_game())).tap("West")
    ui = screens().see("West: Ana").tap("More", "End the game early", "Ben concedes")
    assert "New game" not in ui.text
    screens().see("Replay").tap("Done")
    screens().see("Last game", "New game")


def test_a_turn_in_which_two_objectives_change_hands_takes_three_taps(ui):
    ui.open_game(start_round(hold(new_game(), BEN, "West", "East")))
    ui.tap("West", "East", "End turn, +6 VP").see("Ana: 6 VP", "Ben's turn")


def test_taps_take_an_objective_round_both_players_and_nobody(ui):
    ui.open_game(start_round(new_game()))
    for holder in ("Ana", "Ben", "nobody"):
        ui.tap("West").see(f"West: {holder}")


def test_control_scores_decide_an_objective(ui):
    ui.open_game(start_round(new_game())).tap("Control scores", "East")
    ui.tap("More: Ana's control", "Five more: Ben's control", "Ben wins East").see("East: Ben, 1 v 5")


def test_a_tap_that_arrives_after_its_turn_has_ended_does_nothing(ui):
    pressed = ui.open_game(start_round(new_game())).find("End turn")
    ui.tap("End turn")
    ui.run(lambda: ui._session.dispatch_event(pressed._i, "click", None))
    assert ui.state.turns_ended == 1


def test_commands_are_offered_by_phase_and_spent_with_one_tap(ui):
    ui.open_game(start_round(new_game())).tap("Charge phase")
    assert "Ana: Counter-charge" not in ui.text
    ui.tap("Ben: Counter-charge").see("Ben: 0 VP, 2 CP").tap("Less: Ana's CP").see("Ana: 0 VP, 3 CP")


def test_a_broken_rule_is_said_and_goes_ahead(ui):
    ui.open_game(start_round(new_game())).tap("Hero phase", "Ana: Rally", "Ana: Rally")
    ui.see("once a phase (Commands 1.2)", "Ana: 0 VP, 2 CP")


def test_the_cost_of_seizing_is_shown_before_the_choice(ui):
    ui.open_game(end_turns(start_round(new_game()), 2)).see("Ben scores no battle tactic this round")
    ui.tap("Enter our dice", "Ana rolled 2", "Ben rolled 5", "First: Ben", "Seize the initiative")
    ui.see("Ben's turn", "None after seizing")


def test_a_double_turn_waits_to_hear_who_won_priority(ui):
    ui.open_game(end_turns(start_round(new_game()), 2)).tap("First: Ben").see("Say who won priority")
    ui.tap("Won priority: Ana", "Start round 2")
    assert (ui.state.first, ui.state.seizer) == (BEN, None)


def test_a_hand_is_on_screen_only_while_its_owner_looks(ui):
    ui.open_game(spearhead())
    cards = hand(ui, ANA)
    for tab in ("Log", "Battle"):
        assert not any(name in ui.tap(tab).text for name in cards)
    ui.tap("Look at Ana's hand").see(*cards).tap(f"Score {cards[0]}", "Hide my hand")
    assert [name in ui.text for name in cards] == [True, False, False]
    ui.tap("End turn, +1 VP").see("Ana: 1 VP, 2 cards")


def test_real_cards_can_be_counted_or_entered(ui):
    ui.open_game(new_game("fire-and-jade")).tap("Cards", "Ana: Real cards", "Twists: Real cards", "Done")
    ui.tap("Start round 1", "Mount the Attack", "Draw cards and begin", "Score one of Ana's cards")
    ui.tap("Look at Ana's hand", "Enter the cards I hold", "The Ignax Dais", "Done", "Hide my hand")
    ui.tap("Ignax", "Look at Ana's hand").see("The Ignax Dais\nDone", "1 card that this phone cannot see")


def test_a_twist_picks_objectives_on_the_map_and_scores_them(ui):
    ui.open_game(new_game("fire-and-jade")).tap("Start round 1", "Change the twist", "Reclaim Aqshy")
    ui.tap("Ignax: nobody", "Reclaim: Behemat", "Draw cards and begin", "Ignax: nobody, Reclaim")
    ui.see("Twist: Picked objectives (Ignax)", "End turn, +3 VP")


def test_an_earlier_round_is_fixed_without_losing_what_came_after(ui):
    game = start_round(end_turns(start_round(hold(new_game(), ANA, "North")), 2))
    ui.open_game(end_turns(game)).tap(
        "Fix a score", "Add or take VP by hand", "Score of: Ana", "Less: Round 1", "Done"
    )
    ui.see("Ana: 7 VP", "Round 2 / 4", "Ben's turn").tap("Log").see("Corrected by hand: Ana -1 VP in round 1")


def test_undo_says_what_it_took_back_and_offers_redo(ui):
    ui.open_game(start_round(new_game())).tap("West", "Undo").see("Undone: Ana holds West", "West: nobody")
    ui.tap("Redo").see("West: Ana")


def test_a_level_game_asks_about_the_generals(ui):
    ui.open_game(to_closing(new_game())).see("A draw").tap("Ana's general is slain", "Confirm the result")
    ui.see("Ben wins a minor victory", "only general left alive", "Round 4", "VP chart")


def test_time_can_be_called_with_the_turn_scored(ui):
    ui.open_game(start_round(hold(new_game(), ANA, "North")))
    ui.tap("More", "End the game early", "Time: score this turn", "Confirm the result")
    ui.see("Ana wins a major victory", "4 to 0")


def test_a_player_can_concede(ui):
    ui.open_game(spearhead()).tap("More", "End the game early", "Ana concedes").see(
        "Ben wins", "by concession"
    )


def test_the_clock_starts_and_pauses(ui):
    ui.open_game(spearhead()).tap("More", "Game clock", "More: Time limit", "Start the clock").see("left")
    assert ui.state.clock.minutes == 75
    ui.tap("More", "Game clock", "Pause", "Close").see("0:00 paused")


def test_the_screen_stays_awake_only_in_a_game(ui):
    assert ui.open_game(spearhead()).device.awake
    assert not ui.tap("More", "Home").device.awake


@pytest.mark.parametrize("pack", builtin_names())
def test_every_stage_of_every_battleplan_can_be_shown(screens, pack):
    ui = screens(width=1024 if pack == "border-war" else 360)
    for plan in builtin_pack(pack).battleplans:
        games = {(g.state.stage, g.state.round == 2): g for g in random_game(Random(1), pack, plan.name)}
        for game in games.values():
            ui.open_game(game).see(f"Ana: {game.state.vp[ANA]} VP" if game.state.stage == "turn" else "Ana")
            assert "could not be shown" not in ui.text


def test_a_season_game_with_no_tactic_cards_offers_them_in_the_turn(ui):
    ui.open_game(start_round(new_game("season-2026"))).tap("Choose tactic cards", "Smokescreen", "Done")
    ui.tap("Smokescreen: Keep the Enemy Close").see("End turn, +5 VP")


def test_a_pick_that_was_skipped_is_asked_again_in_the_turn(ui):
    ui.open_game(spearhead()).tap("Smoke: Ignax").see("Ignax: nobody, Smoke")
    assert "Pick the objective" not in ui.text


def test_the_underdog_can_be_named_by_hand(ui):
    ui.open_game(start_round(hold(new_game(), ANA, "West"))).tap(
        "Fix a score", "Start of round 1", "Underdog: Ana", "Done", "Done"
    )
    ui.see("Ana: 0 VP, underdog", "End turn, +5 VP")


@pytest.mark.parametrize("width", [360, 1024])
def test_commands_come_before_the_score_in_the_middle_of_a_turn(screens, width):
    ui = screens(width=width).open_game(start_round(new_game()))
    assert ui.text.index("This turn") < ui.text.index("Command points")
    ui.tap("Combat phase")
    assert ui.text.index("Command points") < ui.text.index("This turn")


def test_a_tab_out_of_sight_is_up_to_date_when_it_comes_back(ui):
    ui.open_game(start_round(new_game())).tap("West", "Units", "Undo", "Hero phase")
    assert "West" not in ui.text.replace("Undone: Ana holds West", "")
    ui.tap("Battle").see("West: nobody")


def test_the_cards_below_the_fold_follow_the_loading_screen(ui):
    ui.device.shown = False
    ui.open_game(start_round(new_game())).see("West: nobody", "End turn")
    assert "Fix a score" not in ui.text
    ui.device.shown = True
    ui.run(ui.device.announce_change)
    ui.see("Fix a score")


def test_a_redraw_in_the_middle_of_a_keystroke_loses_no_text(ui):
    ui.tap("New game").fill("Your name", "Ana", meanwhile=ui.app.refresh)
    assert [each.value for each in ui.controls() if getattr(each, "label", "") == "Your name"] == ["Ana"]
    ui.tap("Start game").see("Ana: 0 VP")


def test_what_was_said_on_one_tab_does_not_follow_to_the_next(ui):
    ui.open_game(start_round(new_game())).tap("West", "Undo").see("Undone:")
    ui.tap("Battle").see("Undone:")
    assert "Undone:" not in ui.tap("Units").text
