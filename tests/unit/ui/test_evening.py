from dixit_scorekeeper.app.runtime.archive import NewestGames
from dixit_scorekeeper.store.store import Store
from dixit_scorekeeper.ui.state.evening import MOST_GAMES, Evening
from tests.unit.store.samples import game


def test_an_endless_evening_holds_only_its_latest_games(tmp_path):
    games = [game(number, over=True) for number in range(MOST_GAMES + 5)]
    with Store.open(tmp_path) as store:
        store.add(games)
        evening = Evening(finished=frozenset(each.id for each in games))
        assert evening.games(NewestGames(store, {})) == games[:4:-1]
