"""Random use of the store, beside a dict that does the same."""

import random

import pytest

from dixit_scorekeeper.store.reader import Reader
from dixit_scorekeeper.store.store import Store
from tests.store.samples import game

NAMES = ("Ana", "Bo", "Cy", "Dee", None, None)


def hall_of_fame(games):
    results = {}
    for now in (each.standing for each in games):
        for player, total in zip(now.players, now.totals, strict=True):
            if player.named and now.over and now.rounds:
                results.setdefault(player.name, []).append((total, total == max(now.totals)))
    return {
        (name, len(own), sum(won for _, won in own), sum(total for total, _ in own), max(own)[0])
        for name, own in results.items()
    }


@pytest.mark.parametrize("seed", range(4))
def test_the_store_agrees_with_a_dict(tmp_path, seed):
    dice = random.Random(seed)
    games, current, session = {}, None, {}
    store = Store.open(tmp_path)

    def any_game():
        return game(
            dice.randrange(8), dice.randrange(4), dice.sample(NAMES, 3), dice.random() < 0.7
        )

    for step in range(80):
        one, other = any_game(), any_game()
        match dice.choice(("save", "save", "clear", "add", "replace", "delete", "open", "lose")):
            case "save":
                current, session = one.id, {"step": step}
                store.save(one, session, [other])
                games |= {other.id: other, one.id: one}
            case "clear":
                current, session = None, {"step": step}
                store.save(None, session)
            case "add":
                assert store.add([one, other]) == len({one.id, other.id} - set(games))
                games.setdefault(one.id, one)
                games.setdefault(other.id, other)
            case "replace":
                store.replace(one)
                games[one.id] = one
            case "delete":
                store.delete(one.id)
                games.pop(one.id, None)
                current = None if current == one.id else current
            case "open":
                store.close()
                store = Store.open(tmp_path)
                assert store.recovery is None
            case "lose":
                assert store.refresh_spare()
                store.path.write_bytes(b"")
        in_order = list(games.values())
        for view in (Reader.open(tmp_path), store):
            assert view.load() == (games.get(current), session)
            assert list(view.games()) == in_order
            assert view.count() == len(games)
            assert view.recent(3, 1) == in_order[::-1][1:4]
            assert view.game(one.id) == games.get(one.id)
            assert set(view.people()) == hall_of_fame(in_order)
            named = [sorted(p.name for p in g.players if p.named) for g in reversed(in_order)]
            assert view.names() == list(dict.fromkeys(name for each in named for name in each))
    store.close()
    assert not list(tmp_path.glob("games.spare.*"))
