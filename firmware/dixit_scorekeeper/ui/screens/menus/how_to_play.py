"""The rules in our own words, for this edition and this many players."""

from collections.abc import Sequence

from dixit_scorekeeper.game.points import Points
from dixit_scorekeeper.game.rules import Rules
from dixit_scorekeeper.ui.drawing.sprites import FOUND, MISSED, STORY
from dixit_scorekeeper.ui.engine.screen import Screen, clamp
from dixit_scorekeeper.ui.language import _, ngettext
from dixit_scorekeeper.ui.screens.widgets import Pages, table_pages, text_page
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.view import Cell, Text, View
from dixit_scorekeeper.ui.wording.lines import on_turn_mend
from dixit_scorekeeper.ui.wording.points import cases, payouts
from dixit_scorekeeper.ui.wording.words import edition_name, ending_words

USUAL_TABLE = 4


def pages(table: Table, back: Screen) -> Screen:
    if table.game and table.sitting.lineup is None:
        rules, seats = table.standing.rules, len(table.standing.seats)
    else:
        rules, seats = table.next_rules, len(table.sitting.lineup or ()) or USUAL_TABLE
    seats = clamp(seats, rules.fewest, rules.most)
    hand = ngettext("Deal {n} card each", "Deal {n} cards each", rules.hand_size(seats))
    party, name = rules.mode == "party", edition_name(rules.edition)
    # Sentences say the usual points best. Any others need a table.
    if rules.points == Points():
        points = _titled(_("Points"), *(_party_points(rules) if party else _points(rules, seats)))
    else:
        points = points_pages(rules, seats)
    key = f"{STORY} {_('Storyteller')}\n{FOUND} {_('found it')}  {MISSED} {_('missed')}"
    key += f"\n+ {_('Votes drawn')}"
    slips = [
        _("Check your own line: found or missed, and the votes on your card"),
        f"{_('Wrong?')} {on_turn_mend()}\n{_('After the round, press your button first')}",
    ]
    refill = _("Refill your hands. The next player clockwise tells")
    return Pages(
        back,
        [
            *_titled(name, hand, *(_party() if party else _play(rules, seats))),
            *points,
            *_titled(_("Points"), *[key] * (not party), refill),
            *_titled(
                _("Check your line"), *slips[: 2 if table.settings.buttons else 1] * (not party)
            ),
            *_titled(_("Ending"), f"{ending_words(rules.ending)}\n{_('The highest score wins')}"),
            *_titled(_("Clues"), *_clues(rules)),
        ],
    )


def points_pages(rules: Rules, seats: int, footer: Sequence[Text] = ()) -> list[View]:
    """One for each case that can arise at a table of this size."""
    arises = {
        "lone_finder": rules.rewards_lone_finder(seats),
        "single_vote": rules.offers_second_vote(seats),
    }
    return [
        page
        for case in cases(rules)
        if all(arises.get(key, True) for key in case.paid)
        for page in table_pages(case.title, [Cell(*line) for line in payouts(rules, case)], footer)
    ]


def _titled(title: str, *texts: str) -> list[View]:
    return [text_page(title, text) for text in texts]


def _clues(rules: Rules) -> list[str]:
    tips = [
        _("A clue can be words or a sound. You may sing it, or mime it"),
        _("Stuck? Name a feeling, a film, a song or a saying"),
        _("Pick one small thing in the picture, and hint at that"),
    ]
    aim = _("Do not describe the card. Some should find it, but not all")
    return tips if rules.mode == "party" else [*tips, aim]


def _play(rules: Rules, seats: int) -> list[str]:
    decoys = _("The others each add one card that fits the clue")
    if rules.is_three_player(seats):
        decoys = _("The others each add two cards that fit the clue")
    elif rules.mode == "team":
        decoys = _("The partner and each other pair add one card that fits")
    steps = [
        _("The storyteller lays a card face down and gives a clue"),
        decoys,
        _("Mix the cards and lay them out, numbered from 1"),
        _("The others vote in secret for the story card, never their own"),
    ]
    if rules.mode == "team":
        steps.insert(0, _("Partners sit opposite, and share a button, a vote and a score"))
    if rules.two_dials:
        steps.append(_("Set both your dials: to one card, or to two"))
    elif rules.offers_second_vote(seats):
        usual = _("You may add a second vote. Find it with just one: 1 more point")
        steps.append(usual if rules.points == Points() else _("You may add a second vote"))
    return steps


def _points(rules: Rules, seats: int) -> list[str]:
    steps = [
        _("Some find it: 3 for the storyteller and for each finder"),
        _("All find it, or nobody: 2 for everyone but the storyteller"),
    ]
    if rules.rewards_lone_finder(seats):
        steps.append(_("Just one finder: 4 for them and for the storyteller"))
    bonus = _("Each vote on your decoy earns you 1")
    if rules.bonus_cap:
        bonus += "\n" + _("(at most {n})").format(n=rules.bonus_cap)
    return [*steps, bonus]


def _party() -> list[str]:
    return [
        _("The storyteller gives a clue. Everyone lays a card"),
        _("Mix the cards and lay them out, numbered from 1"),
        _("Everyone votes for the card that most will pick"),
        _("The storyteller also marks one card red, in secret"),
    ]


def _party_points(rules: Rules) -> list[str]:
    crowd = _("Score 1 for each player on your card, you too")
    return [
        f"{crowd}\n{_('(at most {n})').format(n=rules.points.party_most)}",
        _("Alone on a card, or on the red one: no points"),
    ]
