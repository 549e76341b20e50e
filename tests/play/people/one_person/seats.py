"""The config that the sequences play on, and who it puts on each button."""

from tests.play.people.one_person.recount import ROUNDS, Tag

IN_CONFIG = ("Ana", "Sam", "Tom", "Sam", "Zed", None)
BUTTONS = range(1, len(IN_CONFIG) + 1)
CONFIG = f"{{players: [Ana, Sam, Tom, Sam, Zed, White], game: {{entry: quick, rounds: {ROUNDS}}}}}"


def newcomer(button, others):
    """The config's name, unless someone here has it. The config has two Sams on purpose."""
    name = IN_CONFIG[button - 1]
    taken = name != "Sam" and any(tag.name == name for tag in others)
    return Tag(button, None if taken else name)


def seated_again(tags):
    return [Tag(tag.button, tag.name) if tag.name else newcomer(tag.button, tags) for tag in tags]


def seats_of(players):
    return [(player.button, player.name if player.named else None) for player in players]


def seats_in(tags):
    return [(tag.button, tag.name) for tag in tags]
