"""Each test also runs on the standard decorator, which `frozen` has to match."""

import copy
from dataclasses import FrozenInstanceError, asdict, dataclass, field, replace
from functools import cached_property

import pytest

from dixit_scorekeeper.frozen import frozen


@pytest.fixture(params=[frozen, dataclass(frozen=True)], ids=["frozen", "standard"])
def decorate(request):
    return request.param


@pytest.fixture
def seat(decorate):
    @decorate
    class Seat:
        button: int
        name: str = "Red"
        cards: dict = field(default_factory=dict)

        @cached_property
        def label(self):
            return f"{self.button} {self.name}"

    return Seat


def test_fields_by_place_name_and_default(seat):
    assert asdict(seat(1)) == {"button": 1, "name": "Red", "cards": {}}
    assert seat(1, "Bo") == seat(name="Bo", button=1) == replace(seat(1), name="Bo")
    assert seat(1).cards is not seat(1).cards
    assert repr(seat(1)).endswith("Seat(button=1, name='Red', cards={})")
    assert seat.__match_args__ == ("button", "name", "cards")


@pytest.mark.parametrize(
    ("in_order", "by_name"),
    [((), {}), ((1, "a", {}, 4), {}), ((1,), {"button": 1}), ((1,), {"x": 1}), ((), {"x": 1})],
)
def test_wrong_arguments_are_refused(seat, in_order, by_name):
    with pytest.raises(TypeError):
        seat(*in_order, **by_name)


def test_nothing_can_be_changed(seat):
    with pytest.raises(FrozenInstanceError):
        seat(1).name = "Bo"
    with pytest.raises(FrozenInstanceError):
        del seat(1).button


def test_equality_goes_by_class_and_fields_alone(seat, decorate):
    one, other = (decorate(type(name, (), {})) for name in ("Click", "Hold"))
    assert one() == one() != other()
    used = seat(1, cards=())
    assert used.label == "1 Red"
    assert len({used, seat(1, cards=()), copy.copy(used), seat(2, cards=())}) == 2
    assert replace(used, button=2).label == "2 Red"


def test_a_class_may_check_its_fields(decorate):
    @decorate
    class Even:
        number: int = 0

        def __post_init__(self):
            if self.number % 2:
                raise ValueError("odd")

    assert Even(2) == replace(Even(), number=2)
    for make in (lambda: Even(1), lambda: Even(number=1), lambda: replace(Even(), number=1)):
        with pytest.raises(ValueError, match="odd"):
            make()
