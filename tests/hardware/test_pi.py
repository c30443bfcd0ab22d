"""No Pi is at hand, so lgpio is a stand-in. gpiozero's factory on top of it is the real one."""

import sys
from unittest.mock import MagicMock

import pytest

from spytable.errors import SpytableError
from spytable_hardware.pi import header_pins


@pytest.fixture
def chips(monkeypatch, tmp_path):
    """Fits GPIO chips with these labels. One with no label cannot be opened."""

    def fit(labels):
        def open_chip(number):
            if labels[number] is None:
                raise lgpio.error("can not open gpiochip")
            return number

        lgpio = MagicMock(error=type("error", (Exception,), {}), gpiochip_open=open_chip)
        lgpio.gpio_get_chip_info = lambda number: [0, 54, f"gpiochip{number}", labels[number]]
        monkeypatch.setitem(sys.modules, "lgpio", lgpio)
        for number in labels:
            (tmp_path / f"gpiochip{number}").touch()
        return lgpio

    monkeypatch.setenv("LG_WD", "")
    yield fit
    sys.modules.pop("gpiozero.pins.lgpio", None)


@pytest.mark.parametrize(
    ("labels", "header"),
    [
        ({0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}, 4),
        ({0: "pinctrl-rp1", 10: "gpio-brcmstb@107d508500"}, 0),
        ({0: None, 1: "pinctrl-bcm2711"}, 1),
    ],
)
def test_the_header_is_found_by_its_label(chips, tmp_path, labels, header):
    chips(labels)
    with header_pins(tmp_path) as pins:
        assert pins.chip == header


def test_no_header_is_an_error_that_lists_what_is_there(chips, tmp_path):
    chips({0: None, 1: "raspberrypi-exp-gpio"})
    told = "gpiochip0 cannot be opened.*raspberrypi-exp-gpio.*gpio group"
    with pytest.raises(SpytableError, match=told), header_pins(tmp_path):
        pass


def test_a_busy_pin_is_an_error_with_advice(chips, tmp_path):
    lgpio = chips({0: "pinctrl-bcm2835"})
    with pytest.raises(SpytableError, match=r"GPIO busy.*gpioinfo"), header_pins(tmp_path):
        raise lgpio.error("GPIO busy")


def test_missing_lgpio_is_an_error_and_no_switch_to_mocks(chips, monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    with pytest.raises(SpytableError, match="python3-lgpio"), header_pins():
        pass
