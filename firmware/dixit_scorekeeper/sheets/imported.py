"""The games that a backup changed, each by name, for a terminal or a page."""

from collections.abc import Iterator

from dixit_scorekeeper.sheets.text import date_of, harmless, names_in
from dixit_scorekeeper.store.history.copies import Taken
from dixit_scorekeeper.store.reader import Reader
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.wording.imports import (
    clash_words,
    twin_words,
    updated_words,
    where_to_go_on,
)


def changed_games(reader: Reader, taken: Taken) -> Iterator[str]:
    def named(number: int) -> str:
        game = reader.game_at(number)
        return f"#{number} ({date_of(game)}; {', '.join(names_in(game))})" if game else f"#{number}"

    yield from (updated_words(named(number)) for number in taken.updated)
    twins = {twin.number: twin for twin in reader.twins().values()} if taken.parted else {}
    for _ours, copy in taken.parted:
        advice = twin_words(twins[copy]) if copy in twins else ""
        yield f"{_('Two copies')}: {named(copy)}. {advice}".strip()
    for number, clash in taken.clashes:
        yield f"{_('The copies differ')}. {clash_words(number, clash, harmless)}"
    for number in taken.unfinished:
        yield f"{named(number)}: {_('unfinished')}. {where_to_go_on()}"
