"""Games through GPIO edges, matched with the simulator pixel for pixel."""

from image.card import GAMES
from tests.system.image.card import tools
from tests.system.image.chips import CLOCK, CLOCK_SAYS, LIGHTS
from tests.system.image.pi import Pi
from tests.system.image.table import REVEAL, Table

OFF_PIN = 26


def test_one_round(flash):
    with Pi(flash(REVEAL, first_start=True)) as pi:
        pi.says("ready")
        table = Table(pi)
        table.matches()
        table.sit([1, 2, 3, 4]).play_round()
        assert [player["score"] for player in table.status["players"]] == [3, 5, 0, 0]
        pi.says("blink code 0")


def test_a_whole_game_on_i2c(evening):
    status = evening.table.status
    print(f"{status['rounds']} rounds, {evening.table.compared} pictures matched")
    assert status["over"] and len(evening.table.shown_at) == status["rounds"] > 5
    assert "the program ended" not in evening.pi.console


def test_normal_play_never_writes_to_the_boot_partition(evening):
    assert evening.pi.wires.written and not evening.boot_writes


def test_a_whole_game_on_spi_with_lights_and_sound_and_then_power_off(flash):
    card = flash()
    card.put("dixit-scorekeeper.yaml", card.get("ready-configs/table-12-usb.yaml"))
    with Pi(card, chips=(LIGHTS, CLOCK)) as pi:
        pi.says("ready")
        table = Table(pi, date=CLOCK_SAYS)
        table.matches()
        # Buttons 2 and 5 are on GPIO 7 and 9, which SPI usually takes.
        table.sit([1, 2, 5, 12])
        assert any(register == 0x14 and value for register, value in pi.wires.pwm)  # a duty cycle
        table.play_to_the_end()
        print(f"{table.status['rounds']} rounds, {table.compared} pictures matched")
        to_lights = [said for address, said in pi.wires.messages if address == LIGHTS]
        assert max(map(len, to_lights)) == 2
        assert len({said[0] for said in to_lights if said[0] >= 0x20 and any(said[1:])}) == 4

        table.play("hold").turn_to("Power off").play("click").turn_to("Yes")
        assert not any(pin == OFF_PIN for pin, *_ in pi.wires.outputs)
        table.on_the_pins("click")
        assert pi.ends() == "halt"
    # The switch opens after the very last write, which left the games' partition unmounted.
    assert next(each for each in pi.wires.outputs if each[0] == OFF_PIN) == (
        (OFF_PIN, True, len(pi.wires.written))
    )
    state = tools()("debugfs", "-R", "features", f"{card.path}?offset={GAMES.start}")
    assert "has_journal" in state and "needs_recovery" not in state
