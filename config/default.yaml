# Dixit scorekeeper settings. Any line may be left out: each shows its default.
# Indent with spaces, and keep a space after each colon. Choices made on the knob are kept elsewhere.

language: en                 # en fr de es it pt pl nl uk ru ja ko zh

game:
  # edition: dixit           # the one to start with. Without it, the device asks once
  # dixit, original, reprint, odyssey (pegs), party, team, odyssey-2024 (dials), disney, journey
  boxes: all                 # what the knob offers, or only those you own, as in [dixit, odyssey]
  entry: auto                # or reveal, together, cards, quick, secret
  # House rules. Remove the '# ' before one to overrule the edition.
  # target: 40               # points that end the game, 1 to 999
  # rounds: 10               # end after this many rounds, 1 to 999
  # laps: 2                  # end once everyone has told this many times, 1 to 99
  # expansions: 1            # packs of 84 cards added to the box, 0 to 20
  # deck: 100                # or the exact number of cards, 24 to 2000
  # bonus_cap: 3             # most points a round for votes on one's decoys, up to 22, or off
  # four_point_rule: all     # 4 points for a lone finder: off, three (players) or all
  # points: {clue: 4}        # any number in the scoring, -9 to 9: see docs/configuration.md
  play_on_after_tie: false

# One line for each button, twelve at most. Only the buttons listed here exist.
# Pins are BCM (GPIO) numbers, and each switch closes to ground.
# A seat with `pin: none` has no button, and is answered on the knob.
# With lights, add each button's own, as in {name: Ana, pin: 5, light: 0}.
# Put a person's name in place of a colour, in quotes if it has punctuation.
players:
  - {name: Red, pin: 5}
  - {name: Blue, pin: 6}
  - {name: Green, pin: 13}
  - {name: Yellow, pin: 19}
  - {name: Pink, pin: 26}
  - {name: White, pin: 21}
  - {name: Purple, pin: 20}
  - {name: Orange, pin: 16}
  - {name: Black, pin: 12}
  - {name: Brown, pin: 23}
  - {name: Grey, pin: 18}
  - {name: Teal, pin: 4}

encoder:
  a: 17                      # closes first when the knob turns clockwise
  b: 27
  switch: 22
  edges_per_detent: 4        # 4, 2 or 1; lower it if the knob skips every other step
  reverse: false             # true if the knob counts the wrong way

keys:                        # a stick or keys, as in hat-waveshare.yaml. Each is a pin, or off
  up: off                    # up, down and click (or ok) together take the encoder's place
  down: off
  left: off                  # left and right cross columns and turn dials
  right: off
  click: off
  ok: off                    # a second key that clicks
  done: off                  # ends a name or a list, wherever the cursor is
  done_label: off            # what the screen calls that key, such as KEY2
  back: off                  # does at once what a hold does
  back_label: off            # what the screen calls that key, such as KEY3

display:
  driver: ssd1309            # ssd1309, ssd1306 or sh1106 (most 1.3" modules)
  interface: i2c             # i2c or spi
  address: 0x3C              # I2C only; some modules use 0x3D
  i2c_bus: 1
  spi_device: 0              # SPI only: chip select 0 or 1
  dc: 24                     # SPI only
  reset: 25                  # off if the module has no reset pin
  rotate: 0                  # 180 if the panel is mounted upside down
  brightness: 80             # percent, 1 to 100
  far_side: []               # the buttons whose players see the panel upside down, as in [5, 6]

lights:                      # one in each button
  driver: none               # none, aw9523 (an I2C LED driver) or gpio (an LED on a spare pin)
  address: 0x58              # aw9523 only: 0x58 to 0x5B
  brightness: 25             # aw9523 only: percent of 9 mA, 1 to 100

sound:
  pin: off                   # the piezo's pin: 12, 13, 18 or 19, which no button may then use
  enabled: true              # the knob can change this too

clock:
  chip: none                 # none or ds3231

gpio:
  pin_factory: auto          # auto, gpiod, lgpio, rpigpio or mock

power:
  dim_after_minutes: auto    # auto is 2, but 10 for the standings during a game
  dark_after_minutes: 15     # each in minutes since the last input, or off
  off_after_minutes: 60
  off_pin: off               # 9 to 27: goes high after the halt, to open a latching switch

battery:
  gauge: none                # none, pisugar3, ina219, max17040 or max17048
  # address: 0x43            # only if the gauge is not at its usual address
  low_percent: 15            # warn at this charge
  empty_percent: 3           # power off at this charge
