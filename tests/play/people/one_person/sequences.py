"""Seeded sequences of steps, with the device compared to the recount after each.

    python -m tests.play.people.one_person.sequences COUNT [FIRST_SEED]

prints each sequence that fails, cut down to the steps that it needs.
"""

import random
import re
import sys
import tempfile
from collections import Counter
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from tests.play.people.one_person.recount import Moment
from tests.play.people.one_person.seats import BUTTONS, seats_in, seats_of
from tests.play.people.one_person.steps import Friends, NotNow

STEPS = 25
# So few, that they often meet.
NAMES = ("Ana", "Sam", "Tom", "Zed", "Bo", "Cy", "Di")
RESTING = ("Seating", "FirstStoryteller", "Home", "GameOver", "Quick")
# How often each is tried. Those that do not fit the table are passed over.
WEIGHTS = {
    "press": 10, "name_in_seating": 4, "regulars": 12, "deal": 3, "back_to_seating": 4, "begin": 14,
    "back_to_game": 1, "same_players": 6, "new_game": 2, "round": 10, "half_a_round": 2, "join": 8,
    "leave": 3, "end_now": 1, "name": 5, "undo": 8, "redo": 6, "name_in_past_game": 1, "reopen": 1,
    "import_game": 2, "rename": 3, "rename_on_a_slow_card": 2, "rename_while_off": 3, "restart": 1,
}  # fmt: skip
# None of these has to read the card.
MEANWHILE = (
    "card",
    "card",
    "round",
    "half_a_round",
    "undo",
    "redo",
    "leave",
    "same_players",
    "begin",
)


def names_at_risk(recount):
    """Those that a rename could miss: in the seating, or in what Redo would bring back."""
    if recount.seating is not None:
        return list(Moment.of(recount.seating).people().values())
    tags = [event[-1] for event in recount.current.undone if event[0] in ("join", "name")]
    return [tag.name for tag in tags if tag.name]


def random_step(dice, recount, kind=None):
    known, at_risk = sorted(recount.everyone()), names_at_risk(recount)
    if kind is None and known and at_risk and dice.random() < 0.1:
        kind = dice.choice(["rename", "rename_on_a_slow_card", "rename_while_off"])
    kind = kind or dice.choices(list(WEIGHTS), list(WEIGHTS.values()))[0]
    seat, luck = dice.randrange(5), dice.randrange(100)
    number = dice.randint(1, len(recount.sheets) or 1)
    name = dice.choice([*NAMES, *known, *at_risk])
    old = dice.choice(dice.choice([NAMES, known, known, at_risk, at_risk]) or known or NAMES)
    meanwhile = dice.choices(MEANWHILE, k=4) if kind == "rename_on_a_slow_card" else []
    arguments = {
        "press": dice.sample(BUTTONS, 1 if recount.seating else dice.randint(3, 4)),
        "name_in_seating": (seat, name),
        "regulars": (dice.randrange(3), dice.choice([[], dice.sample(BUTTONS, len(BUTTONS))])),
        "round": (luck,),
        "half_a_round": (luck,),
        "join": (dice.choice(BUTTONS),),
        "leave": (seat,),
        "name": (seat, name),
        "name_in_past_game": (number, seat, name),
        "reopen": (number,),
        "import_game": (dice.randrange(-5, 12, 2), dice.sample([*NAMES, "Sam", None], 3), luck),
        "rename": (old, name),
        "rename_on_a_slow_card": (old, name, *(random_step(dice, recount, k) for k in meanwhile)),
        "rename_while_off": (old, name),
    }
    return kind, *arguments.get(kind, ())


def agree(what, found, wanted):
    assert found == wanted, f"{what}:\n  the device has  {found}\n  the recount has {wanted}"


def seats_through(game):
    """At every moment that Undo or Redo can reach."""
    events = game.events + game.undone
    moments = (replace(game, events=events[:done]).standing for done in range(len(events) + 1))
    return [(seats_of(each.players), set(each.gone), list(each.totals)) for each in moments]


def compare_game(what, game, sheet):
    agree(f"the events done in {what}", len(game.events), sheet.done)
    wanted = [(seats_in(each.tags), set(each.gone), each.points) for each in sheet.moments]
    for done, both in enumerate(zip(seats_through(game), wanted, strict=True)):
        agree(f"the seats of {what} after {done} events", *both)


def compare(friends):
    recount, device = friends.recount, friends.device
    table, store = device.stage.table, device.store
    games, saved = list(store.games()), store.load()
    agree("the number of games", len(games), len(recount.sheets))
    for number, (game, sheet) in enumerate(zip(games, recount.sheets, strict=True), 1):
        compare_game(f"game {number}", game, sheet)
        if sheet is recount.current:
            assert table.game == saved.game == game, "the game in play is not the one on the card"
    lineup, pending, draft = table.sitting.lineup, table.sitting.pending, table.sitting.draft
    if recount.dealt:
        agree("those who are dealt in", seats_of(pending.players), seats_in(recount.seating))
    else:
        agree("the seating", seats_of(lineup or ()), seats_in(recount.seating or ()))
    votes = draft.round.votes if draft else {}
    agree("the draft", {v: draft.round.owners[votes[v][0]] for v in votes}, recount.draft)
    agree("everyone", sorted(store.names()), sorted(recount.everyone()))
    careers = sorted(recount.careers().items())
    agree("the careers", sorted((each.name, each[1:7]) for each in store.careers()), careers)
    hall = sorted((each.name, each[1:]) for each in store.people())
    agree("the hall of fame", hall, [(name, career[:4]) for name, career in careers])


def read_the_panel(friends):
    """The hall of fame, and each person's page."""
    device, everyone, careers = (
        friends.device,
        friends.recount.everyone(),
        friends.recount.careers(),
    )
    device.play("wait:9").menu("Statistics")
    if careers:
        hall = device.pick("Hall of fame").text
        while device.play("click").screen == "Pages":
            hall += f" {device.text}"
        for name, (games, wins, *_) in careers.items():
            assert re.search(rf" {wins}/{games} {re.escape(name)}(?! \()", hall), f"{name}: {hall}"
    listed = []
    if everyone:
        device.pick("People")
    while everyone and not (name := device.selected).endswith("Back"):
        listed.append(name)
        games, wins, _, best, streak, longest = careers.get(name, (0, 0, 0, "-", 0, 0))
        streak = f"{streak} (best {longest})" if longest > streak else streak
        page = device.play("click").reading
        facts = [("Games", games), ("Wins", wins), ("Best score", best), ("Streak", streak)]
        agree("a person", (page.title, *page.values), (name, *((a, str(b)) for a, b in facts)))
        device.play("hold cw")
    agree("People", sorted(listed), sorted(everyone))


def take(friends, step):
    """Raises NotNow if the step does not fit."""
    kind, *arguments = step
    getattr(friends, kind)(*arguments)
    settle(friends.device)
    compare(friends)


def settle(device):
    for _menu in range(8):
        if device.screen not in RESTING:
            device.play("hold")
    device.play("wait:1")


def finish(friends):
    """Leaves any round or deal, redoes all that is undone, and looks as a player would."""
    for step in (("round", 0), ("back_to_seating",)):
        if not friends.at_a_menu:
            with suppress(NotNow):
                take(friends, step)
    with suppress(NotNow):
        while True:
            take(friends, ("redo",))
    take(friends, ("restart",))
    read_the_panel(friends)


@contextmanager
def new_friends():
    memory = "/dev/shm" if Path("/dev/shm").is_dir() else None
    with tempfile.TemporaryDirectory(dir=memory) as folder:
        friends = Friends(Path(folder))
        try:
            yield friends
        finally:
            friends.device.close()


def play(steps):
    """Every step must fit."""
    with new_friends() as friends:
        for step in steps:
            take(friends, step)
        finish(friends)


def play_seed(seed, steps=None):
    """Returns the steps, which are also added to `steps` as they are taken."""
    dice, steps = random.Random(seed), [] if steps is None else steps
    with new_friends() as friends:
        try:
            while len(steps) < STEPS:
                steps.append(random_step(dice, friends.recount))
                try:
                    take(friends, steps[-1])
                except NotNow:
                    steps.pop()
            finish(friends)
        except Exception as error:
            error.add_note(f"with seed {seed}, after {steps}")
            raise
    return steps


def fault_in(steps):
    try:
        play(steps)
    except NotNow:
        return None
    except Exception as error:
        return error
    return None


def shortest(steps):
    """Drops steps, one or two at a time, for as long as the rest still fails."""
    before = None
    while steps != before:
        before = steps
        for length in (4, 2, 1):
            for at in reversed(range(len(steps) - length + 1)):
                fewer = steps[:at] + steps[at + length :]
                if fewer != steps and fault_in(fewer):
                    steps = fewer
    return steps


def main(count, first=0):
    taken, failed = Counter(), 0
    for seed in range(first, first + count):
        steps = []
        try:
            play_seed(seed, steps)
        except Exception:
            failed += 1
            short = shortest(steps)
            print(f"Seed {seed}:", *short, sep="\n  ")
            print(fault_in(short), end="\n\n", flush=True)
        taken.update(kind for kind, *_ in steps)
    for kind, times in sorted(taken.items()):
        print(f"{times:>8,}  {kind}")
    print(f"{failed} of {count} sequences failed.")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
