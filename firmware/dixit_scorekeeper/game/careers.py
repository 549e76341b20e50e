"""What people have done over many games, added up one game at a time."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.partners import partners_who_told
from dixit_scorekeeper.game.people import Seated, people_in, person_key
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.game.streaks import Streak, Streaks

# One lucky guess is no evidence of anything, and one win is no streak.
_LEAST_WORTH_TELLING = 2

RecordKind = Literal["score", "streak", "own best"]


class Result(NamedTuple):
    """One person in one game. The lists have a number for each result of that game, in order."""

    name: str
    points: int | None = None  # None if the game is unfinished, or they left it
    won: bool = False
    heard: Sequence[int] = ()  # how many of that person's clues this player voted on
    found: Sequence[int] = ()  # how many of those clues this player guessed right
    fooled: Sequence[int] = ()  # votes that this player gave to that person's decoys
    house_points: bool = False  # such a score cannot be compared with others, so it is no record


class CluesRead(NamedTuple):
    name: str
    found: int
    heard: int


class Fooling(NamedTuple):
    name: str
    times: int


class Career(NamedTuple):
    name: str
    games: int
    wins: int
    points: int
    best: int | None  # None if every game of theirs had house points
    streak: int
    longest_streak: int
    reads_best: CluesRead | None
    fooled_by: Fooling | None


class BrokenRecord(NamedTuple):
    kind: RecordKind
    name: str
    value: int
    before: int
    holder: str  # who had it until now


class _Person(NamedTuple):
    """The order of these fields is part of the save format."""

    name: str
    others: dict[str, list[int]]  # by person key: heard, found and fooled
    games: int = 0
    wins: int = 0
    points: int = 0
    best: int | None = 0
    streak: int = 0
    longest_streak: int = 0
    last_seen: int = 0  # higher for a later game


def results_of(game: Game) -> list[Result]:
    standing = game.standing
    everyone = people_in(standing)
    if not (standing.over and standing.rounds):
        return [Result(each.name) for each in everyone]
    heard, found, fooled = (Counter[tuple[PlayerId, Seated]]() for _ in range(3))

    def at(seat: PlayerId, partner: int | None = None) -> list[Seated]:
        """The people on a seat, or one partner. A pair with one name counts as one person."""
        apart = standing.rules.people_per_seat > 1 and standing.players[seat].partner
        wanted = (partner,) if apart and partner is not None else (0, 1)
        return [each for each in everyone if each.player == seat and each.partner in wanted]

    # In Party mode nobody looks for the storyteller's card, and there are no decoys.
    rounds = standing.rounds if standing.rules.mode != "party" else ()
    for scored, told in zip(rounds, partners_who_told(game), strict=False):
        played, story = scored.round, scored.round.story_card
        tellers = at(played.storyteller, told)
        for voter, cards in played.votes.items():
            for teller in tellers:
                heard[voter, teller] += played.voted(voter)
                found[voter, teller] += story in cards
            for card in set(cards) - {story}:
                # Nobody enters which of a voting pair laid its decoy, so both get the credit.
                laid_by = 1 - told if card == played.partner_card else None
                for owner in at(played.owners[card], laid_by):
                    fooled[voter, owner] += 1
    return [
        Result(
            name,
            None if player in standing.gone else standing.totals[player],
            player in standing.winners,
            heard=[heard[player, other] for other in everyone],
            found=[found[player, other] for other in everyone],
            fooled=[fooled[player, other] for other in everyone],
            house_points=bool(standing.rules.house_points),
        )
        for name, player, _ in everyone
    ]


class Ledger:
    """Running totals for everyone. Streaks go by date, or else by the order games were added."""

    def __init__(self, rows: Iterable[Sequence[Any]] = (), latest: str = "") -> None:
        self._people = {person_key(row[0]): _Person(*row) for row in rows}
        self._added = max((person.last_seen for person in self._people.values()), default=0)
        self._streaks = Streaks(
            {key: Streak(p.streak, p.longest_streak) for key, p in self._people.items()}, latest
        )

    @classmethod
    def of(cls, games: Iterable[Game]) -> "Ledger":
        ledger = cls()
        for game in games:
            ledger.add(results_of(game), game.started)
        return ledger

    def rows(self) -> list[Sequence[Any]]:
        """The totals as plain values. `Ledger(rows, latest)` makes an equal ledger."""
        return list(self._with_streaks().values())

    @property
    def latest(self) -> str:
        """When the latest finished game began."""
        return self._streaks.latest

    def knows_streaks(self, started: str = "") -> bool:
        """Whether the streaks can be trusted.

        They cannot if `started`, or a game added since, is earlier than the `latest` that this
        ledger was made with.
        """
        return self._streaks.can_tell(started)

    def add(self, results: Sequence[Result], started: str) -> None:
        self._added += bool(results)
        keys = [person_key(result.name) for result in results]
        for key, result in zip(keys, results, strict=True):
            person = self._people.get(key) or _Person(result.name, {})
            for other, *counts in zip(
                keys, result.heard, result.found, result.fooled, strict=False
            ):
                if any(counts):
                    so_far = person.others.get(other, (0, 0, 0))
                    person.others[other] = [a + b for a, b in zip(so_far, counts, strict=True)]
            name = _better_spelling(person.name, result.name)
            self._people[key] = _after(person, result)._replace(name=name, last_seen=self._added)
        won = {key: r.won for key, r in zip(keys, results, strict=True) if r.points is not None}
        if won:
            self._streaks.add(started, filter(won.get, won), (key for key in won if not won[key]))

    def names(self) -> list[str]:
        """Everyone's name, with the most recent players first."""
        return [p.name for p in sorted(self._people.values(), key=lambda p: (-p.last_seen, p.name))]

    def career(self, name: str) -> Career | None:
        person = self._with_streaks().get(person_key(name))
        return self._career_of(person) if person else None

    def careers(self) -> list[Career]:
        """Those who have finished a game: most wins first, then most points."""
        found = [
            self._career_of(person) for person in self._with_streaks().values() if person.games
        ]
        return sorted(found, key=lambda c: (-c.wins, -c.points, c.games, c.name))

    def records_broken_by(self, results: Sequence[Result], started: str) -> list[BrokenRecord]:
        """The records broken by a game that is not in the ledger. A tie breaks no record."""
        veterans = [person for person in self._with_streaks().values() if person.games]
        scores = [result.points for result in results if result.points is not None]
        if not veterans or not scores:
            return []
        bests = [(person.best, person) for person in veterans if person.best is not None]
        record, top = max(bests, key=lambda each: each[0], default=(0, None))
        longest = max(veterans, key=lambda person: person.longest_streak)
        broken: dict[RecordKind, list[BrokenRecord]] = {"score": [], "streak": [], "own best": []}
        streaks = self._streaks.before(started)

        def note(kind: RecordKind, name: str, value: int, before: int, holder: _Person) -> None:
            broken[kind].append(BrokenRecord(kind, name, value, before, holder.name))

        for name, points, won, *_, house_points in results:
            person = self._people.get(person_key(name)) or _Person(name, {})
            if points is None:
                continue
            if top and not house_points:
                if points == max(scores) and points > record:
                    note("score", name, points, record, top)
                elif person.games and person.best is not None and points > person.best:
                    note("own best", name, points, person.best, person)
            streak = streaks.get(person_key(name), Streak()).now + 1
            if won and streak > longest.longest_streak and streak >= _LEAST_WORTH_TELLING:
                note("streak", name, streak, longest.longest_streak, longest)
        return [record for records in broken.values() for record in records]

    def _with_streaks(self) -> dict[str, _Person]:
        people = dict(self._people)
        for key, (now, longest) in self._streaks.before().items():
            people[key] = people[key]._replace(streak=now, longest_streak=longest)
        return people

    def _career_of(self, person: _Person) -> Career:
        readings, foolings = [], []
        for key, (heard, found, fooled) in sorted(person.others.items()):
            if found >= _LEAST_WORTH_TELLING:
                readings.append(CluesRead(self._people[key].name, found, heard))
            if fooled >= _LEAST_WORTH_TELLING:
                foolings.append(Fooling(self._people[key].name, fooled))
        return Career(
            *(person.name, person.games, person.wins, person.points, person.best),
            *(person.streak, person.longest_streak),
            max(readings, key=lambda each: (each.found / each.heard, each.found), default=None),
            max(foolings, key=lambda each: each.times, default=None),
        )


def _after(person: _Person, result: Result) -> _Person:
    if result.points is None:
        return person
    scores = (person.best if person.games else None, None if result.house_points else result.points)
    return person._replace(
        games=person.games + 1,
        wins=person.wins + result.won,
        points=person.points + result.points,
        best=max((score for score in scores if score is not None), default=None),
    )


def _better_spelling(earlier: str, later: str) -> str:
    """The later spelling, except that "ana" or "ANA", typed in haste, does not replace "Ana"."""
    return earlier if later.islower() or later.isupper() else later
