name: First run on a real Pi
description: Tell us what happened, whether it worked or not.
title: "First run: "
body:
  - type: markdown
    attributes:
      value: >-
        The scorekeeper's figures come from an emulator and from sums, so yours are worth a lot.
        `hardware/first-run.md` says how to take each one. Leave out what you could not measure.
  - type: input
    id: image
    attributes:
      label: Card image
      description: The name of the file that you flashed, and its release.
    validations:
      required: true
  - type: input
    id: parts
    attributes:
      label: Parts
      description: The model of Pi, the HAT or panel, the card and the supply.
  - type: input
    id: seconds
    attributes:
      label: Seconds to the picture
      description: From switching on to the first picture, with the card as you flashed it.
  - type: input
    id: seconds-small
    attributes:
      label: Seconds with the quick settings, and with the small kernel
      description: Or "dark", if no picture came.
  - type: textarea
    id: current
    attributes:
      label: Current
      description: In mA at 5 V, while the scores show, once the screen has gone dark, and after Power off.
  - type: textarea
    id: doctor
    attributes:
      label: doctor.txt
      description: Paste the whole file from the card, after you have taken out any names.
      render: text
  - type: textarea
    id: steps
    attributes:
      label: What went wrong, or took long
      description: The number of each step of the check that failed, and any blinks of the green light.
