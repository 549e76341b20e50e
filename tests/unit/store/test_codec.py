import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

import pytest

from dixit_scorekeeper.game.events import Event
from dixit_scorekeeper.store.format.codec import (
    BadData,
    from_json,
    game_from_json,
    game_to_json,
    to_json,
)
from tests.unit.store import samples


@dataclass(frozen=True)
class Leaf:
    size: float = 1.0


@dataclass(frozen=True)
class Branch:
    twigs: "tuple[Leaf | Branch, ...]"
    pair: tuple[int, str] = (0, "")
    marks: Mapping[int, Mapping[str, bool]] = field(default_factory=dict)
    side: Literal["left", "right"] | None = None
    seen: frozenset[int] = frozenset()


def through_text(data):
    return json.loads(json.dumps(data))


def test_values_come_back_equal_and_in_order():
    tree = Branch(
        (Leaf(2.5), Branch(())), (1, "a"), {9: {"z": True}, -2: {}}, "left", frozenset({3})
    )
    back = from_json(Leaf | Branch, through_text(to_json(tree)))
    assert back == tree
    assert list(back.marks) == [9, -2]


def test_a_missing_field_takes_its_default():
    assert from_json(Branch, {"twigs": [{"class": "Leaf"}]}) == Branch((Leaf(),))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "expected an object, not a list"),
        ({}, "'twigs' is missing"),
        ({"class": "Leaf", "twigs": []}, "expected the class Branch, not 'Leaf'"),
        ({"twigs": [], "\x1b[2J": 1}, r"unknown field '\x1b[2J'"),
        ({"twigs": [{"class": "Root"}]}, "twigs[0]: no such class: 'Root'"),
        ({"twigs": [{"class": "Leaf", "size": float("nan")}]}, "twigs[0].size: expected a number"),
        ({"twigs": [], "pair": [True, ""]}, "pair[0]: expected a whole number, not true"),
        ({"twigs": [], "pair": [1.0, ""]}, "pair[0]: expected a whole number, not 1.0"),
        ({"twigs": [], "pair": [1, "\ud800"]}, "pair[1]: expected valid text"),
        ({"twigs": [], "pair": [1]}, "pair: expected 2 items, not 1"),
        ({"twigs": [], "pair": [1, "", 2]}, "pair: expected 2 items, not 3"),
        ({"twigs": [], "marks": {"01": {}}}, "marks: expected a whole number as a key"),
        ({"twigs": [], "marks": {"1": {"a": 1}}}, "marks.1.a: expected true or false, not 1"),
        ({"twigs": [], "side": "up"}, "side: expected one of 'left', 'right', not 'up'"),
    ],
)
def test_bad_data_is_named_with_its_place(data, message):
    with pytest.raises(BadData) as refusal:
        from_json(Branch, data)
    assert str(refusal.value).startswith(message)


def test_the_sample_has_every_kind_of_event():
    events = (*samples.eventful().events, *samples.outgrown().events)
    assert set(map(type, events)) == set(get_args(Event))


@pytest.mark.parametrize(
    "game", [samples.eventful(), samples.outgrown(), samples.team(), samples.party()]
)
def test_a_game_comes_back_whole(game):
    assert game_from_json(through_text(game_to_json(game))) == game


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda g: g["rules"]["ending"].update(laps=10**9), "rules.ending.laps must be 1 to"),
        (lambda g: g["rules"]["points"].update(decoy=-10), "rules.points.decoy must be -9 to 9"),
        (lambda g: g["rules"].update(fewest=2), "rules.fewest must be 3 to"),
        (lambda g: g["rules"].update(edition="chess"), "rules.edition must be one of"),
        (lambda g: g["events"][12].update(rounds=10**9), r"events\[12\].rounds must be"),
        (lambda g: g["events"][2]["votes"].update({"1": [2]}), "event 3: own card"),
        (lambda g: g["undone"].append({"class": "Leave", "player": 7}), "cannot leave"),
        (lambda g: g.update(events=[{"class": "EndNow"}] * 10_001), "the number of events"),
    ],
)
def test_a_game_that_could_hang_or_never_happened_is_refused(spoil, message):
    data = game_to_json(samples.eventful())
    spoil(data)
    with pytest.raises(BadData, match=message):
        game_from_json(data)


def slots(data):
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from slots(data[key])


@pytest.mark.parametrize("sample", [samples.eventful, samples.team, samples.party])
def test_any_one_wrong_value_is_refused_or_leaves_a_playable_game(sample):
    data, refused = game_to_json(sample()), 0
    for holder, key in slots(data):
        right = holder[key]
        for holder[key] in (None, True, -1, 0, 3, 10**30, "", [], {}):
            try:
                game = game_from_json(data)
            except BadData:
                refused += 1
                continue
            assert game.standing.ranking
            assert (game.standing.rounds_left or 0) < 100
        holder[key] = right
    assert refused > 300
