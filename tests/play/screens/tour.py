"""Walks the device through every screen. Each walk yields a name wherever there is a picture."""

from tests.play.screens.walks import (
    boxes,
    copies,
    drive,
    hat,
    people,
    rare,
    resting,
    reveal,
    slips,
    together,
)
from tests.play.screens.walks.game import by_cards, seating, whole_game
from tests.play.screens.walks.steps import config, quick_round
from tests.play.screens.walks.variants import last_card, party, second_votes, secret, shuffle, team

__all__ = ["config", "folder_of", "quick_round", "walks"]


def folder_of(walk, folder):
    """Walks in two files may share a name, and must not share a saved game."""
    return folder / f"{walk.__module__}.{walk.__name__}"


def walks(language, names, count):
    """Each walk with its config and its number of players, as near to `count` as it allows."""
    edition = "odyssey" if count > 8 else "dixit"

    def with_(**game):
        return config(language, names, **{"edition": edition, **game})

    late = names[0] if names else "Di"  # a colour is no regular
    return [
        (seating, with_(), count),
        (by_cards, with_(), count),
        (whole_game, with_(entry="quick", target=40), count),
        (reveal.questions, with_(entry="reveal"), count),
        (reveal.two_votes, with_(edition="odyssey", entry="reveal"), max(7, count)),
        (reveal.shows, with_(entry="reveal"), count),
        (reveal.other_prompts, with_(edition="odyssey"), max(7, count)),
        (together.counting, with_(entry="together"), max(5, count)),
        (slips.too_early, with_(entry="reveal"), max(4, count)),
        (slips.paid, with_(entry="reveal"), count),
        (slips.all_away, with_(), 3),
        (slips.last_answer_twice, with_(entry="reveal"), 4),
        (slips.away, with_(), count),
        (slips.far_side, with_(), max(4, count)),
        (slips.another_box, with_(edition="dixit"), 9),
        (slips.out_of_order, with_(), count),
        (slips.late_regular, config(language, ["Ana", "Bo", "Cy", late], entry="reveal"), 4),
        (secret, with_(entry="secret"), count),
        (second_votes, with_(edition="odyssey", entry="quick"), max(7, count)),
        (party, with_(edition="party"), max(6, count)),
        (team, with_(edition="team"), min(6, count)),
        (last_card, with_(edition="original"), min(6, count)),
        (shuffle, with_(entry="quick", deck=max(24, 7 * count - 1)), count),
        (boxes.two_dials, with_(edition="odyssey-2024"), count),
        (boxes.which_box, config(language, names), count),
        (boxes.one_too_many, with_(edition="reprint"), 6),
        (
            boxes.house_points,
            with_(
                edition="odyssey",
                entry="quick",
                rounds=2,
                four_point_rule="all",
                points=boxes.LOSSES,
            ),
            count,
        ),
        (boxes.party_points, with_(edition="party", points={"party_red": -1}), count),
        (people.regulars, with_(entry="quick", rounds=1), count),
        (people.pairs, config(language, edition="team"), 3),
        (people.careers, with_(entry="quick"), count),
        (people.records, with_(entry="quick", target=99), count),
        (people.dates, with_(entry="quick", rounds=1), count),
        (resting.left_alone, with_(entry="quick"), count),
        (resting.partners, with_(edition="team"), min(6, count)),
        (rare.sound_and_ways, with_(), 3),
        (rare.faults, with_(), count),
        (drive.notices, with_(), count),
        (rare.refusals, with_(edition="dixit", deck=24), 3),
        (rare.tie, with_(entry="quick", rounds=1, play_on_after_tie=True), count),
        (rare.odd_clues, with_(edition="dixit", entry="quick"), 3),
        (rare.old_games, with_(edition="dixit", entry="quick", rounds=1), 3),
        (rare.colours, config(language, edition="odyssey"), 12),
        (copies.parted, with_(), count),
        (copies.news, with_(), count),
        *hat.walks(language, names, count),
    ]
