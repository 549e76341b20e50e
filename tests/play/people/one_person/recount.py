"""Who sat where, and what each has won, kept in plain lists. It imports nothing of the product.

A name of None is a colour. Seats are numbered from 0, in the order in which they were taken.
"""

from dataclasses import dataclass, field
from itertools import count

from tests.support import plain_scorer

ROUNDS = 2  # in a whole game


@dataclass(eq=False)
class Tag:
    """A name, as it was once given to the seat at a button."""

    button: int
    name: str | None


@dataclass
class Moment:
    """A table between two events."""

    tags: list  # by seat
    points: list
    gone: frozenset = frozenset()
    rounds: int = 0
    ended: bool = False

    @classmethod
    def of(cls, tags):
        return cls(list(tags), [0] * len(tags))

    @property
    def present(self):
        return [seat for seat in range(len(self.tags)) if seat not in self.gone]

    @property
    def lineup(self):
        return [self.tags[seat] for seat in self.present]

    @property
    def over(self):
        return self.ended or self.rounds >= ROUNDS

    def people(self):
        """By seat. The later Sam is "Sam (2)", but a Sam who left is the Sam who is still here."""
        written, people = {tag.name for tag in self.tags}, {}
        for seat in self.present + sorted(self.gone):
            name = self.tags[seat].name
            if name in people.values() and seat not in self.gone:
                numbered = (f"{self.tags[seat].name} ({number})" for number in count(2))
                name = next(each for each in numbered if each not in {*written, *people.values()})
            if name:
                people[seat] = name
        return people

    def after(self, event):
        then = Moment([*self.tags], [*self.points], self.gone, self.rounds, self.ended)
        match event:
            case "round", teller, votes:
                place = self.present.index
                choices = {place(voter): [place(owner)] for voter, owner in votes.items()}
                gains = plain_scorer.score("dixit", len(self.present), place(teller), choices)
                for seat, gain in zip(self.present, gains, strict=True):
                    then.points[seat] += gain
                then.rounds += 1
            case "join", tag:
                then.tags.append(tag)
                then.points.append(0)
            case "name", seat, tag:
                then.tags[seat] = tag
            case "leave", seat:
                then.gone |= {seat}
            case ("end",):
                then.ended = True
        return then


@dataclass
class Sheet:
    """One game. Its events from `done` on are those that Redo would bring back."""

    day: int
    first: list
    events: list = field(default_factory=list)
    done: int = 0

    @property
    def moments(self):
        moments = [Moment.of(self.first)]
        for event in self.events:
            moments.append(moments[-1].after(event))
        return moments

    @property
    def now(self):
        return self.moments[self.done]

    @property
    def undone(self):
        return self.events[self.done :]

    def add(self, event):
        """Only a new name keeps the redo list."""
        self.events[self.done :] = [event, *(self.undone if event[0] == "name" else ())]
        self.done += 1

    def tags_to_rename(self, old, new):
        """Whose a tag is goes by the table now, or else by the nearest moment that had it.

        Whoever has sat beside them is someone else, even under the same name.
        """
        moments, seen, theirs = self.moments, set(), set()
        if any(both_at(moment, old, new) for moment in moments):
            return set()
        tables = [{moment.tags[seat] for seat in moment.people()} for moment in moments]
        for moment in moments[self.done :: -1] + moments[self.done :]:
            for seat, person in moment.people().items():
                tag = moment.tags[seat]
                namesake = any(tag in table and table & theirs for table in tables)
                if person == old and tag not in seen and not namesake:
                    theirs.add(tag)
                seen.add(tag)
        return theirs


@dataclass
class Recount:
    sheets: list = field(default_factory=list)  # in the order in which they reached the card
    current: Sheet | None = None
    seating: list | None = field(default_factory=list)  # None during a game
    stood_up: dict = field(default_factory=dict)  # by button, until power off or a new seating
    dealt: bool = False  # the seating waits for its first storyteller
    draft: dict = field(default_factory=dict)  # for each voter so far, the seat that they chose

    def rename(self, old, new):
        """Returns how many games show the change. With none it is refused, and nothing changes.

        A name that only Undo or Redo could bring back changes too, but its game is not counted.
        """
        seating = Moment.of(self.seating or [])
        in_games = [sheet.tags_to_rename(old, new) for sheet in self.sheets]
        shown = sum(
            bool(tags) and old in sheet.now.people().values()
            for sheet, tags in zip(self.sheets, in_games, strict=True)
        )
        if both_at(seating, old, new) or not shown:
            return 0
        seated = [seating.tags[seat] for seat, person in seating.people().items() if person == old]
        stood_up = [tag for tag in self.stood_up.values() if tag.name == old]
        for tags in (*in_games, seated, stood_up):
            for tag in tags:
                tag.name = new
        return shown

    def everyone(self):
        return {person for sheet in self.sheets for person in sheet.now.people().values()}

    def careers(self):
        """For each who has finished a game: games, wins, points, best, streak and longest."""
        results = {}
        for sheet in sorted(self.sheets, key=lambda sheet: sheet.day):
            end = sheet.now
            top = max(end.points[seat] for seat in end.present)
            for seat, person in end.people().items():
                if end.over and end.rounds and seat not in end.gone:
                    points = end.points[seat]
                    results.setdefault(person, []).append((points, points == top))
        return {person: _career(games) for person, games in results.items()}


def both_at(moment, one, other):
    return {one, other} <= set(moment.people().values())


def _career(games):
    points = [points for points, _ in games]
    runs = [len(run) for run in "".join("w" if won else " " for _, won in games).split(" ")]
    return len(games), sum(runs), sum(points), max(points), runs[-1], max(runs)
