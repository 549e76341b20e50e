from dataclasses import replace

import pytest

from dixit_scorekeeper.app.runtime.stored_table import rename_person
from dixit_scorekeeper.game import events as ev
from dixit_scorekeeper.game.careers import Ledger
from dixit_scorekeeper.store.format.codec import to_json
from dixit_scorekeeper.store.history.people import Renaming
from dixit_scorekeeper.store.store import NotSaved, Store
from dixit_scorekeeper.ui.state.table import Sitting
from tests.unit.store.model import card_full_at
from tests.unit.store.samples import game

TOM = ("Ana", "Tom", "Cy")


@pytest.fixture
def store(tmp_path):
    with Store.open(tmp_path) as opened:
        yield opened


def names_of(lineup):
    return tuple(player.name for player in lineup)


def test_careers_follow_a_change_to_any_game(store):
    games = [game(n, 1 + n, TOM if n != 2 else TOM[::-1], over=True) for n in range(4)]
    store.add(games)
    assert store.careers() == Ledger.of(games).careers()
    assert store.career(" TOM").reads_best == ("Ana", 7, 7)
    games[1] = game(1, 1, ("Tom", "Ana", "Cy"), over=True)
    store.replace(games[1])
    store.delete(games.pop().id)
    assert store.careers() == Ledger.of(games).careers()
    assert (store.career("Tom").streak, store.career("Tom").best) == (1, 12)
    assert store.career("Nobody") is None


@pytest.mark.parametrize("game_id", ["0", "1", "2", "deleted", "new"])
@pytest.mark.parametrize("deleted", [False, True])
def test_unsaved_games_count_as_they_will_once_saved(store, game_id, deleted):
    store.add([game("deleted"), *(game(n, 1 + n, over=True) for n in range(3))])
    store.delete("deleted")
    unsaved = None if deleted else game(game_id, 9, TOM, over=True)
    ledger = store.ledger({game_id: unsaved})
    store.delete(game_id) if deleted else store.replace(unsaved)
    assert (ledger.careers(), ledger.names()) == (store.careers(), store.names())


def test_a_record_is_the_same_before_the_save_after_it_and_when_looked_up_later(store):
    best = game("best", 3, over=True)
    store.add([game("first", 2, ("Ana", "Dee", None), over=True)])
    for step in (store.count, lambda: store.save(best, {}), lambda: store.save(game("next"), {})):
        step()
        assert store.broken_records(best) == [
            ("score", "Bo", 12, 8, "Dee"),
            ("own best", "Ana", 9, 6, "Ana"),
        ]


def test_line_ups_are_the_recent_groups_once_each(store):
    left = game("left", names=("Ana", "Tom", "Cy", "Dee"), rounds=0).after(ev.Leave(3))
    colours, again = game("colours", names=[None] * 3), game("again", names=("cy", "ana", "Bo"))
    store.add([game("first"), game("tom", names=TOM), left, again, colours])
    assert list(map(names_of, store.lineups())) == [("cy", "ana", "Bo"), TOM]
    assert len(store.lineups(1)) == 1


def test_renaming_reaches_every_game_and_the_session(store):
    seats = game(0, names=TOM).players
    store.add([game(1, names=TOM, over=True), game(2, names=("Ana", "Thomas", "Cy"), over=True)])
    store.save(game(3, names=("tom ", "Bo", "Cy")), to_json(Sitting(lineup=seats)))
    plan = Renaming("Tom", "Thomas", games=2, merges=True, shared=0)
    assert store.renaming("TOM", "Thomas ") == plan
    assert rename_person(store, "TOM", "Thomas ") == plan
    assert (store.people()[0], store.career("Tom")) == (("Thomas", 2, 2, 8, 4), None)
    current, session = store.load()
    assert current == game(3, names=("Thomas", "Bo", "Cy"))
    assert session == to_json(Sitting(lineup=game(0, 0, ("Ana", "Thomas", "Cy")).players))


def test_a_merge_leaves_alone_the_games_and_the_line_up_in_which_both_sit(store):
    together = game(1, names=("Tom", "Thomas", "Cy"), over=True)
    session = to_json(Sitting(pending=replace(together, id="")))
    store.save(game(2, names=TOM, over=True), session, [together])
    assert rename_person(store, "Tom", "Thomas") == Renaming("Tom", "Thomas", 1, True, 1)
    assert (store.game("1"), store.load().session) == (together, session)
    assert sum(person.games for person in store.people()) == 6


def test_a_new_spelling_is_no_merge_and_a_blank_name_is_refused(store):
    store.add([game(1, names=TOM)])
    assert store.rename_person("Tom", "TOM") == Renaming("Tom", "TOM", 1, False, 0)
    assert store.names() == ["Ana", "Cy", "TOM"]
    with pytest.raises(ValueError, match="blank"):
        store.rename_person("Tom", " \u200b")


def test_renaming_is_all_or_nothing(store):
    store.add(games := [game(n, names=TOM, over=True) for n in range(30)])
    with card_full_at(store.path.stat().st_size), pytest.raises(NotSaved):
        store.rename_person("Tom", "T" * 900)
    assert list(store.games()) == games
    assert store.careers() == Ledger.of(games).careers()
