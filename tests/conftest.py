import pytest

from dixit_scorekeeper.ui.language import speak
from tests.support.device import Device


@pytest.fixture(autouse=True)
def _a_home_of_its_own(tmp_path_factory, monkeypatch):
    """No test may find the config or the games of whoever runs it."""
    home = tmp_path_factory.getbasetemp() / "home"
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home))
    monkeypatch.setenv("XDG_DATA_HOME", str(home))
    speak("en")


@pytest.fixture
def switch_on(tmp_path):
    devices = []

    def start(config="", **options):
        devices.append(Device(tmp_path / f"data{len(devices)}", config, **options))
        return devices[-1]

    yield start
    for device in devices:
        device.close()
