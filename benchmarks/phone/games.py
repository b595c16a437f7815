"""The games on the benchmark's phones."""

import re
from random import Random

from companion.app.games import Games, journal_of
from companion.army.roster import Army
from companion.army.spearheads import load_spearhead, spearhead_index
from companion.game.events.turns import PhaseSet, TurnEnded
from companion.game.events.units.damage import Damaged
from companion.game.events.units.muster import ArmyAdded
from companion.packs.builtin import builtin_names
from companion.store import Store
from tests.game.playing import hold, new_game, random_game, start_round


def army(player):
    """Ten units with their real abilities, which is the size of a 2,000-point list."""
    boxes = [load_spearhead(listing.id).army() for listing in spearhead_index()[player::2][:3]]
    units = [unit.model_copy(update={"general": False}) for box in boxes for unit in box.units]
    return Army(faction=boxes[0].faction, units=units[:10], abilities=boxes[0].abilities)


def round_five(events=0):
    """A game at the start of round 5, padded out with changes of phase to at least this many events."""
    source = Random(1)
    game = new_game(next(pack for pack in builtin_names() if "2026" in pack))
    game = game.play(*(ArmyAdded(player=player, army=army(player)) for player in (0, 1)))
    for _ in range(4):
        game = start_round(game)
        for player in (0, 1):
            for phase in game.state.edition.phases[1:]:
                game = game.play(PhaseSet(phase=phase))
            for unit in source.sample(game.state.forces.units, 8):
                if not unit.destroyed:
                    game = game.play(Damaged(unit=unit.id, points=1))
            game = hold(game, player, source.choice(game.state.spots).name).play(TurnEnded())
    game = start_round(game)
    while game.journal.length < events:
        game = game.play(PhaseSet(phase="hero")).play(PhaseSet(phase=game.state.edition.phases[0]))
    return game


def opening_taps(game):
    """They visit each tab, and choose the attack that `tap_script` rolls."""
    attacker, target = (game.state.forces.label(game.state.forces.of(player)[0]) for player in (0, 1))
    return ["Units", "Dice", attacker, target, "Log", "Battle"]


def tap_script(game):
    """Each tap's kind and control, after `opening_taps`. They leave the game ready for another round."""
    spot, unit = game.state.spots[0].name, game.state.forces.label(game.state.forces.of(0)[0])
    return [
        *[("objective", re.compile(f"^{spot}:"))] * 3,
        ("counters", re.compile("^Ana's counters")),
        *[("command points", f"{change}: Command points") for change in ("Less", "More")],
        ("counters", "Done"),
        *[("phase", f"{name} phase") for name in ("Hero", "Movement", "Combat")],
        *[("undo", "Undo")] * 3,
        ("tab", "Units"),
        *[("warscroll", unit), ("damage", "Damage: 1"), ("undo", "Undo")] * 2,
        ("tab", "Dice"),
        *[("dice modifier", "All-out Defence")] * 2,
        ("dice roll", re.compile(r"^(Hits|Criticals): 1$")),
        ("undo", "Undo"),
        ("log", "Log"),
        ("tab", "Battle"),
        ("end turn", "End turn"),
        ("undo", "Undo"),
    ]


def saved_folder(folder, game, finished_games=0, on_screen=False):
    """The data folder of a phone that is in the middle of `game`."""
    *_, old = random_game(Random(1))
    stored = journal_of(old, 0)
    folder.mkdir()
    store = Store(folder)
    store.journals.put_many(stored._replace(id=f"old{n}", updated=n) for n in range(finished_games))
    games = Games(store)
    games.save(game)
    games.mark_on_screen(game.setup.id if on_screen else None)
    store.close()
    return folder
