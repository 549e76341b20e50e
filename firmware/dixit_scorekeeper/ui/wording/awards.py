"""The names of the awards."""

from dixit_scorekeeper.game.stats import Award
from dixit_scorekeeper.ui.language import _, ngettext


def award_words(award: Award) -> tuple[str, str]:
    """Its title, and the evidence."""
    n = award.count
    return {
        "storyteller": (_("Best storyteller"), ngettext("{n} good clue", "{n} good clues", n)),
        "finder": (_("Mind reader"), ngettext("{n} card found", "{n} cards found", n)),
        "bluffer": (_("Best bluffer"), ngettext("{n} vote drawn", "{n} votes drawn", n)),
        "crowd": (_("In tune"), ngettext("{n} match", "{n} matches", n)),
        "big round": (
            _("Biggest leap"),
            ngettext("{n} point in a round", "{n} points in a round", n),
        ),
        "open book": (_("Open book"), ngettext("{n} clue too easy", "{n} clues too easy", n)),
        "riddler": (_("Sphinx"), ngettext("{n} clue too hard", "{n} clues too hard", n)),
    }[award.title]
