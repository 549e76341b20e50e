"""What a child has to be able to read on the panel."""

from tests.play.core.test_show import watched
from tests.support.lone import Lone, hat_config
from tests.support.paths import PROJECT

TWELVE = " ".join(f"p{n}" for n in range(1, 13)) + " click click p1"


def test_the_counts_of_twelve_show_whole_names_and_what_to_do(switch_on):
    device = switch_on((PROJECT / "config" / "table-12.yaml").read_text()).play(TWELVE)
    device.play("click p2 p3 p4 click click p2 p2 p5 p6 p6 p7 p7")
    voters = {player["name"] for player in device.status["players"][1:]}
    assert voters | {"Votes on your card?", "✓ 👤2", "✗ 👤1", "↻ mend"} <= set(device.drawn)
    assert "⊙ score it" in device.play("p8").drawn


def test_the_name_in_a_lists_question_is_drawn_by_itself(tmp_path):
    device = Lone(tmp_path, hat_config().replace("entry: auto", "entry: reveal"))
    assert device.sit(5).play("click p3 click").drawn[:2] == ["Who fooled", "Blue?"]
    device.close()


def test_a_call_is_drawn_once_on_a_gadget_that_one_person_holds(tmp_path):
    device = Lone(tmp_path, hat_config()).sit(4)
    assert "Everyone found it!" in watched(device, "click p2 p3 p4 click")
    device.close()
