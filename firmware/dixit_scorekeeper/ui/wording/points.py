"""The points in force, in words: for How to play, the knob and the score sheet alike."""

from typing import NamedTuple

from dixit_scorekeeper.game.rules import Rules
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.wording.words import signed


class Case(NamedTuple):
    """Something that can happen in a round."""

    title: str
    paid: dict[str, str]  # the label of each of its keys in `Points`


def cases(rules: Rules) -> list[Case]:
    """The cases that these rules can pay. Together they cover every key in `point_keys`."""
    teller, others, dials = _("Storyteller"), _("Everyone else"), rules.two_dials
    some = {
        "clue": teller,
        # Translators: the storyteller gets this much more for each player who found the card.
        "clue_per_finder": _("plus, for each finder"),
        "found": _("Each dial on it") if dials else _("Each finder"),
    }
    crowd = {"party_vote": _("Each player on it"), "party_most": _("Most that count")}
    every = (
        Case(_("Some found it"), some),
        Case(
            _("All dials found it") if dials else _("All found it"),
            {"all_found_clue": teller, "all_found": others},
        ),
        Case(_("Nobody found it"), {"none_found_clue": teller, "none_found": others}),
        Case(_("Votes drawn"), {"decoy": _("Each vote on a decoy")}),
        Case(_("4-point rule"), {"lone_finder": _("Extra for both")}),
        Case(_("Only one vote"), {"single_vote": _("Extra for finding it")}),
        Case(_("A shared card"), crowd),
        Case(_("Other cards"), {"party_alone": _("alone"), "party_red": _("red card")}),
    )
    return [case for case in every if set(case.paid) <= set(rules.point_keys)]


def number_words(key: str, number: int) -> str:
    return str(number) if key == "party_most" else signed(number)


def payouts(rules: Rules, case: Case) -> list[tuple[str, str]]:
    """Each label with its number. A rule that few tables use is left out where it pays nothing."""
    lines = [
        (label, number_words(key, getattr(rules.points, key)))
        for key, label in case.paid.items()
        if key != "clue_per_finder" or rules.points.clue_per_finder
    ]
    if "decoy" in case.paid and rules.bonus_cap:
        lines.append((_("Bonus cap"), str(rules.bonus_cap)))
    return lines
