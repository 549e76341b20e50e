import pytest
from gpiozero import Device


@pytest.fixture(autouse=True)
def no_shared_factory(monkeypatch):
    monkeypatch.setattr(Device, "pin_factory", None)
