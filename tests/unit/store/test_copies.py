"""A backup's copy of a game that is here already."""

import random
from dataclasses import replace

import pytest

from dixit_scorekeeper.app.runtime.stored_table import take_in
from dixit_scorekeeper.game import events as ev
from dixit_scorekeeper.game.entry.half import Draft
from dixit_scorekeeper.game.people import with_person_renamed
from dixit_scorekeeper.game.round import Round
from dixit_scorekeeper.sheets import backup
from dixit_scorekeeper.store.format.codec import to_json
from dixit_scorekeeper.store.format.rows import pack, unpack
from dixit_scorekeeper.store.history.copies import Taken
from dixit_scorekeeper.store.store import Store
from dixit_scorekeeper.ui.state.table import Bookmark, Sitting
from tests.support.evenings import evening, played_on
from tests.support.paths import FIXTURES
from tests.unit.store import samples

BEGUN = evening(1, ("Ana", "Bo", "Cy", None), rounds=2)
ENDED, ENDED_OTHERWISE = (played_on(BEGUN, random.Random(seed), 99) for seed in (2, 4))
DAY = "2024-05-06"
DEE, BOB, ROB = ev.Rename(3, "Dee"), ev.Rename(1, "Bob"), ev.Rename(1, "Rob")


@pytest.fixture
def store(tmp_path):
    with Store.open(tmp_path) as store:
        yield store


def take(store, *games):
    return take_in(store, [backup.read("".join(backup.write(games)))])


def then(game, *events):
    return replace(game, events=(*game.events, *events))


def dated(game, started):
    return replace(game, started=started)


def as_anna(game):
    return with_person_renamed(game, "Ana", "Anna")


def wins(store, unsaved=None):
    return {person.name: (person.games, person.wins) for person in store.people(unsaved)}


def wins_of(game):
    names = ("Ana", "Bo", "Cy")
    return {name: (1, int(seat in game.standing.winners)) for seat, name in enumerate(names)}


def clash(kept, dropped, part="name 1"):
    return ((2, (part, kept, dropped)),)


EVE, EVA = (ev.Join(ev.Player(5, name, True), 0) for name in ("Eve", "Eva"))
# Neither copy has versions: ours, theirs, the two joined, and what is named.
OLD_JOINS = {
    "they played on": (BEGUN, ENDED, ENDED, ()),
    "we played on": (ENDED, BEGUN, ENDED, ()),
    "the same": (BEGUN, BEGUN, BEGUN, ()),
    "we named someone": (then(BEGUN, DEE), ENDED, then(ENDED, DEE), ()),
    "they named someone": (ENDED, then(BEGUN, DEE), then(ENDED, DEE), ()),
    "each named another": (then(BEGUN, DEE), then(BEGUN, BOB), then(BEGUN, DEE, BOB), ()),
    "both named one seat": (
        then(BEGUN, BOB), then(ENDED, ROB), then(ENDED, BOB), clash("Bob", "Rob"),
    ),
    "they named again": (then(BEGUN, BOB), then(BEGUN, BOB, ROB), then(BEGUN, BOB, ROB), ()),
    "we undid a name": (then(BEGUN, BOB).undo(), then(BEGUN, BOB), then(BEGUN, BOB).undo(), ()),
    "we renamed in all games": (
        as_anna(BEGUN), ENDED, as_anna(ENDED), clash("Anna", "Ana", "name 0"),
    ),
    "they renamed in all games": (BEGUN, as_anna(ENDED), ENDED, clash("Ana", "Anna", "name 0")),
    "we renamed a newcomer": (
        then(BEGUN, EVE), then(BEGUN, EVA, ev.EndNow()), then(BEGUN, EVE, ev.EndNow()),
        clash("Eve", "Eva", "name 4"),
    ),
    "we mended the date": (
        dated(BEGUN, DAY), ENDED, dated(ENDED, DAY), clash(DAY, BEGUN.started, "date"),
    ),
    "they mended the date": (
        ENDED, dated(BEGUN, DAY), dated(ENDED, DAY), clash(DAY, BEGUN.started, "date"),
    ),
    "only they know the date": (dated(BEGUN, ""), BEGUN, BEGUN, ()),
    "only we know the date": (BEGUN, dated(BEGUN, ""), BEGUN, ()),
    "they undid a round": (ENDED, ENDED.undo(), ENDED, ()),
    "we undid a round": (ENDED.undo(), ENDED, ENDED.undo(), ()),
    "we undid two, they one": (ENDED.undo().undo(), ENDED.undo(), ENDED.undo().undo(), ()),
    "we undid what they never had": (then(BEGUN, ev.EndNow()).undo(), ENDED, ENDED, ()),
}  # fmt: skip


@pytest.mark.parametrize(("ours", "theirs", "both", "named"), OLD_JOINS.values(), ids=OLD_JOINS)
def test_copies_with_no_versions_that_have_not_parted_become_one(store, ours, theirs, both, named):
    store.add([samples.team(), ours])
    taken = take(store, theirs)
    assert taken[:5] == (0, both == ours, (2,) * (both != ours), (), named)
    assert take(store, theirs)[:4] == (0, 1, (), ())
    assert list(store.games()) == [samples.team(), both]


@pytest.mark.parametrize(
    "theirs",
    [ENDED_OTHERWISE, replace(ENDED, rules=replace(ENDED.rules, bonus_cap=1))],
    ids=["other rounds", "other rules"],
)
def test_parted_copies_are_both_kept_once_and_ours_counts(store, theirs):
    store.add([ENDED, samples.game("colours", names=(None,) * 3)])
    assert take(store, theirs) == Taken(parted=((1, 3),))
    assert take(store, theirs) == Taken(known=1)
    ours, _, copy = store.games()
    assert (ours, copy.events) == (ENDED, theirs.events)
    assert list(store.twins().values()) == [(1, 3, True), (3, 1, False)]
    assert wins(store) == wins_of(ENDED)
    store.add([samples.game("one more", names=(None,) * 3)])
    assert wins(store) == wins_of(ENDED)
    assert store.broken_records(copy) == store.broken_records(ours) == []


@pytest.mark.parametrize("deleted", [0, 1])
def test_the_copy_that_is_left_counts(store, deleted):
    store.add([ENDED])
    take(store, ENDED_OTHERWISE)
    games = list(store.games())
    gone, left = games[deleted], games[1 - deleted]
    assert wins_of(gone) != wins_of(left) == wins(store, {gone.id: None})
    store.delete(gone.id)
    assert (wins(store), store.twins()) == (wins_of(left), {})
    assert take(store, replace(left, id=ENDED.id)) == Taken(known=1)


def test_a_finished_copy_counts_before_an_unfinished_one(store):
    store.add([replace(ENDED, events=ENDED.events[:4])])
    take(store, ENDED_OTHERWISE)
    assert wins(store) == wins_of(ENDED_OTHERWISE)
    assert wins(store, {ENDED.id: ENDED}) == wins_of(ENDED)


def test_a_parted_copy_is_brought_up_to_date_and_travels_back(store, tmp_path):
    store.add([ENDED])
    take(store, replace(ENDED_OTHERWISE, events=ENDED_OTHERWISE.events[:4]))
    assert take(store, ENDED_OTHERWISE) == Taken(updated=(2,))
    with Store.open(tmp_path / "phone") as phone:
        phone.add([ENDED_OTHERWISE])
        assert take(phone, *store.games()) == Taken(known=1, parted=((1, 2),))
        assert take(store, *phone.games()) == Taken(known=2)
    with Store.open(tmp_path / "new card") as card:
        assert take(card, *store.games()) == Taken(added=2)
        assert list(card.games()) == list(store.games()) and wins(card) == wins_of(ENDED)


def test_several_backups_at_once_and_a_game_that_was_deleted(store):
    store.add([ENDED])
    store.delete(ENDED.id)
    assert store.update([[pack(BEGUN)], [pack(ENDED)], [pack(BEGUN)]]) == Taken(added=1)
    assert list(store.games()) == [ENDED]


def test_the_longest_id_can_part_and_be_read_back(store):
    store.add([replace(ENDED, id="x" * 100)])
    take(store, replace(ENDED_OTHERWISE, id="x" * 100))
    assert take(store, *store.games()) == Taken(known=2)


@pytest.mark.parametrize(("theirs", "kept"), [(ENDED, False), (then(BEGUN, DEE), True)])
def test_a_half_entered_round_goes_if_play_has_moved_on(store, theirs, kept):
    rest = Sitting(lineup=(), checked_boxes=("journey",))
    half = replace(rest, bookmark=Bookmark("votes"), draft=Draft(Round(2), "quick"))
    store.save(BEGUN, to_json(half))
    take(store, theirs)
    assert store.load() == (theirs, to_json(half if kept else rest))


@pytest.mark.parametrize("version", [1, 2, 3])
def test_an_older_releases_backup_brings_games_up_to_date(store, version):
    packed = backup.read((FIXTURES / f"export-{version}.json").read_text())
    games = [unpack(each.body) for each in packed]
    store.add(replace(game, events=game.events[:1], undone=()) for game in games)
    taken = store.update([packed])
    assert taken.updated and not (taken.added or taken.parted)
    assert [game.events for game in store.games()] == [game.events for game in games]
