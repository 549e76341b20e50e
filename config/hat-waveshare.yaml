# Waveshare's 1.3inch OLED HAT, as it is sold: on SPI, with a stick and three keys.
# Copy this file to the card as dixit-scorekeeper.yaml. default.yaml explains every key.

game:
  entry: auto                # or reveal, together, cards, quick or secret
  boxes: all                 # or only those that you own, as in [dixit, odyssey]

# There are twelve seats, named after colours, and none has a button.
# To have your own names there instead, remove the '# ' from the next line and change them.
# players: [Ana, Bo, Cy, Dee, Eli]

keys:
  up: 6
  down: 19
  left: 5
  right: 26
  click: 13                  # pushing the stick in
  ok: 21                     # KEY1
  done: 20
  done_label: KEY2
  back: 16
  back_label: KEY3

display:
  driver: sh1106
  interface: spi
  spi_device: 0
  dc: 24
  reset: 25
  rotate: 180                # 0 turns the picture and the stick round
