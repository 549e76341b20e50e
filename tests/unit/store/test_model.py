"""A sample of the model check. docs/saves.md says how to run more of it."""

import pytest

from tests.unit.store import model
from tests.unit.store.harms import HARMS


def test_the_store_agrees_with_a_dict(tmp_path):
    assert model.run(range(5), tmp_path)["damage to both files"]


@pytest.mark.exhaustive
def test_through_every_kind_of_fault(tmp_path):
    assert model.run(range(5, 150), tmp_path).keys() >= {*HARMS, "full card"}


def test_without_faults_no_file_is_ever_set_aside(tmp_path):
    with model.small_shelves():
        sequence = model.Sequence(0, tmp_path, None)
        for use in sequence.dice.choices(sequence.uses, k=30):
            use()
            sequence.compare(sequence.store, every_way=True)
            sequence.compare(model.Reader(tmp_path))
        sequence.store.close()
    assert not list(tmp_path.glob("games.*.*"))


# Only the pages past the header's end are new (twice), a link leads far away, a wrong format
# number meets a stale state, and a game's id is whole only in the index. In the last two, the
# save file is old, and stale pages hide the spare's newer rows.
@pytest.mark.parametrize("seed", [716, 4039, 4673, 5032, 8395, 5910, 6031])
def test_rare_sequences(tmp_path, seed):
    assert model.run([seed], tmp_path)["sequences"] == 1
