"""What the walks share."""

import json


def config(language="en", names=(), **game):
    return json.dumps({"language": language, "players": list(names), "game": game})


def presses(buttons):
    return " ".join(f"p{button}" for button in buttons)


def quick_round(device, finders, decoy_of=1):
    """The first voters find the card. The rest choose the card of a neighbour of the teller."""
    status = device.status
    seats = [p["button"] for p in status["players"] if p["button"] not in status["sitting_out"]]
    at = seats.index(status["storyteller"])
    teller, *voters = seats[at:] + seats[:at]
    lure = voters[decoy_of - 1]
    other = next(voter for voter in voters if voter != lure)
    device.enter(
        teller if n < finders else other if v == lure else lure for n, v in enumerate(voters)
    )
    if device.screen == "Seconds":
        device.play("click")
    return device


def each_page(device, name):
    for page in range(1, len(device.stage.screen.pages) + 1):
        yield f"{name}-{page}" if page <= 2 else None
        device.play("click")
