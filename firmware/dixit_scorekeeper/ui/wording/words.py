"""Phrases that several screens share."""

from dixit_scorekeeper.config.settings import Settings
from dixit_scorekeeper.game.rules import Ending, Rules
from dixit_scorekeeper.game.standing import Standing
from dixit_scorekeeper.ui.drawing.sprites import CLICK, TURN
from dixit_scorekeeper.ui.language import _, ngettext
from dixit_scorekeeper.ui.view import ClickHint, HoldHint, TurnHint


def on_click(action: str) -> str:
    return ClickHint(f"{CLICK} {action}")


def on_turn(action: str) -> str:
    return TurnHint(f"{TURN} {action}")


def on_done(settings: Settings) -> str:
    """Empty on a build that has no such key."""
    keys = settings.keys
    return f"{keys.done_label}: {_('done')}" if keys.done is not None and keys.done_label else ""


def on_hold_back() -> str:
    return HoldHint(_("hold: back"))


def on_hold_menu() -> str:
    return HoldHint(_("hold: menu"))


def on_hold_names() -> str:
    return HoldHint(_("hold: names"))


def signed(points: int) -> str:
    return f"{points:+d}" if points else "0"


def place(standing: Standing, player: int) -> str:
    # Translators: the twelve places, with spaces between them and none inside.
    ordinal = _("1st 2nd 3rd 4th 5th 6th 7th 8th 9th 10th 11th 12th").split()[
        standing.rank(player) - 1
    ]
    shared = (
        sum(standing.totals[other] == standing.totals[player] for other in standing.present) > 1
    )
    return f"={ordinal}" if shared else ordinal


def edition_name(edition: str) -> str:
    return {
        "dixit": "Dixit",
        "original": _("Original"),
        "reprint": _("Reprint"),
        "odyssey": "Odyssey",
        "party": _("Party"),
        "team": _("Teams"),
        # Translators: the Odyssey box in which each player votes with two dials.
        "odyssey-2024": _("Odyssey, 2 dials"),
        "disney": "Disney",
        "journey": "Journey",
    }[edition]


def box_names(edition: str) -> tuple[str, ...]:
    """A box's names, longest first. Two boxes say Odyssey, and neither shows a year."""
    if edition == "odyssey":
        # Translators: the Odyssey box in which players vote by putting pegs into a board.
        pegs = _("Odyssey, pegs")
        return pegs.replace("Odyssey", "Odyssey 2011"), pegs
    return (edition_name(edition),)


def house_points_mark(rules: Rules) -> str:
    # Translators: the table changed what the scoring pays.
    return _("house points") if rules.house_points else ""


def ending_words(ending: Ending) -> str:
    parts = (
        ending.target and _("to {n}").format(n=ending.target),
        ending.rounds and ngettext("{n} round", "{n} rounds", ending.rounds),
        ending.laps and ngettext("{n} lap", "{n} laps", ending.laps),
        ending.last_card and _("last card"),
    )
    return " / ".join(part for part in parts if part)


def rules_words(rules: Rules) -> str:
    """For a game that has outgrown its box."""
    return _("{edition} for up to {n}").format(edition=edition_name(rules.edition), n=rules.most)


def what_changes(before: Standing, after: Standing) -> list[str]:
    """What the players must do differently, now that someone has come or gone."""
    if not after.can_play:
        return [_("Too few players")] if before.can_play else []
    return [habit for habit in _habits(after) if habit not in _habits(before)]


def _habits(standing: Standing) -> list[str]:
    rules, seats = standing.rules, len(standing.seats)
    hand = ngettext("Hold {n} card each", "Hold {n} cards each", rules.hand_size(seats))
    decoys = _("Lay two decoys each") if rules.is_three_player(seats) else _("Lay one decoy each")
    votes = _("You may add a second vote") if rules.votes_each(seats) == 2 else _("One vote each")
    return [hand, decoys, _("Two dials each") if rules.two_dials else votes]
