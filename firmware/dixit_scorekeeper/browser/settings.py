"""What stands in for the config file. Everything else is chosen on the knob."""

from dixit_scorekeeper.config.settings import (
    PWM_PINS,
    DisplaySettings,
    LightsSettings,
    PowerSettings,
    Settings,
    SoundSettings,
)

# Red, Black and Blue, which the page puts along its top edge.
FAR_SIDE = (1, 9, 2)
# The page keeps the screen awake for as long as the panel is lit.
DARK_AFTER_MINUTES = 60


def browser_settings(language: str) -> Settings:
    return Settings(
        language=language,
        display=DisplaySettings(brightness=100),
        power=PowerSettings(None, DARK_AFTER_MINUTES, None),
        # Named so that the screens know that there are lights and sound.
        lights=LightsSettings(driver="aw9523"),
        sound=SoundSettings(pin=PWM_PINS[0]),
    )
